#include "algos/bfs/price.h"

enum {
    /* Each sample is sized so that it costs a few hundredths of the work that it decides on. */
    VERTICES_PER_COUNTED = 128,
    FEWEST_COUNTED = 16,
    MOST_COUNTED = 1024,
    ORDER_CHECKS = 8,
    PRICE_PER_DRAW = 1024,
    FEWEST_DRAWS = 3,
    MOST_DRAWS = 64,
    LONGEST_SAMPLED_SCAN = 64, /* a scan that gets this far is taken to read its whole list */
    SAFE_SHARE = 4,
    SAFE_PRICE = 8, /* for each unvisited vertex: a level with hubs that has it seldom overruns */
};

/* A place in stretch number `index`, scattered by the golden ratio. */
static size_t place_in_stretch(size_t index, size_t stretch) {
    return index * stretch + ((uint32_t)((index + 1) * 0x9E3779B9U) * stretch >> 32);
}

frontier_sample sample_frontier(const search *search) {
    const graph *graph = &search->searcher->graph;
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    const size_t size = frontier_size(search);
    const size_t most =
        min_size(graph->vertices / VERTICES_PER_COUNTED + FEWEST_COUNTED, MOST_COUNTED);
    const size_t stretch = size <= 2 * most ? 1 : size / most;
    size_t edges = 0;
    for (size_t i = 0, count = size / stretch; i < count; i++)
        edges += degree_of(graph->out, frontier[stretch == 1 ? i : place_in_stretch(i, stretch)]);
    size_t jumps = 0;
    for (size_t i = 0; i < ORDER_CHECKS && size > ORDER_CHECKS; i++) {
        const uint32_t *pair = frontier + place_in_stretch(i, (size - 1) / ORDER_CHECKS);
        jumps += are_apart(pair[0], pair[1]);
    }
    return (frontier_sample){size, min_size(edges * stretch, graph->arcs),
                             2 * jumps < ORDER_CHECKS};
}

budget top_down_price(const search *search, frontier_sample frontier, bool is_shared) {
    const bfs_tuning *tuning = search->searcher->tuning;
    if (search->searcher->index.hubs)
        return (budget){frontier.edges + tuning->vertex_cost * frontier.size, tuning->vertex_cost,
                        1};
    const graph *graph = &search->searcher->graph;
    const bool is_cached = graph->vertices <= tuning->cached_vertices ||
                           graph->vertices + graph->arcs <= tuning->regular_prefetch_from;
    const size_t per_found = search->is_regular ? tuning->regular_vertex_cost
                             : is_cached        ? tuning->cached_vertex_cost
                                                : tuning->vertex_cost;
    const size_t per_expanded =
        frontier.is_in_order ? min_size(per_found, tuning->ordered_vertex_cost) : per_found;
    /* A label that is in cache is tested in half the time of a bit. */
    const size_t for_edges = is_cached || search->is_regular ? frontier.edges / 2 : frontier.edges;
    /* Threads gain about half as much on a top-down level as on a bottom-up one. */
    const size_t scale = is_shared ? 2 : 1;
    return (budget){scale * (for_edges + per_expanded * frontier.size), scale * per_found,
                    tuning->scan_cost};
}

static bool is_visited(const search *search, uint32_t v) {
    return search->unmarked ? search->labels[v] != NO_LABEL : bit_is_set(search->visited, v);
}

/* What finding a vertex bottom-up saves. A list that holds much of the graph goes through the
 * labels nearly in order, and finds its vertices cheaply. */
static size_t saving_from(const search *search, budget budget, uint32_t parent) {
    const searcher *searcher = search->searcher;
    const bool is_dense = is_dense_list(&searcher->graph, degree_of(searcher->graph.out, parent));
    return is_dense && !searcher->index.hubs ? searcher->tuning->regular_vertex_cost
                                             : budget.per_found;
}

/* The work of getting `read` arcs into a list. A round of probes takes as long however it ends. */
static size_t scan_work(const search *search, budget budget, size_t read) {
    if (search->searcher->index.hubs || read <= FIRST_PROBES)
        return budget.per_scan + read;
    return 2 * budget.per_scan + max_size(read, FIRST_PROBES + SECOND_PROBES);
}

/* What a vertex would cost a bottom-up level, less what finding it would save. */
static int64_t net_cost(const search *search, budget budget, uint32_t v) {
    const adjacency in = search->searcher->graph.in;
    const size_t degree = degree_of(in, v);
    if (degree == 0 || is_visited(search, v))
        return 0;
    const uint32_t *hubs = search->searcher->index.hubs;
    if (hubs && is_visited(search, hubs[v]))
        return (int64_t)budget.per_scan - (int64_t)budget.per_found;
    for (size_t read = 0; read < min_size(degree, LONGEST_SAMPLED_SCAN);) {
        const uint32_t parent = in.ends[in.offsets[v] + read++];
        if (is_visited(search, parent))
            return (int64_t)scan_work(search, budget, read) -
                   (int64_t)saving_from(search, budget, parent);
    }
    return (int64_t)scan_work(search, budget, degree);
}

/* Half of the sample is drawn evenly from the vertices. The other half is the targets of arcs, so
 * that a few vertices with long lists are not missed. Each vertex counts for the inverse of its
 * chance to be drawn in either way. */
static int64_t sampled_cost(const search *search, budget budget) {
    const graph *graph = &search->searcher->graph;
    const size_t draws =
        min_size(min_size(budget.price / PRICE_PER_DRAW + FEWEST_DRAWS, MOST_DRAWS),
                 min_size(graph->vertices, graph->arcs));
    const size_t vertex_stretch = graph->vertices / draws;
    const size_t arc_stretch = graph->arcs / draws;
    uint32_t drawn[2 * MOST_DRAWS];
    for (size_t i = 0; i < 2 * draws; i++) {
        drawn[i] = i % 2 ? graph->out.ends[place_in_stretch(i / 2, arc_stretch)]
                         : (uint32_t)place_in_stretch(i / 2, vertex_stretch);
        __builtin_prefetch(graph->in.ends + graph->in.offsets[drawn[i]]);
    }
    int64_t cost = 0;
    for (size_t i = 0; i < 2 * draws; i++) {
        const size_t degree = degree_of(graph->in, drawn[i]);
        const size_t weight =
            vertex_stretch * arc_stretch / (arc_stretch + degree * vertex_stretch);
        cost += net_cost(search, budget, drawn[i]) * (int64_t)max_size(weight, 1);
    }
    return cost;
}

bool bottom_up_looks_cheaper(const search *search, budget budget) {
    const size_t vertices = search->searcher->graph.vertices;
    const size_t unvisited = search->reachable - min_size(search->reached, search->reachable);
    /* Levels with hubs are so quick that even the sample counts. It is spared where no surprise can
     * be large: the price covers much of the graph, or an earlier level has read these lists. */
    if (search->searcher->index.hubs && budget.price >= SAFE_PRICE * unvisited &&
        (search->guessed || budget.price >= search->searcher->graph.arcs / SAFE_SHARE))
        return true;
    /* The bitmaps that a level needs and still lacks each take a pass over the vertices. */
    const size_t preparation = (search->reachable ? 0 : vertices / 4) +
                               min_size(2 * min_size(search->unmarked, vertices), vertices / 4);
    const bool cheaper =
        sampled_cost(search, budget) + (int64_t)preparation < (int64_t)budget.price;
    team_wait(&search->team); /* what the sample reads changes once a member has moved on */
    return cheaper;
}
