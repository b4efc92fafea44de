/* These need the sanitizers: no plan reads a profile that has been freed, and no call minds how the
 * caller's options are aligned. */
#include "tests/unit/unit.h"

#include <pbench/opencl.h>
#include <pthread.h>
#include <stdlib.h>

enum { COUNT = 1024, THREADS = 4, ROUNDS = 300 };

/* The driver keeps its compiler's memory. */
const char *__lsan_default_suppressions(void);  // NOLINT(*-reserved-identifier,cert-dcl*)
const char *__lsan_default_suppressions(void) { // NOLINT(*-reserved-identifier,cert-dcl*)
    return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\n";
}

static const uint64_t cuts[] = {0, COUNT / 2, COUNT};
static const uint32_t offsets[] = {0, 1, 3, 4};
static const uint32_t targets[] = {1, 0, 2, 1};
static const pb_graph path = {3, offsets, targets, offsets, targets};
static const uint32_t parents_in_path[] = {0, 0, 1};

static pb_profile *new_profile(void) {
    static const char text[] = "version = 1\ncopy.stream_from_bytes = 0\n"
                               "segsort.method.seq.4096.2 = seg-fix\n"
                               "segsort.method.ocl.4096.2 = seg-fix\n";
    pb_profile *profile = NULL;
    assert_int_equal(pb_profile_parse(text, strlen(text), &profile, NULL), PB_OK);
    return profile;
}

/* Options as a released program may have them: aligned to 4 bytes, and no more. */
static const pb_options *misaligned(pb_profile *profile) {
    static _Alignas(8) uint8_t bytes[sizeof(pb_options) + 4];
    const pb_options options = {.profile = profile};
    return memcpy(bytes + 4, &options, sizeof options);
}

/* Calls with `options`, whose profile is freed at once. */
#define WITH_OPTIONS(call)                                                                         \
    do {                                                                                           \
        pb_profile *profile = new_profile();                                                       \
        const pb_options *options = misaligned(profile);                                           \
        assert_int_equal(call, PB_OK);                                                             \
        pb_profile_free(profile);                                                                  \
    } while (0)

static uint32_t *drawn(uint32_t keys[COUNT]) {
    for (uint32_t i = 0; i < COUNT; i++)
        keys[i] = (i + 1) * 2654435761U;
    return keys;
}

static size_t falls_in(const uint32_t keys[COUNT]) {
    size_t falls = 0;
    for (size_t i = 1; i < COUNT; i++)
        falls += keys[i] < keys[i - 1];
    return falls;
}

TEST(one_call_forms_take_misaligned_options) {
    uint32_t keys[COUNT];
    uint32_t others[COUNT];
    WITH_OPTIONS(pb_argsort(PB_U32, drawn(keys), others, COUNT, options));
    WITH_OPTIONS(pb_segsort(PB_U32, keys, others, cuts, 2, options));
    assert_int_equal(falls_in(keys), 1);
    WITH_OPTIONS(pb_sort(PB_U32, keys, others, COUNT, options));
    WITH_OPTIONS(pb_copy(others, keys, sizeof keys, options));
    assert_int_equal(falls_in(others), 0);
    WITH_OPTIONS(pb_bfs_depths(&path, 0, others, options));
    WITH_OPTIONS(pb_bfs(&path, 0, others, options));
    assert_memory_equal(others, parents_in_path, sizeof parents_in_path);
    assert_int_equal(pb_bfs_memory(3, misaligned(NULL)), pb_bfs_memory(3, NULL));
    assert_int_equal(pb_copy_isa(misaligned(NULL)), pb_copy_isa(NULL));
}

TEST(plans_outlive_their_profile) {
    uint32_t keys[COUNT];
    pb_sort_plan *sort = NULL;
    WITH_OPTIONS(pb_sort_plan_new(PB_U32, PB_KEYS_ONLY, COUNT, options, &sort));
    assert_int_equal(pb_sort_run(sort, drawn(keys), NULL, COUNT, NULL, 0), PB_OK);
    assert_int_equal(falls_in(keys), 0);
    pb_sort_plan_free(sort);

    pb_segsort_plan *segsort = NULL;
    bool widened = false;
    WITH_OPTIONS(pb_segsort_plan_new(PB_U32, PB_KEYS_ONLY, COUNT, options, &segsort));
    assert_int_equal(pb_segsort_run(segsort, drawn(keys), NULL, cuts, 2, NULL, 0, &widened), PB_OK);
    assert_true(widened && falls_in(keys) == 1);
    pb_segsort_plan_free(segsort);

    pb_bfs_plan *search = NULL;
    WITH_OPTIONS(pb_bfs_plan_new(&path, options, &search));
    assert_int_equal(pb_bfs_run(search, 0, keys, NULL, 0, NULL), PB_OK);
    assert_memory_equal(keys, parents_in_path, sizeof parents_in_path);
    pb_bfs_plan_free(search);
}

TEST(coders_outlive_their_profile) {
    pb_crs *coders[2] = {NULL};
    WITH_OPTIONS(pb_crs_new(2, 1, options, &coders[0]));
    WITH_OPTIONS(pb_crs_from_matrix(2, 1, ((const uint8_t[]){1, 2}), options, &coders[1]));
    for (size_t i = 0; i < 2; i++) {
        uint8_t stripe[3][COUNT] = {"one", "two"};
        uint8_t *shards[] = {stripe[0], stripe[1], stripe[2]};
        pb_crs_encode(coders[i], (const uint8_t *const *)shards, shards + 2, COUNT);
        stripe[0][0] = 0;
        assert_int_equal(pb_crs_decode(coders[i], shards, (const uint8_t[]){0}, 1, COUNT), PB_OK);
        assert_string_equal((char *)stripe[0], "one");
        assert_int_equal(pb_crs_verify(coders[i], (const uint8_t *const *)shards, COUNT, NULL),
                         PB_OK);
        pb_crs_free(coders[i]);
    }
}

/* Returns NULL after any fault. */
static void *plan_and_sort(void *profile) {
    bool ok = true;
    for (size_t round = 0; ok && round < ROUNDS; round++) {
        uint32_t keys[COUNT];
        pb_segsort_plan *plan = NULL;
        bool widened = false;
        ok = pb_segsort_plan_new(PB_U32, PB_KEYS_ONLY, COUNT, &(pb_options){.profile = profile},
                                 &plan) == PB_OK &&
             pb_segsort_run(plan, drawn(keys), NULL, cuts, 2, NULL, 0, &widened) == PB_OK &&
             widened && falls_in(keys) == 1;
        pb_segsort_plan_free(plan);
    }
    return ok ? profile : NULL;
}

TEST(threads_share_a_profile) {
    pb_profile *profile = new_profile();
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, plan_and_sort, profile), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *outcome = NULL;
        pthread_join(threads[i], &outcome);
        assert_non_null(outcome);
    }
    pb_profile_free(profile);
}

/* ---- On a device ---- */

static cl_context context;
static cl_command_queue queue;

static cl_mem buffer_of(const void *host, size_t bytes) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, (void *)host, NULL);
}

/* Reads what a plan's run has left in the buffer, and frees the plan. */
static void finish(pb_cl_plan *plan, pb_status status, cl_mem buffer, void *host, size_t bytes) {
    assert_int_equal(status, PB_OK);
    assert_int_equal(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
                     CL_SUCCESS);
    pb_cl_plan_free(plan);
}

static void sort_on_device(pb_cl *cl) {
    uint32_t keys[COUNT];
    cl_mem from = buffer_of(drawn(keys), sizeof keys);
    cl_mem to = buffer_of(keys, sizeof keys);
    pb_cl_plan *plan = NULL;
    bool widened = false;
    WITH_OPTIONS(pb_cl_segsort_new(cl, PB_U32, false, COUNT, 2, options, &plan));
    finish(plan, pb_cl_segsort(plan, from, NULL, buffer_of(cuts, sizeof cuts), &widened), from,
           keys, sizeof keys);
    assert_true(widened && falls_in(keys) == 1);
    WITH_OPTIONS(pb_cl_sort_new(cl, PB_U32, false, COUNT, options, &plan));
    finish(plan, pb_cl_sort(plan, from, NULL), from, keys, sizeof keys);
    WITH_OPTIONS(pb_cl_copy_new(cl, sizeof keys, options, &plan));
    finish(plan, pb_cl_copy(plan, to, from), to, keys, sizeof keys);
    assert_int_equal(falls_in(keys), 0);
}

static void code_on_device(pb_cl *cl) {
    uint8_t stripe[4][64] = {"one", "two"}; /* the last is an update's difference, of zeros */
    cl_mem shards = buffer_of(stripe, sizeof stripe);
    pb_crs *coder = NULL;
    pb_crs_recipe recipe;
    assert_int_equal(pb_crs_new(2, 1, NULL, &coder), PB_OK);
    assert_int_equal(pb_crs_recipe_of(coder, NULL, 0, &recipe), PB_OK);
    pb_cl_plan *plan = NULL;
    WITH_OPTIONS(pb_cl_crs_new(cl, &recipe, 64, options, &plan));
    finish(plan, pb_cl_crs(plan, shards, 64), shards, stripe, sizeof stripe);
    WITH_OPTIONS(pb_cl_crs_update_new(cl, &recipe, 0, 64, options, &plan));
    finish(plan, pb_cl_crs(plan, shards, 64), shards, stripe, sizeof stripe);
    assert_int_equal(
        pb_crs_verify(coder, (const uint8_t *[]){stripe[0], stripe[1], stripe[2]}, 64, NULL),
        PB_OK);
    pb_crs_free(coder);
}

static void search_on_device(pb_cl *cl) {
    cl_mem lists[] = {buffer_of(offsets, sizeof offsets), buffer_of(targets, sizeof targets)};
    uint32_t parents[3] = {0};
    cl_mem found = buffer_of(parents, sizeof parents);
    pb_cl_plan *plan = NULL;
    WITH_OPTIONS(pb_cl_bfs_new(cl, &path, options, &plan));
    finish(plan,
           pb_cl_bfs(plan, &(pb_cl_graph){lists[0], lists[1], lists[0], lists[1]}, 0, found, NULL),
           found, parents, sizeof parents);
    assert_memory_equal(parents, parents_in_path, sizeof parents);
}

TEST(device_plans_outlive_their_profile) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    assert_int_equal(clGetPlatformIDs(1, &platform, NULL), CL_SUCCESS);
    assert_int_equal(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), CL_SUCCESS);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    pb_cl *cl = NULL;
    assert_int_equal(pb_cl_new(queue, NULL, &cl), PB_OK);
    sort_on_device(cl);
    code_on_device(cl);
    search_on_device(cl);
    pb_cl_free(cl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_forms_take_misaligned_options),
        cmocka_unit_test(plans_outlive_their_profile),
        cmocka_unit_test(coders_outlive_their_profile),
        cmocka_unit_test(threads_share_a_profile),
        cmocka_unit_test(device_plans_outlive_their_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
