#include "tests/bench/cliffs/vqsort.h"

#include "cli/plugins/peers/packed_keys.h"
#include "cli/plugins/peers/vqsort_call.h"

namespace {

template <typename Key>
void sort_keys(bool descending, void *keys, const uint64_t *offsets, size_t ranges) {
    for (size_t i = 0; i < ranges; i++) {
        Key *first = static_cast<Key *>(keys) + offsets[i];
        if (descending)
            vqsort(first, offsets[i + 1] - offsets[i], hwy::SortDescending());
        else
            vqsort(first, offsets[i + 1] - offsets[i]);
    }
}

template <typename Key>
void sort_packed(void *all_keys, uint32_t *values, uint32_t *positions, const uint64_t *offsets,
                 size_t ranges, void *room) {
    auto *packed = static_cast<packed_key<Key> *>(room);
    for (size_t range = 0; range < ranges; range++) {
        const size_t first = offsets[range];
        const size_t count = offsets[range + 1] - first;
        Key *keys = static_cast<Key *>(all_keys) + first;
        if (values) {
            const packed_pairs<Key> pairs = {keys, values + first};
            pairs.pack_into(packed, 0, count);
            vqsort_by_key(packed, count);
            pairs.unpack_from(packed, 0, count);
        } else {
            for (size_t i = 0; i < count; i++)
                packed[i] = pack(keys[i], static_cast<uint32_t>(i));
            vqsort(packed, count);
            for (size_t i = 0; i < count; i++)
                positions[first + i] = static_cast<uint32_t>(packed[i]);
        }
    }
}

} // namespace

void vqsort_keys(pb_type type, bool descending, void *keys, const uint64_t *offsets,
                 size_t ranges) {
    static constexpr decltype(&sort_keys<float>) by_type[] = {
        sort_keys<uint32_t>, sort_keys<int32_t>, sort_keys<float>,
        sort_keys<uint64_t>, sort_keys<int64_t>, sort_keys<double>};
    by_type[type](descending, keys, offsets, ranges);
}

void vqsort_packed(pb_type type, void *keys, uint32_t *values, uint32_t *positions,
                   const uint64_t *offsets, size_t ranges, void *packed) {
    static constexpr decltype(&sort_packed<float>) by_type[] = {
        sort_packed<uint32_t>, sort_packed<int32_t>, sort_packed<float>,
        sort_packed<uint64_t>, sort_packed<int64_t>, sort_packed<double>};
    by_type[type](keys, values, positions, offsets, ranges, packed);
}
