#include "cli/plugins/builtin/job.h"

#include <stdlib.h>

_Static_assert((int)PB_ISA_AVX2 == PBENCH_ISA_AVX2 && (int)PB_ISA_AVX512 == PBENCH_ISA_AVX512 &&
                   (int)PB_ISA_GFNI == PBENCH_ISA_GFNI && (int)PB_ISA_NEON == PBENCH_ISA_NEON,
               "the two headers number the instruction sets alike");

pb_options job_options(const pbench_job *job) {
    return (pb_options){
        .threads = job->threads, .disabled_isa = ~job->isa, .profile = job->profile};
}

pbench_status job_failure(pbench_job *job, pb_status status, const char *message) {
    const bool beyond = status == PB_ERROR_MEMORY || status == PB_ERROR_DEVICE_LIMIT ||
                        status == PB_ERROR_TOO_LARGE || status == PB_ERROR_UNSUPPORTED;
    return (beyond ? pbench_skip : pbench_fail)(job, message);
}

static void free_parts(host_state state) {
    pb_sort_plan_free(state.sort);
    pb_segsort_plan_free(state.segsort);
    pb_bfs_plan_free(state.bfs);
    free(state.workspace);
}

pbench_status host_ready(pbench_job *job, pb_status status, host_state planned, uint32_t isa) {
    if (status != PB_OK)
        return job_status(job, status);
    planned.workspace = pb_workspace_new(planned.workspace_bytes);
    job->state = planned.workspace ? malloc(sizeof planned) : NULL;
    job->tier = pb_isa_name(isa);
    if (job->state)
        *(host_state *)job->state = planned;
    else
        free_parts(planned);
    return job_status(job, job->state ? PB_OK : PB_ERROR_MEMORY);
}

void host_release(pbench_job *job) {
    if (job->state)
        free_parts(*(host_state *)job->state);
    free(job->state);
}
