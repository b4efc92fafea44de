# make gate BASE=REF [ARGS='--summary gate.md']: fails if this tree is slower than that commit.

.PHONY: gate
gate: all
	@test -n $(call quote,$(BASE)) || { echo "Say what to compare with, as in: make gate BASE=main" >&2; exit 2; }
	@commit=$$(git rev-parse --verify --quiet --end-of-options $(call quote,$(BASE)^{commit})) \
	    || { echo "BASE is not a commit of this repository; a shallow clone may lack it" >&2; exit 2; }; \
	base=$$(mktemp -d) && trap 'rm -rf "$$base"' EXIT && trap 'exit 130' INT TERM \
	    && git archive "$$commit" | tar -x -C "$$base" && echo "Building $$commit" \
	    && $(MAKE) -s -C "$$base" BUILD=build >/dev/null \
	    && $(BUILD)/pbench gate --base "$$base/build/pbench" --new $(BUILD)/pbench $(ARGS)
