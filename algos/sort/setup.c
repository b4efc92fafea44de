#include "algos/sort/setup.h"

#include "algos/runtime/options.h"

size_t sort_allowance(size_t input_bytes, size_t spent) {
    const size_t limit = input_bytes / 4 * 9;
    return limit - min_size(limit, spent + 2 * CACHE_LINE);
}

static bool can_sort_pairs_stably(pb_sort_method method) {
    return method == PB_SORT_RADIX || method == PB_SORT_RADIX_LSD || method == PB_SORT_BUBBLE ||
           method == PB_SORT_INSERTION;
}

pb_status sort_setup_init(sort_setup *setup, pb_type type, pb_layout layout, size_t max_count,
                          const pb_options *options) {
    pb_options own;
    if (type > PB_F64 || layout > PB_PAIRS_PACKED)
        return PB_ERROR_TYPE;
    if (!options_resolve(options, &own))
        return PB_ERROR_OPTIONS;
    if (max_count > PB_SORT_MAX_COUNT)
        return PB_ERROR_TOO_LARGE;
    const sort_problem problem = {type, layout != PB_KEYS_ONLY, max_count};
    if (own.order & PB_STABLE && problem.pairs && !can_sort_pairs_stably(own.sort))
        return PB_ERROR_UNSUPPORTED;

    const pb_sort_method method =
        own.sort == PB_SORT_IN_PLACE && layout == PB_PAIRS_APART ? PB_SORT_BITONIC : own.sort;
    const pb_layout needed = !problem.pairs              ? PB_KEYS_ONLY
                             : method == PB_SORT_BITONIC ? PB_PAIRS_APART
                                                         : PB_PAIRS_PACKED;
    const size_t packed = max_count * packed_bytes(problem);
    const size_t apart = max_count * (pb_type_bytes(type) + sizeof(uint32_t));
    *setup = (sort_setup){
        problem,
        method,
        own.order | (method == PB_SORT_RADIX_LSD ? PB_STABLE : 0),
        allowed_isa(&own),
        own.threads,
        options_tuning(&own),
        sort_allowance(layout == PB_PAIRS_APART ? apart : packed, layout == needed ? 0 : packed),
        own.threads > 1 || own.parallel_form,
        layout,
        needed,
        own.profile};
    return PB_OK;
}

static bool needs_memory(const sorter *sorter) {
    const pb_sort_method method = sorter->method;
    if (sorter->stable && sorter->problem.pairs)
        return true;
    if (method == PB_SORT_RADIX)
        return sorter->problem.count > SORT_MAX_NETWORK;
    return method != PB_SORT_IN_PLACE && method != PB_SORT_BITONIC && method != PB_SORT_BUBBLE &&
           method != PB_SORT_SHELL;
}

/* Each thread of a pass needs a row of counts. Those may always take a byte for each item, and
 * beyond that only the `room` that the scratch leaves. */
static size_t fewest_items_per_thread(size_t count, size_t room) {
    const size_t row_bytes = SORT_BUCKETS * sizeof(uint32_t);
    return room > count ? divide_up(count * row_bytes, room) : row_bytes;
}

static void lay_out_memory(sorter *sorter, size_t allowance) {
    const sort_tuning *tuning = &sorter->tuning->sort;
    const size_t bytes =
        round_up(sorter->problem.count * packed_bytes(sorter->problem), CACHE_LINE);
    if (sorter->threads > 1)
        sorter->items_per_thread = max_size(
            sorter->items_per_thread,
            fewest_items_per_thread(sorter->problem.count, allowance - min_size(allowance, bytes)));
    const size_t threads = sorter_threads(sorter, sorter->problem.count);
    const size_t counts = threads > 1 ? threads * SORT_BUCKETS * sizeof *sorter->counts : 0;
    const bool is_hybrid =
        sorter->method == PB_SORT_RADIX && !(sorter->stable && sorter->problem.pairs);
    const bool scatters = sorter->method == PB_SORT_RADIX || sorter->method == PB_SORT_RADIX_LSD;
    const size_t scratch = !is_hybrid || bytes + counts <= allowance ? bytes : 0;
    /* Input that fits one thread's bins never takes a pass into the scratch, so they share it. */
    const bool is_shared = is_hybrid && threads == 1 && bytes <= tuning->bin_bytes;
    const size_t buffers_at = counts + (is_shared ? 0 : scratch);
    const size_t left = allowance - min_size(allowance, buffers_at);
    const size_t wanted = is_hybrid  ? sort_allowance(tuning->bin_bytes, 0)
                          : scatters ? SORT_STAGE_BYTES * SORT_BUCKETS
                                     : 0;
    sorter->memory.buffer_bytes =
        min_size(wanted, threads > 1 ? left / threads : left) / CACHE_LINE * CACHE_LINE;
    sorter->memory.scratch_at = scratch ? counts : SIZE_MAX;
    sorter->memory.buffers_at = buffers_at;
    sorter->memory.bytes =
        max_size(counts + scratch, buffers_at + threads * sorter->memory.buffer_bytes);
}

sorter sorter_for(const sort_setup *setup) {
    sorter planned = sorter_bare(setup->problem, setup->order, setup->isa, setup->tuning);
    planned.method = setup->method;
    planned.parallel_form = setup->parallel_form;
    planned.threads = setup->method == PB_SORT_IN_PLACE ? 1 : setup->threads;
    planned.items_per_thread = setup->tuning->sort.items_per_thread;
    if (needs_memory(&planned))
        lay_out_memory(&planned, setup->allowance);
    return planned;
}
