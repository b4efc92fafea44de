# make bench [ONLY='crs sort'] [PEER_PREFIX=DIR]: the speed targets, beside the peers.
# make bench-gate: the gate's false alarms and catches.

.PHONY: bench bench-gate
bench-gate: all
	$(PYTHON) -B results/bench/gate_trials.py $(BUILD)

bench: peers
	$(PYTHON) -B results/bench/ratios.py $(BUILD) $(ONLY)
