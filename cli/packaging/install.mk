# make install, make uninstall and make dist. Peers that have been built go along.

INSTALLED = $(DESTDIR)$(PREFIX)
PKG_CONFIG_PREFIX = $(PREFIX)
DIST_NAME = pbench-$(VERSION)-$(ARCH)
DIST = $(BUILD)/$(DIST_NAME)
# Laid out as here, so that the pages' links hold.
MANUAL := LICENSE README.md docs/*.md cli/plugins/pbench.h cli/plugins/example.c cli/plugins/peers/* \
    results/schema.json results/reference/*.svg
# Every Linux machine has these, and they must match its kernel and drivers.
SYSTEM_LIBRARIES := /(ld-linux[^/]*|lib(c|m|dl|rt|pthread)\.so[^/]*)$$

.PHONY: install uninstall dist
install: all | $(filter peers,$(MAKECMDGOALS))
	install -D $(BUILD)/pbench "$(INSTALLED)/bin/pbench"
	install -D cli/packaging/pbench-first-run.sh "$(INSTALLED)/bin/pbench-first-run"
	install -D -m 644 cli/packaging/pbench.1 "$(INSTALLED)/share/man/man1/pbench.1"
	install -D -m 644 cli/packaging/completion.bash "$(INSTALLED)/share/bash-completion/completions/pbench"
	printf '%s\n' 'prefix=$(PKG_CONFIG_PREFIX)' 'includedir=$${prefix}/include' '' 'Name: pbench' \
	    'Description: The header for pbench plug-ins' 'Version: $(VERSION)' 'Cflags: -I"$${includedir}"' \
	    | install -D -m 644 /dev/stdin "$(INSTALLED)/lib/pkgconfig/pbench.pc"
	install -D -m 644 cli/plugins/pbench.h "$(INSTALLED)/include/pbench.h"
	for file in $(MANUAL); do install -D -m 644 $$file "$(INSTALLED)/share/doc/pbench/$$file" || exit; done
	set -- $(PEER_FOLDER)/*.so; test ! -e "$$1" || install -D -t "$(INSTALLED)/lib/pbench" "$$@"

uninstall:
	rm -f "$(INSTALLED)/bin/pbench" "$(INSTALLED)/bin/pbench-first-run" "$(INSTALLED)/include/pbench.h" \
	    "$(INSTALLED)/lib/pkgconfig/pbench.pc" "$(INSTALLED)/share/man/man1/pbench.1" \
	    "$(INSTALLED)/share/bash-completion/completions/pbench"
	rm -rf "$(INSTALLED)/lib/pbench" "$(INSTALLED)/share/doc/pbench"

dist: all | $(filter peers,$(MAKECMDGOALS))
	+@$(if $(PEER_PREFIX)$(if $(wildcard $(PEER_FOLDER)/*.so),,none),$(SUBMAKE) peer-plugins)
	rm -rf $(DIST)
	+@$(MAKE) --no-print-directory -s -o all install DESTDIR= PREFIX=$(DIST) 'PKG_CONFIG_PREFIX=$$$${pcfiledir}/../..'
	mkdir -p $(DIST)/lib/pbench
	for file in $(BUILD)/pbench $(PEER_FOLDER)/*.so; do test ! -e $$file || ldd $$file; done \
	    | awk '$$3 ~ /^\// && !seen[$$1]++ { print $$3 }' | grep -Ev '$(SYSTEM_LIBRARIES)' \
	    | xargs cp -L -t $(DIST)/lib/pbench
	tar -C $(BUILD) -czf $(DIST).tar.gz $(DIST_NAME)
	@echo $(DIST).tar.gz
