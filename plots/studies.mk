# make plots [ALL=1] [FULL=1] [ARGS='--device 1'] [RESULTS=DIR]: the five studies' figures and a report.
# make study-NAME runs one study's sweep.

STUDIES := crs segsort bitonic classic bfs
STUDY_FOLDER := results/studies$(if $(FULL),-full)
FIGURES ?= plots/out
PLOTTED = $(if $(RESULTS),$(call quote,$(RESULTS))/*.json,$(STUDIES:%=$(STUDY_FOLDER)/%.json))

.PHONY: plots $(STUDIES:%=study-%)
# The lock keeps sweeps apart under -j, and across several runs of make.
$(STUDIES:%=study-%): study-%: all | $(filter peers,$(MAKECMDGOALS))
	@mkdir -p $(STUDY_FOLDER)
	@flock $(BUILD)/measuring.lock sh plots/sweep.sh $(BUILD) $(STUDY_FOLDER)/$* --preset $*$(if $(FULL),-full) $(ARGS)

plots: all $(if $(RESULTS),,$(STUDIES:%=study-%))
	@for format in png pdf svg; do \
	    $(BUILD)/pbench plot $(PLOTTED) --studies $(if $(filter-out 0,$(ALL)),--all) --width double --format $$format \
	        -o $(call quote,$(FIGURES)) >/dev/null || exit; done
	@printf '\nEach claim beside its figure: %s\n\n' $(call quote,$(FIGURES)/index.html)
	@$(BUILD)/pbench report $(PLOTTED) --studies -o $(call quote,$(FIGURES)/report.html)
