# libpbench and libpbench-opencl, static and shared.

SONAME_VERSION := 0
CPU_SOURCES := $(filter-out $(FOREIGN) %_ocl.c algos/device/%,$(wildcard algos/*/*.c algos/*/*/*.c))
# The OpenCL library has private copies of the few internals that it shares with the other.
OPENCL_SOURCES := $(wildcard algos/*/*_ocl.c algos/device/*.c) \
    $(filter-out $(FOREIGN),$(wildcard algos/bfs/graph*.c)) algos/bfs/hubs.c \
    algos/runtime/options.c algos/runtime/profile.c algos/runtime/threads.c \
    algos/runtime/caches.c $(wildcard algos/runtime/tuning/*.c)
LIBRARY_NAMES := libpbench libpbench-opencl
LIBRARY_FILES := $(foreach name,$(LIBRARY_NAMES),$(BUILD)/$(name).a $(BUILD)/$(name).so.$(VERSION))
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

# Link-time optimisation would carry the private names past the step that hides them. Aligned
# functions keep their speed when other code moves them, which can otherwise cost a loop a sixth.
$(BUILD)/algos/%.o: private PART_FLAGS := -fPIC -fvisibility=hidden -fno-semantic-interposition -fno-lto \
    -falign-functions=64
$(patsubst %.c,$(BUILD)/%.o,$(sort $(CPU_SOURCES) $(OPENCL_SOURCES))): algos/library.mk

$(BUILD)/algos/kernels.c: algos/device/embed.sh $(filter-out $(EMBEDDED),$(wildcard kernels/*/*.cl))
	@mkdir -p $(@D)
	@sh $^ >$@

# Each library is one object in which only the pb_ names are global. So even a static link cannot
# clash with a program's own names, or reach past the public headers.
$(BUILD)/libpbench.o: $(CPU_SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/libpbench-opencl.o: $(OPENCL_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/algos/kernels.o
$(LIBRARY_NAMES:%=$(BUILD)/%.o):
	@$(CC) -r -nostdlib -Wl,-d,--force-group-allocation $^ -o $@
	@$(OBJCOPY) --wildcard --keep-global-symbol='pb_*' $@

$(BUILD)/%.a: $(BUILD)/%.o
	@rm -f $@
	@$(AR) rcs $@ $<

$(BUILD)/libpbench.so.$(VERSION): $(BUILD)/libpbench.o
$(BUILD)/libpbench-opencl.so.$(VERSION): $(BUILD)/libpbench-opencl.o $(BUILD)/libpbench.so.$(VERSION)
$(BUILD)/libpbench-opencl.so.$(VERSION): private NEEDS := -lOpenCL
$(LIBRARY_NAMES:%=$(BUILD)/%.so.$(VERSION)): $(BUILD)/%.so.$(VERSION):
	@echo "link $@"
	@$(COMPILE) $(LDFLAGS) -shared -Wl,-soname,$*.so.$(SONAME_VERSION),-Bsymbolic-functions \
	    -Wl,-rpath,'$$ORIGIN:$$ORIGIN/pbench' $^ $(NEEDS) -lm -o $@
	@ln -sf $(@F) $(BUILD)/$*.so.$(SONAME_VERSION)
	@ln -sf $(@F) $(BUILD)/$*.so
