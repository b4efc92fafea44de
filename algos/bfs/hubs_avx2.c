/* Tries the hubs of whole words' vertices, eight to a gather. */
#include "algos/bfs/steps.h"

#include <immintrin.h>

/* Bit i of `bits` becomes lane i's sign. */
ALWAYS_INLINE __m256 bits_to_signs(uint64_t bits) {
    return _mm256_castsi256_ps(_mm256_sllv_epi32(
        _mm256_set1_epi32((int32_t)bits), _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24)));
}

void try_hubs_avx2(const search *shared, span words) {
    const search own = *shared;
    const hub_index index = own.searcher->index;
    ASSERT(64 * words.end <= own.searcher->graph.vertices);
    const __m256i last = _mm256_set1_epi32((int32_t)(own.searcher->graph.vertices - 1));
    const __m256i depth = _mm256_set1_epi32((int32_t)own.depth);
    for (size_t word = words.begin; word < words.end; word++) {
        const uint64_t visited = own.visited[word];
        uint64_t found = 0;
        UNROLL
        for (size_t first = 0; first < 64; first += 8) {
            const __m256i hubs =
                _mm256_loadu_si256((const __m256i *)(index.hubs + 64 * word + first));
            const __m256i holders =
                _mm256_i32gather_epi32((const int32_t *)own.visited,
                                       _mm256_srli_epi32(_mm256_min_epu32(hubs, last), 5), 4);
            const __m256i signs =
                _mm256_sllv_epi32(holders, _mm256_andnot_si256(hubs, _mm256_set1_epi32(31)));
            found |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(signs)) << first;
            float *labels = (float *)(own.labels + 64 * word + first);
            if (!own.guessed || !own.parent_mask) {
                const __m256i guesses =
                    own.parent_mask ? hubs : _mm256_or_si256(depth, _mm256_srai_epi32(hubs, 31));
                _mm256_storeu_ps(labels, _mm256_blendv_ps(_mm256_castsi256_ps(guesses),
                                                          _mm256_loadu_ps(labels),
                                                          bits_to_signs(visited >> first)));
            }
        }
        own.spare[word] = visited | (found & index.reachable[word]);
    }
}
