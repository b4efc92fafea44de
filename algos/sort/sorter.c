#include "algos/sort/sorter.h"

#include "algos/runtime/workspace.h"

#include <string.h>

/* Fastest first; each pair is 32-bit, then 64-bit. */
static const sort_tier *const tiers[][2] = {
#if defined(__x86_64__)
    {&sort_32_avx512, &sort_64_avx512},
    {&sort_32_avx2, &sort_64_avx2},
#elif defined(__aarch64__)
    {&sort_32_neon, &sort_64_neon},
#endif
    {&sort_32_scalar, &sort_64_scalar}};

static const item_methods *const methods[2][2] = {{&sort_keys_32, &sort_pairs_32},
                                                  {&sort_keys_64, &sort_pairs_64}};

size_t sort_allowance(size_t input_bytes, size_t spent) {
    const size_t limit = input_bytes / 4 * 9;
    return limit - min_size(limit, spent + 2 * CACHE_LINE);
}

static memory_layout lay_out_memory(sorter_spec spec) {
    const tuning *tuning = spec.tuning;
    const sort_method method = spec.method;
    const size_t bytes = round_up(spec.problem.count * packed_bytes(spec.problem), CACHE_LINE);
    const size_t threads =
        threads_for(spec.problem.count, tuning->sort.items_per_thread, spec.threads);
    memory_layout layout = {bytes, 0, threads,
                            threads > 1 ? threads * SORT_BUCKETS * sizeof(uint32_t) : 0, false};
    if (method == SORT_IN_PLACE || method == SORT_BITONIC || method == SORT_BUBBLE ||
        method == SORT_SHELL || (method == SORT_RADIX && spec.problem.count <= SORT_MAX_NETWORK))
        return (memory_layout){0};
    if (method == SORT_RADIX) {
        /* Input that fits one thread's bins never takes a pass into the scratch. */
        layout.overlaid = threads == 1 && bytes <= tuning->sort.bin_bytes;
        layout.scratch = bytes + layout.counts <= spec.allowance ? bytes : 0;
    }
    const size_t wanted = method == SORT_RADIX       ? sort_allowance(tuning->sort.bin_bytes, 0)
                          : method == SORT_RADIX_LSD ? SORT_STAGE_BYTES * SORT_BUCKETS
                                                     : 0;
    const size_t spent = layout.counts + (layout.overlaid ? 0 : layout.scratch);
    const size_t left = spec.allowance - min_size(spec.allowance, spent);
    layout.buffer_each =
        min_size(wanted, threads > 1 ? left / threads : left) / CACHE_LINE * CACHE_LINE;
    return layout;
}

size_t sorter_bytes(sorter_spec spec) {
    return memory_layout_bytes(lay_out_memory(spec));
}

static size_t tier_level(isa_set isa) {
    size_t level = 0;
    while (level + 1 < COUNT_OF(tiers) && !isa_has(isa, tiers[level][0]->needs))
        level++;
    return level;
}

isa_set sorter_isa(isa_set allowed) {
    return tiers[tier_level(allowed)][0]->needs;
}

static const sort_tier *const *tiers_for(isa_set isa, const tuning *tuning) {
    const sort_tier *const *pair = tiers[tier_level(isa)];
#if defined(__x86_64__)
    static const sort_tier *const by_xor[] = {&sort_32_avx512_xor, &sort_64_avx512_xor};
    return tuning->sort.max_by_xor && pair[0] == &sort_32_avx512 ? by_xor : pair;
#else
    (void)tuning;
    return pair;
#endif
}

sorter_template sorter_template_of(sorter_spec spec) {
    const sort_tier *const *tier = tiers_for(spec.isa, spec.tuning);
    const bool wide = key_bytes(spec.problem.type) == 8;
    return (sorter_template){{.problem = spec.problem,
                              .map = key_map_of(spec.problem.type),
                              .threads = spec.method == SORT_IN_PLACE ? 1 : spec.threads,
                              .tuning = spec.tuning,
                              .tier = tier[wide],
                              .narrow = tier[0],
                              .wide = tier[1],
                              .methods = methods[wide][spec.problem.pairs]},
                             lay_out_memory(spec)};
}

void sorter_init(sorter *sorter, sorter_spec spec, uint8_t *memory) {
    const sorter_template planned = sorter_template_of(spec);
    sorter_place(sorter, &planned, memory);
}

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
    encoded.problem.type = key_bytes(typed->problem.type) == 8 ? KEY_U64 : KEY_U32;
    encoded.map = key_map_of(encoded.problem.type);
    return encoded;
}

static void map_keys(const sorter *sorter, void *items, size_t count,
                     void (*map)(void *items, size_t count, bool pairs, const key_map *map)) {
    if (key_is_unsigned(sorter->problem.type))
        return;
    const uint32_t parts = sorter_threads(sorter, count);
    FOR_EACH_SHARE(sorter, parts, {
        const span share = span_share(count, CACHE_LINE, part, parts);
        map(item_at(sorter, items, share.begin), share.end - share.begin, sorter->problem.pairs,
            &sorter->map);
    });
}

void sorter_encode(const sorter *sorter, void *items, size_t count) {
    map_keys(sorter, items, count, sorter->tier->encode);
}

void sorter_decode(const sorter *sorter, void *items, size_t count) {
    map_keys(sorter, items, count, sorter->tier->decode);
}

key_range sorter_range(const sorter *sorter, const void *items, size_t count) {
    const uint32_t parts = sorter_threads(sorter, count);
    if (parts == 1)
        return sorter->tier->range(items, count, sorter->problem.pairs);
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
#pragma omp parallel for num_threads(sorter->threads) reduction(min : low) reduction(max : high)
    for (uint32_t part = 0; part < parts; part++) {
        const span share = span_share(count, CACHE_LINE, part, parts);
        const key_range own = sorter->tier->range(item_at(sorter, items, share.begin),
                                                  share.end - share.begin, sorter->problem.pairs);
        low = min_size(low, own.low);
        high = max_size(high, own.high);
    }
    return (key_range){low, high};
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
