// Highway's vectorised quicksort: over a whole array, and once for each segment.
#include "pbench.h"

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>

#include <algorithm>

namespace {

// Releases before 1.0.5 sort through an object that holds a thread's buffer.
template <typename Key> void sort_array(void *keys, size_t begin, size_t end) {
#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH < 5
    static thread_local const hwy::Sorter sorter;
    sorter(static_cast<Key *>(keys) + begin, end - begin, hwy::SortAscending());
#else
    hwy::VQSort(static_cast<Key *>(keys) + begin, end - begin, hwy::SortAscending());
#endif
}

template <typename Key> void sort_all(const pbench_job *job) {
    const pbench_sort *sort = job->sort;
    if (!sort->segments) {
        sort_array<Key>(sort->keys, 0, sort->count);
        return;
    }
    // Chunks long enough to hide the cost of taking one, and short enough to share out evenly.
    const size_t chunk = std::max<size_t>(sort->segments / job->threads / 256, 1);
#pragma omp parallel for schedule(dynamic, chunk) num_threads(job->threads) if (job->threads > 1)
    for (size_t i = 0; i < sort->segments; i++) {
        if (sort->offsets[i + 1] - sort->offsets[i] > 1)
            sort_array<Key>(sort->keys, sort->offsets[i], sort->offsets[i + 1]);
    }
}

// K32V32 and K64V64 compare only the keys, which are unsigned. A packed pair has its key on top, so
// one with a signed key sorts as an integer of twice the width.
pbench_status run(pbench_job *job) {
    using function = void (*)(const pbench_job *);
    static const function for_keys[] = {sort_all<uint32_t>, sort_all<int32_t>, sort_all<float>,
                                        sort_all<uint64_t>, sort_all<int64_t>, sort_all<double>};
    static const function for_pairs[] = {sort_all<hwy::K32V32>, sort_all<int64_t>, nullptr,
                                         sort_all<hwy::K64V64>};
    (job->sort->pairs ? for_pairs : for_keys)[job->sort->type](job);
    return PBENCH_OK;
}

pbench_status accepts(pbench_job *job) {
    const pbench_type type = job->sort->type;
    if (job->sort->pairs && type != PBENCH_U32 && type != PBENCH_I32 && type != PBENCH_U64)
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
    if (job->sort->specials)
        return pbench_skip(job, "vqsort does not promise this order for NaN, -0 or infinity");
    job->tier = cap_targets(job->isa);
    return PBENCH_OK;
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
    impl.flags = PBENCH_PACKED_PAIRS;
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
