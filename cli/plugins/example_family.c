/* A plug-in that brings its own family: prefix sums, on one thread and on several.
 *
 *     cc -O2 -fopenmp -shared -fPIC example_family.c -o scan.so
 *     pbench run --plugin ./scan.so --algo scan --counts 1K..16M:4 */
#include "pbench.h"

#include <omp.h>

enum { COUNT, VALUES }; /* the axes, in their order below */
enum { MAX_THREADS = 1024 };

static const char *describe(pbench_own *scan) {
    scan->input_bytes = scan->output_bytes = scan->axes[COUNT] * sizeof(uint32_t);
    scan->work = (double)scan->axes[COUNT];
    return NULL;
}

static void generate(const pbench_own *scan, void *input, uint64_t seed) {
    const uint32_t mask = scan->axes[VALUES] == 0 ? UINT32_MAX : 1;
    for (size_t i = 0; i < scan->axes[COUNT]; i++)
        ((uint32_t *)input)[i] = (uint32_t)pbench_random(seed, i) & mask;
}

/* It takes differences, and so shares no mistake with code that adds. */
static const char *check(const pbench_own *scan) {
    const uint32_t *values = scan->input;
    const uint32_t *sums = scan->output;
    for (size_t i = 0; i < scan->axes[COUNT]; i++) {
        if (sums[i] - (i ? sums[i - 1] : 0) != values[i])
            return "a sum is not the one before it plus its value";
    }
    return NULL;
}

static const pbench_family family = {
    .name = "scan",
    .summary = "inclusive prefix sums of 32-bit numbers",
    .unit = "items/s",
    .axes = {{"counts", "count", "numbers to add up", "1K..16M:4", NULL},
             {"values", "values", "what they are", "words", "words,bits"}},
    .describe = describe,
    .generate = generate,
    .check = check,
};
PBENCH_FAMILY(family);

static void scan_range(const pbench_own *scan, size_t begin, size_t end, uint32_t sum) {
    for (size_t i = begin; i < end; i++)
        ((uint32_t *)scan->output)[i] = sum += ((const uint32_t *)scan->input)[i];
}

static pbench_status run_sequential(pbench_job *job) {
    scan_range(job->own, 0, job->own->axes[COUNT], 0);
    return PBENCH_OK;
}

/* Each thread adds up its share, and then scans it from the total of the shares before. */
static pbench_status run_parallel(pbench_job *job) {
    const pbench_own *scan = job->own;
    uint32_t totals[MAX_THREADS];
#pragma omp parallel num_threads(job->threads)
    {
        const size_t thread = (size_t)omp_get_thread_num();
        const size_t threads = (size_t)omp_get_num_threads();
        const size_t begin = scan->axes[COUNT] * thread / threads;
        const size_t end = scan->axes[COUNT] * (thread + 1) / threads;
        uint32_t sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = begin; i < end; i++)
            sum += ((const uint32_t *)scan->input)[i];
        totals[thread] = sum;
#pragma omp barrier
        sum = 0;
        for (size_t earlier = 0; earlier < thread; earlier++)
            sum += totals[earlier];
        scan_range(scan, begin, end, sum);
    }
    return PBENCH_OK;
}

static const pbench_impl impls[] = {
    {.name = "scan-sums", .family = "scan", .backend = PBENCH_SEQ, .run = run_sequential},
    {.name = "scan-sums", .family = "scan", .backend = PBENCH_OMP, .run = run_parallel},
};
PBENCH_PLUGIN(impls, NULL);
