/* libpbench's coder beside ISA-L, called as a storage system calls them: once for each stripe, on
 * shards that lie back to back in page-aligned memory, with no stagger between them.
 *
 * Usage: crs_stripes [best|avx2] [encode|repair|update] [K+M]
 * Each argument narrows the sweep. Every row gives both speeds, in data bytes per second (for an
 * update, in changed bytes), and their ratio. Both sides' outputs are compared first. */
#include "cli/plugins/peers/isal_calls.h"

#include <pbench/algos.h>

#include <isa-l.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Its entry points for one instruction set are deprecated, but are the only way to hold it to one.
 */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_K = 20, MAX_M = 10, PAGE = 4096, ROUNDS = 5 };
/* Fewer than 512 stripes are used where those would take more memory than this. */
#define MAX_POOL_BYTES ((size_t)512 << 20)
#define SECONDS_PER_SAMPLE 0.004

typedef enum { ENCODE, REPAIR, UPDATE } operation;
static const char *const operation_names[] = {"encode", "repair", "update"};

/* ISA-L's own dispatcher, or its entry points for AVX2. */
typedef struct {
    const char *name;
    uint32_t disabled_isa;
    __typeof__(ec_init_tables) *tabulate;
    __typeof__(ec_encode_data) *encode;
    __typeof__(ec_encode_data_update) *update;
} tier;

/* Releases without GFNI have only one kind of table, and lack this name. */
extern __typeof__(ec_init_tables) plain_tables __asm__("ec_init_tables_base") __attribute__((weak));

typedef struct {
    const tier *tier;
    operation operation;
    uint32_t k, m;
    size_t shard_size, stripes, call_bytes;
    uint8_t *pool;
    pb_crs *coder;
    _Alignas(64) uint8_t tables[MAX_K * MAX_M * 32];
} workload;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "crs_stripes: %s\n", message);
        exit(1);
    }
}

/* A repair rebuilds data shard 0 from the next k shards. Both sides keep their tables for it. */
static void prepare_isal(workload *work) {
    const int k = (int)work->k;
    uint8_t matrix[(MAX_K + MAX_M) * MAX_K];
    uint8_t inverse[MAX_K * MAX_K];
    const uint32_t isa = pb_cpu_isa() & ~work->tier->disabled_isa;
    work->call_bytes = isal_call_bytes(work->operation == REPAIR ? 1 : work->m, isa & PB_ISA_GFNI,
                                       isa & PB_ISA_AVX512);
    gf_gen_cauchy1_matrix(matrix, k + (int)work->m, k);
    if (work->operation == REPAIR) {
        require(gf_invert_matrix(matrix + k, inverse, k) == 0, "the matrix is singular");
        work->tier->tabulate(k, 1, inverse, work->tables);
    } else {
        work->tier->tabulate(k, (int)work->m, matrix + (size_t)work->k * work->k, work->tables);
    }
}

static void code_by_isal(workload *work, uint8_t **shards) {
    const int k = (int)work->k;
    const int m = (int)work->m;
    const size_t size = work->shard_size < work->call_bytes ? work->shard_size : work->call_bytes;
    for (size_t done = size;; done += size) {
        if (work->operation == ENCODE)
            work->tier->encode((int)size, k, m, work->tables, shards, shards + k);
        else if (work->operation == REPAIR)
            work->tier->encode((int)size, k, 1, work->tables, shards + 1, shards);
        else
            work->tier->update((int)size, k, m, 1, work->tables, shards[1], shards + k);
        if (done == work->shard_size)
            return;
        for (int i = 0; i < k + m; i++)
            shards[i] += size;
    }
}

/* An update takes shard 1 as the change to it, which is the form that ISA-L offers. */
static void code_stripe(workload *work, size_t stripe, bool ours) {
    const size_t size = work->shard_size;
    const size_t k = work->k;
    uint8_t *shards[MAX_K + MAX_M] = {NULL};
    for (size_t i = 0; i < k + work->m; i++)
        shards[i] = work->pool + (stripe * (k + work->m) + i) * size;
    pb_status status = PB_OK;
    if (!ours)
        code_by_isal(work, shards);
    else if (work->operation == ENCODE)
        status = pb_crs_encode(work->coder, (const uint8_t *const *)shards, shards + k, size);
    else if (work->operation == REPAIR)
        status = pb_crs_decode(work->coder, shards, (const uint8_t[]){0}, 1, size);
    else
        status = pb_crs_update(work->coder, 1, NULL, shards[1], shards + k, size);
    require(status == PB_OK, "a call failed");
}

static void fill_randomly(uint8_t *bytes, size_t count) {
    uint64_t state = 1;
    for (size_t i = 0; i < count; i += sizeof state) {
        state = (state ^ state >> 29) * 0x9E3779B97F4A7C15U + 1;
        memcpy(bytes + i, &state, sizeof state);
    }
}

static void compare_outputs(workload *work) {
    const size_t bytes = (work->k + work->m) * work->shard_size;
    uint8_t *expected = malloc(bytes);
    require(expected, "out of memory");
    fill_randomly(work->pool, bytes);
    code_stripe(work, 0, false);
    memcpy(expected, work->pool, bytes);
    fill_randomly(work->pool, bytes);
    code_stripe(work, 0, true);
    require(memcmp(expected, work->pool, bytes) == 0, "the outputs differ");
    free(expected);
}

static double seconds_per_sweep(workload *work, size_t sweeps, bool ours) {
    const double start = omp_get_wtime();
    for (size_t sweep = 0; sweep < sweeps; sweep++) {
        for (size_t stripe = 0; stripe < work->stripes; stripe++)
            code_stripe(work, stripe, ours);
    }
    return (omp_get_wtime() - start) / (double)sweeps;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The two take turns, and each gets its median. A short turn first warms the caches its own way. */
static double measure(workload *work) {
    prepare_isal(work);
    compare_outputs(work);
    const size_t sweeps = 1 + (size_t)(SECONDS_PER_SAMPLE / seconds_per_sweep(work, 1, false));
    double seconds[2][ROUNDS];
    for (size_t turn = 0; turn < 2 * (size_t)ROUNDS; turn++) {
        if (sweeps > 1)
            seconds_per_sweep(work, sweeps / 2, turn % 2);
        seconds[turn % 2][turn / 2] = seconds_per_sweep(work, sweeps, turn % 2);
    }
    const size_t shards = work->stripes * (work->operation == UPDATE ? 1 : work->k);
    double speeds[2];
    for (size_t ours = 0; ours < 2; ours++) {
        qsort(seconds[ours], ROUNDS, sizeof(double), compare_doubles);
        speeds[ours] = (double)(shards * work->shard_size) / seconds[ours][ROUNDS / 2] / 1e9;
    }
    printf("%-4s %s %2u+%-2u %4zu KiB x %3zu: %6.2f GB/s, ISA-L %6.2f, ratio %.2f\n",
           work->tier->name, operation_names[work->operation], work->k, work->m,
           work->shard_size >> 10, work->stripes, speeds[1], speeds[0], speeds[1] / speeds[0]);
    return speeds[1] / speeds[0];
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

static void sweep(workload *work, char **arguments) {
    static const uint32_t codes[][2] = {{4, 2}, {6, 3}, {8, 3}, {10, 4}, {17, 3}, {20, 10}};
    double logs = 0;
    double least = INFINITY;
    uint32_t count = 0;
    for (size_t code = 0; code < COUNT_OF(codes); code++) {
        char name[16];
        snprintf(name, sizeof name, "%u+%u", work->k = codes[code][0], work->m = codes[code][1]);
        if (!is_chosen(arguments, name, "123456789"))
            continue;
        const pb_options options = {.disabled_isa = work->tier->disabled_isa};
        require(pb_crs_new(work->k, work->m, &options, &work->coder) == PB_OK, "no coder");
        for (size_t stripes = 1; stripes <= 512; stripes *= 512) {
            for (work->shard_size = 4 << 10; work->shard_size <= 1 << 20; work->shard_size *= 4) {
                const size_t fitting = MAX_POOL_BYTES / work->shard_size / (work->k + work->m);
                work->stripes = stripes < fitting ? stripes : fitting;
                const double ratio = measure(work);
                logs += log(ratio);
                least = fmin(least, ratio);
                count++;
            }
        }
        pb_crs_free(work->coder);
    }
    require(count > 0, "no such code");
    printf("%-4s %s: geometric mean %.2f, least %.2f\n", work->tier->name,
           operation_names[work->operation], exp(logs / count), least);
}

int main(int argc, char **argv) {
    require(argc > 0, "no arguments");
    const tier tiers[] = {
        {"best", 0, ec_init_tables, ec_encode_data, ec_encode_data_update},
#if defined(__x86_64__)
        {"avx2", PB_ISA_AVX512 | PB_ISA_GFNI, plain_tables ? plain_tables : ec_init_tables,
         ec_encode_data_avx2, ec_encode_data_update_avx2},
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
        for (work.operation = ENCODE; work.operation <= UPDATE; work.operation++) {
            if (is_chosen(argv + 1, work.tier->name, "ab") &&
                is_chosen(argv + 1, operation_names[work.operation], "eru"))
                sweep(&work, argv + 1);
        }
    }
    free(work.pool);
    work = (workload){0};
}
