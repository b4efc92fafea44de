/* ISA-L's side of the coding benchmarks, with its tables made beforehand. */
#ifndef TESTS_BENCH_ISAL_JOB_H
#define TESTS_BENCH_ISAL_JOB_H

#include "cli/plugins/peers/isal_calls.h"

#include <isa-l.h>
#include <string.h>

enum { MAX_K = 40, MAX_M = 12, MAX_SHARDS = MAX_K + MAX_M };

typedef enum { ENCODE, REPAIR, UPDATE, VERIFY } operation;

typedef struct {
    __typeof__(ec_init_tables) *tabulate;
    __typeof__(ec_encode_data) *encode;
    __typeof__(ec_encode_data_update) *update;
} isal_entries;

typedef struct {
    isal_entries entries;
    operation operation;
    uint32_t k, rows;
    uint32_t changed; /* in an update; that shard's bytes serve as the change */
    size_t call_bytes;
    uint8_t order[MAX_SHARDS]; /* the k sources, then the targets */
    _Alignas(64) uint8_t tables[MAX_K * MAX_M * 32];
    _Alignas(64) uint8_t scratch[MAX_M][ISAL_SCRATCH_PITCH];
} isal_job;

/* `generator` has k rows of the identity and m of parity. The targets are the `lost` shards, which
 * ascend, or with none the parity. False if the first k survivors do not determine them. */
static inline bool isal_prepare(isal_job *job, const uint8_t *generator, uint32_t m,
                                const uint8_t *lost, uint32_t lost_count, bool has_gfni,
                                bool has_avx512) {
    const size_t k = job->k;
    uint8_t survivors[MAX_K * MAX_K];
    uint8_t inverse[MAX_K * MAX_K];
    uint8_t rows[MAX_M * MAX_K] = {0};
    for (size_t shard = 0, j = 0; j < k; shard++) {
        if (lost_count && memchr(lost, (int)shard, lost_count))
            continue;
        memcpy(survivors + j * k, generator + shard * k, k);
        job->order[j++] = (uint8_t)shard;
    }
    if (gf_invert_matrix(survivors, inverse, (int)k) != 0)
        return false;
    job->rows = lost_count ? lost_count : m;
    for (size_t r = 0; r < job->rows; r++) {
        job->order[k + r] = lost_count ? lost[r] : (uint8_t)(k + r);
        for (size_t i = 0; i < k * k; i++)
            rows[r * k + i % k] ^= gf_mul(generator[job->order[k + r] * k + i / k], inverse[i]);
    }
    job->entries.tabulate((int)k, (int)job->rows, rows, job->tables);
    job->call_bytes = job->operation == VERIFY ? ISAL_VERIFY_BYTES
                                               : isal_call_bytes(job->rows, has_gfni, has_avx512);
    return true;
}

static inline bool isal_run_piece(isal_job *job, uint8_t **shards, size_t bytes) {
    const int k = (int)job->k;
    const int rows = (int)job->rows;
    if (job->operation == UPDATE) {
        job->entries.update((int)bytes, k, rows, (int)job->changed, job->tables,
                            shards[job->changed], shards + k);
        return true;
    }
    uint8_t *sums[MAX_M];
    const bool verifies = job->operation == VERIFY;
    for (int r = 0; verifies && r < rows; r++)
        sums[r] = job->scratch[r];
    job->entries.encode((int)bytes, k, rows, job->tables, shards, verifies ? sums : shards + k);
    for (int r = 0; verifies && r < rows; r++) {
        if (memcmp(sums[r], shards[k + r], bytes) != 0)
            return false;
    }
    return true;
}

/* `shards` is in the job's order. False if it verifies and finds a mismatch. */
static inline bool isal_run(isal_job *job, uint8_t **shards, size_t bytes) {
    if (bytes <= job->call_bytes)
        return isal_run_piece(job, shards, bytes);
    for (size_t at = 0; at < bytes;) {
        const size_t piece = isal_next_piece(bytes - at, job->call_bytes);
        uint8_t *pieces[MAX_SHARDS];
        for (size_t i = 0; i < job->k + job->rows; i++)
            pieces[i] = shards[i] + at;
        if (!isal_run_piece(job, pieces, piece))
            return false;
        at += piece;
    }
    return true;
}

#endif
