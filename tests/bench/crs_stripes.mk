# make bench-stripes [ONLY='avx2 encode 10+4'] [PEER_PREFIX=DIR]: the coder beside ISA-L, one call a stripe.

.PHONY: bench-stripes
bench-stripes: $(BUILD)/crs_stripes
	$< $(ONLY)

$(BUILD)/crs_stripes: tests/bench/crs_stripes.c tests/bench/isal_job.h $(BUILD)/libpbench.a $(PEER_INPUTS)
	$(if $(ISAL),,$(error ISA-L was not found; install libisal-dev or set PEER_PREFIX))
	@$(COMPILE) $(if $(PEER_ROOT),-isystem $(PEER_ROOT)/include) $< $(BUILD)/libpbench.a -lm $(call peer_link,$(ISAL))
