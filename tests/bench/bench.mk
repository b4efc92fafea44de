# make bench [ONLY='crs sort'] [CPU=NAME] [PEER_PREFIX=DIR] [GAPBS=PLUG-IN]: measures beside the peers,
# and writes the tables of docs/performance.md and the README. PROFILE=FILE adds a tuned column.
# make bench-tune [ONLY='recovery defaults coder shape'] [CPU=NAME]: what `pbench tune` gains and loses.
# make bench-scaling [ONLY=bfs]: bounds on the speed-up with 32 threads; part of make bench.
# make bench-gate: the gate's false alarms and catches.

.PHONY: bench bench-scaling bench-gate bench-tune
bench-gate: all
	$(PYTHON) -B tests/bench/gate_trials.py $(BUILD)

bench: peers
	+@$(SUBMAKE) $(BUILD)/cliffs
	$(PYTHON) -B tests/bench/ratios.py $(BUILD) $(ONLY) --cpu $(call quote,$(CPU)) --gapbs $(call quote,$(GAPBS)) \
	    --profile $(call quote,$(PROFILE))
	+@$(MAKE) --no-print-directory bench-scaling

bench-tune: all
	+@$(SUBMAKE) $(BUILD)/default_rows.so
	$(PYTHON) -B tests/bench/tuning.py $(BUILD) $(ONLY) --cpu $(call quote,$(CPU))

$(BUILD)/default_rows.so: tests/bench/default_rows.c $(wildcard cli/plugins/builtin/*.c) \
    $(BUILD)/libpbench.o $(BUILD)/libpbench-opencl.o
	@$(COMPILE) $(LDFLAGS) -fPIC -shared $^ -lOpenCL -lm -o $@ \
	    -Wl,-Bsymbolic,--wrap=job_options,--defsym=__wrap_job_options=default_job_options

bench-scaling: $(patsubst %,$(BUILD)/%_scaling,$(filter sort bfs,$(or $(ONLY),sort bfs)))
	@for program in $^; do OMP_WAIT_POLICY=passive $$program || exit; done

$(BUILD)/sort_scaling: $(BUILD)/datasets/keys.o
$(BUILD)/bfs_scaling: $(patsubst %,$(BUILD)/%.o,cli/families/bfs/reference datasets/graph/build \
    datasets/graph/generate datasets/support/error datasets/support/memory)
$(BUILD)/bfs_scaling: private WRAPS := $(foreach step,start next,-Wl,--wrap=GOMP_loop_ull_nonmonotonic_guided_$(step))
$(BUILD)/sort_scaling $(BUILD)/bfs_scaling: $(BUILD)/%: $(BUILD)/tests/bench/%.o \
    $(BUILD)/tests/bench/critical_path.o $(BUILD)/libpbench.o
	@$(COMPILE) $(LDFLAGS) $^ -Wl,--wrap=GOMP_parallel,--wrap=GOMP_barrier $(WRAPS) -lm -o $@
