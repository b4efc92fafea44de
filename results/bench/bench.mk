# make bench [ONLY='crs sort'] [PEER_PREFIX=DIR]: the speed targets, beside the peers.

.PHONY: bench
bench: peers
	$(PYTHON) -B results/bench/ratios.py $(BUILD) $(ONLY)
