/* The two records of which vertices have been visited: the labels and the bitmap. */
#include "algos/bfs/steps.h"

/* Setting one vertex's bit takes as long as reading this many labels in order. */
enum { LABELS_PER_BIT = 12 };

static span vertices_of(const search *search, span words) {
    const size_t vertices = search->searcher->graph.vertices;
    return (span){min_size(64 * words.begin, vertices), min_size(64 * words.end, vertices)};
}

static void clear_labels(const search *search, span vertices) {
    memset(search->labels + vertices.begin, 0xFF,
           (vertices.end - vertices.begin) * sizeof(uint32_t));
}

/* A search with hubs will most likely write every label when it guesses them, so it does not clear
 * them first. */
void start_search(search *search, uint32_t root) {
    const span words = own_words(search);
    memset(search->visited + words.begin, 0, (words.end - words.begin) * sizeof(uint64_t));
    search->labels_are_exact = !search->searcher->index.hubs;
    if (search->labels_are_exact)
        clear_labels(search, vertices_of(search, words));
    if (words.begin <= root / 64 && root / 64 < words.end) {
        search->visited[root / 64] = (uint64_t)1 << root % 64;
        search->labels[root] = root & search->parent_mask;
        search->searcher->queue[0] = root;
    }
    search->frontier = (span){0, 1};
    search->reached = search->depth = 1;
    team_wait(&search->team);
}

void resume_search(search *search, search_start start) {
    const span words = own_words(search);
    memset(search->visited + words.begin, 0, (words.end - words.begin) * sizeof(uint64_t));
    search->labels_are_exact = true;
    search->frontier = (span){start.reached - start.frontier, start.reached};
    search->reached = search->unmarked = start.reached;
    search->depth = start.depth;
    team_wait(&search->team);
}

void make_labels_exact(search *search) {
    if (search->labels_are_exact)
        return;
    const searcher *searcher = search->searcher;
    const span words = own_words(search);
    for (size_t word = words.begin; word < words.end; word++) {
        const uint64_t suspect =
            search->guessed ? searcher->index.reachable[word] : word_mask(&searcher->graph, word);
        uint64_t stale = suspect & ~search->visited[word];
        if (stale == UINT64_MAX) {
            memset(search->labels + 64 * word, 0xFF, 64 * sizeof *search->labels);
            continue;
        }
        for (; stale; stale &= stale - 1)
            search->labels[64 * word + lowest_bit(stale)] = NO_LABEL;
    }
    search->guessed = false;
    search->labels_are_exact = true;
    team_wait(&search->team);
}

ALWAYS_INLINE uint64_t labelled_among(const uint32_t *labels, size_t count) {
    uint8_t flags[64] = {0};
    for (size_t i = 0; i < count; i++)
        flags[i] = (uint8_t)(~labels[i] >> 31);
    return pack_flags(flags);
}

static void mark_from_labels(search *search) {
    const size_t vertices = search->searcher->graph.vertices;
    const span words = own_words(search);
    tally own = {0};
    for (size_t word = words.begin; word < words.end; word++) {
        const uint32_t *labels = search->labels + 64 * word;
        search->visited[word] = word < vertices / 64 ? labelled_among(labels, 64)
                                                     : labelled_among(labels, vertices % 64);
        own.vertices += count_bits(search->visited[word]);
    }
    search->reached = team_sum(&search->team, own).vertices;
}

static void mark_from_queue(const search *search) {
    const uint32_t *end = search->searcher->queue + search->frontier.end;
    uint64_t *visited = search->visited;
    for (const uint32_t *v = end - search->unmarked; search->team.rank == 0 && v < end; v++)
        visited[*v / 64] |= (uint64_t)1 << *v % 64;
    team_wait(&search->team);
}

void make_bitmap_exact(search *search) {
    if (search->unmarked > search->searcher->graph.vertices / LABELS_PER_BIT / search->team.size)
        mark_from_labels(search);
    else if (search->unmarked > 0)
        mark_from_queue(search);
    search->unmarked = 0;
}

void gather_frontier(search *search) {
    team *team = &search->team;
    const span words = own_words(search);
    tally own = {0};
    /* No list follows the last thread's, so that need not be counted first. */
    for (size_t word = words.begin; word < words.end && team->rank + 1 < team->size; word++)
        own.vertices += count_bits(search->visited[word] ^ search->earlier[word]);
    team_sum(team, own);
    const size_t first = team_sum_before(team, team->rank).vertices;
    own.vertices = 0;
    for (size_t word = words.begin; word < words.end; word++)
        own.vertices = append_vertices(search->searcher->queue + first, own.vertices, word,
                                       search->visited[word] ^ search->earlier[word]);
    search->frontier = (span){0, team_sum(team, own).vertices};
}
