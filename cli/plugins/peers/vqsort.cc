// Highway's vectorised quicksort: over a whole array, and once for each segment.
#include "pbench.h"

#include "packed_keys.h"
#include "vqsort_call.h"

#include <algorithm>

namespace {

template <typename Key> void sort_keys(const pbench_job *job, size_t begin, size_t end) {
    vqsort(static_cast<Key *>(job->sort->keys) + begin, end - begin);
}

// pbench's values are the keys' positions. One thread reuses the start of the room, which is warm.
template <typename Key> void sort_stably(const pbench_job *job, size_t begin, size_t end) {
    const packed_pairs<Key> pairs = {static_cast<Key *>(job->sort->keys), job->sort->values};
    auto *packed = static_cast<packed_key<Key> *>(job->state) + (job->threads > 1 ? begin : 0);
    pairs.pack_into(packed, begin, end);
    vqsort(packed, end - begin);
    pairs.unpack_from(packed, begin, end);
}

template <void (*sort_range)(const pbench_job *, size_t, size_t)>
void sort_all(const pbench_job *job) {
    const pbench_sort *sort = job->sort;
    if (!sort->segments) {
        sort_range(job, 0, sort->count);
        return;
    }
    // Chunks long enough to hide the cost of taking one, and short enough to share out evenly.
    const size_t chunk = std::max<size_t>(sort->segments / job->threads / 256, 1);
#pragma omp parallel for schedule(dynamic, chunk) num_threads(job->threads) if (job->threads > 1)
    for (size_t i = 0; i < sort->segments; i++) {
        if (sort->offsets[i + 1] - sort->offsets[i] > 1)
            sort_range(job, sort->offsets[i], sort->offsets[i + 1]);
    }
}

// K32V32 and K64V64 compare only the keys, which are unsigned. A packed pair has its key on top, so
// one with a signed key sorts as an integer of twice the width.
pbench_status run(pbench_job *job) {
    using function = void (*)(const pbench_job *);
    static const function for_keys[] = {
        sort_all<sort_keys<uint32_t>>, sort_all<sort_keys<int32_t>>, sort_all<sort_keys<float>>,
        sort_all<sort_keys<uint64_t>>, sort_all<sort_keys<int64_t>>, sort_all<sort_keys<double>>};
    static const function for_pairs[] = {sort_all<sort_keys<hwy::K32V32>>,
                                         sort_all<sort_keys<int64_t>>, nullptr,
                                         sort_all<sort_keys<hwy::K64V64>>};
    static const function stably[] = {
        sort_all<sort_stably<uint32_t>>, sort_all<sort_stably<int32_t>>,
        sort_all<sort_stably<float>>,    sort_all<sort_stably<uint64_t>>,
        sort_all<sort_stably<int64_t>>,  sort_all<sort_stably<double>>};
    (job->sort->stable ? stably : job->sort->pairs ? for_pairs : for_keys)[job->sort->type](job);
    return PBENCH_OK;
}

pbench_status accepts(pbench_job *job) {
    const pbench_type type = job->sort->type;
    if (job->sort->pairs && !job->sort->stable && type != PBENCH_U32 && type != PBENCH_I32 &&
        type != PBENCH_U64)
        return pbench_skip(job, "vqsort has no pairs with keys of this type");
    return PBENCH_OK;
}

// Holds the library to the tier that pbench is held to. A better target has a lower bit.
const char *cap_targets(uint32_t isa) {
    hwy::DisableTargets(0);
#if defined(__x86_64__)
    if (!(isa & PBENCH_ISA_AVX512))
        hwy::DisableTargets((isa & PBENCH_ISA_AVX2 ? HWY_AVX2 : HWY_SSE4) - 1);
#else
    (void)isa;
#endif
    const int64_t targets = hwy::SupportedTargets();
    hwy::GetChosenTarget().Update(targets);
    return hwy::TargetName(targets & -targets);
}

pbench_status prepare(pbench_job *job) {
    if (job->sort->stable ? job->sort->specials & PBENCH_HAS_NAN : job->sort->specials)
        return pbench_skip(job, "vqsort does not promise this order for NaN, -0 or infinity");
    job->tier = cap_targets(job->isa);
    if (job->sort->stable)
        job->state = packed_room(job->sort->count, job->sort->key_bytes);
    return !job->sort->stable || job->state ? PBENCH_OK : pbench_skip(job, "out of memory");
}

size_t memory(const pbench_job *job) {
    return job->sort->stable ? 2 * job->sort->count * job->sort->key_bytes : 0;
}

void release(pbench_job *job) {
    free(job->state);
}

const char *library() {
    static char text[48];
    snprintf(text, sizeof text, "Highway %d.%d.%d", HWY_MAJOR, HWY_MINOR, HWY_PATCH);
    return text;
}

constexpr pbench_impl row(const char *name, const char *family, const char *summary,
                          pbench_backend backend) {
    pbench_impl impl{};
    impl.name = name;
    impl.family = family;
    impl.summary = summary;
    impl.backend = backend;
    impl.flags = PBENCH_PACKED_PAIRS | PBENCH_STABLE_IF_ASKED;
    impl.memory = memory;
    impl.release = release;
    impl.accepts = accepts;
    impl.prepare = prepare;
    impl.run = run;
    return impl;
}

constexpr pbench_impl impls[] = {
    row("vqsort", "sort", "Highway's vectorised quicksort", PBENCH_SEQ),
    row("seg-vqsort", "segsort", "a vqsort call for each segment", PBENCH_SEQ),
    row("seg-vqsort", "segsort", "a vqsort call for each segment", PBENCH_OMP),
};

} // namespace

PBENCH_PLUGIN(impls, library);
