#include "algos/sort/sorter.h"

#include "algos/runtime/tuning.h"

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

/* Scratch and slots are in items. */
typedef struct {
    size_t scratch, slots_per_thread, threads, counts;
} scratch_plan;

static scratch_plan plan_scratch(sort_method method, sort_problem problem, uint32_t threads) {
    const bool in_place = method == SORT_BITONIC || method == SORT_BUBBLE || method == SORT_SHELL;
    const size_t working = threads_for(problem.count, SORT_ITEMS_PER_THREAD, threads);
    const size_t stage = (SORT_STAGE_BYTES << 11) / packed_bytes(problem);
    const size_t wanted = method == SORT_RADIX       ? 2 * SORT_SLOT_BYTES / packed_bytes(problem)
                          : method == SORT_RADIX_LSD ? stage
                                                     : 0;
    const size_t allowed =
        problem.count * (working > 1 ? 4 : 5) / 4 / working / CACHE_LINE * CACHE_LINE;
    return (scratch_plan){in_place ? 0 : round_up(problem.count, CACHE_LINE / 4),
                          min_size(wanted, allowed), working,
                          working > 1 ? working * SORT_BUCKETS : 0};
}

size_t sorter_bytes(sort_method method, sort_problem problem, uint32_t threads) {
    const scratch_plan plan = plan_scratch(method, problem, threads);
    return (plan.scratch + plan.slots_per_thread * plan.threads) * packed_bytes(problem) +
           plan.counts * sizeof(uint32_t);
}

/* Beyond the last cache, streaming whole lines beat prefetching by half on Zen 3, and lost to it by
 * a quarter on Zen 5. The tier stands in for the CPU's age. */
static size_t stream_from(const sort_tier *tier) {
    return tier->needs & ISA_AVX512 ? SIZE_MAX : machine_tuning()->last_cache_bytes;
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

void sorter_init(sorter *sorter, sort_method method, sort_problem problem, isa_set isa,
                 uint32_t threads, uint8_t *memory) {
    const size_t level = tier_level(isa);
    const bool wide = key_bytes(problem.type) == 8;
    const scratch_plan plan = plan_scratch(method, problem, threads);
    const size_t bytes = sorter_bytes(method, problem, threads);
    *sorter = (struct sorter){.problem = problem,
                              .map = key_map_of(problem.type),
                              .threads = threads,
                              .tier = tiers[level][wide],
                              .narrow = tiers[level][0],
                              .methods = methods[wide][problem.pairs],
                              .scratch = memory,
                              .slot_items = plan.slots_per_thread,
                              .stream_from = stream_from(tiers[level][0]) / packed_bytes(problem)};
    sorter->slots = item_at(sorter, memory, plan.scratch);
    sorter->counts = (uint32_t *)(memory + bytes) - plan.counts;
}

sorter sorter_share(const sorter *whole, uint32_t thread, size_t first) {
    sorter share = *whole;
    share.threads = 1;
    share.scratch = item_at(whole, whole->scratch, first);
    share.slots = item_at(whole, whole->slots, thread * whole->slot_items);
    share.counts += (size_t)thread * SORT_BUCKETS;
    return share;
}

void sorter_run(const sorter *sorter, sort_method method, void *items, uint32_t *values,
                size_t count, bool parallel_form) {
    if (method == SORT_BITONIC) {
        bitonic_sort(sorter, items, values, count);
        return;
    }
    sorter_encode(sorter, items, count);
    if (method == SORT_RADIX)
        sorter->methods->radix(sorter, items, count);
    else if (method == SORT_RADIX_LSD)
        sorter->methods->radix_lsd(sorter, items, count);
    else
        sorter->methods->classic(sorter, method, items, count, parallel_form);
}

static void map_keys(const sorter *sorter, void *items, size_t count,
                     void (*map)(void *items, size_t count, bool pairs, const key_map *map)) {
    if (key_is_unsigned(sorter->problem.type))
        return;
    const uint32_t parts = sorter_threads(sorter, count);
    FOR_EACH_PART(parts, {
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

key_range sorter_survey(const sorter *sorter, const void *items, size_t count) {
    const uint32_t parts = sorter_threads(sorter, count);
    if (parts == 1)
        return sorter->tier->survey(items, count, sorter->problem.pairs);
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
#pragma omp parallel for num_threads(parts) reduction(min : low) reduction(max : high)
    for (uint32_t part = 0; part < parts; part++) {
        const span share = span_share(count, CACHE_LINE, part, parts);
        const key_range own = sorter->tier->survey(item_at(sorter, items, share.begin),
                                                   share.end - share.begin, sorter->problem.pairs);
        low = min_size(low, own.low);
        high = max_size(high, own.high);
    }
    return (key_range){low, high};
}

void sorter_copy(const sorter *sorter, void *to, const void *from, size_t count) {
    if (to == from)
        return;
    const uint32_t parts = sorter_threads(sorter, count);
    FOR_EACH_PART(parts, {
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
