#include "cli/plugins/builtin/job.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

_Static_assert((int)PB_ISA_AVX2 == PBENCH_ISA_AVX2 && (int)PB_ISA_AVX512 == PBENCH_ISA_AVX512 &&
                   (int)PB_ISA_GFNI == PBENCH_ISA_GFNI && (int)PB_ISA_NEON == PBENCH_ISA_NEON,
               "the two headers number the instruction sets alike");

enum { STORE_ATTEMPTS = 12 }; /* enough for the cache to settle on what it keeps */

pb_options job_options(const pbench_job *job) {
    return (pb_options){.threads = job->threads, .disabled_isa = ~job->isa};
}

pbench_status job_failure(pbench_job *job, pb_status status, const char *message) {
    const bool beyond = status == PB_ERROR_MEMORY || status == PB_ERROR_DEVICE_LIMIT ||
                        status == PB_ERROR_TOO_LARGE || status == PB_ERROR_UNSUPPORTED;
    return (beyond ? pbench_skip : pbench_fail)(job, message);
}

host_state *host_start(pbench_job *job) {
    return job->state = calloc(1, sizeof(host_state));
}

pbench_status host_ready(pbench_job *job, pb_status status, size_t workspace_bytes, uint32_t isa) {
    if (status != PB_OK)
        return job_status(job, status);
    host_state *state = job->state;
    state->workspace = pb_workspace_new(workspace_bytes);
    state->workspace_bytes = workspace_bytes;
    job->tier = pb_isa_name(isa);
    return job_status(job, state->workspace ? PB_OK : PB_ERROR_MEMORY);
}

void host_end(pbench_job *job) {
    host_state *state = job->state;
    free(state->workspace);
    free(state);
}

static double fastest_run(pbench_job *job, pb_stores stores,
                          void (*run)(pbench_job *job, pb_stores stores)) {
    double fastest = INFINITY;
    for (size_t attempt = 0; attempt < STORE_ATTEMPTS; attempt++) {
        const double start = omp_get_wtime();
        run(job, stores);
        fastest = fmin(fastest, omp_get_wtime() - start);
    }
    return fastest;
}

pb_stores fastest_stores(pbench_job *job, size_t footprint,
                         void (*run)(pbench_job *job, pb_stores stores)) {
    const size_t cache = pb_cache_bytes(0);
    if (footprint < cache / 4 || footprint > 2 * cache)
        return PB_STORES_AUTO;
    const double cached = fastest_run(job, PB_STORES_CACHED, run);
    return fastest_run(job, PB_STORES_STREAMING, run) < cached ? PB_STORES_STREAMING
                                                               : PB_STORES_CACHED;
}
