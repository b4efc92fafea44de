/* A table's first rows, from which its layout is judged. */
#ifndef DATASETS_TABLE_SAMPLE_H
#define DATASETS_TABLE_SAMPLE_H

#include "datasets/table/rows.h"

enum { SAMPLE_ROWS = 32, SAMPLE_COLUMNS = 32 };

typedef enum { CELL_ABSENT, CELL_WORD, CELL_NUMBER, CELL_DATE } cell_kind;

typedef struct {
    size_t count;
    table_row rows[SAMPLE_ROWS];
    line_reader after[SAMPLE_ROWS];
    size_t widths[SAMPLE_ROWS];
    slice cells[SAMPLE_ROWS][SAMPLE_COLUMNS];
    cell_kind kinds[SAMPLE_ROWS][SAMPLE_COLUMNS];
} table_sample;

/* Marks such as "?" are absent, and addresses such as 10.0.0.1 count as numbers. */
cell_kind cell_kind_of(slice cell);

/* Leaves the kinds to sample_classify(). */
void sample_take(table_sample *sample, line_reader lines, text_reading reading, char separator);
void sample_classify(table_sample *sample);

bool sample_starts_with_counts(const table_sample *sample, size_t row);

/* Of the rows from `first` on. */
size_t sample_usual_width(const table_sample *sample, size_t first);
cell_kind sample_column_kind(const table_sample *sample, size_t first, size_t column);

static inline bool is_value(cell_kind kind) {
    return kind == CELL_NUMBER || kind == CELL_DATE;
}

static inline size_t sampled_width(const table_sample *sample, size_t row) {
    return min_size(sample->widths[row], SAMPLE_COLUMNS);
}

/* Whether the row is on the line after the one before it. */
static inline bool follows_directly(const table_sample *sample, size_t row) {
    return row > 0 && row < sample->count &&
           sample->after[row - 1].number + 1 == sample->after[row].number;
}

#endif
