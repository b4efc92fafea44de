# The coder's and the sorts' property tests over emulated intrinsics, on a CPU that claims every instruction set.
# They check what the AVX-512 and GFNI tiers compute where no such CPU is at hand.

EMULATED_FOLDER := $(BUILD)/emulated
EMULATED_TIERS := $(filter algos/crs/%,$(X86_SOURCES))
EMULATED_OBJECTS := $(patsubst %.c,$(EMULATED_FOLDER)/%.o,$(EMULATED_TIERS) algos/runtime/cpu.c)

# With nothing inlined, the tiers build in seconds and not minutes.
EMULATED_FLAGS := -O1 -fno-inline -Dalways_inline=unused '-Doptimize(...)=unused' \
    -Itests/algos/emulated '-D__builtin_cpu_supports(name)=1'

$(EMULATED_OBJECTS): $(EMULATED_FOLDER)/%.o: %.c $(BUILD)/settings tests/algos/emulated/emulated.mk
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(EMULATED_FLAGS) -MMD -MP -c $< -o $@

$(EMULATED_FOLDER)/test_crs: $(EMULATED_OBJECTS) $(patsubst %.c,$(BUILD)/%.o,tests/algos/test_crs.c \
    tests/algos/emulated/intrinsics.c $(TEST_HELPERS) \
    $(filter-out $(EMULATED_TIERS) algos/runtime/cpu.c,$(PORTABLE_SOURCES)))
	@$(COMPILE) $(LDFLAGS) $^ -lm -o $@

EMULATED_SORT_TIERS := $(wildcard algos/sort/*_avx512*.c)
EMULATED_SORT_TESTS := $(patsubst %,$(EMULATED_FOLDER)/test_%,sort segsort sort_options)

# The sanitizer's macro keeps their loops rolled.
$(EMULATED_FOLDER)/algos/sort/%.o: algos/sort/%.c $(BUILD)/settings tests/algos/emulated/emulated.mk
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) -Itests/algos/emulated/sort $(EMULATED_FLAGS) -D__SANITIZE_ADDRESS__ -Wno-psabi -MMD -MP -c $< -o $@

$(EMULATED_SORT_TESTS): $(EMULATED_FOLDER)/%: $(BUILD)/tests/algos/%.o \
    $(patsubst %.c,$(EMULATED_FOLDER)/%.o,$(EMULATED_SORT_TIERS) algos/runtime/cpu.c) \
    $(patsubst %.c,$(BUILD)/%.o,$(TEST_HELPERS) $(filter-out $(EMULATED_SORT_TIERS) algos/runtime/cpu.c,$(PORTABLE_SOURCES)))
	@$(COMPILE) $(LDFLAGS) $^ -lm -o $@

test-programs: $(if $(filter x86_64,$(ARCH)),$(EMULATED_FOLDER)/test_crs $(EMULATED_SORT_TESTS))
