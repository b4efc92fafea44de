#include "cli/families/crs/damage.h"

#include "datasets/random.h"

typedef struct {
    size_t shard, byte;
} place;

crs_damage crs_damage_for(const repetition *repetition) {
    if (repetition->traced)
        return CRS_DAMAGED_AT_LAST;
    return repetition->input == CRS_VERIFY_INPUTS - 1 ? CRS_DAMAGED_AT_FIRST : CRS_SOUND;
}

/* The first stripe is damaged both times, and each of the others once. */
static bool is_damaged(size_t stripe, crs_damage damage) {
    return damage != CRS_SOUND && (stripe == 0 || stripe % 2 == damage % 2);
}

/* The first stripe's places catch a coder that leaves out a tail, a share or a parity shard. */
static place place_of(const pbench_crs *crs, size_t stripe, crs_damage damage) {
    if (stripe > 0)
        return (place){random_at(stripe, 0) % crs->stripe_shards,
                       random_at(stripe, 1) % crs->shard_size};
    return damage == CRS_DAMAGED_AT_FIRST ? (place){crs->k + crs->m - 1, crs->shard_size - 1}
                                          : (place){crs->k, crs->shard_size / 3};
}

void crs_toggle_damage(const pbench_crs *problem, crs_damage damage) {
    for (size_t stripe = 0; damage != CRS_SOUND && stripe < problem->stripes; stripe++) {
        const place hit = place_of(problem, stripe, damage);
        if (is_damaged(stripe, damage))
            problem->shards[stripe * problem->stripe_shards + hit.shard][hit.byte] ^=
                (uint8_t)(1 << stripe % 8);
    }
}

bool crs_check_verdicts(const pbench_crs *problem, crs_damage damage, error_info *error) {
    for (size_t stripe = 0; stripe < problem->stripes; stripe++) {
        const uint8_t verdict = problem->mismatches[stripe];
        if (verdict == is_damaged(stripe, damage))
            continue;
        if (verdict > 1)
            return FAIL(error, ERROR_WRONG, "mismatches[%zu] is neither 0 nor 1", stripe);
        if (verdict == 1)
            return FAIL(error, ERROR_WRONG, "stripe %zu is sound, but was reported", stripe);
        const place hit = place_of(problem, stripe, damage);
        return FAIL(error, ERROR_WRONG,
                    "the damage to byte %zu of shard %zu in stripe %zu was missed", hit.byte,
                    hit.shard, stripe);
    }
    return true;
}
