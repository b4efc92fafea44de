/* Each row of a recipe is an equation that gives one target as a sum of the sources. Everything
 * here is Gauss-Jordan elimination by exchange: solving a row for one of its sources swaps the
 * roles of that source and the row's target. */
#include "algos/crs/recipe.h"

#include "algos/crs/cauchy.h"
#include "algos/crs/field.h"

#include <string.h>

pb_status crs_list_lost(shard_set *set, const crs_code *code, const uint8_t *lost, size_t count) {
    *set = (shard_set){0};
    if (count > code->m)
        return PB_ERROR_SHARD;
    if (count > 0 && !lost)
        return PB_ERROR_NULL;
    for (size_t i = 0; i < count; i++) {
        if (lost[i] >= code->k + code->m || shard_set_has(set, lost[i]))
            return PB_ERROR_SHARD;
        shard_set_add(set, lost[i]);
    }
    return PB_OK;
}

void crs_encoding_recipe(pb_crs_recipe *recipe, const crs_code *code) {
    recipe->source_count = code->k;
    recipe->target_count = code->m;
    for (uint32_t j = 0; j < code->k; j++)
        recipe->sources[j] = (uint8_t)j;
    for (uint32_t r = 0; r < code->m; r++)
        recipe->targets[r] = (uint8_t)(code->k + r);
    memcpy(recipe->coefficients, code->rows, (size_t)code->k * code->m);
}

static void copy_recipe(pb_crs_recipe *to, const pb_crs_recipe *from) {
    memcpy(to, from,
           offsetof(pb_crs_recipe, coefficients) + (size_t)from->source_count * from->target_count);
}

static uint8_t *row_of(pb_crs_recipe *recipe, size_t r) {
    return recipe->coefficients + r * recipe->source_count;
}

/* How many sources the row reads. */
static uint32_t weight_of(pb_crs_recipe *recipe, uint32_t r) {
    uint32_t weight = 0;
    for (uint32_t j = 0; j < recipe->source_count; j++)
        weight += row_of(recipe, r)[j] != 0;
    return weight;
}

static void exchange(pb_crs_recipe *recipe, uint32_t pivot, uint32_t column) {
    uint8_t *solved = row_of(recipe, pivot);
    ASSERT(solved[column] != 0);
    const uint8_t inverse = gf_invert(solved[column]);
    solved[column] = 1;
    gf_scale(solved, recipe->source_count, inverse);
    for (uint32_t r = 0; r < recipe->target_count; r++) {
        if (r == pivot)
            continue;
        uint8_t *row = row_of(recipe, r);
        const uint8_t factor = row[column];
        row[column] = 0;
        for (uint32_t j = 0; j < recipe->source_count; j++)
            row[j] ^= gf_multiply(solved[j], factor);
    }
    const uint8_t shard = recipe->sources[column];
    recipe->sources[column] = recipe->targets[pivot];
    recipe->targets[pivot] = shard;
}

/* The row's first source that is in the set, or source_count if it reads none of them. */
static uint32_t first_source_in(pb_crs_recipe *recipe, uint32_t r, const shard_set *set) {
    uint32_t j = 0;
    while (j < recipe->source_count &&
           !(row_of(recipe, r)[j] && shard_set_has(set, recipe->sources[j])))
        j++;
    return j;
}

/* Replaces one lost source by a surviving target, or returns false if no row can. The row with the
 * fewest sources goes first, so a local parity is used before a global one. All rows of an MDS code
 * tie, which leaves the first survivors. */
static bool replace_a_lost_source(pb_crs_recipe *recipe, const shard_set *lost) {
    uint32_t best = 0;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t r = 0; r < recipe->target_count; r++) {
        if (!shard_set_has(lost, recipe->targets[r]) &&
            first_source_in(recipe, r, lost) < recipe->source_count &&
            weight_of(recipe, r) < fewest) {
            best = r;
            fewest = weight_of(recipe, r);
        }
    }
    if (fewest != UINT32_MAX)
        exchange(recipe, best, first_source_in(recipe, best, lost));
    return fewest != UINT32_MAX;
}

/* Exchanging row `spare` with a source removes from row `wanted` every source on which the two rows
 * have the same ratio as on that one. Returns the data shard's column that removes the most, or
 * source_count if the spare row has no data shard left. */
static uint32_t best_exchange(pb_crs_recipe *recipe, uint32_t wanted, uint32_t spare) {
    const uint32_t k = recipe->source_count;
    uint8_t ratios[PB_CRS_MAX_SHARDS];
    uint32_t removed[256] = {0};
    for (uint32_t j = 0; j < k; j++) {
        const uint8_t divisor = row_of(recipe, spare)[j];
        ratios[j] = gf_multiply(row_of(recipe, wanted)[j], gf_invert(divisor));
        removed[ratios[j]] += ratios[j] != 0;
    }
    uint32_t best = k;
    for (uint32_t j = 0; j < k; j++) {
        if (row_of(recipe, spare)[j] && recipe->sources[j] < k &&
            (best == k || removed[ratios[j]] > removed[ratios[best]]))
            best = j;
    }
    return best;
}

/* Some codes have a local group with parity shards in it, whose equation is no single row but a sum
 * of several. So this makes the spare parity shards sources, one by one, and keeps the shortest row
 * that it meets. It is a greedy search: finding the shortest of all is NP-hard. */
static NEVER_INLINE void shorten_row(pb_crs_recipe *recipe, uint32_t wanted) {
    pb_crs_recipe trial;
    copy_recipe(&trial, recipe);
    for (uint32_t spare = 0; spare < trial.target_count; spare++) {
        const uint32_t column =
            spare == wanted ? trial.source_count : best_exchange(&trial, wanted, spare);
        if (column == trial.source_count)
            continue;
        exchange(&trial, spare, column);
        if (weight_of(&trial, wanted) < weight_of(recipe, wanted))
            copy_recipe(recipe, &trial);
    }
}

static void keep_targets(pb_crs_recipe *recipe, const shard_set *kept) {
    uint32_t count = 0;
    for (uint32_t r = 0; r < recipe->target_count; r++) {
        if (!shard_set_has(kept, recipe->targets[r]))
            continue;
        memmove(row_of(recipe, count), row_of(recipe, r), recipe->source_count);
        recipe->targets[count++] = recipe->targets[r];
    }
    recipe->target_count = count;
}

/* Kernels need a source even for targets that are always zero, so one survivor stays. */
static void drop_unused_sources(pb_crs_recipe *recipe, const shard_set *lost) {
    const uint32_t k = recipe->source_count;
    uint8_t columns[PB_CRS_MAX_SHARDS];
    uint32_t count = 0;
    for (uint32_t j = 0; j < k; j++) {
        bool used = false;
        for (uint32_t r = 0; r < recipe->target_count; r++)
            used |= row_of(recipe, r)[j] != 0;
        if (used)
            columns[count++] = (uint8_t)j;
    }
    for (size_t i = 0; i < (size_t)recipe->target_count * count; i++)
        recipe->coefficients[i] = recipe->coefficients[i / count * k + columns[i % count]];
    for (uint32_t j = 0; j < count; j++)
        recipe->sources[j] = recipe->sources[columns[j]];
    recipe->source_count = count ? count : 1;
    if (count == 0) {
        for (recipe->sources[0] = 0; shard_set_has(lost, recipe->sources[0]);)
            recipe->sources[0]++;
    }
}

static uint32_t members_of(const shard_set *set) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(set->words); i++)
        count += count_bits(set->words[i]);
    return (uint32_t)count;
}

bool crs_decoding_recipe(pb_crs_recipe *recipe, const crs_code *code,
                         const crs_erasures *erasures) {
    crs_encoding_recipe(recipe, code);
    while (replace_a_lost_source(recipe, &erasures->lost))
        continue;
    const bool searches = !code->is_cauchy && members_of(&erasures->lost) == 1;
    for (uint32_t r = 0; searches && r < recipe->target_count; r++) {
        if (shard_set_has(&erasures->lost, recipe->targets[r]))
            shorten_row(recipe, r);
    }
    /* A lost shard that is still a source could hold anything. */
    keep_targets(recipe, &erasures->wanted);
    bool solved = recipe->target_count == members_of(&erasures->wanted);
    for (uint32_t r = 0; r < recipe->target_count; r++)
        solved &= first_source_in(recipe, r, &erasures->lost) == recipe->source_count;
    if (solved)
        drop_unused_sources(recipe, &erasures->lost);
    return solved;
}

void crs_recipe_without(pb_crs_recipe *recipe, const crs_code *code, uint32_t shard) {
    crs_encoding_recipe(recipe, code);
    shard_set others = {0};
    shard_set_add(&others, shard);
    replace_a_lost_source(recipe, &others);
    for (size_t i = 0; i < COUNT_OF(others.words); i++)
        others.words[i] = ~others.words[i];
    keep_targets(recipe, &others);
}

pb_status crs_find_recipe(const crs_code *code, const uint8_t *lost, size_t lost_count,
                          pb_crs_recipe *recipe) {
    crs_erasures erasures;
    const pb_status status =
        recipe ? crs_list_lost(&erasures.lost, code, lost, lost_count) : PB_ERROR_NULL;
    if (status != PB_OK)
        return status;
    erasures.wanted = erasures.lost;
    pb_crs_recipe found;
    if (lost_count == 0)
        crs_encoding_recipe(&found, code);
    else if (!crs_decoding_recipe(&found, code, &erasures))
        return PB_ERROR_SHARD;
    copy_recipe(recipe, &found);
    return PB_OK;
}

pb_status pb_crs_solve(uint32_t k, uint32_t m, pb_crs_matrix matrix, const uint8_t *lost,
                       size_t lost_count, pb_crs_recipe *recipe) {
    if (!crs_code_exists(k, m))
        return PB_ERROR_CODE;
    if (matrix > PB_MATRIX_GOOD)
        return PB_ERROR_OPTIONS;
    uint8_t rows[sizeof recipe->coefficients];
    crs_fill_cauchy(rows, matrix, k, m);
    return crs_find_recipe(&(crs_code){k, m, rows, .is_cauchy = true}, lost, lost_count, recipe);
}
