#include "cli/families/segsort/profile_map.h"

#include "datasets/support/text.h"

#include <pbench/algos.h>
#include <stdlib.h>
#include <string.h>

/* The library does not say why it picks a method, and a cell may name the one that its rule would
 * pick too. So it is asked about a copy of the job's cells, in which each names seg-fix for one
 * thread, where the rule never picks that. */
bool profile_picks_method(const pbench_job *job) {
    const char *prefix = interned("segsort.method.%s.", job->opencl        ? "ocl"
                                                        : job->threads > 1 ? "omp"
                                                                           : "seq");
    char *text = text_new("version = 1\n");
    const pb_profile_entry *entry = NULL;
    for (size_t i = 0; (entry = pb_profile_entry_at(job->profile, i)); i++) {
        if (entry->is_known && starts_with(entry->name, prefix))
            text_append(&text, "segsort.method.seq.%s = %s\n", entry->name + strlen(prefix),
                        strcasecmp(entry->value, "seg-auto") == 0 ? "seg-auto" : "seg-fix");
    }
    const pbench_sort *sort = job->segsort;
    pb_profile *copy = NULL;
    const bool picks = pb_profile_parse(text, strlen(text), &copy, NULL) == PB_OK &&
                       pb_segsort_pick((pb_type)sort->type, sort->count, sort->segments,
                                       &(pb_options){.profile = copy}) == PB_SEGSORT_FIX;
    pb_profile_free(copy);
    free(text);
    return picks;
}
