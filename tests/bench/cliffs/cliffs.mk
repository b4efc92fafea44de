# make bench-cliffs [ARGS='sort --seconds 30 type=f64'] [PEER_PREFIX=DIR]: a random search for the
# inputs on which the library's defaults do worst. A kind whose peer is missing is left out.

CLIFF_SOURCES := $(filter-out $(if $(ISAL),,%/crs.c) $(if $(HIGHWAY),,%/sort.c %/vqsort.cc), \
    $(wildcard tests/bench/cliffs/*.c tests/bench/cliffs/*.cc))
CLIFF_OBJECTS := $(addprefix $(BUILD)/,$(addsuffix .o,$(basename $(CLIFF_SOURCES))))
CLIFF_INCLUDES := $(if $(PEER_ROOT),-isystem $(PEER_ROOT)/include)

.PHONY: bench-cliffs
bench-cliffs:
	+@$(SUBMAKE) $(BUILD)/cliffs
	$(BUILD)/cliffs $(ARGS)

$(CLIFF_OBJECTS): private PART_FLAGS := $(CLIFF_INCLUDES)
$(CLIFF_OBJECTS): $(PEER_FOLDER)/settings

$(BUILD)/tests/bench/cliffs/%.o: tests/bench/cliffs/%.cc
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -O3 -Wall -Wextra -I. -Ialgos/include $(CLIFF_INCLUDES) -MMD -MP -c $< -o $@

$(BUILD)/cliffs: $(CLIFF_OBJECTS) $(BUILD)/libpbench.o $(patsubst %,$(BUILD)/datasets/%.o,keys random \
    graph/build graph/generate support/error support/memory)
	@$(CXX) -fopenmp $^ $(call peer_link,$(ISAL) $(if $(HIGHWAY),$(HIGHWAY) $(dir $(HIGHWAY))libhwy.so)) -lm
