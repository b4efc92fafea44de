#include "algos/sort/sorter.h"

#include "algos/runtime/workspace.h"

#include <string.h>

sorter sorter_share(const sorter *whole, uint32_t thread, size_t first) {
    sorter share = *whole;
    share.threads = 1;
    if (whole->scratch)
        share.scratch = item_at(whole, whole->scratch, first);
    if (whole->buffer)
        share.buffer += thread * whole->buffer_bytes;
    return share;
}

sorter sorter_borrowing(const sorter *own, size_t count, void *idle, size_t idle_bytes) {
    const size_t aligned_bytes = idle_bytes - min_size(idle_bytes, CACHE_LINE);
    const size_t each = aligned_bytes / sorter_threads(own, count) / CACHE_LINE * CACHE_LINE;
    sorter borrower = *own;
    if (each > own->buffer_bytes) {
        borrower.buffer = workspace_start(idle);
        borrower.buffer_bytes = each;
    }
    return borrower;
}

sorter sorter_of_encoded(const sorter *typed) {
    sorter encoded = *typed;
    encoded.problem.type = pb_type_bytes(typed->problem.type) == 8 ? PB_U64 : PB_U32;
    encoded.map = key_map_of(encoded.problem.type);
    return encoded;
}

sorter sorter_of_words(const sorter *typed, pb_type type) {
    sorter plain = *typed;
    plain.problem = (sort_problem){type, false, typed->problem.count};
    plain.map = key_map_of(type);
    plain.stable = false;
    plain.threads = 1;
    plain.tier = type == PB_U32 ? typed->narrow : typed->wide;
    plain.methods = type == PB_U32 ? &sort_keys_32 : &sort_keys_64;
    return plain;
}

/* Input that fits the bins takes no pass into the scratch, so the bins may have that memory too. */
sorter sorter_alone(const sorter *whole, size_t count) {
    sorter alone = sorter_share(whole, 0, 0);
    const size_t scratch_bytes = whole->memory.buffers_at - whole->memory.scratch_at;
    if (whole->scratch && whole->buffer == (uint8_t *)whole->scratch + scratch_bytes &&
        !whole->stable && count * packed_bytes(whole->problem) <= whole->tuning->sort.bin_bytes) {
        alone.buffer = whole->scratch;
        alone.buffer_bytes = whole->memory.bytes - whole->memory.scratch_at;
    }
    return alone;
}

static void map_keys(const sorter *sorter, void *items, size_t count, bool encode) {
    if (!sorter_map(sorter))
        return;
    const uint32_t parts = sorter_threads(sorter, count);
    FOR_EACH_SHARE(sorter, parts, {
        const span share = span_share(count, CACHE_LINE, part, parts);
        void *first = item_at(sorter, items, share.begin);
        if (encode)
            sorter->tier->encode(first, share.end - share.begin, sorter->problem.pairs,
                                 &sorter->map);
        else
            sorter->tier->decode(first, share.end - share.begin, sorter->problem.pairs,
                                 &sorter->map);
    });
}

void sorter_encode(const sorter *sorter, void *items, size_t count) {
    map_keys(sorter, items, count, true);
}

void sorter_decode(const sorter *sorter, void *items, size_t count) {
    map_keys(sorter, items, count, false);
}

/* Each thread fills its own part of every bucket. Unless those parts are a few cache lines long,
 * the threads keep taking the lines from each other, which costs more than they save. */
void sorter_run_lsd(const sorter *whole, void *items, size_t count) {
    sorter own = *whole;
    if (own.threads > 1)
        own.items_per_thread =
            max_size(own.items_per_thread,
                     own.tuning->sort.lsd_bytes_per_thread / packed_bytes(own.problem));
    sorter_encode(&own, items, count);
    own.methods->radix_lsd(&own, items, count);
}

key_range sorter_range(const sorter *sorter, const void *items, size_t count) {
    const uint32_t parts = sorter_threads(sorter, count);
    if (parts == 1)
        return sorter->tier->range(items, count, sorter->problem.pairs, sorter_map(sorter));
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
#pragma omp parallel for num_threads(sorter->threads) reduction(min : low) reduction(max : high)
    for (uint32_t part = 0; part < parts; part++) {
        const span share = span_share(count, CACHE_LINE, part, parts);
        const key_range own =
            sorter->tier->range(item_at(sorter, items, share.begin), share.end - share.begin,
                                sorter->problem.pairs, sorter_map(sorter));
        low = min_size(low, own.low);
        high = max_size(high, own.high);
    }
    return (key_range){low, high};
}

bool sorter_has_nans(const sorter *sorter, const void *items, size_t count) {
    return key_is_float(sorter->problem.type) && count > 0 &&
           sorter_range(sorter, items, count).high > sorter->map.largest_number;
}

void sorter_copy(const sorter *sorter, void *to, const void *from, size_t count) {
    if (to == from || count == 0)
        return;
    const uint32_t parts = sorter_threads(sorter, count);
    FOR_EACH_SHARE(sorter, parts, {
        const span share = span_share(count, CACHE_LINE, part, parts);
        memcpy(item_at(sorter, to, share.begin), item_at(sorter, from, share.begin),
               (share.end - share.begin) * packed_bytes(sorter->problem));
    });
}

void counts_to_cursors(uint32_t *restrict counts, uint32_t buckets, uint32_t parts,
                       uint32_t *restrict ends) {
    uint32_t total = 0;
    if (parts == 1) {
#pragma GCC unroll 4
        for (size_t bucket = 0; bucket < buckets; bucket++) {
            ends[bucket] = total + counts[bucket];
            counts[bucket] = total;
            total = ends[bucket];
        }
        return;
    }
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        for (size_t part = 0; part < parts; part++) {
            const uint32_t count = counts[part * SORT_BUCKETS + bucket];
            counts[part * SORT_BUCKETS + bucket] = total;
            total += count;
        }
        ends[bucket] = total;
    }
}
