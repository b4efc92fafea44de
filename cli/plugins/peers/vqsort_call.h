// One call of Highway's vectorised quicksort, in any of its releases.
#ifndef PBENCH_PEERS_VQSORT_CALL_H
#define PBENCH_PEERS_VQSORT_CALL_H

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>

// Releases before 1.0.5 sort through an object that holds a thread's buffer.
template <typename Key, typename Order = hwy::SortAscending>
void vqsort(Key *keys, size_t count, Order order = {}) {
#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH < 5
    static thread_local const hwy::Sorter sorter;
    sorter(keys, count, order);
#else
    hwy::VQSort(keys, count, order);
#endif
}

inline void vqsort(unsigned __int128 *keys, size_t count) {
    vqsort(reinterpret_cast<hwy::uint128_t *>(keys), count);
}

// These compare only the upper halves, which is quicker where keys repeat.
inline void vqsort_by_key(uint64_t *pairs, size_t count) {
    vqsort(reinterpret_cast<hwy::K32V32 *>(pairs), count);
}

inline void vqsort_by_key(unsigned __int128 *pairs, size_t count) {
    vqsort(reinterpret_cast<hwy::K64V64 *>(pairs), count);
}

#endif
