/* Bottom-up levels: each unvisited vertex looks for a visited in-neighbour, which can only be in
 * the frontier. Threads own whole words of the bitmap, so nothing is atomic.
 *
 * A block of vertices tries each one's hub, then the short lists of the misses, and only then the
 * graph's own lists. Each stage lists its vertices first, so that their data can be prefetched.
 *
 * A search's first such level guesses that every unvisited vertex's parent is its hub. From then on
 * a hit on a hub writes only its bit. Depths are guessed anew at every level. A search without an
 * index has only the last stage, and probes the start of each list without branches before it. */
#include "algos/bfs/steps.h"

enum {
    BLOCK_WORDS = 64, /* longer runs of prefetches, against keeping a block's parents in L1 */
    BLOCK_VERTICES = 64 * BLOCK_WORDS,
    PAUSED_BLOCKS = 15,
    LIKELY_SCAN = 8, /* neighbours that a scan is expected to read */
};

typedef struct {
    uint32_t vertices[BLOCK_VERTICES];
    size_t count;
} vertex_list;

/* A block's vertices whose hub is unvisited, and which have other in-neighbours. */
typedef struct {
    vertex_list shorts, longs;
    uint32_t short_list_numbers[BLOCK_VERTICES];
} misses;

ALWAYS_INLINE void guess_labels(const search *search, span words) {
    for (size_t word = words.begin; word < words.end; word++) {
        for (uint64_t left = ~search->visited[word] & word_mask(&search->searcher->graph, word);
             left; left &= left - 1) {
            const size_t v = 64 * word + lowest_bit(left);
            const uint32_t hub = search->searcher->index.hubs[v];
            search->labels[v] = label_from(search, hub) | -(hub >> 31);
        }
    }
}

ALWAYS_INLINE void try_hubs(const search *search, span words, uint32_t *unvisited) {
#if defined(__x86_64__)
    const size_t vertices = search->searcher->graph.vertices;
    const size_t left = search->reachable - min_size(search->reached, search->reachable);
    if (search->searcher->isa & ISA_AVX2 && 64 * words.end <= vertices &&
        (!search->guessed || 64 * left >= search->searcher->tuning->gather_from * vertices)) {
        try_hubs_avx2(search, words);
        return;
    }
#endif
    const hub_index index = search->searcher->index;
    if (!search->guessed)
        guess_labels(search, words);
    size_t count = 0;
    for (size_t word = words.begin; word < words.end; word++) {
        search->spare[word] = search->visited[word];
        count =
            append_vertices(unvisited, count, word, index.reachable[word] & ~search->visited[word]);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t v = unvisited[i];
        __builtin_prefetch(&index.hubs[v + BLOCK_VERTICES]);
        if (!search->parent_mask)
            search->labels[v] = search->depth;
        search->spare[v / 64] |= (uint64_t)bit_is_set(search->visited, index.hubs[v]) << v % 64;
    }
}

ALWAYS_INLINE void list_misses(const search *search, span words, misses *misses) {
    const hub_index index = search->searcher->index;
    size_t shorts = 0;
    size_t longs = 0;
    for (size_t word = words.begin; word < words.end; word++) {
        const uint64_t missed = index.reachable[word] & ~search->spare[word];
        if (!missed)
            continue;
        const word_lists lists = index.words[word];
        for (uint64_t left = missed & lists.has_long_list; left; left &= left - 1) {
            const uint32_t v = (uint32_t)(64 * word) + lowest_bit(left);
            __builtin_prefetch(&search->searcher->graph.in.offsets[v]);
            misses->longs.vertices[longs++] = v;
        }
        for (uint64_t left = missed & lists.has_short_list; left; left &= left - 1) {
            const size_t number =
                lists.first_short_list + count_bits(lists.has_short_list & (left - 1) & ~left);
            __builtin_prefetch(&index.short_lists[number]);
            misses->short_list_numbers[shorts] = (uint32_t)number;
            misses->shorts.vertices[shorts++] = (uint32_t)(64 * word) + lowest_bit(left);
        }
    }
    misses->shorts.count = shorts;
    misses->longs.count = longs;
}

static void list_unvisited(const search *search, span words, misses *misses) {
    size_t count = 0;
    for (size_t word = words.begin; word < words.end; word++) {
        search->spare[word] = search->visited[word];
        count = append_vertices(misses->longs.vertices, count, word,
                                search->searcher->index.reachable[word] & ~search->visited[word]);
    }
    misses->shorts.count = 0;
    misses->longs.count = count;
}

/* Returns how many edges it examined. Nothing branches on a lookup. */
ALWAYS_INLINE size_t try_short_lists(const search *search, const misses *misses) {
    const hub_index index = search->searcher->index;
    size_t examined = 0;
    for (size_t i = 0, count = misses->shorts.count; i < count; i++) {
        const uint32_t v = misses->shorts.vertices[i];
        const uint32_t *others = index.short_lists[misses->short_list_numbers[i]].others;
        uint32_t parent = index.hubs[v];
        uint64_t found = 0;
        UNROLL
        for (size_t k = 0; k < SHORT_LIST; k++) {
            const uint64_t hit = bit_is_set(search->visited, others[k]);
            parent ^= (parent ^ others[k]) & -(uint32_t)hit;
            found |= hit;
            examined += others[k] != index.hubs[v];
        }
        search->labels[v] = label_from(search, parent);
        search->spare[v / 64] |= found << v % 64;
    }
    return examined;
}

ALWAYS_INLINE void prefetch_list(adjacency in, uint32_t vertex) {
    __builtin_prefetch(in.ends + in.offsets[vertex]);
    __builtin_prefetch(in.ends + in.offsets[vertex] + LIKELY_SCAN);
}

/* Tries the in-neighbours from number `first` on, `probes` of them, with no branch on a lookup or
 * on a list's length. It keeps the vertices that miss and have more. Returns the edges examined. */
ALWAYS_INLINE size_t probe_lists(const search *search, vertex_list *list, size_t first,
                                 size_t probes) {
    const adjacency in = search->searcher->graph.in;
    const size_t ahead = search->searcher->tuning->bottom_up_look_ahead;
    const uint64_t *visited = search->visited;
    const size_t count = list->count;
    size_t examined = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (first == 0)
            prefetch_list(in, list->vertices[min_size(i + ahead, count - 1)]);
        const size_t v = list->vertices[i];
        const size_t begin = in.offsets[v] + first;
        const size_t last = in.offsets[v + 1] - (size_t)1;
        uint32_t parent = NO_LABEL;
        UNROLL
        for (size_t k = probes; k > 0; k--) {
            const uint32_t u = in.ends[k == 1 ? begin : min_size(begin + k - 1, last)];
            parent = __builtin_expect_with_probability(bit_is_set(visited, u), 1, 0.5) ? u : parent;
        }
        const uint32_t missed = -(parent >> 31);
        search->labels[v] = label_from(search, parent) | missed;
        search->spare[v / 64] |= (uint64_t)(missed + 1) << v % 64;
        examined += min_size(last + 1 - begin, probes);
        list->vertices[kept] = (uint32_t)v;
        kept += missed & (begin + probes <= last);
    }
    list->count = kept;
    return examined;
}

/* Returns how many edges it examined, and stops short once those are more than `most`. */
ALWAYS_INLINE size_t scan_long_lists(const search *search, const vertex_list *list, size_t probed,
                                     size_t most) {
    const adjacency in = search->searcher->graph.in;
    const size_t ahead = search->searcher->tuning->bottom_up_look_ahead;
    const uint64_t *restrict visited = search->visited;
    size_t examined = 0;
    for (size_t i = 0, count = list->count; i < count && examined <= most; i++) {
        prefetch_list(in, list->vertices[min_size(i + ahead, count - 1)]);
        const uint32_t v = list->vertices[i];
        const uint32_t *first = in.ends + in.offsets[v] + probed;
        const uint32_t *end = in.ends + in.offsets[v + 1];
        const uint32_t *u = first;
        while (u < end && !bit_is_set(visited, *u))
            u++;
        examined += (size_t)(u - first);
        if (u < end) {
            search->labels[v] = label_from(search, *u);
            search->spare[v / 64] |= (uint64_t)1 << v % 64;
            examined++;
        }
    }
    return examined;
}

/* Probes are wasted where they leave most lists to be scanned anyway, and then pause for some
 * blocks. A search with hubs does without them. */
ALWAYS_INLINE size_t search_long_lists(const search *search, vertex_list *list, size_t most,
                                       size_t *unprobed_blocks) {
    size_t examined = 0;
    size_t probed = 0;
    if (*unprobed_blocks > 0) {
        --*unprobed_blocks;
    } else if (!search->searcher->index.hubs) {
        const size_t count = list->count;
        examined += probe_lists(search, list, 0, FIRST_PROBES);
        examined += probe_lists(search, list, FIRST_PROBES, SECOND_PROBES);
        probed = FIRST_PROBES + SECOND_PROBES;
        *unprobed_blocks = 3 * list->count > count ? PAUSED_BLOCKS : 0;
    }
    return examined + scan_long_lists(search, list, probed, most);
}

/* Adds to the team's debt, and returns what this level owes in all. */
static int64_t incur(const search *search, int64_t edges, tally *own) {
    own->debt += edges;
    return search->team.size == 1
               ? own->debt
               : __atomic_add_fetch(search->debt, edges, __ATOMIC_RELAXED) - search->debt_before;
}

/* A block earns its share of the price, and more for each vertex that it finds. The level overruns
 * once it owes half of the price, which leaves room for work that is spread unevenly. */
static void search_words(const search *shared, span words, budget budget, tally *found,
                         size_t *unprobed_blocks) {
    const search own = *shared;
    const size_t price = budget.price;
    const size_t vertex_credit = budget.per_found;
    const size_t block_credit =
        price / divide_up(bitmap_words(own.searcher->graph.vertices), BLOCK_WORDS);
    const size_t ahead = own.searcher->tuning->bottom_up_look_ahead;
    misses misses;
    for (; words.begin < words.end && !found->overran; words.begin += BLOCK_WORDS) {
        const span block = {words.begin, min_size(words.begin + BLOCK_WORDS, words.end)};
        if (own.searcher->index.hubs) {
            try_hubs(&own, block, misses.shorts.vertices);
            list_misses(&own, block, &misses);
        } else {
            list_unvisited(&own, block, &misses);
        }
        for (size_t i = 0; i < min_size(misses.longs.count, ahead); i++)
            prefetch_list(own.searcher->graph.in, misses.longs.vertices[i]);
        size_t examined = try_short_lists(&own, &misses);
        const size_t most_edges =
            examined + price / 2 + block_credit + vertex_credit * misses.longs.count;
        const size_t scans = misses.longs.count;
        examined += search_long_lists(&own, &misses.longs, most_edges, unprobed_blocks);
        size_t count = 0;
        for (size_t word = block.begin; word < block.end; word++)
            count += count_bits(own.spare[word] ^ own.visited[word]);
        found->vertices += count;
        found->edges += examined;
        const int64_t owed = (int64_t)(examined + budget.per_scan * scans) -
                             (int64_t)(block_credit + vertex_credit * count);
        found->overran = incur(&own, owed, found) > (int64_t)price / 2 || examined > most_edges;
    }
}

tally bottom_up(search *search, budget budget) {
    const size_t words = bitmap_words(search->searcher->graph.vertices);
    tally own = {0};
    size_t unprobed_blocks = 0;
    if (search->team.size == 1) {
        search_words(search, (span){0, words}, budget, &own, &unprobed_blocks);
        return own;
    }
#pragma omp for schedule(guided) nowait
    for (size_t first = 0; first < words; first += BLOCK_WORDS)
        search_words(search, (span){first, min_size(first + BLOCK_WORDS, words)}, budget, &own,
                     &unprobed_blocks);
    const tally total = team_sum(&search->team, own);
    search->debt_before += total.debt;
    return total;
}
