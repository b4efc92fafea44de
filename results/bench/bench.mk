# make bench [ONLY='crs sort'] [PEER_PREFIX=DIR]: the speed targets, beside the peers.
# make bench-scaling: the bound on the sort's speed-up with 32 and 64 threads; part of make bench.
# make bench-gate: the gate's false alarms and catches.

.PHONY: bench bench-scaling bench-gate
bench-gate: all
	$(PYTHON) -B results/bench/gate_trials.py $(BUILD)

bench: peers
	$(PYTHON) -B results/bench/ratios.py $(BUILD) $(ONLY)
	+@$(if $(filter sort,$(or $(ONLY),sort)),$(MAKE) --no-print-directory bench-scaling)

bench-scaling: $(BUILD)/sort_scaling
	OMP_WAIT_POLICY=passive $<

$(BUILD)/sort_scaling: $(BUILD)/results/bench/sort_scaling.o $(BUILD)/datasets/keys.o $(BUILD)/libpbench.a
	@$(COMPILE) $(LDFLAGS) $^ -Wl,--wrap=GOMP_parallel,--wrap=GOMP_barrier -lm -o $@
