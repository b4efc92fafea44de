#include "tests/bench/cliffs/key_patterns.h"

#include "datasets/keys.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    LAW_DIST, /* one of pbench's own */
    LAW_UNIFORM,
    LAW_CLUSTERS,
    LAW_FEW,
    LAW_ZIPF,
    LAW_MULTIPLES,
    LAW_BITS, /* each bit is set with some chance */
    LAW_NORMAL,
    LAW_LOGNORMAL,
    LAW_PARETO,
    LAW_PRICES,
    LAW_STEPS, /* a running sum, as of timestamps */
    LAW_WALK,
} law_kind;

static const char *const law_names[] = {"dist",      "uniform", "clusters", "few",       "zipf",
                                        "multiples", "bits",    "normal",   "lognormal", "pareto",
                                        "prices",    "steps",   "walk",     NULL};

typedef struct {
    law_kind kind;
    key_distribution distribution;
    uint32_t bits;   /* of the spread */
    uint64_t many;   /* clusters or values */
    bool is_shifted; /* by a large number, and not near 0 */
} law;

static law draw_law(draws *draws, pb_type type, const char *suffix) {
    static const char *const origins[] = {"zero", "far", NULL};
    char name[24];
#define NAMED(stem) (snprintf(name, sizeof name, stem "%s", suffix), name)
    law drawn = {.kind = (law_kind)draw_choice(draws, NAMED("law"), law_names)};
    if (drawn.kind == LAW_DIST) {
        drawn.distribution =
            (key_distribution)draw_choice(draws, NAMED("dist"), distribution_names);
        return drawn;
    }
    drawn.bits = (uint32_t)draw_number(draws, NAMED("bits"), 4, 8 * pb_type_bytes(type) + 8);
    drawn.bits = (uint32_t)min_size(drawn.bits, 8 * pb_type_bytes(type));
    if (drawn.kind >= LAW_CLUSTERS && drawn.kind <= LAW_ZIPF)
        drawn.many = draw_number(draws, NAMED("many"), 2, drawn.kind == LAW_ZIPF ? 1 << 20 : 4096);
    drawn.is_shifted = draw_choice(draws, NAMED("origin"), origins);
#undef NAMED
    return drawn;
}

static double unit_random(uint64_t random) {
    return (double)((random >> 11) + 1) * 0x1p-53;
}

/* Near enough to normal, and far quicker. */
static double bell(uint64_t random) {
    const uint64_t sum =
        (random & 0xFFFF) + (random >> 16 & 0xFFFF) + (random >> 32 & 0xFFFF) + (random >> 48);
    return ((double)sum + unit_random(random_mix(random))) / 37837 - 3.4641;
}

static double real_key(const law *law, uint64_t random) {
    const double scale = ldexp(1, (int32_t)law->bits - 4);
    switch (law->kind) {
    case LAW_NORMAL:
        return bell(random) * scale;
    case LAW_LOGNORMAL:
        return exp(1.5 * bell(random)) * scale / 32;
    case LAW_PARETO:
        return fmin(scale / 4096 / unit_random(random), 4 * scale);
    default:
        return round(exp(bell(random)) * (double)(law->bits * law->bits)) * 5;
    }
}

static uint64_t whole_key(const law *law, uint64_t seed, uint64_t random, uint64_t previous) {
    const uint64_t spread = random >> (64 - law->bits);
    const uint64_t other = random_mix(random);
    switch (law->kind) {
    case LAW_CLUSTERS:
        return random_at(~seed, other % law->many) + (spread >> law->bits / 4);
    case LAW_FEW:
        return random_at(~seed, other % law->many) >> (64 - law->bits);
    case LAW_ZIPF:
        return random_at(~seed, (uint64_t)pow((double)law->many + 1, unit_random(random))) >>
               (64 - law->bits);
    case LAW_MULTIPLES:
        return (spread >> law->bits / 3) * 1000;
    case LAW_BITS:
        return spread & other & (law->bits % 2 ? random_mix(other) : UINT64_MAX);
    case LAW_STEPS:
        return previous + (spread >> law->bits * 3 / 4);
    case LAW_WALK:
        return previous + (spread >> law->bits / 2) - (other >> (64 - law->bits) >> law->bits / 2);
    default:
        return spread;
    }
}

static void generate(const law *law, pb_type type, void *keys, size_t count, uint64_t seed) {
    if (law->kind == LAW_DIST) {
        keys_generate(keys, count, type, law->distribution, 0, seed);
        return;
    }
    const uint64_t origin =
        law->is_shifted ? random_mix(seed) >> (66 - 8 * pb_type_bytes(type)) : 0;
    const bool is_real = law->kind >= LAW_NORMAL && law->kind <= LAW_PRICES;
    uint64_t whole = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t random = random_at(seed, i);
        whole = is_real ? 0 : whole_key(law, seed, random, whole);
        const double real = is_real ? real_key(law, random) : (double)(int64_t)whole;
        const uint64_t bits = origin + (is_real ? (uint64_t)(int64_t)fmin(real, 0x1p62) : whole);
        const double number = real / 100 + (law->is_shifted ? 1000 : 0.0);
        if (type == PB_F32)
            ((float *)keys)[i] = (float)number;
        else if (type == PB_F64)
            ((double *)keys)[i] = number;
        else if (pb_type_bytes(type) == 4)
            ((uint32_t *)keys)[i] = (uint32_t)bits;
        else
            ((uint64_t *)keys)[i] = bits;
    }
}

typedef enum {
    ORDER_DRAWN = 7, /* and those before it, so that it is the commonest */
    ORDER_SORTED,
    ORDER_SWAPS,    /* sorted, and then a few keys trade places */
    ORDER_JITTER,   /* sorted, and then each key moves a short way */
    ORDER_RUNS,     /* several sorted runs */
    ORDER_APPENDED, /* sorted, but for the last keys */
    ORDER_REVERSED,
    ORDER_ORGAN_PIPE,
} key_order;

static const char *const order_names[] = {
    "drawn",  "drawn", "drawn",  "drawn", "drawn",    "drawn",    "drawn",      "drawn",
    "sorted", "swaps", "jitter", "runs",  "appended", "reversed", "organ-pipe", NULL};

static void swap_keys(uint8_t *keys, size_t width, size_t a, size_t b) {
    uint64_t held = 0;
    memcpy(&held, keys + a * width, width);
    memmove(keys + a * width, keys + b * width, width);
    memcpy(keys + b * width, &held, width);
}

/* `rate` is how many runs there are, how far keys move, or one in how many does. */
static void arrange(key_order order, size_t rate, pb_type type, uint8_t *keys, size_t count,
                    uint64_t seed) {
    const size_t width = pb_type_bytes(type);
    const size_t runs = order == ORDER_RUNS ? rate : order == ORDER_ORGAN_PIPE ? 2 : 1;
    const size_t sorted = order == ORDER_APPENDED ? count - divide_up(count, rate) : count;
    for (size_t run = 0; run < runs; run++) {
        const size_t first = sorted * run / runs;
        pb_sort(type, keys + first * width, NULL, sorted * (run + 1) / runs - first, NULL);
    }
    const size_t turn = order == ORDER_REVERSED ? 0 : order == ORDER_ORGAN_PIPE ? count / 2 : count;
    for (size_t low = turn, high = count; low + 1 < high;)
        swap_keys(keys, width, low++, --high);
    for (size_t i = 0; order == ORDER_SWAPS && i < divide_up(count, rate); i++)
        swap_keys(keys, width, random_at(seed, 2 * i) % count, random_at(seed, 2 * i + 1) % count);
    for (size_t i = 0; order == ORDER_JITTER && i < count; i++)
        swap_keys(keys, width, i, i - i % rate + random_at(seed, i) % (i % rate + 1));
}

void draw_keys(draws *draws, pb_type type, void *keys, const uint64_t *offsets, size_t ranges) {
    static const char *const mixtures[] = {"none", "none", "none", "mingled", "joined", NULL};
    enum { MINGLED = 3 };
    const size_t width = pb_type_bytes(type);
    const law first = draw_law(draws, type, "");
    const size_t mixture = draw_choice(draws, "mixture", mixtures);
    const law second = mixture >= MINGLED ? draw_law(draws, type, "2") : first;
    const uint64_t one_in = mixture >= MINGLED ? draw_number(draws, "one_in", 2, 2000) : 0;
    const key_order order = (key_order)draw_choice(draws, "order", order_names);
    const size_t rate =
        order >= ORDER_SWAPS && order <= ORDER_APPENDED ? draw_number(draws, "rate", 2, 500) : 0;
    uint8_t *others = must(malloc(offsets[ranges] * width + 1));
    for (size_t range = 0; range < ranges; range++) {
        const uint64_t seed = random_at(draws->seed, range);
        const size_t count = offsets[range + 1] - offsets[range];
        uint8_t *own = (uint8_t *)keys + offsets[range] * width;
        generate(&first, type, own, count, seed);
        if (one_in)
            generate(&second, type, others, count, seed + 1);
        for (size_t i = 0; one_in && i < count; i++) {
            if (mixture == MINGLED ? random_at(seed + 2, i) % one_in == 0 : i * one_in < count)
                memcpy(own + i * width, others + i * width, width);
        }
        if (order > ORDER_DRAWN && count > 1)
            arrange(order, rate, type, own, count, seed + 3);
    }
    free(others);
}
