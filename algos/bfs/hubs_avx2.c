/* Tries the hubs of a whole word's vertices, eight to a gather. */
#include "algos/bfs/steps.h"

#include <immintrin.h>

hub_outcome try_hubs_avx2(const uint32_t *hubs, const uint64_t *visited, uint32_t *parents,
                          uint64_t unvisited) {
    const __m256i ones = _mm256_set1_epi32(-1);
    const __m256i lane_to_sign = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
    hub_outcome outcome = {0, 0};
    UNROLL
    for (size_t first = 0; first < 64; first += 8) {
        const __m256i marked = _mm256_loadu_si256((const __m256i *)(hubs + first));
        const __m256i hub = _mm256_and_si256(marked, _mm256_srli_epi32(ones, 1));
        const __m256i words =
            _mm256_i32gather_epi32((const int32_t *)visited, _mm256_srli_epi32(hub, 5), 4);
        /* Only each lane's sign matters from here on. */
        const __m256i is_visited =
            _mm256_sllv_epi32(words, _mm256_andnot_si256(hub, _mm256_srli_epi32(ones, 27)));
        const __m256i is_open = _mm256_sllv_epi32(
            _mm256_set1_epi32((int32_t)(uint8_t)(unvisited >> first)), lane_to_sign);
        const __m256 hit = _mm256_castsi256_ps(_mm256_and_si256(is_visited, is_open));
        float *place = (float *)(parents + first);
        _mm256_storeu_ps(place,
                         _mm256_blendv_ps(_mm256_loadu_ps(place), _mm256_castsi256_ps(hub), hit));
        outcome.found |= (uint64_t)_mm256_movemask_ps(hit) << first;
        outcome.only |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(marked)) << first;
    }
    return outcome;
}
