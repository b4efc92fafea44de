# make lint: formatting, layering, static analysis and strict warnings, on tests too.
# make kernel-check: compiles every GPU-shaped kernel for NVIDIA and AMD.
# make settings-page: writes docs/settings.md from the table of settings.

# Version 14 defines the format and the findings. Releases that lack it fall back on their own.
llvm_tool = $(if $(shell command -v $1-14),$1-14,$1)
CLANG := $(call llvm_tool,clang)
CLANG_FORMAT ?= $(call llvm_tool,clang-format)
CLANG_TIDY ?= $(call llvm_tool,clang-tidy)
STRICT := -Wall -Wextra -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Werror

find_sources = $(sort $(shell find algos cli datasets kernels plots tests .ci -name '$1'))
FORMATTED = $(filter-out tests/fixtures/%,$(foreach pattern,*.c *.h *.cl *.cc *.cu,$(call find_sources,$(pattern))))
ANALYSED = $(filter-out tests/fixtures/% $(if $(filter x86_64,$(ARCH)),,$(X86_SOURCES)),$(call find_sources,*.c))
lint_flags = $(LANGUAGE) $(STRICT) $(call tier_flags,$1) -Icli/plugins $(JERASURE_FLAGS) $(GRAPHBLAS_FLAGS)
arm_only = $(if $(filter $(ARM_SOURCES),$1),$2)
clang_flags = $(call lint_flags,$1) $(call arm_only,$1,--target=aarch64-linux-gnu -isystem /usr/aarch64-linux-gnu/include)

.PHONY: lint format lint-all lint-format lint-layers lint-scripts kernel-check settings-page
lint: | $(filter deps,$(MAKECMDGOALS))
	+@$(SUBMAKE) lint-all

lint-all: lint-format lint-layers lint-scripts $(addprefix analyse/,$(ANALYSED) $(call find_sources,*.cc))

format:
	@$(CLANG_FORMAT) -i $(FORMATTED)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(FORMATTED)

lint-layers:
	@$(PYTHON) -B .ci/check_layers.py

lint-scripts:
	@shellcheck .ci/run .ci/install-packages $(call find_sources,*.sh)
	@shellcheck --shell bash $(call find_sources,*.bash)
	@mypy --strict --cache-dir $(BUILD)/mypy $(wildcard .ci/*.py tests/bench/*.py)

analyse/%.c: FORCE
	@$(or $(call arm_only,$*.c,$(ARM_CC)),$(CC)) $(call lint_flags,$*.c) -fsyntax-only $*.c
	@$(CLANG) $(call clang_flags,$*.c) -fsyntax-only $*.c
	@$(CLANG_TIDY) --quiet $*.c -- $(call clang_flags,$*.c) -fno-caret-diagnostics

analyse/%.cc: FORCE
	@$(CXX) -std=c++17 -fopenmp -I. -Ialgos/include -Icli/plugins $(filter-out %-prototypes,$(STRICT)) -fsyntax-only $*.cc
	@$(CLANG_TIDY) --quiet $*.cc -- -std=c++17 -fopenmp -I. -Ialgos/include -Icli/plugins -fno-caret-diagnostics

kernel-check: all
	+@$(SUBMAKE) $(BUILD)/tests/support/opencl_spy.so
	$(PYTHON) .ci/check_kernels.py $(BUILD) $(CLANG)

settings-page: all
	$(PYTHON) -B .ci/settings_page.py $(BUILD)/pbench >docs/settings.md
