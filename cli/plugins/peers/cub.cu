// NVIDIA CUB's device-wide and segmented sorts, on the first CUDA device.
#include "pbench.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/version.cuh>

#include <new>

namespace {

// CUB sorts between two buffers, and says which holds the result. Copying it back is not its job.
struct buffers {
    void *keys[2];
    uint32_t *values[2];
    int32_t *offsets;
    int32_t *host_offsets;
    void *scratch;
    size_t scratch_bytes;
    int32_t current;
};

pbench_status status_of(pbench_job *job, cudaError_t code) {
    if (code == cudaSuccess)
        return PBENCH_OK;
    cudaGetLastError();
    return (code == cudaErrorMemoryAllocation ? pbench_skip
                                              : pbench_fail)(job, cudaGetErrorString(code));
}

enum variant : uint32_t { WHOLE, SEGMENTED, SEGMENTED_RADIX };

// With no scratch, it only sets the scratch's size.
template <typename Key>
cudaError_t sort_as(const pbench_sort *sort, uint32_t method, buffers *state) {
    cub::DoubleBuffer<Key> keys(static_cast<Key *>(state->keys[0]),
                                static_cast<Key *>(state->keys[1]));
    cub::DoubleBuffer<uint32_t> values(state->values[0], state->values[1]);
    const int32_t count = static_cast<int32_t>(sort->count);
    const int32_t segments = static_cast<int32_t>(sort->segments);
    void *scratch = state->scratch;
    size_t &bytes = state->scratch_bytes;
    cudaError_t code = cudaErrorInvalidValue;
    const int32_t *begins = state->offsets;
    if (method == WHOLE) {
        code = sort->pairs ? cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, values, count)
                           : cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, count);
    } else if (method == SEGMENTED_RADIX) {
        code = sort->pairs ? cub::DeviceSegmentedRadixSort::SortPairs(
                                 scratch, bytes, keys, values, count, segments, begins, begins + 1)
                           : cub::DeviceSegmentedRadixSort::SortKeys(scratch, bytes, keys, count,
                                                                     segments, begins, begins + 1);
    } else if constexpr (sizeof(Key) == 4) {
        code = sort->pairs ? cub::DeviceSegmentedSort::StableSortPairs(
                                 scratch, bytes, keys, values, count, segments, begins, begins + 1)
                           : cub::DeviceSegmentedSort::SortKeys(scratch, bytes, keys, count,
                                                                segments, begins, begins + 1);
    }
    state->current = keys.selector;
    return code;
}

cudaError_t sort_any(const pbench_job *job) {
    using function = cudaError_t (*)(const pbench_sort *, uint32_t, buffers *);
    static const function by_type[] = {sort_as<uint32_t>, sort_as<int32_t>, sort_as<float>,
                                       sort_as<uint64_t>, sort_as<int64_t>, sort_as<double>};
    return by_type[job->sort->type](job->sort, job->variant, static_cast<buffers *>(job->state));
}

pbench_status accepts(pbench_job *job) {
    int devices = 0;
    const cudaError_t code = cudaGetDeviceCount(&devices);
    if (code != cudaSuccess || devices == 0) {
        snprintf(job->message, sizeof job->message, "no CUDA GPU: %s", cudaGetErrorString(code));
        return PBENCH_SKIP;
    }
    if (job->sort->count > INT32_MAX || job->sort->segments >= INT32_MAX)
        return pbench_skip(job, "this plug-in takes fewer than 2^31 keys and segments");
    if (job->variant == SEGMENTED && job->sort->key_bytes != 4)
        return pbench_skip(job, "this plug-in's DeviceSegmentedSort takes 32-bit keys");
    return PBENCH_OK;
}

// Does nothing once an earlier step has failed.
#define STEP(call) (code = code == cudaSuccess ? (call) : code)

pbench_status prepare(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    if (sort->specials & (PBENCH_HAS_NAN | PBENCH_HAS_NEGATIVE_ZERO))
        return pbench_skip(job, "CUB does not promise this order for NaN or -0");
    buffers *state = new (std::nothrow) buffers{};
    job->state = state;
    if (!state || !(state->host_offsets = new (std::nothrow) int32_t[sort->segments + 1]))
        return pbench_skip(job, "out of memory");
    cudaError_t code = cudaSuccess;
    for (size_t i = 0; i < 2; i++) {
        STEP(cudaMalloc(&state->keys[i], (sort->count + 1) * sort->key_bytes));
        STEP(cudaMalloc(&state->values[i], (sort->pairs * sort->count + 1) * sizeof(uint32_t)));
    }
    STEP(cudaMalloc(&state->offsets, (sort->segments + 1) * sizeof(int32_t)));
    STEP(sort_any(job));
    STEP(cudaMalloc(&state->scratch, state->scratch_bytes + 1));
    return status_of(job, code);
}

pbench_status upload(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    const buffers *state = static_cast<buffers *>(job->state);
    cudaError_t code = cudaMemcpy(state->keys[0], sort->keys, sort->count * sort->key_bytes,
                                  cudaMemcpyHostToDevice);
    if (sort->pairs)
        STEP(cudaMemcpy(state->values[0], sort->values, sort->count * sizeof(uint32_t),
                        cudaMemcpyHostToDevice));
    for (size_t i = 0; sort->segments && i <= sort->segments; i++)
        state->host_offsets[i] = static_cast<int32_t>(sort->offsets[i]);
    if (sort->segments)
        STEP(cudaMemcpy(state->offsets, state->host_offsets, (sort->segments + 1) * sizeof(int32_t),
                        cudaMemcpyHostToDevice));
    return status_of(job, code);
}

pbench_status run(pbench_job *job) {
    return status_of(job, sort_any(job));
}

pbench_status download(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    const buffers *state = static_cast<buffers *>(job->state);
    cudaError_t code = cudaMemcpy(sort->keys, state->keys[state->current],
                                  sort->count * sort->key_bytes, cudaMemcpyDeviceToHost);
    if (sort->pairs)
        STEP(cudaMemcpy(sort->values, state->values[state->current], sort->count * sizeof(uint32_t),
                        cudaMemcpyDeviceToHost));
    return status_of(job, code);
}

pbench_status finish(pbench_job *job) {
    return status_of(job, cudaDeviceSynchronize());
}

void release(pbench_job *job) {
    const buffers *state = static_cast<buffers *>(job->state);
    if (!state)
        return;
    for (size_t i = 0; i < 2; i++) {
        cudaFree(state->keys[i]);
        cudaFree(state->values[i]);
    }
    cudaFree(state->offsets);
    cudaFree(state->scratch);
    delete[] state->host_offsets;
    delete state;
}

const char *library() {
    static char text[48];
    snprintf(text, sizeof text, "CUB %d.%d.%d", CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
             CUB_SUBMINOR_VERSION);
    return text;
}

constexpr pbench_impl row(const char *name, const char *family, variant method,
                          const char *summary) {
    pbench_impl impl{};
    impl.name = name;
    impl.family = family;
    impl.summary = summary;
    impl.variant = method;
    impl.backend = PBENCH_CUDA;
    impl.flags = PBENCH_STABLE_IF_ASKED;
    impl.accepts = accepts;
    impl.prepare = prepare;
    impl.reset = impl.upload = upload;
    impl.run = run;
    impl.release = release;
    impl.download = download;
    impl.finish = finish;
    return impl;
}

constexpr pbench_impl impls[] = {
    row("cub", "sort", WHOLE, "CUB's DeviceRadixSort"),
    row("seg-cub", "segsort", SEGMENTED, "CUB's DeviceSegmentedSort"),
    row("seg-cub-radix", "segsort", SEGMENTED_RADIX, "CUB's DeviceSegmentedRadixSort")};

} // namespace

PBENCH_PLUGIN(impls, library);
