# make install, make uninstall and make dist. Peers that have been built go along, but the tarball
# has the large ones only with ALL=1.

INSTALLED = $(DESTDIR)$(PREFIX)
PKG_CONFIG_PREFIX = $(if $(filter /%,$(firstword $(PREFIX) /)),,$(CURDIR)/)$(PREFIX)
DIST_NAME = pbench-$(VERSION)-$(ARCH)
DIST = $(BUILD)/$(DIST_NAME)
PUBLIC_HEADERS := $(wildcard algos/include/pbench/*.h)
PLUGIN_HEADERS := cli/plugins/pbench.h cli/plugins/pbench_opencl.h
# Laid out as here, so that the pages' links hold.
MANUAL := LICENSE README.md docs/*.md $(PUBLIC_HEADERS) $(PLUGIN_HEADERS) cli/plugins/example*.c \
    cli/plugins/peers/* results/schema.json results/reference/*.svg
# With its library, each of these is several times as large as the rest of the tarball.
LARGE_PEERS := graphblas
# Every Linux machine has these, and they must match its kernel and drivers.
SYSTEM_LIBRARIES := /(ld-linux[^/]*|lib(c|m|dl|rt|pthread)\.so[^/]*)$$

# Programs find the libraries without LD_LIBRARY_PATH or ldconfig, wherever they were installed.
comma := ,
LINK_PATH = -L"$${libdir}"$(if $(filter /usr,$(PREFIX)),, -Wl$(comma)-rpath$(comma)"$${libdir}")
OPENMP_RUNTIME = $(if $(findstring clang,$(shell $(CC) --version)),-fopenmp=libomp,-lgomp)

# Writes the pkg-config file named $1, with the description $2 and the quoted lines $3.
pkg_config = printf '%s\n' $(call quote,prefix=$(PKG_CONFIG_PREFIX)) 'includedir=$${prefix}/include' \
    'libdir=$${prefix}/lib' '' 'Name: $1' 'Description: $2' 'Version: $(VERSION)' 'Cflags: -I"$${includedir}"' $3 \
    | install -D -m 644 /dev/stdin "$(INSTALLED)/lib/pkgconfig/$1.pc"

.PHONY: install uninstall dist dist-folder
install: all | $(filter peers,$(MAKECMDGOALS))
	install -D $(BUILD)/pbench "$(INSTALLED)/bin/pbench"
	install -D cli/packaging/pbench-first-run.sh "$(INSTALLED)/bin/pbench-first-run"
	install -D -m 644 cli/packaging/pbench.1 "$(INSTALLED)/share/man/man1/pbench.1"
	install -D -m 644 cli/packaging/completion.bash "$(INSTALLED)/share/bash-completion/completions/pbench"
	install -D -m 644 -t "$(INSTALLED)/include" $(PLUGIN_HEADERS)
	install -D -m 644 -t "$(INSTALLED)/include/pbench" $(PUBLIC_HEADERS)
	install -D -m 644 -t "$(INSTALLED)/lib" $(LIBRARY_FILES)
	for name in $(LIBRARY_NAMES); do for link in so so.$(SONAME_VERSION); do \
	    ln -sf $$name.so.$(VERSION) "$(INSTALLED)/lib/$$name.$$link" || exit; done; done
	$(call pkg_config,pbench,The header for pbench plug-ins)
	$(call pkg_config,libpbench,Sorting$(comma) erasure coding and breadth-first search, \
	    'Libs: $(LINK_PATH) -lpbench' 'Libs.private: $(OPENMP_RUNTIME) -lm -pthread')
	$(call pkg_config,libpbench-opencl,The algorithms of libpbench on OpenCL devices, \
	    'Requires: libpbench' 'Libs: -L"$${libdir}" -lpbench-opencl -lOpenCL')
	for file in cli/packaging/*.cmake; do sed 's/@VERSION@/$(VERSION)/; s/@SONAME_VERSION@/$(SONAME_VERSION)/' $$file \
	    | install -D -m 644 /dev/stdin "$(INSTALLED)/lib/cmake/pbench/$${file##*/}" || exit; done
	for file in $(MANUAL); do install -D -m 644 $$file "$(INSTALLED)/share/doc/pbench/$$file" || exit; done
	for file in $(PEER_FOLDER)/*.so; do \
	    test ! -e $$file || install -D -t "$(INSTALLED)/lib/pbench" $$file || exit; done

uninstall:
	rm -f "$(INSTALLED)/bin/pbench" "$(INSTALLED)/bin/pbench-first-run" \
	    $(foreach header,$(notdir $(PLUGIN_HEADERS)),"$(INSTALLED)/include/$(header)") \
	    "$(INSTALLED)/lib/pkgconfig/pbench.pc" "$(INSTALLED)/share/man/man1/pbench.1" \
	    "$(INSTALLED)/share/bash-completion/completions/pbench"
	for name in $(LIBRARY_NAMES); do \
	    rm -f "$(INSTALLED)/lib/pkgconfig/$$name.pc" "$(INSTALLED)/lib/$$name".a "$(INSTALLED)/lib/$$name".so*; done
	rm -rf "$(INSTALLED)/include/pbench" "$(INSTALLED)/lib/pbench" "$(INSTALLED)/lib/cmake/pbench" \
	    "$(INSTALLED)/share/doc/pbench"

dist-folder: all | $(filter peers,$(MAKECMDGOALS))
	+@$(if $(PEER_PREFIX)$(if $(wildcard $(PEER_FOLDER)/*.so),,none),$(SUBMAKE) peer-plugins)
	rm -rf $(DIST)
	+@$(MAKE) --no-print-directory -s -o all install DESTDIR= PREFIX=$(DIST) 'PKG_CONFIG_PREFIX=$$$${pcfiledir}/../..'
	mkdir -p $(DIST)/lib/pbench
	@for peer in $(if $(ALL),,$(LARGE_PEERS)); do test ! -e $(DIST)/lib/pbench/$$peer.so || { \
	    rm $(DIST)/lib/pbench/$$peer.so && echo "$$peer is large, and is left out; ALL=1 adds it"; } || exit; done
	for file in $(BUILD)/pbench $(DIST)/lib/pbench/*.so; do test ! -e $$file || ldd $$file; done \
	    | awk '$$3 ~ /^\// && !seen[$$1]++ { print $$3 }' | grep -Ev '$(SYSTEM_LIBRARIES)' \
	    | xargs cp -L -t $(DIST)/lib/pbench

dist: dist-folder
	tar -C $(BUILD) -czf $(DIST).tar.gz $(DIST_NAME)
	@echo $(DIST).tar.gz
