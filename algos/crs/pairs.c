#include "algos/crs/pairs.h"

/* Any two rows that pair suggest how to pair the columns. A few of the first are enough to try. */
enum { TRIED_ROWS = 4 };

static uint8_t element(const pb_crs_recipe *recipe, size_t row, size_t column) {
    return recipe->coefficients[row * recipe->source_count + column];
}

static bool sums_to_zero(const pb_crs_recipe *recipe, const uint8_t rows[2],
                         const uint8_t columns[2]) {
    return (element(recipe, rows[0], columns[0]) ^ element(recipe, rows[0], columns[1])) ==
           (element(recipe, rows[1], columns[0]) ^ element(recipe, rows[1], columns[1]));
}

/* Whether two rows, or two columns, make such blocks with all of the pairs in `others`. */
static bool pairs_with(const pb_crs_recipe *recipe, bool are_rows, const uint8_t two[2],
                       const uint8_t *others, uint32_t count) {
    uint32_t i = 0;
    while (i < count &&
           sums_to_zero(recipe, are_rows ? two : others + i, are_rows ? others + i : two))
        i += 2;
    return i == count;
}

/* Orders the rows, or the columns, so that those that pair come first. Returns how many do. */
static uint32_t match(const pb_crs_recipe *recipe, bool are_rows, uint8_t *order,
                      const uint8_t *others, uint32_t other_count) {
    const uint32_t count = are_rows ? recipe->target_count : recipe->source_count;
    bool taken[PB_CRS_MAX_SHARDS] = {false};
    uint32_t paired = 0;
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t second = first + 1; !taken[first] && second < count; second++) {
            const uint8_t two[] = {(uint8_t)first, (uint8_t)second};
            if (taken[second] || !pairs_with(recipe, are_rows, two, others, other_count))
                continue;
            taken[first] = taken[second] = true;
            order[paired++] = two[0];
            order[paired++] = two[1];
        }
    }
    for (uint32_t i = 0, next = paired; i < count; i++) {
        if (!taken[i])
            order[next++] = (uint8_t)i;
    }
    return paired;
}

void crs_no_pairs(crs_pairing *pairing, const pb_crs_recipe *recipe) {
    for (uint32_t j = 0; j < recipe->source_count; j++)
        pairing->columns[j] = (uint8_t)j;
    for (uint32_t r = 0; r < recipe->target_count; r++)
        pairing->rows[r] = (uint8_t)r;
    pairing->paired_columns = pairing->paired_rows = 0;
}

void crs_find_pairs(crs_pairing *pairing, const pb_crs_recipe *recipe) {
    crs_no_pairs(pairing, recipe);
    for (size_t second = 1; second < min_size(recipe->target_count, TRIED_ROWS); second++) {
        for (size_t first = 0; first < second; first++) {
            crs_pairing trial;
            const uint8_t rows[] = {(uint8_t)first, (uint8_t)second};
            trial.paired_columns = match(recipe, false, trial.columns, rows, 2);
            /* A few pairs turn up by chance, and would not repay the additions that they cost. */
            if (2 * trial.paired_columns <= recipe->source_count)
                continue;
            trial.paired_rows =
                match(recipe, true, trial.rows, trial.columns, trial.paired_columns);
            if (trial.paired_rows * trial.paired_columns >
                pairing->paired_rows * pairing->paired_columns)
                *pairing = trial;
        }
    }
}

uint8_t crs_paired_coefficient(const crs_pairing *pairing, const pb_crs_recipe *recipe, uint32_t r,
                               uint32_t j) {
    const uint32_t first_row = r < pairing->paired_rows ? r - r % 2 : r;
    const uint32_t last_column = j < pairing->paired_columns ? j | 1 : j;
    uint8_t sum = 0;
    for (uint32_t row = first_row; row <= r; row++) {
        for (uint32_t column = j; column <= last_column; column++)
            sum ^= element(recipe, pairing->rows[row], pairing->columns[column]);
    }
    return sum;
}
