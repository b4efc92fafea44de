/* Dates and times as people write them, read with the C library's strptime(). */
#ifndef DATASETS_INPUT_DATES_H
#define DATASETS_INPUT_DATES_H

#include "datasets/input/lines.h"

typedef struct {
    int64_t microseconds; /* since 1970 in UTC; a time with no date is on that year's first day */
    bool reads_both_ways; /* day and month differ, and either could be the month */
    bool may_start_with_year; /* as 14/03/24 may */
    bool has_short_year, has_order;
    size_t form; /* a next date is tried in this form first */
} written_date;

/* Whether all of the text is a date, a time or both. `order` is for dates such as 03/04/2024. */
bool date_read(slice text, date_order order, written_date *date);

/* In either order. */
bool slice_is_date(slice text);

#endif
