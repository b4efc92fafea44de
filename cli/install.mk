# make install, make uninstall and make dist. Peers that have been built go along.

INSTALLED = $(DESTDIR)$(PREFIX)
DIST_NAME = pbench-$(VERSION)-$(ARCH)
DIST = $(BUILD)/$(DIST_NAME)
# Every Linux machine has these, and they must match its kernel and drivers.
SYSTEM_LIBRARIES := /(ld-linux[^/]*|lib(c|m|dl|rt|pthread)\.so[^/]*)$$

.PHONY: install uninstall dist
install: all
	install -D $(BUILD)/pbench "$(INSTALLED)/bin/pbench"
	install -D -m 644 cli/plugins/pbench.h "$(INSTALLED)/include/pbench.h"
	install -D -m 644 -t "$(INSTALLED)/share/doc/pbench" LICENSE README.md cli/plugins/example.c \
	    results/schema.json
	install -D -m 644 -t "$(INSTALLED)/share/doc/pbench/docs" docs/*.md
	$(if $(wildcard $(PEER_FOLDER)/*.so),install -D -t "$(INSTALLED)/lib/pbench" $(PEER_FOLDER)/*.so)

uninstall:
	rm -f "$(INSTALLED)/bin/pbench" "$(INSTALLED)/include/pbench.h"
	rm -rf "$(INSTALLED)/lib/pbench" "$(INSTALLED)/share/doc/pbench"

dist: all
	+@$(if $(PEER_PREFIX)$(if $(wildcard $(PEER_FOLDER)/*.so),,none),$(SUBMAKE) peer-plugins)
	rm -rf $(DIST)
	+@$(MAKE) --no-print-directory -s -o all install DESTDIR= PREFIX=$(DIST)
	mkdir -p $(DIST)/lib/pbench
	for file in $(BUILD)/pbench $(PEER_FOLDER)/*.so; do test ! -e $$file || ldd $$file; done \
	    | awk '$$3 ~ /^\// && !seen[$$1]++ { print $$3 }' | grep -Ev '$(SYSTEM_LIBRARIES)' \
	    | xargs cp -L -t $(DIST)/lib/pbench
	tar -C $(BUILD) -czf $(DIST).tar.gz $(DIST_NAME)
	@echo $(DIST).tar.gz
