/* Keys and their values in words, for the titles, axes and captions of figures. A family's guide
 * has the words for its own keys. */
#ifndef CLI_REPORT_WORDING_H
#define CLI_REPORT_WORDING_H

#include "cli/analysis/guide.h"
#include "cli/analysis/layout.h"

/* Such as "12-bit keys", or "" if the result has no value for the key. */
const char *phrase_of(const result *item, const char *key);
const char *phrases_of(const result *item, text_list keys); /* with commas between them */

/* The title of an axis along the key. */
const char *axis_title(const result *item, const char *key);

/* Such as "OpenMP, 2 threads" or "OpenCL on a GPU", without what the layout hides. */
const char *place_phrase(const layout *layout, const result *item);

/* The machines and the devices that the results are from, as sentences. Several machines are
 * described only by what a figure or a table that names them does not show. */
const char *describe_hardware(const result_set *set, result_list results);

/* Which profile the results share, or which file each of theirs is from. It is "" for a set without
 * tuned runs. */
const char *describe_profiles(const result_set *set, result_list results);

/* Sentences on the keys that only follow `key`, such as "The thread count is 4 for laptop and 64
 * for server." */
const char *describe_followers(result_list results, const char *key);

/* With a capital, unless its first word is a name such as u32 or seg-fix; and with a full stop. */
const char *capitalised(const char *text);
const char *sentence(const char *text);

#endif
