/* Jerasure's Cauchy code (w = 8), with its own matrices and its "smart" XOR schedule. Decoding runs
 * the same scheduled loop on an inverted matrix, so that inversion is preparation here too. */
#include "pbench.h"
#include "share.h"

#include <cauchy.h>
#include <jerasure.h>
#include <limits.h>
#include <stdlib.h>

enum { WORD_BITS = 8, MAX_SHARDS = 256 };

/* The library takes lengths as int, and writes whole blocks. */
static pbench_status accepts(pbench_job *job) {
    if (job->crs->shard_size > INT_MAX)
        return pbench_skip(job, "Jerasure takes shards of less than 2 GiB");
    return PBENCH_OK;
}

/* The rows of the generator [identity; parity] that belong to the given shards. */
static int *generator_rows(const int *parity, size_t k, const uint8_t *shards, size_t count) {
    int *rows = calloc(count * k, sizeof *rows);
    for (size_t r = 0; rows && r < count; r++) {
        for (size_t j = 0; j < k; j++)
            rows[r * k + j] = shards[r] < k ? shards[r] == j : parity[(shards[r] - k) * k + j];
    }
    return rows;
}

/* Jerasure has no update, but runs any schedule. This one adds the changed shard's column to the
 * parity. Each step is {from shard, from packet, to shard, to packet, 1 to XOR or 0 to copy}. */
static int **update_schedule(const pbench_crs *crs, const int *parity) {
    int column[MAX_SHARDS];
    for (size_t r = 0; r < crs->m; r++)
        column[r] = parity[r * crs->k + crs->changed];
    int *bits = jerasure_matrix_to_bitmatrix(1, (int)crs->m, WORD_BITS, column);
    int **steps =
        bits ? jerasure_dumb_bitmatrix_to_schedule(1, (int)crs->m, WORD_BITS, bits) : NULL;
    for (size_t i = 0; steps && steps[i][0] >= 0; i++)
        steps[i][4] = 1;
    free(bits);
    return steps;
}

static int **coding_schedule(const pbench_crs *crs, const int *parity) {
    const int k = (int)crs->k;
    const int rows = (int)crs->target_count;
    int *sources = generator_rows(parity, crs->k, crs->sources, crs->k);
    int *targets = generator_rows(parity, crs->k, crs->targets, crs->target_count);
    int *inverse = calloc((size_t)crs->k * crs->k, sizeof *inverse);
    int *matrix = NULL;
    if (sources && targets && inverse &&
        jerasure_invert_matrix(sources, inverse, k, WORD_BITS) == 0)
        matrix = jerasure_matrix_multiply(targets, inverse, rows, k, k, k, WORD_BITS);
    int *bits = matrix ? jerasure_matrix_to_bitmatrix(k, rows, WORD_BITS, matrix) : NULL;
    int **steps = bits ? jerasure_smart_bitmatrix_to_schedule(k, rows, WORD_BITS, bits) : NULL;
    free(bits);
    free(matrix);
    free(inverse);
    free(targets);
    free(sources);
    return steps;
}

static pbench_status prepare(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    const int k = (int)crs->k;
    int *parity = crs->matrix == PBENCH_MATRIX_GOOD
                      ? cauchy_good_general_coding_matrix(k, (int)crs->m, WORD_BITS)
                      : cauchy_original_coding_matrix(k, (int)crs->m, WORD_BITS);
    if (!parity)
        return pbench_skip(job, "Jerasure has no matrix for this code");
    job->state = (crs->update ? update_schedule : coding_schedule)(crs, parity);
    free(parity);
    /* Its XOR routine sets a field up on first use, which threads must not race to do. */
    galois_init_default_field(32);
    job->tier = "auto";
    return job->state ? PBENCH_OK : pbench_fail(job, "Jerasure could not make a schedule");
}

static void code_range(const pbench_job *job, uint8_t *const *shards, size_t begin, size_t end) {
    const pbench_crs *crs = job->crs;
    const size_t count = crs->update ? 1 : crs->k;
    char *sources[MAX_SHARDS];
    char *targets[MAX_SHARDS];
    for (size_t j = 0; j < count; j++)
        sources[j] = (char *)shards[crs->update ? crs->k + crs->m : crs->sources[j]] + begin;
    for (size_t r = 0; r < crs->target_count; r++)
        targets[r] = (char *)shards[crs->targets[r]] + begin;
    jerasure_schedule_encode((int)count, (int)crs->target_count, WORD_BITS, job->state, sources,
                             targets, (int)(end - begin), (int)crs->packet);
}

static pbench_status run(pbench_job *job) {
    share_stripes(job, WORD_BITS * job->crs->packet, code_range);
    return PBENCH_OK;
}

static void release(pbench_job *job) {
    if (job->state)
        jerasure_free_schedule(job->state);
}

/* The library cannot be asked, so the build reads the version off its file name. */
static const char *library(void) {
    return "Jerasure " PEER_VERSION;
}

#define JERASURE(on)                                                                               \
    {                                                                                              \
        .name = "jerasure", .family = "crs",                                                       \
        .summary = "Jerasure's packet coder; fastest with --packet 2K..16K", .backend = (on),      \
        .flags = PBENCH_PACKET_LAYOUT | PBENCH_STRIPES | PBENCH_UPDATES, .accepts = accepts,       \
        .prepare = prepare, .run = run, .release = release                                         \
    }

static const pbench_impl impls[] = {JERASURE(PBENCH_SEQ), JERASURE(PBENCH_OMP)};
PBENCH_PLUGIN(impls, library);
