/* Bottom-up levels: each unvisited vertex looks for a visited in-neighbour, which can only be in
 * the frontier. Threads own whole words of the bitmap, so nothing is atomic.
 *
 * A block of vertices first tries each one's hub, with no branch and no look at its list. Only the
 * misses scan their lists, and those are known early enough to be prefetched. */
#include "algos/bfs/steps.h"

#include "algos/bfs/direction.h"

enum {
    BLOCK_WORDS = 16,
    BLOCKS_PER_TASK = 8,
    LOOK_AHEAD = 16,  /* misses: covers memory latency with few enough lines in flight */
    GATHER_FROM = 12, /* unvisited vertices in a word that repay trying all 64 */
    WORDS_PER_THREAD = 128,
};

typedef struct {
    uint32_t vertices[64 * BLOCK_WORDS + LOOK_AHEAD];
    size_t count;
} miss_list;

ALWAYS_INLINE hub_outcome try_word(const search *search, size_t word, uint64_t unvisited) {
    const uint32_t *restrict hubs = search->searcher->hubs + 64 * word;
    const uint64_t *restrict visited = search->visited;
    uint32_t *restrict parents = search->parents + 64 * word;
#if defined(__x86_64__)
    if (search->searcher->isa & ISA_AVX2 && count_bits(unvisited) >= GATHER_FROM &&
        word < search->searcher->graph.vertices / 64)
        return try_hubs_avx2(hubs, visited, parents, unvisited);
#endif
    hub_outcome outcome = {0, 0};
    for (uint64_t open = unvisited; open; open &= open - 1) {
        const size_t v = (size_t)__builtin_ctzll(open);
        const uint32_t hub = hubs[v] & ~ONLY_NEIGHBOUR;
        const uint64_t hit = visited[hub / 64] >> hub % 64 & 1;
        outcome.found |= open & -open & -hit;
        outcome.only |= open & -open & -(uint64_t)(hubs[v] >> 31);
        parents[v] = hub | (uint32_t)(hit - 1);
    }
    return outcome;
}

ALWAYS_INLINE void try_hubs(const search *search, span words, miss_list *misses,
                            bottom_up_tally *tally) {
    size_t missed = 0;
    size_t hits = 0;
    size_t tried = 0;
    for (size_t word = words.begin; word < words.end; word++) {
        const uint64_t unvisited = search->searcher->reachable[word] & ~search->visited[word];
        const hub_outcome outcome = try_word(search, word, unvisited);
        search->spare[word] = search->visited[word] | outcome.found;
        for (uint64_t open = unvisited & ~outcome.found & ~outcome.only; open; open &= open - 1)
            misses->vertices[missed++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(open);
        hits += count_bits(outcome.found);
        tried += count_bits(unvisited);
    }
    misses->count = missed;
    tally->found += hits;
    tally->examined += tried;
}

ALWAYS_INLINE void scan_lists(const search *search, miss_list *misses, bottom_up_tally *tally) {
    const adjacency in = search->searcher->graph.in;
    const uint64_t *restrict visited = search->visited;
    const size_t count = misses->count;
    size_t examined = 0;
    for (size_t i = 0; i < min_size(count, LOOK_AHEAD); i++)
        __builtin_prefetch(&in.ends[in.offsets[misses->vertices[i]]]);
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(
            &in.ends[in.offsets[misses->vertices[min_size(i + LOOK_AHEAD, count - 1)]]]);
        const uint32_t v = misses->vertices[i];
        const uint32_t *first = in.ends + in.offsets[v];
        const uint32_t *end = in.ends + in.offsets[v + 1];
        const uint32_t *u = first;
        while (u < end && !(visited[*u / 64] >> *u % 64 & 1))
            u++;
        examined += (size_t)(u - first);
        if (u < end) {
            search->parents[v] = *u;
            search->spare[v / 64] |= (uint64_t)1 << v % 64;
            tally->found++;
            examined++;
        }
    }
    tally->examined += examined;
}

static bottom_up_tally search_words(const search *shared, span words) {
    const search own = *shared;
    bottom_up_tally tally = {0, 0};
    miss_list misses;
    for (; words.begin < words.end; words.begin += BLOCK_WORDS) {
        try_hubs(&own, (span){words.begin, min_size(words.begin + BLOCK_WORDS, words.end)}, &misses,
                 &tally);
        scan_lists(&own, &misses, &tally);
    }
    return tally;
}

bottom_up_tally bottom_up(const search *search) {
    const size_t words = bitmap_words(search->searcher->graph.vertices);
    const uint32_t threads = threads_for(words, WORDS_PER_THREAD, search->searcher->threads);
    if (threads == 1)
        return search_words(search, (span){0, words});
    const size_t task = (size_t)BLOCKS_PER_TASK * BLOCK_WORDS;
    size_t found = 0;
    size_t examined = 0;
#pragma omp parallel for schedule(guided) num_threads(threads) reduction(+ : found, examined)
    for (size_t first = 0; first < words; first += task) {
        const bottom_up_tally tally =
            search_words(search, (span){first, min_size(first + task, words)});
        found += tally.found;
        examined += tally.examined;
    }
    return (bottom_up_tally){found, examined};
}

size_t gather_frontier(const search *search) {
    uint32_t *queue = search->searcher->queue;
    size_t tail = 0;
    for (size_t word = 0; word < bitmap_words(search->searcher->graph.vertices); word++) {
        for (uint64_t fresh = search->visited[word] ^ search->spare[word]; fresh;
             fresh &= fresh - 1)
            queue[tail++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(fresh);
    }
    return tail;
}
