# One plug-in per peer library that is installed. Each is linked to the very copy that was found.

PEER_FOLDER := $(BUILD)/peers
PEER_ROOT := $(abspath $(PEER_PREFIX))
PEER_FLAGS = -O3 -fopenmp -fPIC -shared -Icli/plugins $(if $(PEER_ROOT),-isystem $(PEER_ROOT)/include)

peer_library = $(firstword $(if $(PEER_ROOT),$(wildcard $(PEER_ROOT)/lib/lib$1.so)) \
    $(abspath $(filter /%,$(shell $(CC) -print-file-name=lib$1.so))))
# An RPATH, unlike a RUNPATH, outranks LD_LIBRARY_PATH. $ORIGIN serves the tarball's own copies.
peer_link = $1 -Wl,--disable-new-dtags,-rpath,'$$ORIGIN:$(dir $(firstword $1))' $(LDFLAGS) -o $@

ISAL := $(call peer_library,isal)
JERASURE := $(call peer_library,Jerasure)
HIGHWAY := $(call peer_library,hwy_contrib)
GRAPHBLAS := $(call peer_library,graphblas)
IPS4O := $(firstword $(wildcard $(addsuffix /include/ips4o.hpp,$(PEER_ROOT) /usr/local /usr)))
NVCC ?= $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))
# CUB tunes itself for the architecture that it is compiled for, so the A100's and the H100's get
# their own code. The driver compiles the nearest PTX for any other GPU.
NVCCFLAGS ?= --threads 0 -gencode arch=compute_75,code=compute_75 \
    $(foreach sm,80 90,-gencode arch=compute_$(sm),code=sm_$(sm) -gencode arch=compute_$(sm),code=compute_$(sm))
PEERS := $(if $(NVCC),cub) $(if $(GRAPHBLAS),graphblas) $(if $(IPS4O),ips4o) \
    $(if $(ISAL),isal) $(if $(JERASURE),jerasure) $(if $(HIGHWAY),vqsort)
PEER_PLUGINS := $(PEERS:%=$(PEER_FOLDER)/%.so)
PEER_INPUTS := cli/plugins/pbench.h $(wildcard cli/plugins/peers/*.h) $(PEER_FOLDER)/settings
JERASURE_FLAGS = -isystem $(if $(filter $(PEER_ROOT)/lib/%,$(JERASURE)),$(PEER_ROOT),/usr)/include/jerasure \
    -DPEER_VERSION='"$(patsubst libJerasure.so.%,%,$(notdir $(realpath $(JERASURE))))"'
GRAPHBLAS_FLAGS = -isystem $(if $(filter $(PEER_ROOT)/lib/%,$(GRAPHBLAS)),$(PEER_ROOT),/usr)/include/suitesparse

.PHONY: peers peer-plugins
peers: all
	+@$(SUBMAKE) peer-plugins

peer-plugins: $(PEER_PLUGINS)
	@echo "isal: $(or $(ISAL),not found; install libisal-dev or set PEER_PREFIX)"
	@echo "jerasure: $(or $(JERASURE),not found; install libjerasure-dev or set PEER_PREFIX)"
	@echo "vqsort: $(or $(HIGHWAY),not found; install libhwy-dev or set PEER_PREFIX)"
	@echo "ips4o: $(or $(IPS4O),not found; install libips4o-dev or set PEER_PREFIX)"
	@echo "graphblas: $(or $(GRAPHBLAS),not found; install libgraphblas-dev or set PEER_PREFIX)"
	@echo "cub: $(or $(NVCC),not found; install the CUDA toolkit or set NVCC)"

$(PEER_FOLDER)/settings: FORCE
	$(if $(PEER_PREFIX),$(if $(wildcard $(PEER_ROOT)/lib),,$(error PEER_PREFIX: $(PEER_ROOT)/lib does not exist)))
	$(call remember,$(COMPILE) $(LDFLAGS) $(PEER_ROOT) $(realpath $(ISAL) $(JERASURE) $(HIGHWAY) $(GRAPHBLAS) $(IPS4O)))

$(PEER_FOLDER)/isal.so: cli/plugins/peers/isal.c $(PEER_INPUTS)
	@$(COMPILE) $(PEER_FLAGS) $< $(call peer_link,$(ISAL))

$(PEER_FOLDER)/jerasure.so: cli/plugins/peers/jerasure.c $(PEER_INPUTS)
	@$(COMPILE) $(PEER_FLAGS) $(JERASURE_FLAGS) $< $(call peer_link,$(JERASURE))

$(PEER_FOLDER)/vqsort.so: cli/plugins/peers/vqsort.cc $(PEER_INPUTS)
	@$(CXX) -std=c++17 -Wall -Wextra $(CPPFLAGS) $(CXXFLAGS) $(PEER_FLAGS) $< \
	    $(call peer_link,$(HIGHWAY) $(dir $(HIGHWAY))libhwy.so)

# It is all headers, and its threads share 16-byte atomics.
$(PEER_FOLDER)/ips4o.so: cli/plugins/peers/ips4o.cc $(PEER_INPUTS)
	@$(CXX) -std=c++17 -Wall -Wextra -DNDEBUG $(if $(filter x86_64,$(ARCH)),-mcx16) $(CPPFLAGS) $(CXXFLAGS) \
	    $(PEER_FLAGS) $< -latomic -Wl,-rpath,'$$ORIGIN' $(LDFLAGS) -o $@

$(PEER_FOLDER)/graphblas.so: cli/plugins/peers/graphblas.c $(PEER_INPUTS)
	@$(COMPILE) $(PEER_FLAGS) $(GRAPHBLAS_FLAGS) $< $(call peer_link,$(GRAPHBLAS))

$(PEER_FOLDER)/cub.so: cli/plugins/peers/cub.cu $(PEER_INPUTS)
	@$(NVCC) -std=c++17 -O3 $(NVCCFLAGS) -Icli/plugins -shared -Xcompiler -fPIC $< -o $@
