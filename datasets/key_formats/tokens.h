/* Keys as the C library reads numbers, one at a time. */
#ifndef DATASETS_KEY_FORMATS_TOKENS_H
#define DATASETS_KEY_FORMATS_TOKENS_H

#include "datasets/key_formats/key_list.h"

/* Appends the token as a key of the list's type. No digit may follow it in memory. Messages show
 * the key as it was `written`. */
bool key_list_add(key_list *list, slice token, slice written, error_info *error);

/* The quick way, for a token that is such a key beyond doubt. */
bool key_list_add_if_plain(key_list *list, slice token, bool *added, error_info *error);

/* For 64-bit keys. */
bool key_list_add_bits(key_list *list, uint64_t bits, error_info *error);

/* The quick way through lines that are each a plain number that fits the list's type. It
 * stops before the first other line. */
bool key_list_add_plain_lines(key_list *list, line_reader *lines, error_info *error);

/* Sets that offset to the number of keys so far. Offset 0 comes before the first key. */
bool key_list_end_segment(key_list *list, size_t index, error_info *error);

#endif
