/* The library leaves the caller's process standing and as it was: on one thread it stays out of
 * OpenMP, it works after a fork(), and it keeps clear of floating-point traps and flags. */
#include "tests/library/expect.h"

#include <pbench/algos.h>

#include <dlfcn.h>
#include <fenv.h>
#include <omp.h>
#include <string.h>
#include <sys/wait.h>

enum { COUNT = 80000, FEW = 4200, SEGMENTS = 4, VERTICES = 300, TIME_LIMIT = 120 };

static size_t regions;

/* GCC's entry to the runtime. This definition comes before the real one. */
void GOMP_parallel(void (*work)(void *), void *data, unsigned threads, unsigned flags);
void GOMP_parallel(void (*work)(void *), void *data, unsigned threads, unsigned flags) {
    regions++;
    ((__typeof__(&GOMP_parallel))dlsym(RTLD_NEXT, "GOMP_parallel"))(work, data, threads, flags);
}

static uint64_t keys[COUNT];
static uint32_t values[COUNT], offsets[VERTICES + 1], targets[VERTICES * VERTICES];
static const pb_graph clique = {VERTICES, offsets, targets, offsets, targets};

/* Finite floats of both signs, made without arithmetic on floats. */
static void draw_keys(void) {
    for (size_t i = 0; i < COUNT; i++)
        keys[i] = (i + 1) * 0x9E3779B97F4A7C15U & 0xBFFFFFFFBFFFFFFFU;
}

static void sort_in_every_way(pb_options options) {
    for (options.sort = 0; options.sort <= PB_SORT_IN_PLACE; options.sort++) {
        const bool slow = options.sort >= PB_SORT_BUBBLE && options.sort <= PB_SORT_SELECTION;
        const size_t count = slow ? FEW : COUNT;
        const uint64_t cuts[SEGMENTS + 1] = {0, 30, 1000, count - 300, count};
        for (pb_type type = PB_U32; type <= PB_F64; type += slow ? 5 : 1) {
            draw_keys();
            EXPECT(pb_sort(type, keys, type % 2 ? values : NULL, count, &options) == PB_OK);
        }
        for (options.segsort = 0; options.segsort <= PB_SEGSORT_LOOP; options.segsort++) {
            draw_keys();
            EXPECT(pb_segsort(PB_F32, keys, NULL, cuts, SEGMENTS, &options) == PB_OK);
        }
        options.segsort = 0;
    }
}

static void call_everything(uint32_t threads) {
    pb_options options = {.threads = threads, .parallel_form = 1};
    sort_in_every_way(options);
    for (options.bfs = 0; options.bfs <= PB_BFS_HYBRID; options.bfs++)
        EXPECT(pb_bfs(&clique, 1, values, &options) == PB_OK && values[0] == 1);
    options.bfs = 0;
    uint8_t *bytes = (uint8_t *)keys;
    const size_t size = sizeof keys / 4;
    uint8_t *shards[] = {bytes, bytes + size, bytes + 2 * size, bytes + 3 * size};
    pb_crs *coder = NULL;
    EXPECT(pb_crs_new(2, 2, &options, &coder) == PB_OK);
    EXPECT(pb_crs_encode(coder, (const uint8_t *const *)shards, shards + 2, size) == PB_OK);
    EXPECT(pb_crs_update(coder, 0, NULL, shards[1], shards + 2, size) == PB_OK);
    EXPECT(pb_crs_decode(coder, shards, (uint8_t[]){0}, 1, size) == PB_OK);
    pb_crs_free(coder);
    EXPECT(pb_copy(shards[1], shards[0], size, &options) == PB_OK);
    EXPECT(memcmp(shards[1], shards[0], size) == 0);
}

/* The plans are older than the child. */
static void check_child(bool keeps_threads) {
    const pb_options options = {.threads = 2};
    pb_sort_plan *sort = NULL;
    EXPECT(pb_sort_plan_new(PB_U64, PB_KEYS_ONLY, COUNT, &options, &sort) == PB_OK);
    pb_bfs_plan *search = NULL;
    EXPECT(pb_bfs_plan_new(&clique, &(pb_options){2, .bfs = PB_BFS_DIRECT}, &search) == PB_OK);
    const pid_t child = fork();
    if (child == 0) {
        alarm(TIME_LIMIT);
        regions = 0;
        draw_keys();
        EXPECT(pb_sort_run(sort, keys, NULL, COUNT, NULL, 0) == PB_OK);
        for (size_t i = 1; i < COUNT; i++)
            EXPECT(keys[i - 1] <= keys[i]);
        EXPECT(pb_bfs_run(search, 2, values, NULL, 0, NULL) == PB_OK && values[0] == 2);
        call_everything(2);
        _exit((regions > 0) != keeps_threads);
    }
    int status = -1;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
    pb_sort_plan_free(sort);
    pb_bfs_plan_free(search);
}

int main(void) {
    for (uint32_t v = 0; v <= VERTICES; v++)
        offsets[v] = v * VERTICES;
    for (uint32_t arc = 0; arc < VERTICES * VERTICES; arc++)
        targets[arc] = arc % VERTICES;
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(FE_UPWARD);
    feenableexcept(FE_ALL_EXCEPT); /* OpenMP's threads inherit this */

    call_everything(1);
    EXPECT(regions == 0);
    check_child(true);

    /* The program's own region starts threads that a child then lacks. */
#pragma omp parallel num_threads(2)
    values[omp_get_thread_num()] = 0;
    check_child(false);

    call_everything(2);
#pragma omp parallel num_threads(2)
    EXPECT(!fetestexcept(FE_ALL_EXCEPT) && fegetround() == FE_UPWARD);
}
