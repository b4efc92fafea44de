# make            builds build/pbench and the libraries
# make deps       installs the Debian packages that are missing
# make demo       a short sweep, its table and a figure
# make plots      the five studies' figures and a report; ALL=1, FULL=1, ARGS=…, RESULTS=DIR
# make gate       BASE=REF: fails if this tree is slower than that commit
# make fuzz       runs the libFuzzer targets for SECONDS each
# make test       the tests; FULL=1 adds the exhaustive ones
# make lint       formatting, layering, static analysis and strict warnings
# make peers      plug-ins for the peer libraries found; PEER_PREFIX=DIR looks there first
# make bench      measures beside the peers, and writes the tables of docs/performance.md
# make bench-stripes  the erasure coder beside ISA-L, as a storage system calls it
# make bench-tune     what tuning gains, and whether it loses anywhere
# make bench-cliffs   searches for the inputs on which the library does worst
# make dist       a relocatable tarball
# make install    honours PREFIX and DESTDIR, as does uninstall

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O3
PYTHON ?= /usr/bin/python3
JOBS := $(shell nproc)

# Some shells, such as dash, leave the tilde in PREFIX=~/.local as it is.
home_for_tilde = $(if $(filter ~ ~/%,$(firstword $1)),$(HOME)$(patsubst ~%,%,$1),$1)
override PREFIX := $(call home_for_tilde,$(PREFIX))
override DESTDIR := $(call home_for_tilde,$(DESTDIR))
override PEER_PREFIX := $(call home_for_tilde,$(PEER_PREFIX))

VERSION := $(shell sed -n 's/.*define PB_VERSION "\(.*\)"/\1/p' algos/include/pbench/algos.h)
COMMIT := $(shell test -e .git && git describe --always --dirty --abbrev=12 2>/dev/null || echo unknown)
ARCH = $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))

LANGUAGE := -std=c11 -D_GNU_SOURCE -fopenmp -I. -Ialgos/include
COMPILE = $(CC) $(LANGUAGE) -Wall -Wextra $(CPPFLAGS) $(CFLAGS)
LIBRARIES := -lcjson -lOpenCL -lhwloc -larchive -lz -lzstd -lm -ldl

# A file's name says which instruction set it is built for. All others get the baseline.
AVX2 := -mavx2 -mbmi2 -mpopcnt
AVX512 := $(AVX2) -mavx512f -mavx512bw -mavx512dq -mavx512vl
tier_flags = $(if $(findstring _avx512,$1),$(AVX512),$(if $(findstring _avx2,$1),$(AVX2))) \
    $(if $(findstring _gfni,$1),-mgfni)
X86_SOURCES := $(wildcard algos/*/*_avx*.c)
ARM_SOURCES := $(wildcard algos/*/*_neon*.c)
FOREIGN = $(if $(filter x86_64,$(ARCH)),,$(X86_SOURCES)) $(if $(filter aarch64,$(ARCH)),,$(ARM_SOURCES))

DATASET_SOURCES := $(wildcard datasets/*.c datasets/*/*.c)
CLI_SOURCES := $(filter-out cli/plugins/example% cli/plugins/peers/%,$(wildcard cli/*/*.c cli/*/*/*.c))
EMBEDDED := kernels/common/evict.cl $(wildcard plots/*.gp plots/*.css)
# All of the program but main(). It links the same objects that the static libraries hold.
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(DATASET_SOURCES) $(CLI_SOURCES)) \
    $(addprefix $(BUILD)/,embedded.o version.o libpbench.o libpbench-opencl.o)

quote = '$(subst ','\'',$1)'
# Rewrites the target only when its text changes, so that what depends on it is rebuilt just then.
remember = @mkdir -p $(@D); printf '%s\n' $(call quote,$1) | cmp -s - $@ || printf '%s\n' $(call quote,$1) >$@
c_string = "$(subst ",\",$(subst \,\\,$(strip $1)))"

.PHONY: all program libraries deps demo clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

# Builds on every core unless the caller has chosen a number of jobs.
SUBMAKE = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

all: | $(filter deps,$(MAKECMDGOALS))
	+@$(SUBMAKE) program libraries

program: $(BUILD)/pbench
	@:

include algos/library.mk
libraries: $(LIBRARY_FILES)
	@:

$(BUILD)/pbench: $(BUILD)/cli/main.o $(OBJECTS)
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -Wl,-rpath,'$$ORIGIN/../lib/pbench' $^ $(LIBRARIES) -o $@

$(BUILD)/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(PART_FLAGS) $(call tier_flags,$<) -MMD -MP -c $< -o $@

$(BUILD)/embedded.o $(BUILD)/version.o $(BUILD)/algos/kernels.o: %.o: %.c $(BUILD)/settings
	@$(COMPILE) $(PART_FLAGS) -c $< -o $@

$(BUILD)/embedded.c: algos/device/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	@sh $^ >$@

$(BUILD)/settings: FORCE
	$(call remember,$(COMPILE) $(LDFLAGS))

$(BUILD)/version.c: FORCE
	$(call remember,const char build_commit[] = "$(COMMIT)"; \
	    const char build_flags[] = $(call c_string,$(LANGUAGE) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS));)

# `make deps demo` installs only what running needs, and `make deps lint` the linters too.
deps:
	@sh .ci/install-packages $(if $(filter lint kernel-check,$(MAKECMDGOALS)),lint,$(if \
	    $(filter-out deps,$(MAKECMDGOALS)),$(if $(filter test,$(MAKECMDGOALS)),test,run),test))

demo: all
	$(BUILD)/pbench run --algo copy,crs --sizes 32K..32M:4 --max-time 0.1 -o $(BUILD)/demo.json
	$(BUILD)/pbench plot $(BUILD)/demo.json -o plots/out/demo

clean:
	rm -rf $(BUILD)

include cli/plugins/peers.mk cli/packaging/install.mk cli/gate.mk plots/studies.mk \
    tests/bench/bench.mk tests/bench/crs_stripes.mk tests/bench/cliffs/cliffs.mk \
    tests/tests.mk tests/algos/emulated/emulated.mk tests/fuzz/fuzz.mk .ci/lint.mk
-include $(foreach folder,algos cli datasets emulated tests,$(wildcard \
    $(addprefix $(BUILD)/$(folder)/,*.d */*.d */*/*.d */*/*/*.d)))
