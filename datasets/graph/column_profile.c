#include "datasets/graph/column_profile.h"

#include "datasets/support/memory.h"

#include <stdlib.h>

enum {
    SAMPLE_ROWS = 2048,
    MAX_COLUMNS = 16,
    /* Fewer rows show any pattern by chance. */
    LEAST_ROWS = 4,
    LEAST_SHARED_VALUES = 3,
    /* Row numbers have gaps where rows were filtered out, but not as wide as this on average. */
    MAX_MEAN_GAP = 8,
    /* A column with values this many times larger than the ids holds times or weights. */
    MAX_ID_RATIO = 4,
};

/* The share of common values that makes two columns look like the ends of edges. */
#define LEAST_OVERLAP 0.25
#define TWO_MODE_OVERLAP 0.6

typedef struct {
    slice values[SAMPLE_ROWS]; /* distinct, and sorted */
    size_t rows, distinct;
    size_t whole_numbers, fractions, words;
    uint64_t largest;
} column_profile;

static int compare_values(const void *a, const void *b) {
    const slice *first = a;
    const slice *second = b;
    if (slice_length(*first) != slice_length(*second))
        return slice_length(*first) < slice_length(*second) ? -1 : 1;
    return memcmp(first->begin, second->begin, slice_length(*first));
}

static void profile_column(column_profile *profile, const table_layout *layout, size_t column) {
    line_reader lines = layout->body;
    size_t filled = 0;
    for (table_row row; profile->rows < SAMPLE_ROWS && table_next_row(layout, &lines, &row);
         profile->rows++) {
        const slice value = row_cell(row, column);
        uint64_t number = 0;
        const bool whole = slice_to_count(value, &number) || slice_to_id(value, &number);
        profile->whole_numbers += whole;
        profile->fractions += !whole && slice_is_number(value);
        profile->words +=
            !slice_is_empty(value) && !slice_looks_numeric(value) && !slice_is_missing(value);
        profile->largest = max_size(profile->largest, whole ? number : 0);
        profile->values[filled] = value;
        filled += !slice_is_empty(value);
    }
    qsort(profile->values, filled, sizeof(slice), compare_values);
    for (size_t i = 0; i < filled; i++) {
        if (i == 0 || !slices_equal(profile->values[i], profile->values[profile->distinct - 1]))
            profile->values[profile->distinct++] = profile->values[i];
    }
}

static size_t count_shared(const column_profile *a, const column_profile *b) {
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->distinct && j < b->distinct;) {
        const int order = compare_values(&a->values[i], &b->values[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared;
}

/* The share of the more varied column's values that the other has too. */
static double overlap(const column_profile *a, const column_profile *b) {
    const size_t shared = count_shared(a, b);
    return shared < LEAST_SHARED_VALUES || a->fractions || b->fractions
               ? 0
               : (double)shared / (double)max_size(a->distinct, b->distinct);
}

/* Whether a column's whole numbers rise from row to row. `is_path` is whether most rows start at
 * the next column's value in the row before, as the edges of a path do. */
static bool column_rises(const table_layout *layout, size_t column, bool *is_path) {
    line_reader lines = layout->body;
    uint64_t first = 0;
    uint64_t previous = 0;
    slice previous_target = slice_of("");
    size_t rows = 0;
    size_t links = 0;
    for (table_row row; rows < SAMPLE_ROWS && table_next_row(layout, &lines, &row); rows++) {
        const slice source = row_cell(row, column);
        uint64_t number = 0;
        if (!slice_to_count(source, &number) || (rows > 0 && number <= previous))
            return false;
        links += slices_equal(source, previous_target);
        first = rows ? first : number;
        previous = number;
        previous_target = row_cell(row, column + 1);
    }
    *is_path = 2 * links > rows;
    return rows >= LEAST_ROWS && (previous - first) / MAX_MEAN_GAP < rows;
}

/* From the first end on. Free them. */
static column_profile *profile_three(const edge_table *table) {
    column_profile *columns = array_new(3, sizeof *columns);
    for (size_t i = 0; i < 3; i++)
        profile_column(&columns[i], &table->layout, table->ends[0] + i);
    return columns;
}

static bool may_hold_ids(const column_profile *third, const column_profile *like,
                         uint64_t largest) {
    return !third->fractions && (third->whole_numbers > 0) == (like->whole_numbers > 0) &&
           third->largest / MAX_ID_RATIO <= largest;
}

static size_t count_targets(const edge_collector *collector) {
    uint8_t *seen = array_new((collector->small_limit + collector->names.text_count) / 8 + 1, 1);
    size_t targets = 0;
    for (size_t i = 0; i < collector->list.count; i++) {
        const uint32_t target = collector->list.edges[i].to;
        targets += !(seen[target / 8] >> target % 8 & 1);
        seen[target / 8] |= (uint8_t)(1U << target % 8);
    }
    free(seen);
    return targets;
}

bool may_hold_triples(const edge_table *table, const edge_collector *collector,
                      bool ends_are_disjoint) {
    column_profile *columns = profile_three(table);
    const column_profile *third = &columns[2];
    const size_t relations = columns[1].distinct;
    const bool has_words = 2 * third->words > third->rows;
    const bool may_be =
        (has_words && columns[1].words && ends_are_disjoint && third->rows > 1 &&
         2 * third->distinct > relations) ||
        ((has_words || third->whole_numbers == third->rows) &&
         third->rows >= 2 * (size_t)LEAST_ROWS &&
         may_hold_ids(third, columns, columns[0].largest) && 2 * relations <= third->distinct &&
         2 * count_targets(collector) <= third->distinct);
    free(columns);
    return may_be;
}

bool first_end_numbers_rows(const edge_table *table) {
    bool is_path = false;
    if (!column_rises(&table->layout, table->ends[0], &is_path))
        return false;
    column_profile *columns = profile_three(table);
    const column_profile *third = &columns[2];
    const bool is_like_second =
        2 * third->distinct >= columns[1].distinct &&
        may_hold_ids(third, &columns[1], max_size(columns[0].largest, columns[1].largest));
    /* A path's third column is its weights, unless it too runs through the vertices. */
    const bool runs_through = third->distinct == third->rows && overlap(&columns[0], third) > 0.5;
    free(columns);
    return is_like_second && (!is_path || runs_through);
}

bool find_likelier_ends(const edge_table *table, bool may_be_two_mode, size_t ends[2]) {
    const size_t width = min_size(table->layout.width, MAX_COLUMNS);
    if (table->ends[1] >= width)
        return false;
    column_profile *columns = array_new(width, sizeof *columns);
    for (size_t i = 0; i < width; i++)
        profile_column(&columns[i], &table->layout, i);
    const column_profile *source = &columns[table->ends[0]];
    double least = may_be_two_mode ? TWO_MODE_OVERLAP
                                   : LEAST_OVERLAP + overlap(source, &columns[table->ends[1]]) / 2;
    bool found = false;
    for (size_t a = table->ends[may_be_two_mode]; a < width && source->rows >= LEAST_ROWS; a++) {
        for (size_t b = max_size(a, table->ends[1]) + 1; b < width; b++) {
            const double shared = overlap(&columns[a], &columns[b]);
            if (shared > least) {
                least = shared;
                found = true;
                memcpy(ends, (size_t[]){a, b}, 2 * sizeof *ends);
            }
        }
    }
    free(columns);
    return found;
}
