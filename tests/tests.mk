# make test [FULL=1|2] [TESTS='-k NAME']. pytest runs everything, the C programs included.

ARM_CC ?= aarch64-linux-gnu-gcc
SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all

programs_in = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/$1/test_*.c))
UNIT_TESTS := $(call programs_in,unit)
ALGORITHM_TESTS := $(call programs_in,algos)
TEST_LIBRARIES := $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/support/*.c)) \
    $(patsubst cli/plugins/%.c,$(BUILD)/tests/support/%.so,$(wildcard cli/plugins/example*.c))
DEVICE_PROGRAMS := $(BUILD)/tests/support/oclgrind_canary $(BUILD)/tests/support/warp_check
# What runs with neither OpenCL nor any other library, and so under emulators.
PORTABLE_SOURCES := $(CPU_SOURCES) datasets/random.c datasets/keys.c datasets/graph/build.c \
    datasets/support/error.c datasets/support/memory.c
TEST_HELPERS := $(filter-out tests/algos/test_%,$(wildcard tests/algos/*.c))

.PHONY: test test-programs algorithm-tests unit-tests
test: all
	+@$(SUBMAKE) test-programs
	BUILD=$(BUILD) FULL=$(FULL) $(PYTHON) -B -m pytest -q -p no:cacheprovider -n $(JOBS) tests $(TESTS)

# Peers for the tests stand apart, so that the ones built with PEER_PREFIX stay as they are.
test-programs: algorithm-tests $(TEST_LIBRARIES) $(DEVICE_PROGRAMS)
	+@$(MAKE) -s peer-plugins $(if $(FULL),,NVCC=) PEER_PREFIX= PEER_FOLDER=$(BUILD)/tests/peers
	+@$(MAKE) -s BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' program algorithm-tests unit-tests
	+@$(MAKE) -s BUILD=$(BUILD)/arm CC=$(ARM_CC) CFLAGS=-O1 LDFLAGS= algorithm-tests

algorithm-tests: $(ALGORITHM_TESTS)
unit-tests: $(UNIT_TESTS)

$(ALGORITHM_TESTS): %: %.o $(patsubst %.c,$(BUILD)/%.o,$(TEST_HELPERS) $(PORTABLE_SOURCES))
	@$(COMPILE) $(LDFLAGS) $^ -lm -o $@

$(UNIT_TESTS): %: %.o $(OBJECTS)
	@$(COMPILE) $(LDFLAGS) $^ -lcmocka $(LIBRARIES) -o $@

$(BUILD)/tests/support/%.so: tests/support/%.c $(PLUGIN_HEADERS)
	@mkdir -p $(@D)
	@$(COMPILE) -Icli/plugins -fPIC -shared $< -ldl $(if $(filter %_opencl,$*),-lOpenCL) -o $@

# Built as their first lines tell users to.
$(BUILD)/tests/support/%.so: cli/plugins/%.c $(PLUGIN_HEADERS)
	@mkdir -p $(@D)
	@$(CC) -O2 $(if $(findstring family,$*),-fopenmp) -shared -fPIC $< $(if $(findstring opencl,$*),-lOpenCL) -o $@

$(DEVICE_PROGRAMS): $(BUILD)/tests/support/%: $(BUILD)/tests/%.o $(OBJECTS)
	@mkdir -p $(@D)
	@$(COMPILE) $(LDFLAGS) $^ $(LIBRARIES) -o $@
