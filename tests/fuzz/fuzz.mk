# make fuzz [SECONDS=60]: runs each libFuzzer target from tests/fuzz/seeds. It needs clang.

FUZZ_CC ?= clang-14
SECONDS ?= 60
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZERS := $(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/fuzz_%)

.PHONY: fuzz fuzz-all $(FUZZ_NAMES:%=fuzz-%)
fuzz:
	+@$(SUBMAKE) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) fuzz-all \
	    CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link,float-cast-overflow'

# No parser reaches these, and instrumenting them takes clang many minutes.
ifneq ($(findstring fuzzer-no-link,$(CFLAGS)),)
$(BUILD)/algos/crs/%.o $(BUILD)/algos/sort/%.o: private override CFLAGS := -O2
endif

fuzz-all: $(FUZZ_NAMES:%=fuzz-%)

$(FUZZERS): %: %.o $(BUILD)/tests/fuzz/entry.o $(OBJECTS)
	@$(COMPILE) $(LDFLAGS) -fsanitize=fuzzer $^ $(LIBRARIES) -o $@

# A zstd frame may ask for a window of 2 GiB, of which only what it fills is touched.
$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(BUILD)/tests/fuzz/fuzz_% | $(FUZZERS)
	@mkdir -p $(BUILD)/corpus/$*
	@OMP_NUM_THREADS=1 $< -max_total_time=$(SECONDS) -timeout=10 -malloc_limit_mb=2100 \
	    -artifact_prefix=$(BUILD)/$*- \
	    $(BUILD)/corpus/$* tests/fuzz/seeds/$* >$(BUILD)/$*.log 2>&1 || { tail -n 40 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"
