/* Whether a table's last row sums up the others, and so holds no key. */
#ifndef DATASETS_KEY_FORMATS_TOTALS_H
#define DATASETS_KEY_FORMATS_TOTALS_H

#include "datasets/key_formats/key_list.h"
#include "datasets/table/rows.h"

/* `last` is the row that gave the list's last key, from that column. */
bool rule_out_totals(const key_list *list, table_row last, size_t column, header_rule header,
                     error_info *error);

#endif
