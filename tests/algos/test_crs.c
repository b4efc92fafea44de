/* Parity is compared with the definition, and decoding with the shards that were lost. */
#include "tests/algos/property.h"

#include "datasets/random.h"

#include <stdlib.h>
#include <string.h>

typedef struct code {
    uint32_t k, m;
    size_t length, packet;
    pb_crs_matrix kind;
    bool aligned;
    uint32_t isa;
    pb_crs *coder;
    uint8_t *shards[PB_CRS_MAX_SHARDS];
} code;

static uint8_t products[256][256];

/* Long multiplication of polynomials, then long division. */
static void tabulate_products(void) {
    for (uint32_t pair = 0; pair < 256 * 256; pair++) {
        uint32_t product = 0;
        for (uint32_t bit = 0; bit < 8; bit++)
            product ^= pair >> bit & 1 ? pair / 256 << bit : 0;
        for (uint32_t bit = 14; bit >= 8; bit--)
            product ^= product >> bit & 1 ? 0x11DU << (bit - 8) : 0;
        products[pair / 256][pair % 256] = (uint8_t)product;
    }
}

/* The packet layout spreads an element over one bit of each of a block's packets. */
static uint8_t element(const code *code, size_t shard, size_t index) {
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

static void scramble(const code *code, size_t shard) {
    random_bytes(code->shards[shard], code->length, next_random());
}

static void expect_parity(const code *code) {
    pb_crs_recipe recipe;
    EXPECT(pb_crs_solve(code->k, code->m, code->kind, NULL, 0, &recipe) == PB_OK);
    for (size_t i = 0; i < code->m; i++) {
        const uint8_t *row = recipe.coefficients + i * code->k;
        for (size_t j = 0; code->kind != PB_MATRIX_GOOD && j < code->k; j++)
            EXPECT(products[row[j]][code->kind == PB_MATRIX_ISAL ? (code->k + i) ^ j
                                                                 : i ^ (code->m + j)] == 1);
        for (size_t index = 0; index < code->length; index++) {
            uint8_t sum = 0;
            for (size_t j = 0; j < code->k; j++)
                sum ^= products[row[j]][element(code, j, index)];
            EXPECT(element(code, code->k + i, index) == sum);
        }
    }
}

/* Changes two data shards: one is given as before and after, and the other as its difference. */
static void update_twice(const code *code) {
    uint8_t *before = guarded_new(code->length, random_between(0, 63));
    for (size_t turn = 0; turn < 2; turn++) {
        const uint32_t index = (uint32_t)random_between(0, code->k - 1);
        const uint8_t *after = code->shards[index];
        memcpy(before, after, code->length);
        scramble(code, index);
        for (size_t i = 0; turn == 1 && i < code->length; i++)
            before[i] ^= after[i];
        EXPECT(pb_crs_update(code->coder, index, turn ? NULL : before, turn ? before : after,
                             code->shards + code->k, code->length) == PB_OK);
    }
    guarded_free(before, code->length);
}

static void check_decoding(const code *code, const uint8_t *lost, uint32_t lost_count) {
    const size_t count = code->k + code->m;
    uint8_t *saved = guarded_new(count * code->length, 0);
    for (size_t shard = 0; shard < count; shard++)
        memcpy(saved + shard * code->length, code->shards[shard], code->length);
    for (uint32_t i = 0; i < lost_count; i++)
        scramble(code, lost[i]);
    EXPECT(pb_crs_decode(code->coder, code->shards, lost, lost_count, code->length) == PB_OK);
    for (size_t shard = 0; shard < count; shard++)
        EXPECT(memcmp(saved + shard * code->length, code->shards[shard], code->length) == 0);
    guarded_free(saved, count * code->length);
}

static void lose_some(const code *code) {
    uint8_t order[PB_CRS_MAX_SHARDS] = {0};
    for (size_t i = 0; i < code->k + code->m; i++) {
        const size_t other = random_between(0, i);
        order[i] = order[other];
        order[other] = (uint8_t)i;
    }
    check_decoding(code, order, next_random() & 1 ? code->m : (uint32_t)random_between(1, code->m));
}

static void lose_every_set(const code *code) {
    for (uint32_t set = 1; set < 1U << (code->k + code->m); set++) {
        uint8_t lost[32];
        uint32_t count = 0;
        for (uint32_t rest = set; rest; rest &= rest - 1)
            lost[count++] = (uint8_t)__builtin_ctz(rest);
        if (count <= code->m)
            check_decoding(code, lost, count);
    }
}

static void check_code(code code, void (*lose)(const struct code *code)) {
    code.kind = !code.packet        ? PB_MATRIX_ISAL
                : next_random() & 1 ? PB_MATRIX_GOOD
                                    : PB_MATRIX_ORIGINAL;
    code.length = round_up(code.length, code.packet ? 8 * code.packet : 1);
    describe_case("%u+%u, %zu bytes, packet %zu, matrix %d, aligned %d", code.k, code.m,
                  code.length, code.packet, code.kind, code.aligned);
    for (size_t shard = 0; shard < code.k + code.m; shard++) {
        code.shards[shard] = guarded_new(code.length, code.aligned ? 0 : random_between(0, 63));
        scramble(&code, shard);
    }
    const pb_options options = {(uint32_t)random_between(1, 3),
                                ~code.isa,
                                .matrix = code.kind,
                                .packet = (uint32_t)code.packet,
                                .prefetch =
                                    (int32_t[]){-1, 0, 1, 700, 800, 1100}[random_between(0, 5)],
                                .stores = next_random() & 1 ? PB_STORES_STREAMING : PB_STORES_AUTO};
    EXPECT(pb_crs_new(code.k, code.m, &options, &code.coder) == PB_OK);
    const uint32_t used = pb_crs_isa(code.coder);
    EXPECT((used & ~code.isa) == 0 &&
           (code.packet || !strcmp(pb_isa_name(used), pb_isa_name(code.isa))));
    EXPECT(pb_crs_encode(code.coder, (const uint8_t *const *)code.shards, code.shards + code.k,
                         code.length) == PB_OK);
    expect_parity(&code);
    update_twice(&code);
    expect_parity(&code);
    /* The second time, some tables come from the coder's cache. */
    lose(&code);
    lose(&code);
    pb_crs_free(code.coder);
    for (size_t shard = 0; shard < code.k + code.m; shard++)
        guarded_free(code.shards[shard], code.length);
}

void check_properties(uint32_t isa, uint32_t rounds) {
    static const size_t packets[] = {0, 64, 0, 8, 0, 128, 0, 24, 0, 72, 0, 200, 0, 32};
    tabulate_products();
    for (uint32_t round = 0; round < 9 * rounds; round++)
        check_code((code){.k = (uint32_t)random_between(1, 18),
                          .m = 1 + round % 9,
                          .length = random_between(1, next_random() & 1 ? 130 : 4000),
                          .packet = packets[round % COUNT_OF(packets)],
                          .aligned = next_random() & 1,
                          .isa = isa},
                   lose_some);
    for (size_t packet = 0; packet <= 64; packet += 64) {
        check_code((code){5, 4, 100, packet, .isa = isa}, lose_every_set);
        /* With k even, some of these sets have paired matrices and others nearly do. */
        check_code((code){6, 4, 200, packet, .aligned = true, .isa = isa}, lose_every_set);
        check_code((code){8, 5, 3, packet / 8, .isa = isa},
                   lose_every_set); /* overfills the cache */
        check_code((code){255, 1, 77, packet, .isa = isa}, lose_some);
        check_code((code){1, 255, 77, packet, .isa = isa}, lose_some);
        check_code((code){128, 128, 65, packet, .isa = isa}, lose_some);
        /* Long enough for several blocks, with several passes over each. */
        check_code((code){20, 9, 45000, packet, .aligned = true, .isa = isa}, lose_some);
    }
}
