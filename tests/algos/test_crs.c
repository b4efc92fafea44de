/* Parity is compared with the definition, decoding with the shards that were lost, and verifying
 * with the damage that was done. */
#include "tests/algos/crs_case.h"

#include "algos/crs/pairs.h"
#include "algos/crs/race.h"

#include <string.h>

static void expect_parity(const crs_case *code) {
    pb_crs_recipe recipe;
    EXPECT(pb_crs_recipe_of(code->coder, NULL, 0, &recipe) == PB_OK);
    EXPECT(recipe.source_count == code->k && recipe.target_count == code->m);
    for (size_t shard = 0; shard < code->k + code->m; shard++)
        EXPECT((shard < code->k ? recipe.sources[shard] : recipe.targets[shard - code->k]) ==
               shard);
    EXPECT(memcmp(recipe.coefficients, code->rows, (size_t)code->k * code->m) == 0);
    crs_case_expect_recipe(code, &recipe);
}

/* Changes two data shards: one is given as before and after, and the other as its difference. */
static void update_twice(const crs_case *code) {
    uint8_t *before = guarded_new(code->length, (uintptr_t)code->shards[0] % CACHE_LINE);
    for (size_t turn = 0; turn < 2; turn++) {
        const uint32_t index = (uint32_t)random_between(0, code->k - 1);
        const uint8_t *after = code->shards[index];
        memcpy(before, after, code->length);
        crs_case_scramble(code, index);
        for (size_t i = 0; turn == 1 && i < code->length; i++)
            before[i] ^= after[i];
        EXPECT(pb_crs_update(code->coder, index, turn ? NULL : before, turn ? before : after,
                             code->shards + code->k, code->length) == PB_OK);
    }
    guarded_free(before, code->length);
}

static void expect_verdict(const crs_case *code, pb_status status, int32_t damaged) {
    const uint8_t *const *shards = (const uint8_t *const *)code->shards;
    int32_t named = -2;
    EXPECT(pb_crs_verify(code->coder, shards, code->length, &named) == status && named == damaged);
    EXPECT(pb_crs_verify(code->coder, shards, code->length, NULL) == status);
}

static void expect_damage_in(const crs_case *code, size_t shard) {
    if (!crs_case_shows(code, shard))
        expect_verdict(code, PB_OK, -1);
    else
        expect_verdict(code, PB_ERROR_PARITY, crs_case_has_twin(code, shard) ? -1 : (int32_t)shard);
}

/* Flips one bit, then a second in the same shard, and then one of another symbol and shard. */
static void check_verifying(const crs_case *code) {
    const size_t count = code->k + code->m;
    const size_t shard = random_between(0, count - 1);
    const size_t other = (shard + random_between(1, count - 1)) % count;
    const size_t last = code->length - 1;
    const size_t places[] = {(size_t[]){0, last, random_between(0, last)}[random_between(0, 2)],
                             random_between(0, last), random_between(0, last)};
    const size_t bit = random_between(0, 7);
    expect_verdict(code, PB_OK, -1);
    for (size_t i = 0; i < 2; i++) {
        code->shards[shard][places[i]] ^= (uint8_t)(1 << (bit + i) % 8);
        expect_damage_in(code, shard);
    }
    code->shards[other][places[2]] ^= (uint8_t)(1 << (bit + 2) % 8);
    const bool apart = code->packet || (places[2] != places[0] && places[2] != places[1]);
    if (apart && crs_case_shows(code, shard) && crs_case_shows(code, other))
        expect_verdict(code, PB_ERROR_PARITY, -1);
    for (size_t i = 0; i < 3; i++)
        code->shards[i < 2 ? shard : other][places[i]] ^= (uint8_t)(1 << (bit + i) % 8);
}

/* If the survivors determine every lost shard, it clears the pointers that the recipe omits. */
static void check_recipe(const crs_case *code, const uint8_t *lost, uint32_t lost_count,
                         const bool *is_lost, bool solvable, uint8_t **shards) {
    pb_crs_recipe recipe;
    recipe.source_count = 0;
    const pb_status status = pb_crs_recipe_of(code->coder, lost, lost_count, &recipe);
    EXPECT(solvable ? status == PB_OK : status == PB_ERROR_SHARD && recipe.source_count == 0);
    if (!solvable)
        return;
    EXPECT(recipe.target_count == lost_count);
    for (size_t r = 0; r < lost_count; r++)
        EXPECT(is_lost[recipe.targets[r]]);
    for (size_t shard = 0, survivors = 0; shard < code->k + code->m; shard++) {
        const bool read = memchr(recipe.sources, (int)shard, recipe.source_count) != NULL;
        EXPECT(!(read && is_lost[shard]));
        survivors += !is_lost[shard];
        EXPECT(code->origin != BUILT_IN || read == (!is_lost[shard] && survivors <= code->k));
        shards[shard] = read || is_lost[shard] ? shards[shard] : NULL;
    }
    crs_case start = *code;
    start.length = min_size(code->length, 16);
    crs_case_expect_recipe(&start, &recipe);
}

/* Bit i % 64 of `wanted` says whether lost[i] gets a buffer. */
static void check_decoding(const crs_case *code, const uint8_t *lost, uint32_t lost_count,
                           uint64_t wanted) {
    const size_t count = code->k + code->m;
    uint8_t *shards[PB_CRS_MAX_SHARDS];
    memcpy(shards, code->shards, sizeof shards);
    bool is_lost[PB_CRS_MAX_SHARDS] = {false};
    for (uint32_t i = 0; i < lost_count; i++)
        is_lost[lost[i]] = true;
    bool all_solvable = true;
    bool solvable = true;
    for (uint32_t i = 0; i < lost_count; i++) {
        const bool known = code->origin == BUILT_IN || crs_case_determines(code, is_lost, lost[i]);
        shards[lost[i]] = wanted >> i % 64 & 1 ? shards[lost[i]] : NULL;
        all_solvable &= known;
        solvable &= known || !shards[lost[i]];
    }
    check_recipe(code, lost, lost_count, is_lost, all_solvable, shards);

    uint8_t *saved = guarded_new(count * code->length, 0);
    for (size_t shard = 0; shard < count; shard++) {
        memcpy(saved + shard * code->length, code->shards[shard], code->length);
        if (is_lost[shard])
            memset(code->shards[shard], 0xA5, code->length);
    }
    EXPECT(pb_crs_decode(code->coder, shards, lost, lost_count, code->length) ==
           (solvable ? PB_OK : PB_ERROR_SHARD));
    for (size_t shard = 0; shard < count; shard++) {
        const uint8_t *original = saved + shard * code->length;
        const bool left = is_lost[shard] && !(solvable && shards[shard]);
        EXPECT(left || memcmp(original, code->shards[shard], code->length) == 0);
        for (size_t i = 0; left && i < code->length; i++)
            EXPECT(code->shards[shard][i] == 0xA5);
        memcpy(code->shards[shard], original, code->length);
    }
    guarded_free(saved, count * code->length);
}

static void lose_some(const crs_case *code) {
    uint8_t order[PB_CRS_MAX_SHARDS] = {0};
    for (size_t i = 0; i < code->k + code->m; i++) {
        const size_t other = random_between(0, i);
        order[i] = order[other];
        order[other] = (uint8_t)i;
    }
    const uint32_t count = next_random() & 1 ? code->m : (uint32_t)random_between(1, code->m);
    check_decoding(code, order, count, next_random());
    check_decoding(code, order, count, UINT64_MAX);
    /* The second and third find the first's tables, and the third must not use them. */
    for (size_t turn = 0; turn < 3; turn++)
        check_decoding(code, order, 1, turn < 2);
}

static void lose_every_set(const crs_case *code) {
    for (uint32_t set = 1; set < 1U << (code->k + code->m); set++) {
        uint8_t lost[32];
        uint32_t count = 0;
        for (uint32_t rest = set; rest; rest &= rest - 1)
            lost[count++] = (uint8_t)__builtin_ctz(rest);
        if (count <= code->m)
            check_decoding(code, lost, count,
                           code->origin == BUILT_IN ? UINT64_MAX : next_random());
    }
}

/* The second time, some tables come from the coder's cache. */
static void lose_every_set_twice(const crs_case *code) {
    lose_every_set(code);
    lose_every_set(code);
}

static void check_code(crs_case *code, void (*lose)(const crs_case *code)) {
    crs_case_open(code);
    EXPECT(pb_crs_encode(code->coder, (const uint8_t *const *)code->shards, code->shards + code->k,
                         code->length) == PB_OK);
    expect_parity(code);
    update_twice(code);
    expect_parity(code);
    check_verifying(code);
    lose(code);
    crs_case_close(code);
}

/* Shards 0 to 2 and 11 are one local group, 3 to 5 and 10 another, and the parity shards 6 to 9 a
 * third. The global rows come first, so the first survivors would be the wrong choice. */
static void check_local_repairs(const crs_case *code) {
    for (uint8_t shard = 0; shard < 12; shard++) {
        pb_crs_recipe recipe;
        EXPECT(pb_crs_recipe_of(code->coder, &shard, 1, &recipe) == PB_OK);
        EXPECT(recipe.source_count == 3);
    }
    /* One shard's group is whole, and no survivors could rebuild the five of the other. */
    const uint8_t *shards = (const uint8_t[]){0, 3, 4, 5, 10, 6};
    uint8_t *group[12] = {code->shards[0], code->shards[1],
                          code->shards[2], [11] = code->shards[11]};
    crs_case_scramble(code, 0);
    EXPECT(pb_crs_decode(code->coder, group, shards, 6, code->length) == PB_OK);
    expect_parity(code);
    lose_every_set(code);
}

static void check_locally_repairable_code(uint32_t isa, size_t packet) {
    static crs_case code;
    code = (crs_case){6, 6, 70, packet, GIVEN_MATRIX, .isa = isa};
    pb_crs_recipe global;
    EXPECT(pb_crs_solve(6, 3, PB_MATRIX_ISAL, NULL, 0, &global) == PB_OK);
    for (size_t i = 0; i < 18; i++) {
        code.rows[i] = global.coefficients[i];
        code.rows[18 + i % 6] ^= global.coefficients[i];
    }
    memset(code.rows + 27, 1, 6);
    check_code(&code, check_local_repairs);
}

/* Only speed depends on the pairs, so nothing else would miss them. */
static void check_pairs_are_found(void) {
    static const uint32_t codes[][4] = {{10, 4, 10, 4}, {9, 3, 8, 2},   {9, 2, 8, 2},
                                        {17, 4, 16, 2}, {12, 5, 12, 4}, {6, 1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        describe_case("the pairs of %u+%u", codes[i][0], codes[i][1]);
        pb_crs_recipe recipe;
        crs_pairing pairing;
        EXPECT(pb_crs_solve(codes[i][0], codes[i][1], PB_MATRIX_ISAL, NULL, 0, &recipe) == PB_OK);
        crs_find_pairs(&pairing, &recipe);
        EXPECT(pairing.paired_columns == codes[i][2] && pairing.paired_rows == codes[i][3]);
    }
}

/* Each leg is made to seem to take a millisecond in one way, and a second in the others. */
static void check_the_fastest_way_wins(void) {
    const race_tuning tuning = {.heat_bytes = 25 * KIB, .rest_doublings = 4};
    race race = {0};
    for (uint32_t turn = 0; turn < RACE_MAX_WAYS; turn++) {
        const uint32_t fastest = (3 * turn + 1) % RACE_MAX_WAYS;
        describe_case("a race that way %u should win", fastest);
        size_t wasted = 0;
        for (size_t work = 0; work < 250 * MIB;) {
            race_leg leg = race_start(&race, &tuning, RACE_MAX_WAYS, 18 * KIB);
            leg.start_ns -= leg.way == fastest ? 1000000 : 1000000000;
            race_finish(&race, &tuning, RACE_MAX_WAYS, leg);
            work += leg.work;
            wasted += leg.way == fastest ? 0 : leg.work;
        }
        EXPECT(race_winner(&race) == fastest && wasted < 30 * MIB);
    }
}

void check_properties(uint32_t isa, uint32_t rounds) {
    static const size_t packets[] = {0, 64, 0, 8, 0, 128, 0, 24, 0, 72, 0, 200, 0, 32, 0};
    static crs_case code;
#define CHECK(lose, ...) (code = (crs_case){__VA_ARGS__, .isa = isa}, check_code(&code, lose))
    for (uint32_t round = 0; round < 11 * rounds; round++)
        CHECK(lose_some, .k = (uint32_t)random_between(1, 18), .m = 1 + round % 11,
              .length = random_between(1, next_random() & 1 ? 130 : 4000),
              .packet = packets[round % COUNT_OF(packets)],
              .origin = round % 2 ? BUILT_IN : (matrix_origin)random_between(0, SHUFFLED_ISAL),
              .offsets = (shard_offsets)random_between(0, ONE_OFFSET));
    /* Each byte-wise kernel: every count of rows, with no pairs, all, and all but one. */
    for (uint32_t m = 1; m <= 10; m++) {
        CHECK(lose_some, 4, m, 1500, 0, RANDOM_MATRIX, ALIGNED);
        CHECK(lose_some, 6, m, 1500, 0, BUILT_IN, ALIGNED);
        CHECK(lose_some, 7, m, 1500, 0, BUILT_IN, ALIGNED);
    }
    for (size_t packet = 0; packet <= 64; packet += 64) {
        CHECK(lose_every_set_twice, 5, 4, 100, packet);
        /* With k even, some of these sets have paired matrices and others nearly do. */
        CHECK(lose_every_set, 6, 4, 200, packet, .offsets = ALIGNED);
        CHECK(lose_every_set_twice, 8, 5, 3, packet / 8); /* overfills the cache */
        CHECK(lose_every_set, 4, 4, 40, packet, SPARSE_MATRIX);
        CHECK(lose_some, 255, 1, 77, packet);
        CHECK(lose_some, 1, 255, 77, packet);
        CHECK(lose_some, 128, 128, 65, packet);
        /* Long enough for several blocks, with several passes over each. */
        CHECK(lose_some, 20, 11, 45000, packet, .offsets = ALIGNED);
        CHECK(lose_some, 3, 3, 110001, packet * 3 / 8, .offsets = ONE_OFFSET, .threads = 3);
        check_locally_repairable_code(isa, packet / 8);
    }
    /* Long enough for a trial of the walks, which cuts a call into legs. */
    CHECK(lose_some, 2, 2, 1100001, .offsets = ONE_OFFSET, .threads = 1);
    check_pairs_are_found();
    check_the_fastest_way_wins();
}
