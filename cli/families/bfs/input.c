#include "cli/families/bfs/input.h"

#include "cli/families/bfs/options.h"
#include "cli/families/bfs/roots.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* Each holds a few arrays as large as the graph's. */
enum { MAX_REFERENCE_THREADS = 16, HASH_LANES = 16 };

/* Fletcher's sums, in lanes so that they vectorise. */
static uint64_t hash_words(const uint32_t *words, size_t count, uint64_t hash) {
    uint32_t sums[HASH_LANES] = {0};
    uint32_t weighted[HASH_LANES] = {0};
    for (; count >= HASH_LANES; count -= HASH_LANES, words += HASH_LANES) {
        for (size_t lane = 0; lane < HASH_LANES; lane++)
            weighted[lane] += sums[lane] += words[lane];
    }
    for (size_t lane = 0; lane < HASH_LANES; lane++) {
        hash = random_mix(hash + ((uint64_t)weighted[lane] << 32 | sums[lane]));
        hash = random_mix(hash + (lane < count ? words[lane] : 0));
    }
    return hash;
}

uint64_t graph_hash(const graph *graph) {
    uint64_t hash = 0;
    for (size_t side = 0; side < (graph->directed ? 2 : 1); side++) {
        const adjacency lists = side ? graph->in : graph->out;
        hash = hash_words(lists.ends, graph->arcs,
                          hash_words(lists.offsets, (size_t)graph->vertices + 1, hash));
    }
    return hash;
}

static bool generate(bfs_input *input, const params *point, uint64_t seed, error_info *error) {
    edge_list list = {.directed = params_is(point, "direction", "directed")};
    return graph_generate(&list, bfs_graph_kind(point), (uint32_t)params_integer(point, "scale"),
                          params_integer(point, "edge_factor"), seed, error) &&
           graph_build(&input->file.graph, &list, &input->file.dropped, error);
}

static bool choose_roots(bfs_input *input, const params *point, uint64_t seed, error_info *error) {
    const graph *graph = &input->file.graph;
    vertex_list named;
    if (!bfs_named_roots(point, input->generated ? NULL : &input->file, &named, error))
        return false;
    const size_t wanted = bfs_most_roots(point);
    uint32_t *roots = pool_new(wanted + 1, sizeof *roots);
    for (size_t i = 0; i < named.count; i++)
        roots[i] = named.items[i];
    input->root_count = named.count ? named.count : roots_draw(graph, seed, roots, wanted, error);
    if (input->root_count == 1)
        roots[1] = degree_of(graph->out, *roots) ? graph->out.ends[graph->out.offsets[*roots]]
                                                 : (*roots + 1) % graph->vertices;
    input->answer_count = input->root_count + (input->root_count == 1);
    input->answers = pool_new(input->answer_count, sizeof *input->answers);
    for (size_t i = 0; i < input->answer_count; i++)
        input->answers[i].root = roots[i];
    return input->root_count > 0;
}

static bool compute_answers(bfs_input *input, error_info *error) {
    bool ok = true;
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(min_size((size_t)omp_get_max_threads(), MAX_REFERENCE_THREADS))
    for (size_t i = 0; i < input->answer_count; i++) {
        error_info own;
        if (answer_compute(&input->answers[i], &input->file.graph, &own))
            continue;
#pragma omp critical
        {
            *error = own;
            ok = false;
        }
    }
    return ok;
}

void *bfs_make_input(const params *point, void *file, uint64_t seed, error_info *error) {
    bfs_input *input = pool_new(1, sizeof *input);
    input->generated = !file;
    if (file)
        input->file = *(const graph_file *)file;
    const graph *graph = &input->file.graph;
    if ((file || generate(input, point, seed, error)) && choose_roots(input, point, seed, error) &&
        compute_answers(input, error) &&
        (input->known_parents = buffer_new(graph->vertices * sizeof(uint32_t), error))) {
        memset(input->known_parents, 0xFF, graph->vertices * sizeof(uint32_t));
        input->graph_hash = graph_hash(graph);
        return input;
    }
    bfs_free_input(input, file);
    return NULL;
}

void bfs_free_input(void *input, const void *file) {
    bfs_input *self = input;
    for (size_t i = 0; i < self->answer_count; i++)
        free(self->answers[i].depths);
    free(self->known_parents);
    if (!file)
        graph_file_free(&self->file);
}
