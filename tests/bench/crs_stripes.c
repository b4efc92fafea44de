/* libpbench's coder beside ISA-L, called as a storage system calls them: once for each stripe, on
 * shards that lie back to back in page-aligned memory, with no stagger between them.
 *
 * Usage: crs_stripes [best|avx2] [encode|repair|update|verify] [K+M...]
 * Each argument narrows the sweep. Every row gives both speeds, in data bytes per second (for an
 * update, in changed bytes), and their ratio. Both sides' outputs are compared first. Where the
 * stripes outgrow the caches, a row also gives our share of the speed of a bare loop, which has the
 * same loads and stores and no arithmetic. */
#include "tests/bench/isal_job.h"

#include <pbench/algos.h>

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ISA-L deprecates its entry points for AVX2, but has no other way to be held to it. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { PAGE = 4096, LINE = 64, ROUNDS = 5 };
/* Fewer than 512 stripes are used where those would take more memory than this. */
#define MAX_POOL_BYTES ((size_t)512 << 20)
#define SECONDS_PER_SAMPLE 0.004

static const char *const operation_names[] = {"encode", "repair", "update", "verify"};

/* The bare loop runs with each of these prefetch distances, and the fastest counts. */
static const size_t bare_distances[] = {0, 256, 768};
enum { ISAL, OURS, BARE, CONTENDERS = BARE + COUNT_OF(bare_distances) };

/* ISA-L's own dispatcher, or its entry points for AVX2. */
typedef struct {
    const char *name;
    uint32_t disabled_isa;
    isal_entries entries;
} tier;

/* Releases without GFNI have only one kind of table, and lack this name. */
extern __typeof__(ec_init_tables) plain_tables __asm__("ec_init_tables_base") __attribute__((weak));

typedef struct {
    const tier *tier;
    uint32_t k, m;
    size_t shard_size, stripes;
    uint8_t *pool;
    pb_crs *coder;
    isal_job isal;
} workload;

typedef struct {
    double logs, least;
    uint32_t count;
} summary;

static void summary_add(summary *summary, double ratio) {
    summary->logs += log(ratio);
    summary->least = summary->count++ ? fmin(summary->least, ratio) : ratio;
}

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "crs_stripes: %s\n", message);
        exit(1);
    }
}

/* A repair rebuilds data shard 0 from the next k shards, and an update takes shard 1 as the change
 * to it, which is the form that ISA-L offers. Both sides keep their tables. */
static void prepare_isal(workload *work) {
    uint8_t generator[MAX_SHARDS * MAX_K];
    const uint32_t isa = pb_cpu_isa() & ~work->tier->disabled_isa;
    work->isal.entries = work->tier->entries;
    work->isal.k = work->k;
    work->isal.changed = 1;
    gf_gen_cauchy1_matrix(generator, (int)(work->k + work->m), (int)work->k);
    require(isal_prepare(&work->isal, generator, work->m, (const uint8_t[]){0},
                         work->isal.operation == REPAIR, isa & PB_ISA_GFNI, isa & PB_ISA_AVX512),
            "the matrix is singular");
}

typedef uint8_t half_line __attribute__((vector_size(LINE / 2)));

#if defined(__x86_64__)
#define WITH_VECTORS __attribute__((target("avx2")))
#else
#define WITH_VECTORS
#endif

/* Loads shards [0, loaded) and stores shards [stored, end), a cache line of each at a time. */
static inline WITH_VECTORS __attribute__((always_inline)) void
move_bytes(uint8_t *const *restrict shards, size_t loaded, size_t stored, size_t end, size_t bytes,
           size_t distance) {
    for (size_t at = 0; at < bytes; at += LINE) {
        half_line low = {0};
        half_line high = {0};
        for (size_t i = 0; distance && at + distance < bytes && i < end; i++)
            __builtin_prefetch(shards[i] + at + distance);
        for (size_t i = 0; i < loaded; i++) {
            low = ((volatile half_line *)(shards[i] + at))[0];
            high = ((volatile half_line *)(shards[i] + at))[1];
        }
        for (size_t i = stored; i < end; i++) {
            ((volatile half_line *)(shards[i] + at))[0] = low;
            ((volatile half_line *)(shards[i] + at))[1] = high;
        }
    }
}

/* As both coders do, it takes a few targets at a time, with their addresses in registers. */
static WITH_VECTORS void update_bare(const workload *work, uint8_t **shards, size_t distance) {
    enum { MOST_TARGETS = 5 };
    for (size_t first = 0; first < work->m; first += MOST_TARGETS) {
        const size_t targets = work->m - first < MOST_TARGETS ? work->m - first : MOST_TARGETS;
        uint8_t *group[1 + MOST_TARGETS] = {shards[1]};
        memcpy(group + 1, shards + work->k + first, targets * sizeof *group);
#pragma GCC unroll 8
        for (size_t count = 1; count <= MOST_TARGETS; count++) {
            if (count == targets)
                move_bytes(group, 1 + count, 1, 1 + count, work->shard_size, distance);
        }
    }
}

static WITH_VECTORS void run_bare(const workload *work, uint8_t **shards, size_t distance) {
    const size_t end = work->k + work->isal.rows;
    const size_t loaded = work->isal.operation == VERIFY ? end : work->k;
    if (work->isal.operation == UPDATE)
        update_bare(work, shards, distance);
    else
        move_bytes(shards, loaded, loaded, end, work->shard_size, distance);
}

static pb_status run_ours(const workload *work, uint8_t **shards) {
    const uint8_t *const *sources = (const uint8_t *const *)shards;
    switch (work->isal.operation) {
    case ENCODE:
        return pb_crs_encode(work->coder, sources, shards + work->k, work->shard_size);
    case REPAIR:
        return pb_crs_decode(work->coder, shards, (const uint8_t[]){0}, 1, work->shard_size);
    case UPDATE:
        return pb_crs_update(work->coder, 1, NULL, shards[1], shards + work->k, work->shard_size);
    default:
        return pb_crs_verify(work->coder, sources, work->shard_size, NULL);
    }
}

/* False if a call fails, or finds a mismatch. */
static bool code_stripe(workload *work, size_t stripe, size_t contender) {
    const size_t count = work->k + work->m;
    uint8_t *shards[MAX_SHARDS + 1];
    uint8_t *first = work->pool + stripe * count * work->shard_size;
    for (size_t i = 0; i < count; i++)
        shards[i] = first + i * work->shard_size;
    if (contender == OURS)
        return run_ours(work, shards) == PB_OK;
    const bool repairs = work->isal.operation == REPAIR;
    if (repairs)
        shards[work->k + 1] = first;
    if (contender == ISAL)
        return isal_run(&work->isal, shards + repairs, work->shard_size);
    run_bare(work, shards + repairs, bare_distances[contender - BARE]);
    return true;
}

static void fill_randomly(uint8_t *bytes, size_t count) {
    uint64_t state = 1;
    for (size_t i = 0; i < count; i += sizeof state) {
        state = (state ^ state >> 29) * 0x9E3779B97F4A7C15U + 1;
        memcpy(bytes + i, &state, sizeof state);
    }
}

/* Both sides must refuse random stripes. It then encodes them, so that both run to the end. */
static void compare_verdicts(workload *work) {
    fill_randomly(work->pool, (work->k + work->m) * work->shard_size);
    require(!code_stripe(work, 0, ISAL) && !code_stripe(work, 0, OURS), "damage was missed");
    work->isal.operation = ENCODE;
    for (size_t stripe = 0; stripe < work->stripes; stripe++)
        code_stripe(work, stripe, ISAL);
    work->isal.operation = VERIFY;
}

static void compare_outputs(workload *work) {
    const size_t bytes = (work->k + work->m) * work->shard_size;
    uint8_t *expected = malloc(bytes);
    require(expected, "out of memory");
    fill_randomly(work->pool, bytes);
    code_stripe(work, 0, ISAL);
    memcpy(expected, work->pool, bytes);
    fill_randomly(work->pool, bytes);
    code_stripe(work, 0, OURS);
    require(memcmp(expected, work->pool, bytes) == 0, "the outputs differ");
    free(expected);
}

static double seconds_per_sweep(workload *work, size_t sweeps, size_t contender) {
    const double start = omp_get_wtime();
    for (size_t sweep = 0; sweep < sweeps; sweep++) {
        for (size_t stripe = 0; stripe < work->stripes; stripe++)
            require(code_stripe(work, stripe, contender), "a call failed");
    }
    return (omp_get_wtime() - start) / (double)sweeps;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool has_bare_loop(const workload *work) {
    const size_t sources = work->isal.operation == UPDATE ? 1 : work->k;
    return pb_cpu_isa() & (PB_ISA_AVX2 | PB_ISA_NEON) &&
           work->stripes * (sources + work->isal.rows) * work->shard_size >= 2 * pb_cache_bytes(0);
}

/* They take turns, and each gets its median. A short turn first warms the caches its own way. */
static void measure(workload *work, summary *over_isal, summary *of_bare) {
    (work->isal.operation == VERIFY ? compare_verdicts : compare_outputs)(work);
    const size_t sweeps = 1 + (size_t)(SECONDS_PER_SAMPLE / seconds_per_sweep(work, 1, ISAL));
    const size_t contenders = has_bare_loop(work) ? CONTENDERS : BARE;
    double seconds[CONTENDERS][ROUNDS];
    for (size_t turn = 0; turn < contenders * ROUNDS; turn++) {
        if (sweeps > 1)
            seconds_per_sweep(work, sweeps / 2, turn % contenders);
        seconds[turn % contenders][turn / contenders] =
            seconds_per_sweep(work, sweeps, turn % contenders);
    }
    const size_t shards = work->stripes * (work->isal.operation == UPDATE ? 1 : work->k);
    double speeds[BARE + 1] = {0};
    for (size_t i = 0; i < contenders; i++) {
        double *speed = &speeds[i < BARE ? i : BARE];
        qsort(seconds[i], ROUNDS, sizeof(double), compare_doubles);
        *speed = fmax(*speed, (double)(shards * work->shard_size) / seconds[i][ROUNDS / 2] / 1e9);
    }
    printf("%-4s %s %2u+%-2u %4zu KiB x %3zu: %6.2f GB/s, ISA-L %6.2f, ratio %.2f",
           work->tier->name, operation_names[work->isal.operation], work->k, work->m,
           work->shard_size >> 10, work->stripes, speeds[OURS], speeds[ISAL],
           speeds[OURS] / speeds[ISAL]);
    summary_add(over_isal, speeds[OURS] / speeds[ISAL]);
    if (contenders > BARE) {
        printf("; %.2f of the bare loop", speeds[OURS] / speeds[BARE]);
        summary_add(of_bare, speeds[OURS] / speeds[BARE]);
    }
    putchar('\n');
}

/* Whether `name` is among the arguments, or none of them starts as one of its kind does. */
static bool is_chosen(char **arguments, const char *name, const char *initials) {
    bool narrowed = false;
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, name) == 0)
            return true;
        narrowed |= strchr(initials, **arguments) != NULL;
    }
    return !narrowed;
}

static void sweep_code(workload *work, summary *over_isal, summary *of_bare) {
    const pb_options options = {.disabled_isa = work->tier->disabled_isa};
    require(work->k >= 2 && work->k <= MAX_K && work->m <= MAX_M &&
                pb_crs_new(work->k, work->m, &options, &work->coder) == PB_OK,
            "a code must be from 2+1 to 40+12");
    prepare_isal(work);
    for (size_t stripes = 1; stripes <= 512; stripes *= 512) {
        for (work->shard_size = 4 << 10; work->shard_size <= 1 << 20; work->shard_size *= 4) {
            const size_t fitting = MAX_POOL_BYTES / work->shard_size / (work->k + work->m);
            work->stripes = stripes < fitting ? stripes : fitting;
            measure(work, over_isal, of_bare);
        }
    }
    pb_crs_free(work->coder);
}

static void sweep(workload *work, char **arguments) {
    static char *usual_codes[] = {"4+2", "6+3", "8+3", "10+4", "17+3", "20+10", NULL};
    summary over_isal = {0};
    summary of_bare = {0};
    for (char **code = is_chosen(arguments, "", "0123456789") ? usual_codes : arguments; *code;
         code++) {
        char *plus = NULL;
        work->k = (uint32_t)strtoul(*code, &plus, 10);
        work->m = *plus == '+' ? (uint32_t)strtoul(plus + 1, NULL, 10) : 0;
        if (plus != *code)
            sweep_code(work, &over_isal, &of_bare);
    }
    printf("%-4s %s: geometric mean %.2f, least %.2f", work->tier->name,
           operation_names[work->isal.operation], exp(over_isal.logs / over_isal.count),
           over_isal.least);
    if (of_bare.count)
        printf("; of the bare loop, %.2f and %.2f", exp(of_bare.logs / of_bare.count),
               of_bare.least);
    putchar('\n');
}

int main(int argc, char **argv) {
    require(argc > 0, "no arguments");
    const tier tiers[] = {
        {"best", 0, {ec_init_tables, ec_encode_data, ec_encode_data_update}},
#if defined(__x86_64__)
        {"avx2",
         PB_ISA_AVX512 | PB_ISA_GFNI,
         {plain_tables ? plain_tables : ec_init_tables, ec_encode_data_avx2,
          ec_encode_data_update_avx2}},
#endif
    };
    static workload work;
    work.pool = aligned_alloc(PAGE, MAX_POOL_BYTES);
    require(work.pool, "out of memory");
    fill_randomly(work.pool, MAX_POOL_BYTES);
    printf("libpbench on %s, ISA-L %d.%d\n", pb_isa_name(pb_cpu_isa()), ISAL_MAJOR_VERSION,
           ISAL_MINOR_VERSION);
    for (size_t i = 0; i < (pb_cpu_isa() & PB_ISA_AVX2 ? COUNT_OF(tiers) : 1); i++) {
        work.tier = &tiers[i];
        for (work.isal.operation = ENCODE; work.isal.operation <= VERIFY; work.isal.operation++) {
            if (is_chosen(argv + 1, work.tier->name, "ab") &&
                is_chosen(argv + 1, operation_names[work.isal.operation], "eruv"))
                sweep(&work, argv + 1);
        }
    }
    free(work.pool);
    work.pool = NULL;
    work.tier = NULL;
}
