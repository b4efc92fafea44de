/* A caller's own matrix, degraded reads and verifying: bad arguments, other libraries' parity, and
 * the same recipes on an OpenCL device. */
#include "tests/library/expect.h"

#include <pbench/opencl.h>

#include <isa-l.h>
#include <jerasure.h>
#include <reed_sol.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_K = 24, MAX_M = 8, BYTES = 1024, PACKET = 64 };

typedef struct {
    _Alignas(64) uint8_t bytes[MAX_K + MAX_M][BYTES];
} stripe;

static stripe sound, working;
static uint8_t *sound_shards[MAX_K + MAX_M], *shards[MAX_K + MAX_M];
static const uint8_t *const *const readable = (const uint8_t *const *)shards;

static void draw_stripe(void) {
    static uint32_t state = 1;
    for (size_t shard = 0; shard < MAX_K + MAX_M; shard++) {
        sound_shards[shard] = sound.bytes[shard];
        shards[shard] = working.bytes[shard];
        for (size_t i = 0; i < BYTES; i++)
            sound.bytes[shard][i] = (uint8_t)((state = state * 1664525 + 1013904223) >> 24);
    }
    working = sound;
}

static bool is_sound(void) {
    return memcmp(&working, &sound, sizeof sound) == 0;
}

static void check_bad_arguments(void) {
    /* Both parity shards are the XOR of the two data shards, so those cannot both be rebuilt. */
    const uint8_t rows[] = {1, 1, 1, 1};
    pb_crs *coder = (pb_crs *)&sound;
    EXPECT(pb_crs_from_matrix(2, 2, NULL, NULL, &coder) == PB_ERROR_NULL && !coder);
    EXPECT(pb_crs_from_matrix(2, 2, rows, NULL, NULL) == PB_ERROR_NULL);
    const uint32_t codes[][2] = {{0, 1}, {1, 0}, {200, 57}, {UINT32_MAX, 2}};
    for (size_t i = 0; i < 4; i++)
        EXPECT(pb_crs_from_matrix(codes[i][0], codes[i][1], rows, NULL, &coder) == PB_ERROR_CODE);
    EXPECT(pb_crs_from_matrix(2, 2, rows, &(pb_options){.packet = 4}, &coder) == PB_ERROR_OPTIONS);
    EXPECT(pb_crs_from_matrix(2, 2, rows, &(pb_options){.packet = 8}, &coder) == PB_OK);

    draw_stripe();
    int32_t damaged = 77;
    const uint8_t *with_null[] = {shards[0], shards[1], shards[2], NULL};
    EXPECT(pb_crs_verify(NULL, readable, 64, &damaged) == PB_ERROR_NULL);
    EXPECT(pb_crs_verify(coder, NULL, 64, &damaged) == PB_ERROR_NULL);
    EXPECT(pb_crs_verify(coder, with_null, 64, &damaged) == PB_ERROR_NULL);
    EXPECT(pb_crs_verify(coder, readable, 63, &damaged) == PB_ERROR_SHARD_SIZE && damaged == 77);
    EXPECT(pb_crs_verify(coder, with_null, 0, &damaged) == PB_OK && damaged == -1);

    const uint8_t both[] = {0, 1};
    EXPECT(pb_crs_decode(coder, shards, both, 2, 64) == PB_ERROR_SHARD);
    EXPECT(pb_crs_decode(coder, (uint8_t *[]){shards[0], NULL, shards[2], shards[3]}, both, 2,
                         64) == PB_ERROR_SHARD);
    EXPECT(pb_crs_decode(coder, (uint8_t *[4]){NULL}, both, 2, 64) == PB_OK);
    EXPECT(pb_crs_decode(coder, (uint8_t *[]){shards[0], NULL, shards[2], shards[3]}, both, 1,
                         64) == PB_ERROR_NULL);
    EXPECT(pb_crs_decode(coder, shards, both, 1, 63) == PB_ERROR_SHARD_SIZE);

    static pb_crs_recipe recipe;
    static const pb_crs_recipe untouched;
    EXPECT(pb_crs_recipe_of(NULL, NULL, 0, &recipe) == PB_ERROR_NULL);
    EXPECT(pb_crs_recipe_of(coder, NULL, 0, NULL) == PB_ERROR_NULL);
    EXPECT(pb_crs_recipe_of(coder, NULL, 1, &recipe) == PB_ERROR_NULL);
    EXPECT(pb_crs_recipe_of(coder, (uint8_t[]){4}, 1, &recipe) == PB_ERROR_SHARD);
    EXPECT(pb_crs_recipe_of(coder, (uint8_t[]){2, 2}, 2, &recipe) == PB_ERROR_SHARD);
    EXPECT(pb_crs_recipe_of(coder, both, 2, &recipe) == PB_ERROR_SHARD);
    EXPECT(memcmp(&recipe, &untouched, sizeof recipe) == 0 && is_sound());
    pb_crs_free(coder);

    /* A parity shard whose row is all zeros is rebuilt from no survivors. */
    EXPECT(pb_crs_from_matrix(1, 1, (uint8_t[]){0}, NULL, &coder) == PB_OK);
    EXPECT(pb_crs_decode(coder, (uint8_t *[]){NULL, shards[1]}, both + 1, 1, 100) == PB_OK);
    EXPECT(memcmp(shards[1], (uint8_t[100]){0}, 100) == 0);
    pb_crs_free(coder);
}

/* `sound` has the other library's parity. */
static void check_against_peer(uint32_t k, uint32_t m, const uint8_t *rows, uint32_t packet) {
    pb_crs *coder = NULL;
    EXPECT(pb_crs_from_matrix(k, m, rows, &(pb_options){.packet = packet}, &coder) == PB_OK);
    EXPECT(pb_crs_encode(coder, readable, shards + k, BYTES) == PB_OK && is_sound());
    for (uint32_t first = 0; first < k + m; first++) {
        uint8_t lost[MAX_M];
        for (uint32_t i = 0; i < m; i++) {
            lost[i] = (uint8_t)((first + i) % (k + m));
            memset(shards[lost[i]], 0, BYTES);
        }
        EXPECT(pb_crs_decode(coder, shards, lost, m, BYTES) == PB_OK && is_sound());
        int32_t damaged = 0;
        shards[first][first] ^= 1;
        EXPECT(pb_crs_verify(coder, readable, BYTES, &damaged) == PB_ERROR_PARITY);
        EXPECT(damaged == (m > 1 ? (int32_t)first : -1));
        shards[first][first] ^= 1;
    }
    pb_crs_free(coder);
}

/* Returns the parity rows, which last until the next call. */
static const uint8_t *encode_by_isal(int k, int m) {
    static uint8_t generator[(MAX_K + MAX_M) * MAX_K];
    uint8_t tables[MAX_K * MAX_M * 32];
    draw_stripe();
    gf_gen_rs_matrix(generator, k + m, k);
    uint8_t *rows = generator + (size_t)k * (size_t)k;
    ec_init_tables(k, m, rows, tables);
    ec_encode_data(BYTES, k, m, tables, sound_shards, sound_shards + k);
    return rows;
}

static void check_jerasure(int k, int m, uint32_t packet) {
    int *matrix = reed_sol_vandermonde_coding_matrix(k, m, 8);
    int *bits = jerasure_matrix_to_bitmatrix(k, m, 8, matrix);
    uint8_t rows[MAX_K * MAX_M];
    for (int i = 0; i < k * m; i++)
        rows[i] = (uint8_t)matrix[i];
    draw_stripe();
    char **data = (char **)sound_shards;
    if (packet)
        jerasure_bitmatrix_encode(k, m, 8, bits, data, data + k, BYTES, (int)packet);
    else
        jerasure_matrix_encode(k, m, 8, matrix, data, data + k, BYTES);
    check_against_peer((uint32_t)k, (uint32_t)m, rows, packet);
    free(bits);
    free(matrix);
}

/* This matrix is not MDS. Decoding must refuse exactly the sets that ISA-L cannot invert. */
static void check_singular_sets(void) {
    enum { K = 8, M = 6 };
    const uint8_t *rows = encode_by_isal(K, M);
    pb_crs *coder = NULL;
    EXPECT(pb_crs_from_matrix(K, M, rows, NULL, &coder) == PB_OK);
    size_t refused = 0;
    working = sound;
    for (uint32_t set = 0; set < 1 << (K + M); set++) {
        if (__builtin_popcount(set) != M)
            continue;
        uint8_t lost[M];
        uint8_t survivors[K][K];
        uint8_t inverse[K][K];
        for (int shard = 0, gone = 0; shard < K + M; shard++) {
            if (set >> shard & 1)
                shards[lost[gone++] = (uint8_t)shard][0] ^= 1;
            else
                memcpy(survivors[shard - gone], rows + (ptrdiff_t)(shard - K) * K, K);
        }
        const bool singular = gf_invert_matrix(survivors[0], inverse[0], K) != 0;
        EXPECT(pb_crs_decode(coder, shards, lost, M, BYTES) == (singular ? PB_ERROR_SHARD : PB_OK));
        for (size_t i = 0; singular && i < M; i++)
            shards[lost[i]][0] ^= 1;
        EXPECT(is_sound());
        refused += singular;
    }
    EXPECT(refused > 0);
    pb_crs_free(coder);
}

/* Runs the plan on `working`, which must then be sound. */
static void run_on_device(cl_context context, cl_command_queue queue, pb_cl_plan *plan) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof working, &working, NULL);
    EXPECT(!is_sound() && buffer && pb_cl_crs(plan, buffer, BYTES) == PB_OK);
    EXPECT(
        !clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof working, &working, 0, NULL, NULL));
    EXPECT(is_sound());
    clReleaseMemObject(buffer);
    pb_cl_plan_free(plan);
}

/* A code with two local groups. It encodes, repairs within one group, and repairs across them. */
static void check_device(uint32_t packet) {
    enum { K = 4, M = 3 };
    const uint8_t rows[M * K] = {2, 4, 8, 16, 1, 1, 0, 0, 0, 0, 1, 1};
    const pb_options options = {.packet = packet};
    cl_platform_id platform;
    cl_device_id device;
    EXPECT(!clGetPlatformIDs(1, &platform, NULL));
    EXPECT(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    pb_cl *cl = NULL;
    pb_crs *coder = NULL;
    EXPECT(!pb_cl_new(queue, NULL, &cl) && !pb_crs_from_matrix(K, M, rows, &options, &coder));
    draw_stripe();
    EXPECT(!pb_crs_encode(coder, readable, sound_shards + K, BYTES));
    for (size_t count = 0; count <= M; count += count + 1) {
        static pb_crs_recipe recipe;
        const uint8_t lost[] = {3, 0, 1};
        pb_cl_plan *plan = NULL;
        EXPECT(pb_crs_recipe_of(coder, lost, count, &recipe) == PB_OK);
        EXPECT(recipe.source_count == (count == 1 ? 2 : K));
        EXPECT(pb_cl_crs_new(cl, &recipe, BYTES, &options, &plan) == PB_OK);
        for (size_t i = 0; i < count; i++)
            memset(shards[lost[i]], 0, BYTES);
        run_on_device(context, queue, plan);
    }
    pb_crs_free(coder);
    pb_cl_free(cl);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

int main(void) {
    check_bad_arguments();
    const int codes[][2] = {{1, 1}, {5, 1}, {4, 2}, {9, 3}, {10, 4}, {21, 4}, {3, 8}};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        const int k = codes[i][0];
        const int m = codes[i][1];
        check_against_peer((uint32_t)k, (uint32_t)m, encode_by_isal(k, m), 0);
        check_jerasure(k, m, 0);
        check_jerasure(k, m, PACKET);
    }
    check_singular_sets();
    check_device(0);
    check_device(PACKET);
}
