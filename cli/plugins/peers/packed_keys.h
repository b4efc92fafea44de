// A key of any type above a 32-bit number, as one unsigned integer. With positions for the numbers,
// any sort of such integers is a stable sort of the keys.
#ifndef PBENCH_PEERS_PACKED_KEYS_H
#define PBENCH_PEERS_PACKED_KEYS_H

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <type_traits>

template <typename Key> using key_bits = std::conditional_t<sizeof(Key) == 4, uint32_t, uint64_t>;
template <typename Key>
using packed_key = std::conditional_t<sizeof(Key) == 4, uint64_t, unsigned __int128>;

// What to flip so that keys compare as unsigned. NaNs do not come last, so peers skip those.
template <typename Key> key_bits<Key> flipped_bits(bool negative) {
    constexpr key_bits<Key> sign = key_bits<Key>{1} << (8 * sizeof(Key) - 1);
    if constexpr (std::is_floating_point_v<Key>)
        return sign | (key_bits<Key>{0} - negative);
    return std::is_signed_v<Key> ? sign : 0;
}

template <typename Key> packed_key<Key> pack(Key key, uint32_t number) {
    key_bits<Key> bits = 0;
    std::memcpy(&bits, &key, sizeof key);
    bits ^= flipped_bits<Key>(bits >> (8 * sizeof key - 1));
    return packed_key<Key>{bits} << 8 * sizeof key | number;
}

template <typename Key> Key key_of(packed_key<Key> packed) {
    auto bits = static_cast<key_bits<Key>>(packed >> 8 * sizeof(Key));
    bits ^= flipped_bits<Key>(!(bits >> (8 * sizeof(Key) - 1)));
    Key key = 0;
    std::memcpy(&key, &bits, sizeof key);
    return key;
}

// Pairs that are apart, and their packed form, over [begin, end).
template <typename Key> class packed_pairs {
    Key *keys;
    uint32_t *values;

  public:
    packed_pairs(Key *all_keys, uint32_t *all_values) : keys(all_keys), values(all_values) {
    }

    void pack_into(packed_key<Key> *packed, size_t begin, size_t end) const {
        for (size_t i = begin; i < end; i++)
            packed[i - begin] = pack(keys[i], values[i]);
    }

    void unpack_from(const packed_key<Key> *packed, size_t begin, size_t end) const {
        for (size_t i = begin; i < end; i++) {
            keys[i] = key_of<Key>(packed[i - begin]);
            values[i] = static_cast<uint32_t>(packed[i - begin]);
        }
    }
};

// Room for packed keys, on huge pages as pbench's own workspaces are. Release it with free().
inline void *packed_room(size_t count, size_t key_bytes) {
    constexpr size_t page = size_t{2} << 20;
    const size_t bytes = (2 * key_bytes * count / page + 1) * page;
    void *room = aligned_alloc(page, bytes);
    if (room)
        madvise(room, bytes, MADV_HUGEPAGE);
    return room;
}

#endif
