#include "tests/algos/crs_case.h"

#include "datasets/random.h"
#include "tests/algos/random_profile.h"

#include <string.h>

static uint8_t products[256][256], inverses[256];

/* Long multiplication of polynomials, then long division. */
static void tabulate_field(void) {
    for (uint32_t pair = 0; pair < 256 * 256; pair++) {
        uint32_t product = 0;
        for (uint32_t bit = 0; bit < 8; bit++)
            product ^= pair >> bit & 1 ? pair / 256 << bit : 0;
        for (uint32_t bit = 14; bit >= 8; bit--)
            product ^= product >> bit & 1 ? 0x11DU << (bit - 8) : 0;
        products[pair / 256][pair % 256] = (uint8_t)product;
        if (product == 1)
            inverses[pair / 256] = (uint8_t)pair;
    }
}

/* The packet layout spreads an element over one bit of each of a block's packets. */
static uint8_t element(const crs_case *code, size_t shard, size_t index) {
    if (!code->packet)
        return code->shards[shard][index];
    const size_t block = index / (8 * code->packet) * 8 * code->packet;
    uint32_t value = 0;
    for (size_t bit = 0; bit < 8; bit++) {
        const uint32_t byte = code->shards[shard][block + bit * code->packet + (index - block) / 8];
        value |= (byte >> index % 8 & 1) << bit;
    }
    return (uint8_t)value;
}

void crs_case_scramble(const crs_case *code, size_t shard) {
    random_bytes(code->shards[shard], code->length, next_random());
}

static void take_built_in_matrix(crs_case *code, pb_crs_matrix kind) {
    pb_crs_recipe recipe;
    EXPECT(pb_crs_solve(code->k, code->m, kind, NULL, 0, &recipe) == PB_OK);
    memcpy(code->rows, recipe.coefficients, (size_t)code->k * code->m);
    for (size_t i = 0; kind != PB_MATRIX_GOOD && i < code->m; i++) {
        for (size_t j = 0; j < code->k; j++)
            EXPECT(code->rows[i * code->k + j] ==
                   inverses[kind == PB_MATRIX_ISAL ? (code->k + i) ^ j : i ^ (code->m + j)]);
    }
}

static void make_own_matrix(crs_case *code) {
    const size_t turn = next_random() % 256;
    for (size_t at = 0; at < (size_t)code->k * code->m; at++) {
        const size_t row = (at / code->k + turn) % code->m;
        const size_t column = (at % code->k + turn / 4) % code->k;
        const uint8_t any = (uint8_t)next_random();
        if (code->origin == SHUFFLED_ISAL)
            code->rows[at] = inverses[(code->k + row) ^ column];
        else if (code->origin == SPARSE_MATRIX)
            code->rows[at] = (uint8_t[]){0, 0, 0, 1, 1, any}[random_between(0, 5)];
        else if (code->origin == RANDOM_MATRIX)
            code->rows[at] = any;
    }
}

void crs_case_open(crs_case *code) {
    if (!products[1][1])
        tabulate_field();
    pb_options options = {.disabled_isa = ~code->isa, .packet = (uint32_t)code->packet};
    if (code->packet)
        options.matrix = next_random() & 1 ? PB_MATRIX_GOOD : PB_MATRIX_ORIGINAL;
    options.threads = code->threads;
    pb_profile *profile = code->threads ? NULL : random_profile("crs");
    options.profile = profile;
    if (!code->threads)
        options.threads = (uint32_t)random_between(1, 3);
    if (!code->threads && (!profile || next_random() % 4 == 0)) {
        options.prefetch = (int32_t[]){-1, 0, 1, 128, 700, 1100}[random_between(0, 5)];
        options.stores = next_random() & 1 ? PB_STORES_STREAMING : PB_STORES_AUTO;
    }
    code->length = round_up(code->length, code->packet ? 8 * code->packet : 1);
    describe_case("%u+%u, %zu bytes, packet %zu, origin %d, matrix %d, offsets %d, prefetch %d",
                  code->k, code->m, code->length, code->packet, code->origin, options.matrix,
                  code->offsets, options.prefetch);
    const size_t offset = code->offsets == ALIGNED ? 0 : random_between(1, 63);
    for (size_t shard = 0; shard < code->k + code->m; shard++) {
        code->shards[shard] = guarded_new(
            code->length, code->offsets == ANY_OFFSETS ? random_between(0, 63) : offset);
        crs_case_scramble(code, shard);
    }
    if (code->origin == BUILT_IN) {
        take_built_in_matrix(code, options.matrix);
        EXPECT(pb_crs_new(code->k, code->m, &options, &code->coder) == PB_OK);
    } else {
        make_own_matrix(code);
        EXPECT(pb_crs_from_matrix(code->k, code->m, code->rows, &options, &code->coder) == PB_OK);
    }
    pb_profile_free(profile);
    const uint32_t used = pb_crs_isa(code->coder);
    EXPECT((used & ~code->isa) == 0 &&
           (code->packet || !strcmp(pb_isa_name(used), pb_isa_name(code->isa))));
}

void crs_case_close(crs_case *code) {
    pb_crs_free(code->coder);
    for (size_t shard = 0; shard < code->k + code->m; shard++)
        guarded_free(code->shards[shard], code->length);
}

void crs_case_expect_recipe(const crs_case *code, const pb_crs_recipe *recipe) {
    for (size_t index = 0; index < code->length; index++) {
        uint8_t sources[PB_CRS_MAX_SHARDS];
        for (size_t j = 0; j < recipe->source_count; j++)
            sources[j] = element(code, recipe->sources[j], index);
        for (size_t r = 0; r < recipe->target_count; r++) {
            uint8_t sum = 0;
            for (size_t j = 0; j < recipe->source_count; j++)
                sum ^= products[recipe->coefficients[r * recipe->source_count + j]][sources[j]];
            EXPECT(element(code, recipe->targets[r], index) == sum);
        }
    }
}

/* A shard's coefficient in a parity equation. */
static uint8_t check_entry(const crs_case *code, size_t equation, size_t shard) {
    return shard < code->k ? code->rows[equation * code->k + shard] : shard == code->k + equation;
}

/* The rank of the chosen shards' columns in the parity equations. */
static size_t rank_of(const crs_case *code, const bool *chosen) {
    static uint8_t basis[PB_CRS_MAX_SHARDS + 1][PB_CRS_MAX_SHARDS];
    size_t leads[PB_CRS_MAX_SHARDS + 1];
    size_t rank = 0;
    for (size_t shard = 0; shard < code->k + code->m; shard++) {
        if (!chosen[shard])
            continue;
        uint8_t *column = basis[rank];
        for (size_t i = 0; i < code->m; i++)
            column[i] = check_entry(code, i, shard);
        for (size_t b = 0; b < rank; b++) {
            const uint8_t factor = products[column[leads[b]]][inverses[basis[b][leads[b]]]];
            for (size_t i = 0; i < code->m; i++)
                column[i] ^= products[factor][basis[b][i]];
        }
        for (leads[rank] = 0; leads[rank] < code->m && !column[leads[rank]];)
            leads[rank]++;
        rank += leads[rank] < code->m;
    }
    return rank;
}

/* It is, unless the other lost shards could make up for a change to it. */
bool crs_case_determines(const crs_case *code, const bool *lost, size_t shard) {
    bool others[PB_CRS_MAX_SHARDS];
    memcpy(others, lost, sizeof others);
    others[shard] = false;
    return rank_of(code, others) < rank_of(code, lost);
}

bool crs_case_shows(const crs_case *code, size_t shard) {
    bool chosen[PB_CRS_MAX_SHARDS] = {false};
    chosen[shard] = true;
    return rank_of(code, chosen) == 1;
}

bool crs_case_has_twin(const crs_case *code, size_t shard) {
    for (size_t other = 0; other < code->k + code->m; other++) {
        bool chosen[PB_CRS_MAX_SHARDS] = {false};
        chosen[shard] = chosen[other] = true;
        if (other != shard && crs_case_shows(code, other) && rank_of(code, chosen) == 1)
            return true;
    }
    return false;
}
