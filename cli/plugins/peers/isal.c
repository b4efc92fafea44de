/* Intel ISA-L's erasure code, with its own matrices and tables. */
#include "isal_calls.h"
#include "pbench.h"
#include "share.h"

#include <isa-l.h>
#include <omp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHARDS = 256, TABLE_BYTES = 32 };

typedef void table_function(int k, int rows, uint8_t *matrix, uint8_t *tables);
typedef void code_function(int length, int k, int rows, uint8_t *tables, uint8_t **sources,
                           uint8_t **targets);
typedef void update_function(int length, int k, int rows, int changed, uint8_t *tables,
                             uint8_t *change, uint8_t **targets);

/* Entry points that only some releases or architectures export. */
#define OPTIONAL(name) __asm__(name) __attribute__((weak))
extern table_function plain_tables OPTIONAL("ec_init_tables_base");
extern table_function gfni_tables OPTIONAL("ec_init_tables_gfni");
extern code_function code_avx2 OPTIONAL("ec_encode_data_avx2");
extern code_function code_avx2_gfni OPTIONAL("ec_encode_data_avx2_gfni");
extern code_function code_avx512 OPTIONAL("ec_encode_data_avx512");
extern update_function update_avx2 OPTIONAL("ec_encode_data_update_avx2");
extern update_function update_avx2_gfni OPTIONAL("ec_encode_data_update_avx2_gfni");
extern update_function update_avx512 OPTIONAL("ec_encode_data_update_avx512");
extern const char *runtime_version(void) OPTIONAL("isal_get_version_str");

typedef struct {
    const char *name;
    table_function *tabulate;
    code_function *code;
    update_function *update;
} entry_point;

typedef struct {
    entry_point entry;
    uint8_t matrix[MAX_SHARDS * MAX_SHARDS], survivors[MAX_SHARDS * MAX_SHARDS];
    uint8_t inverse[MAX_SHARDS * MAX_SHARDS], rows[MAX_SHARDS * MAX_SHARDS];
    uint8_t *tables;
    uint8_t *scratch; /* for verifying: ISAL_SCRATCH_PITCH bytes for each thread and target */
} coder;

static bool is_capped(uint32_t isa) {
#if defined(__x86_64__)
    return (__builtin_cpu_supports("avx2") && !(isa & PBENCH_ISA_AVX2)) ||
           (__builtin_cpu_supports("avx512bw") && !(isa & PBENCH_ISA_AVX512)) ||
           (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("gfni") &&
            !(isa & PBENCH_ISA_GFNI));
#elif defined(__aarch64__)
    return !(isa & PBENCH_ISA_NEON);
#else
    return false;
#endif
}

/* The library's own dispatcher, unless --isa holds it to the tier that pbench is held to. */
static entry_point pick_entry_point(uint32_t isa) {
    table_function *plain = plain_tables ? plain_tables : ec_init_tables;
    if (!is_capped(isa))
        return (entry_point){"auto", ec_init_tables, ec_encode_data, ec_encode_data_update};
    if (isa & PBENCH_ISA_AVX512 && code_avx512)
        return (entry_point){"avx512", plain, code_avx512, update_avx512};
    if (isa & PBENCH_ISA_AVX2 && isa & PBENCH_ISA_GFNI && code_avx2_gfni && gfni_tables)
        return (entry_point){"avx2-gfni", gfni_tables, code_avx2_gfni, update_avx2_gfni};
    if (isa & PBENCH_ISA_AVX2 && code_avx2)
        return (entry_point){"avx2", plain, code_avx2, update_avx2};
    return (entry_point){"scalar", plain, ec_encode_data_base, ec_encode_data_update_base};
}

/* A target's row of the generator, times the inverse of the sources' rows. */
static bool solve(coder *state, const pbench_crs *crs) {
    const size_t k = crs->k;
    gf_gen_cauchy1_matrix(state->matrix, (int)(k + crs->m), (int)k);
    for (size_t j = 0; j < k; j++)
        memcpy(state->survivors + j * k, state->matrix + crs->sources[j] * k, k);
    if (gf_invert_matrix(state->survivors, state->inverse, (int)k) != 0)
        return false;
    for (size_t r = 0; r < crs->target_count; r++) {
        for (size_t i = 0; i < k; i++) {
            for (size_t j = 0; j < k; j++)
                state->rows[r * k + j] ^=
                    gf_mul(state->matrix[crs->targets[r] * k + i], state->inverse[i * k + j]);
        }
    }
    return true;
}

static pbench_status prepare(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    coder *state = job->state = calloc(1, sizeof *state);
    if (!state || posix_memalign((void **)&state->tables, 64,
                                 (size_t)crs->k * crs->target_count * TABLE_BYTES) != 0)
        return pbench_skip(job, "out of memory");
    if (crs->verify && posix_memalign((void **)&state->scratch, 64,
                                      (size_t)job->threads * crs->m * ISAL_SCRATCH_PITCH) != 0)
        return pbench_skip(job, "out of memory");
    if (!solve(state, crs))
        return pbench_fail(job, "ISA-L found the matrix singular");
    const entry_point entry = state->entry = pick_entry_point(job->isa);
    if (crs->update && !entry.update)
        return pbench_skip(job, "this ISA-L has no update for the instruction set");
    entry.tabulate((int)crs->k, (int)crs->target_count, state->rows, state->tables);
    job->tier = entry.name;
    return PBENCH_OK;
}

static void code_range(const pbench_job *job, uint8_t *const *shards, size_t begin, size_t end) {
    const pbench_crs *crs = job->crs;
    const coder *state = job->state;
    const int k = (int)crs->k;
    const int rows = (int)crs->target_count;
    const size_t call_bytes = isal_call_bytes(crs->target_count, job->isa & PBENCH_ISA_GFNI,
                                              job->isa & PBENCH_ISA_AVX512);
    for (int length = 0; begin < end; begin += (size_t)length) {
        length = (int)isal_next_piece(end - begin, call_bytes);
        uint8_t *sources[MAX_SHARDS];
        uint8_t *targets[MAX_SHARDS];
        for (int r = 0; r < rows; r++)
            targets[r] = shards[crs->targets[r]] + begin;
        if (crs->update) {
            state->entry.update(length, k, rows, (int)crs->changed, state->tables,
                                shards[k + rows] + begin, targets);
            continue;
        }
        for (int j = 0; j < k; j++)
            sources[j] = shards[crs->sources[j]] + begin;
        state->entry.code(length, k, rows, state->tables, sources, targets);
    }
}

static void verify_range(const pbench_job *job, uint8_t *const *shards, size_t begin, size_t end) {
    const pbench_crs *crs = job->crs;
    const coder *state = job->state;
    const size_t thread = job->threads > 1 ? (size_t)omp_get_thread_num() : 0;
    uint8_t *sums[MAX_SHARDS];
    for (size_t r = 0; r < crs->m; r++)
        sums[r] = state->scratch + (thread * crs->m + r) * ISAL_SCRATCH_PITCH;
    bool same = true;
    for (size_t length = 0; same && begin < end; begin += length) {
        length = isal_next_piece(end - begin, ISAL_VERIFY_BYTES);
        uint8_t *sources[MAX_SHARDS];
        for (size_t j = 0; j < crs->k; j++)
            sources[j] = shards[j] + begin;
        state->entry.code((int)length, (int)crs->k, (int)crs->m, state->tables, sources, sums);
        for (size_t r = 0; same && r < crs->m; r++)
            same = memcmp(sums[r], shards[crs->k + r] + begin, length) == 0;
    }
    if (!same) {
#pragma omp atomic write
        crs->mismatches[(size_t)(shards - crs->shards) / crs->stripe_shards] = 1;
    }
}

static pbench_status run(pbench_job *job) {
    if (job->crs->verify) {
        memset(job->crs->mismatches, 0, job->crs->stripes);
        share_stripes(job, 64, verify_range);
    } else {
        share_stripes(job, 64, code_range);
    }
    return PBENCH_OK;
}

static void release(pbench_job *job) {
    coder *state = job->state;
    if (state) {
        free(state->tables);
        free(state->scratch);
    }
    free(state);
}

static const char *library(void) {
    static char text[64];
    if (runtime_version)
        snprintf(text, sizeof text, "ISA-L %s", runtime_version());
    else
        snprintf(text, sizeof text, "ISA-L %d.%d.%d", ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION,
                 ISAL_PATCH_VERSION);
    return text;
}

#define ISAL(on)                                                                                   \
    {                                                                                              \
        .name = "isal", .family = "crs", .summary = "Intel ISA-L's byte-wise coder",               \
        .backend = (on), .flags = PBENCH_STRIPES | PBENCH_UPDATES | PBENCH_VERIFIES,               \
        .prepare = prepare, .run = run, .release = release                                         \
    }

static const pbench_impl impls[] = {ISAL(PBENCH_SEQ), ISAL(PBENCH_OMP)};
PBENCH_PLUGIN(impls, library);
