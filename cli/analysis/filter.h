/* Keys and values as people type them. What matches nothing gives ERROR_INPUT, with a list of what
 * exists. */
#ifndef CLI_ANALYSIS_FILTER_H
#define CLI_ANALYSIS_FILTER_H

#include "cli/analysis/view.h"

/* The key that a word stands for, which may be the name of run's option. */
bool find_key(result_list results, const char *word, const char **key, error_info *error);

/* Those whose value of the key is the one that was typed. */
result_list results_matching(result_list results, const char *key, const char *text);

/* For messages: the first few of some names, or of a key's values, each once; or "none". */
const char *list_names(text_list names);
const char *list_values(result_list results, const char *key);

/* Applies each KEY=VALUE of --only. Those on one key add up, and those on different keys must all
 * hold. */
bool view_filter(result_view *view, text_list filters, error_info *error);

#endif
