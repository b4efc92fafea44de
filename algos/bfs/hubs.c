#include "algos/bfs/hubs.h"

#include "algos/bfs/direction.h"

#include <stdlib.h>

enum {
    /* A vertex with more in-neighbours picks its hub among this many. The best of those is found
     * nearly as early as the best of all, and most of a scale-free graph's arcs go unread. */
    HUB_CANDIDATES = 128,
    LOOK_AHEAD = 16, /* vertices: lists that are cut short defeat the hardware's prefetcher */
    WORDS_PER_TASK = 64,
    TRIAL_SEARCHES = 8,
    /* A trial gives up after this many times log2(vertices) levels. A frontier that grows more
     * slowly never holds much of the graph. */
    LEVELS_PER_DOUBLING = 3,
};

size_t find_reachable(const graph *graph, span words, uint64_t *reachable) {
    size_t count = 0;
    for (size_t word = words.begin; word < words.end; word++) {
        uint8_t flags[64] = {0};
        for (size_t i = 0; i < min_size(graph->vertices - 64 * word, 64); i++)
            flags[i] = degree_of(graph->in, 64 * word + i) > 0;
        count += count_bits(reachable[word] = pack_flags(flags));
    }
    return count;
}

/* Whether a search from `root`, through vertices that no trial has met, soon turns bottom-up. */
static bool trial_turns(const bfs_tuning *tuning, const graph *graph, uint32_t root, uint8_t *met,
                        uint32_t *queue) {
    const adjacency out = graph->out;
    const size_t turning_point = bottom_up_from(tuning, graph, graph->arcs);
    size_t levels = (size_t)LEVELS_PER_DOUBLING * bit_length(graph->vertices);
    size_t edges = degree_of(out, root);
    queue[0] = root;
    met[root / 8] |= (uint8_t)(1 << root % 8);
    for (size_t at = 0, level_end = 0, tail = 1; at < tail && edges <= turning_point; at++) {
        if (at == level_end) {
            if (levels-- == 0)
                break;
            level_end = tail;
            edges = 0;
        }
        for (size_t arc = out.offsets[queue[at]]; arc < out.offsets[queue[at] + 1]; arc++) {
            const uint32_t v = out.ends[arc];
            if (met[v / 8] >> v % 8 & 1)
                continue;
            met[v / 8] |= (uint8_t)(1 << v % 8);
            edges += degree_of(out, queue[tail++] = v);
        }
    }
    return edges > turning_point;
}

pb_status would_use_hubs(const bfs_tuning *tuning, const graph *graph, bool *would) {
    uint8_t *met = calloc(graph->vertices / 8 + 1, 1);
    uint32_t *queue = malloc(((size_t)graph->vertices + 1) * sizeof *queue);
    const pb_status status = met && queue ? PB_OK : PB_ERROR_MEMORY;
    *would = false;
    for (size_t i = 0; status == PB_OK && graph->arcs > 0 && i < TRIAL_SEARCHES && !*would; i++) {
        const size_t arc = graph->arcs * (2 * i + 1) / (2 * (size_t)TRIAL_SEARCHES);
        *would = trial_turns(tuning, graph, graph->out.ends[arc], met, queue);
    }
    free(met);
    free(queue);
    return status;
}

/* A logarithm of the degree, in eighths. It fits a byte, which keeps random reads of it in cache.
 */
static uint8_t degree_class(uint32_t degree) {
    const uint32_t shift = bit_length(degree | 15) - 4;
    return (uint8_t)(8 * shift + (degree >> shift));
}

static void classify_degrees(const graph *graph, uint8_t *classes, uint32_t threads) {
    FOR_EACH_PART(threads, {
        const span share = span_share(graph->vertices, CACHE_LINE, part, threads);
        for (size_t v = share.begin; v < share.end; v++)
            classes[v] = degree_class(degree_of(graph->in, v));
    });
}

/* Returns the word's vertices that have a hub. */
static uint64_t find_word_hubs(const graph *graph, size_t word, const uint8_t *classes,
                               uint32_t *hubs) {
    const adjacency in = graph->in;
    uint64_t reachable = 0;
    for (size_t v = 64 * word; v < min_size(64 * word + 64, graph->vertices); v++) {
        __builtin_prefetch(&in.ends[in.offsets[min_size(v + LOOK_AHEAD, graph->vertices)]]);
        const uint32_t *ends = in.ends + in.offsets[v];
        const size_t candidates = min_size(degree_of(in, v), HUB_CANDIDATES);
        uint64_t best = 0;
        for (size_t i = 0; i < candidates; i++)
            best = max_size(best, (uint64_t)classes[ends[i]] << 32 | ends[i]);
        hubs[v] = candidates ? (uint32_t)best : PB_NO_PARENT;
        reachable |= (uint64_t)(candidates > 0) << v % 64;
    }
    return reachable;
}

void find_hubs(const graph *graph, uint32_t *hubs, uint64_t *reachable, uint8_t *scratch,
               uint32_t threads) {
    classify_degrees(graph, scratch, threads);
    FOR_EACH_TASK(threads, bitmap_words(graph->vertices), WORDS_PER_TASK,
                  reachable[task] = find_word_hubs(graph, task, scratch, hubs));
}

static word_lists classify_word(const graph *graph, size_t word) {
    word_lists lists = {0, 0, 0};
    for (size_t v = 64 * word; v < min_size(64 * word + 64, graph->vertices); v++) {
        const uint32_t degree = degree_of(graph->in, v);
        lists.has_short_list |= (uint64_t)(degree - 2 < SHORT_LIST) << v % 64;
        lists.has_long_list |= (uint64_t)(degree > SHORT_LIST + 1) << v % 64;
    }
    return lists;
}

static void copy_short_lists(adjacency in, hub_index index, size_t word) {
    short_list *list = index.short_lists + index.words[word].first_short_list;
    for (uint64_t left = index.words[word].has_short_list; left; left &= left - 1, list++) {
        const size_t v = 64 * word + lowest_bit(left);
        const uint32_t *ends = in.ends + in.offsets[v];
        const uint32_t last = degree_of(in, v) - 1;
        for (size_t i = 0; i < SHORT_LIST; i++) {
            const uint32_t other = ends[min_size(i, last)];
            list->others[i] = i >= last                ? index.hubs[v]
                              : other == index.hubs[v] ? ends[last]
                                                       : other;
        }
    }
}

void hub_index_build(const graph *graph, hub_index index, uint8_t *scratch, uint32_t threads) {
    const size_t words = bitmap_words(graph->vertices);
    classify_degrees(graph, scratch, threads);
    FOR_EACH_TASK(threads, words, WORDS_PER_TASK, index.words[task] = classify_word(graph, task));
    for (size_t word = 1; word < words; word++)
        index.words[word].first_short_list = index.words[word - 1].first_short_list +
                                             count_bits(index.words[word - 1].has_short_list);
    FOR_EACH_TASK(threads, words, WORDS_PER_TASK, {
        index.reachable[task] = find_word_hubs(graph, task, scratch, index.hubs);
        copy_short_lists(graph->in, index, task);
    });
}
