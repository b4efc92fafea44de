/* Keys as people spell them: amounts, dates and missing values. A column keeps to one decimal mark,
 * and to one order of day and month. */
#ifndef DATASETS_KEY_FORMATS_SPELLING_H
#define DATASETS_KEY_FORMATS_SPELLING_H

#include "datasets/input/dates.h"
#include "datasets/key_formats/key_list.h"
#include "datasets/table/table.h"

/* One pass over a file's keys, with one reading of what is ambiguous. */
typedef struct {
    key_list list;
    line_reader lines;
    key_reading reading;
    decimal_mark decimal;
    date_order order;
    bool is_mark_known, has_dates;
    bool other_may_fit; /* the key that failed suits the other reading */
    slice doubt;        /* the first key that has another value in the other reading */
    size_t doubt_line;
    size_t missing_keys; /* left out of segments */
    /* What the keys were like. */
    slice unit;
    size_t keys_with_unit, keys_with_year_last;
    bool has_amounts, has_groups, has_decimal_commas, has_order, has_short_years;
    written_date date;
} key_pass;

/* Starts at the table's body, with the likelier reading. */
key_pass pass_first(const table_layout *table, key_reading reading);
key_pass pass_other(const table_layout *table, const key_pass *first);
void pass_free(key_pass *pass);

/* Whether the cell stands for no key. NaN is a key of a floating-point type. */
bool pass_lacks_key(const key_pass *pass, slice cell);

bool pass_add_key(key_pass *pass, slice cell, error_info *error);

/* Appends the keys of `text`, parted by blanks, commas or semicolons, as one segment. */
bool pass_add_segment(key_pass *pass, slice text, error_info *error);

/* Takes the lines that are each a plain number, at speed. */
bool pass_add_plain_lines(key_pass *pass, error_info *error);

/* After the last key: what only the whole column shows. */
bool pass_finish(const key_pass *pass, error_info *error);

/* Fails, naming the doubtful key and the flag that settles it. */
bool pass_refuse_doubt(const key_pass *pass, error_info *error);

/* Appends what was assumed to the notes. */
void pass_describe(const key_pass *pass, char **notes);

#endif
