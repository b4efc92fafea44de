/* Coding beside ISA-L, one call for each stripe. A point has a code, a matrix, a shard size, a way
 * of placing the shards, and enough stripes to fill its working set. */
#include "tests/bench/cliffs/cliffs.h"

#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "tests/bench/isal_job.h"

#include <pbench/algos.h>
#include <stdlib.h>

#define POOL_BYTES (256 * MIB)
#define BYTES_PER_RUN (32 * MIB)
enum { PAGE = 4096, CHECKED_STRIPES = 3, MAX_STRIPES = 1 << 16 };

typedef enum { OP_ENCODE, OP_REPAIR, OP_UPDATE, OP_VERIFY, OP_DECODE, OP_THREADS } choice_of_op;
typedef enum placement { PACKED, ON_PAGES, AS_MALLOC, STAGGERED, ANYWHERE } placement;

static const cliff_row rows[] = {[OP_ENCODE] = {"Encoding ÷ ISA-L", 0.95},
                                 [OP_REPAIR] = {"Repairing one shard ÷ ISA-L", 0.9},
                                 [OP_UPDATE] = {"Updating the parity ÷ ISA-L", 0.9},
                                 [OP_VERIFY] = {"Verifying ÷ ISA-L and memcmp", 0.95},
                                 [OP_DECODE] = {"Rebuilding several shards ÷ ISA-L", 0.9},
                                 [OP_THREADS] = {"Coding on two threads ÷ one", 0.9}};
static const cliff_row odd_row = {"Encoding ÷ ISA-L, odd k", 0.95};

typedef struct {
    isal_job isal;
    pb_crs *coders[2]; /* by side; the peer has one only where it stands for one thread */
    uint32_t k, m, lost_count;
    uint8_t lost[MAX_M];
    size_t bytes, stripes, sweeps;
    uint8_t **shards[2]; /* of all stripes: by number, and in ISA-L's order */
    uint8_t *expected;   /* the targets of the stripes that are checked */
    bool failed;
} coding;

static uint8_t *pool(void) {
    static uint8_t *bytes;
    if (!bytes && (bytes = aligned_alloc(PAGE, POOL_BYTES)) != NULL)
        random_bytes(bytes, POOL_BYTES, 1);
    return bytes;
}

static uint8_t **stripe_of(const coding *job, side order, size_t stripe) {
    return job->shards[order] + stripe * (job->k + job->m);
}

static bool code_stripe(coding *job, side side, size_t stripe) {
    const pb_crs *coder = job->coders[side];
    if (!coder)
        return isal_run(&job->isal, stripe_of(job, PEER, stripe), job->bytes);
    uint8_t **shards = stripe_of(job, OURS, stripe);
    const uint8_t *const *sources = (const uint8_t *const *)shards;
    const uint32_t changed = job->isal.changed;
    switch (job->isal.operation) {
    case ENCODE:
        return !pb_crs_encode(coder, sources, shards + job->k, job->bytes);
    case REPAIR:
        return !pb_crs_decode(coder, shards, job->lost, job->lost_count, job->bytes);
    case UPDATE:
        return !pb_crs_update(coder, changed, NULL, shards[changed], shards + job->k, job->bytes);
    default:
        return !pb_crs_verify(coder, sources, job->bytes, NULL);
    }
}

static size_t pitch_of(placement placement, size_t bytes) {
    const size_t pitches[] = {[PACKED] = bytes,
                              [ON_PAGES] = round_up(bytes, PAGE),
                              [AS_MALLOC] = round_up(bytes + 16, bytes < 128 * KIB ? 16 : PAGE),
                              [STAGGERED] = round_up(bytes, CACHE_LINE) + 5 * CACHE_LINE,
                              [ANYWHERE] = bytes + CACHE_LINE};
    return pitches[placement];
}

static void place_shards(coding *job, placement placement, uint64_t seed) {
    const size_t count = job->k + job->m;
    job->shards[OURS] = array_new(job->stripes * count, sizeof(uint8_t *));
    job->shards[PEER] = array_new(job->stripes * count, sizeof(uint8_t *));
    for (size_t i = 0; i < job->stripes * count; i++)
        job->shards[OURS][i] = pool() + i * pitch_of(placement, job->bytes) +
                               (placement == ANYWHERE    ? random_at(seed, i) % CACHE_LINE
                                : placement == AS_MALLOC ? 16
                                                         : 0);
    for (size_t i = 0; i < job->stripes * count; i++)
        job->shards[PEER][i] = stripe_of(job, OURS, i / count)[job->isal.order[i % count]];
}

static void lose_shards(coding *job, uint32_t count, uint64_t seed) {
    for (uint32_t shard = 0; job->lost_count < count && shard < job->k + job->m; shard++) {
        if (random_at(seed, shard) % (job->k + job->m - shard) < count - job->lost_count)
            job->lost[job->lost_count++] = (uint8_t)shard;
    }
}

static void close_coding(void *state) {
    coding *job = state;
    for (size_t side = 0; side < 2; side++) {
        pb_crs_free(job->coders[side]);
        free(job->shards[side]);
    }
    free(job->expected);
    free(job);
}

static bool make_coders(coding *job, bool vandermonde, bool threaded) {
    uint8_t generator[MAX_SHARDS * MAX_K];
    (vandermonde ? gf_gen_rs_matrix : gf_gen_cauchy1_matrix)(generator, (int)(job->k + job->m),
                                                             (int)job->k);
    for (uint32_t side = 0; side <= threaded; side++) {
        const pb_options options = {.threads = threaded && side == OURS ? 2 : 1};
        if (vandermonde)
            pb_crs_from_matrix(job->k, job->m, generator + (size_t)job->k * job->k, &options,
                               &job->coders[side]);
        else
            pb_crs_new(job->k, job->m, &options, &job->coders[side]);
    }
    return job->coders[OURS] &&
           isal_prepare(&job->isal, generator, job->m, job->lost, job->lost_count,
                        pb_cpu_isa() & PB_ISA_GFNI, pb_cpu_isa() & PB_ISA_AVX512);
}

static void draw_job(draws *draws, choice_of_op op, coding *job) {
    static const char *const sizes[] = {"any", "lines", "power-of-two", NULL};
    static const char *const jobs[] = {"encode", "repair", "update", "verify", NULL};
    job->k = (uint32_t)min_size(draw_number(draws, "k", 2, 32), MAX_K);
    job->m = (uint32_t)min_size(draw_number(draws, "m", 1, 10), MAX_M);
    job->bytes = draw_number(draws, "shard", 256, 4 * MIB);
    const size_t rounding = draw_choice(draws, "rounded-to", sizes);
    if (rounding)
        job->bytes =
            rounding == 1 ? round_up(job->bytes, CACHE_LINE) : (size_t)1 << log2_up(job->bytes);
    job->isal.entries = (isal_entries){ec_init_tables, ec_encode_data, ec_encode_data_update};
    job->isal.operation = op == OP_THREADS  ? (operation)draw_choice(draws, "job", jobs)
                          : op == OP_DECODE ? REPAIR
                                            : (operation)op;
    job->isal.k = job->k;
    job->isal.changed = (uint32_t)(random_at(draws->seed, 0) % max_size(job->k, 1));
    if (job->isal.operation == REPAIR)
        lose_shards(
            job,
            op == OP_DECODE
                ? (uint32_t)min_size(draw_number(draws, "lost", 2, max_size(job->m, 2)), job->m)
                : 1,
            draws->seed);
}

/* The first stripe, the last, and one between. */
static size_t checked_stripe(const coding *job, size_t i) {
    return (job->stripes - 1) * i / max_size(min_size(job->stripes, CHECKED_STRIPES) - 1, 1);
}

/* Two decoders may read different survivors, so they agree only on a sound stripe. */
static void encode_stripes(const coding *job) {
    const bool all = job->isal.operation == VERIFY;
    for (size_t i = 0; i < (all ? job->stripes : min_size(job->stripes, CHECKED_STRIPES)); i++) {
        uint8_t **shards = stripe_of(job, OURS, all ? i : checked_stripe(job, i));
        pb_crs_encode(job->coders[OURS], (const uint8_t *const *)shards, shards + job->k,
                      job->bytes);
    }
}

static bool open_coding(draws *draws, cliff_point *point) {
    static const char *const ops[] = {"encode", "repair",  "update", "verify",
                                      "decode", "threads", NULL};
    static const char *const placements[] = {"packed",    "pages",    "malloc",
                                             "staggered", "anywhere", NULL};
    static const char *const matrices[] = {"cauchy", "cauchy", "cauchy", "vandermonde", NULL};
    coding *job = aligned_alloc(CACHE_LINE, sizeof *job);
    if (!job)
        return false;
    memset(job, 0, sizeof *job);
    const choice_of_op op = (choice_of_op)draw_choice(draws, "op", ops);
    draw_job(draws, op, job);
    const bool vandermonde = draw_choice(draws, "matrix", matrices) == 3;
    const placement placement = (enum placement)draw_choice(draws, "placement", placements);
    const size_t stripe_bytes = (job->k + job->m) * max_size(pitch_of(placement, job->bytes), 1);
    job->stripes =
        draw_number(draws, "working-set", 8 * KIB, POOL_BYTES - MIB) / max_size(stripe_bytes, 1);
    job->stripes = max_size(min_size(job->stripes, MAX_STRIPES), 1);
    if (!pool() || !job->k || !job->m || !job->bytes || (op == OP_DECODE && job->lost_count < 2) ||
        job->stripes * stripe_bytes > POOL_BYTES - PAGE ||
        !make_coders(job, vandermonde, op == OP_THREADS)) {
        close_coding(job);
        return false;
    }
    place_shards(job, placement, draws->seed);
    const size_t touched = (job->isal.operation == UPDATE ? 1 : job->k) + job->isal.rows;
    job->sweeps =
        BYTES_PER_RUN / (job->stripes * touched * job->bytes) | 1; /* two updates cancel */
    job->expected = array_new((size_t)CHECKED_STRIPES * job->isal.rows, job->bytes);
    encode_stripes(job);
    *point = (cliff_point){op == OP_ENCODE && job->k % 2 ? &odd_row : &rows[op], job};
    return true;
}

/* Has ISA-L find the answers apart, and spoils the targets that a run must overwrite. */
static void reset_coding(void *state, side side) {
    (void)side;
    coding *job = state;
    for (size_t i = 0; job->isal.operation != VERIFY && i < min_size(job->stripes, CHECKED_STRIPES);
         i++) {
        uint8_t *shards[MAX_SHARDS];
        memcpy(shards, stripe_of(job, PEER, checked_stripe(job, i)),
               (job->k + job->m) * sizeof *shards);
        for (size_t r = 0; r < job->isal.rows; r++) {
            uint8_t **target = &shards[job->k + r];
            if (job->isal.operation != UPDATE)
                memset(*target, 0x5A, job->bytes);
            *target =
                memcpy(job->expected + (i * job->isal.rows + r) * job->bytes, *target, job->bytes);
        }
        isal_run(&job->isal, shards, job->bytes);
    }
}

static void run_coding(void *state, side side) {
    coding *job = state;
    for (size_t sweep = 0; sweep < job->sweeps; sweep++) {
        for (size_t stripe = 0; stripe < job->stripes; stripe++)
            job->failed |= !code_stripe(job, side, stripe);
    }
}

static bool finds_damage(coding *job, side side) {
    uint8_t *byte = stripe_of(job, OURS, 0)[job->k + job->m - 1] + job->bytes - 1;
    *byte ^= 1;
    const bool found = !code_stripe(job, side, 0);
    *byte ^= 1;
    return found;
}

static bool is_right(void *state, side side) {
    coding *job = state;
    if (job->isal.operation == VERIFY)
        return !job->failed && finds_damage(job, side);
    for (size_t i = 0; i < min_size(job->stripes, CHECKED_STRIPES) * job->isal.rows; i++) {
        uint8_t **shards = stripe_of(job, PEER, checked_stripe(job, i / job->isal.rows));
        job->failed |= memcmp(shards[job->k + i % job->isal.rows], job->expected + i * job->bytes,
                              job->bytes) != 0;
    }
    return !job->failed;
}

CLIFF_KIND(coding_kind, "crs", open_coding, reset_coding, run_coding, is_right, close_coding);
