/* Keys as text, one at a time. */
#ifndef DATASETS_KEY_FORMATS_TOKENS_H
#define DATASETS_KEY_FORMATS_TOKENS_H

#include "datasets/key_formats/key_list.h"

#define KEY_SEPARATORS " ,;"

/* Appends the token as a key of the list's type. No digit may follow it in memory. */
bool key_list_add(key_list *list, slice token, pb_error *error);

/* The quick way through lines that are each a plain number that fits the list's type. It
 * stops before the first other line. */
bool key_list_add_plain_lines(key_list *list, line_reader *lines, pb_error *error);

/* Appends the numbers of `text`, parted by blanks, commas or semicolons, as one segment. */
bool key_list_add_segment(key_list *list, slice text, pb_error *error);

/* Such as "ms" or "(kg)": what a second row of a header holds. */
bool token_is_unit(slice token);

#endif
