/* In which keys one family's results differ, and which of those only change along with another.
 *
 * A server has more threads than a laptop, and another device. Where each machine ran on only one
 * of each, those keys follow the machine, and the two machines' cases still count as the same case.
 * Likewise a label can follow the machine, and the machine can follow a label. */
#ifndef CLI_ANALYSIS_VARIATION_H
#define CLI_ANALYSIS_VARIATION_H

#include "cli/analysis/group.h"

/* The keys that tell the results' points apart, with the size first and then the input. Of the ways
 * to give a size, it takes `x`, or else the one with the fewest values. */
text_list swept_keys(result_list results, const char *x);

/* How many combinations of the keys there are, counting each machine's apart. `except` may be NULL.
 */
size_t count_groups(result_list results, text_list keys, const char *except);

/* Whether a key says where or when a case ran, such as the machine or a label, and not what ran. */
bool is_run_key(const result *item, const char *key);

/* The keys that vary, but only along with `key`, which may be NULL. */
text_list followers_of(result_list results, const char *key);

/* The keys that vary, other than `key`, `x` and their followers. Results that agree in these differ
 * only in those two. Either may be NULL. */
text_list keys_besides(result_list results, const char *key, const char *x);

#endif
