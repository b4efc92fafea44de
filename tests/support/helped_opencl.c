/* A plain kernel for each family on the helpers of pbench_opencl.h, and some mistakes with them. */
#include "pbench_opencl.h"

#define ARG PBENCH_CL_ARG

static const char *source =
    "kernel void copy(global const uchar *from, global uchar *to, ulong size, local uchar *tile) "
    "{\n"
    "    if (get_global_id(0) >= size) return;\n"
    "    tile[get_local_id(0)] = from[get_global_id(0)];\n"
    "    to[get_global_id(0)] = tile[get_local_id(0)];\n"
    "}\n"
    "kernel void code(global uchar *shards, global uchar *targets, global uchar *sources,\n"
    "                 global uchar *coefficients, uint k, uint rows, ulong size, ulong stride) {\n"
    "    const size_t i = get_global_id(0);\n"
    "    for (uint r = 0; r < rows && i < size; r++) {\n"
    "        uint sum = 0;\n"
    "        for (uint j = 0; j < k; j++)\n"
    "            for (uint a = shards[sources[j] * stride + i], b = coefficients[r * k + j]; b;\n"
    "                 b >>= 1, a = a << 1 ^ (a >> 7) * 0x11D)\n"
    "                sum ^= a * (b & 1);\n"
    "        shards[targets[r] * stride + i] = sum;\n"
    "    }\n"
    "}\n"
    "kernel void insert(global uint *keys, global uint *values, global ulong *offsets) {\n"
    "    const ulong begin = offsets[get_global_id(0)], end = offsets[get_global_id(0) + 1];\n"
    "    for (ulong i = begin; i < end; i++)\n"
    "        for (ulong j = i; j > begin && keys[j - 1] > keys[j]; j--) {\n"
    "            const uint key = keys[j], value = values[j];\n"
    "            keys[j] = keys[j - 1], values[j] = values[j - 1];\n"
    "            keys[j - 1] = key, values[j - 1] = value;\n"
    "        }\n"
    "}\n"
    "kernel void search(global uint *offsets, global uint *targets, global uint *parents,\n"
    "                   global uint *queue, uint vertices, uint root) {\n"
    "    for (uint v = 0; v < vertices; v++) parents[v] = UINT_MAX;\n"
    "    queue[0] = parents[root] = root;\n"
    "    for (uint head = 0, tail = 1; head < tail; head++)\n"
    "        for (uint arc = offsets[queue[head]]; arc < offsets[queue[head] + 1]; arc++)\n"
    "            if (parents[targets[arc]] == UINT_MAX)\n"
    "                parents[queue[tail++] = targets[arc]] = queue[head];\n"
    "}\n"
    "kernel void scan(global uint *input, global uint *output, ulong count) {\n"
    "    for (uint i = 0, sum = 0; i < count; i++) output[i] = sum += input[i];\n"
    "}\n";

static pbench_status prepare(pbench_job *job) {
    if (pbench_cl_prepare(job, (pbench_cl_family)job->variant, source, "") == PBENCH_OK &&
        job->variant == PBENCH_CL_BFS)
        pbench_cl_of(job)->scratch[0] = pbench_cl_buffer(job, job->bfs->vertices * sizeof(cl_uint));
    return pbench_cl_status(job);
}

static pbench_status copy(pbench_job *job) {
    const pbench_cl *cl = pbench_cl_of(job);
    return PBENCH_CL_LAUNCH(job, "copy", job->copy->size, 32, ARG(cl->from), ARG(cl->to),
                            ARG(job->copy->size), PBENCH_CL_LOCAL(32));
}

static pbench_status code(pbench_job *job) {
    const pbench_cl *cl = pbench_cl_of(job);
    const pbench_crs *crs = job->crs;
    return PBENCH_CL_LAUNCH(job, "code", crs->shard_size, 32, ARG(cl->shards), ARG(cl->targets),
                            ARG(cl->sources), ARG(cl->coefficients), ARG(crs->k),
                            ARG(crs->target_count), ARG(crs->shard_size), ARG(crs->stride));
}

static pbench_status insert(pbench_job *job) {
    const pbench_cl *cl = pbench_cl_of(job);
    return PBENCH_CL_LAUNCH(job, "insert", job->segsort->segments, 1, ARG(cl->keys),
                            ARG(cl->values), ARG(cl->offsets));
}

static pbench_status search(pbench_job *job) {
    const pbench_cl *cl = pbench_cl_of(job);
    return PBENCH_CL_LAUNCH(job, "search", 1, 1, ARG(cl->offsets), ARG(cl->targets),
                            ARG(cl->parents), ARG(cl->scratch[0]), ARG(job->bfs->vertices),
                            ARG(job->bfs->root));
}

static pbench_status scan(pbench_job *job) {
    const pbench_cl *cl = pbench_cl_of(job);
    return PBENCH_CL_LAUNCH(job, "scan", 1, 1, ARG(cl->input), ARG(cl->output),
                            ARG(job->own->axes[0]));
}

static pbench_status misname(pbench_job *job) {
    PBENCH_CL_LAUNCH(job, "absent", 1, 1);
    return copy(job);
}

static pbench_status omit_arguments(pbench_job *job) {
    return PBENCH_CL_LAUNCH(job, "copy", 1, 1, ARG(pbench_cl_of(job)->from));
}

#define ROW(name, family, kind, run)                                                               \
    { name, family, .backend = PBENCH_OCL, .variant = (kind), PBENCH_CL_HOOKS(prepare, run) }

static const pbench_impl impls[] = {
    ROW("helped-copy", "copy", PBENCH_CL_COPY, copy),
    ROW("helped-crs", "crs", PBENCH_CL_CRS, code),
    ROW("helped-segsort", "segsort", PBENCH_CL_SORT, insert),
    ROW("helped-bfs", "bfs", PBENCH_CL_BFS, search),
    ROW("helped-scan", "scan", PBENCH_CL_OWN, scan),
    ROW("misnamed", "copy", PBENCH_CL_COPY, misname),
    ROW("short-of-arguments", "copy", PBENCH_CL_COPY, omit_arguments),
};
PBENCH_PLUGIN(impls, NULL);
