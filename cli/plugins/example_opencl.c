/* An OpenCL plug-in: Batcher's odd-even merge sort of 32-bit keys, with one launch for each step.
 *
 *     cc -O2 -shared -fPIC example_opencl.c -lOpenCL -o odd-even.so
 *     pbench run --plugin ./odd-even.so --algo odd-even,bitonic --backend ocl --counts 1K..1M:4 */
#include "pbench_opencl.h"

/* While runs of `run` keys are merged, this compares keys that lie `gap` apart. */
static const char *source =
    "kernel void exchange(global uint *keys, uint count, uint run, uint gap) {\n"
    "    const uint i = get_global_id(0), low = 2 * i - i % gap + gap % run, high = low + gap;\n"
    "    if (high >= count || (low ^ high) >= 2 * run) return;\n"
    "    const uint a = keys[low], b = keys[high];\n"
    "    keys[low] = min(a, b);\n"
    "    keys[high] = max(a, b);\n"
    "}\n";

enum { GROUP_ITEMS = 64, MAX_KEYS = 1 << 30 };

static pbench_status accepts(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    const int fits = sort->type == PBENCH_U32 && !sort->pairs && sort->count <= MAX_KEYS;
    return fits ? PBENCH_OK : pbench_skip(job, "only u32 keys, up to 2^30");
}

static pbench_status prepare(pbench_job *job) {
    return pbench_cl_prepare(job, PBENCH_CL_SORT, source, "");
}

static pbench_status run(pbench_job *job) {
    const cl_uint count = (cl_uint)job->sort->count;
    for (cl_uint length = 1; length < count; length *= 2) {
        for (cl_uint gap = length; gap > 0; gap /= 2)
            PBENCH_CL_LAUNCH(job, "exchange", count / 2, GROUP_ITEMS,
                             PBENCH_CL_ARG(pbench_cl_of(job)->keys), PBENCH_CL_ARG(count),
                             PBENCH_CL_ARG(length), PBENCH_CL_ARG(gap));
    }
    return pbench_cl_status(job);
}

static const pbench_impl impls[] = {
    {"odd-even", "sort", .backend = PBENCH_OCL, .accepts = accepts, PBENCH_CL_HOOKS(prepare, run)},
};
PBENCH_PLUGIN(impls, NULL);
