/* Breadth-first search in SuiteSparse:GraphBLAS, pushing small frontiers and pulling large ones. */
#include "pbench.h"

#include <GraphBLAS.h>
#include <stdbool.h>
#include <stdlib.h>

/* Beamer's thresholds, as shares of the unexplored edges and of the vertices. */
enum { PULL_EDGE_SHARE = 8, PUSH_VERTEX_SHARE = 512 };

typedef struct {
    GrB_Matrix forward, backward;
    GrB_Vector degrees;
} matrices;

static GrB_Info import_lists(GrB_Matrix *matrix, const pbench_bfs *bfs, const uint32_t *offsets,
                             const uint32_t *ends) {
    const size_t row_bytes = (bfs->vertices + (size_t)1) * sizeof(GrB_Index);
    const size_t column_bytes = (bfs->arcs + 1) * sizeof(GrB_Index);
    GrB_Index *rows = malloc(row_bytes);
    GrB_Index *columns = malloc(column_bytes);
    void *value = calloc(1, sizeof(bool));
    GrB_Info info = rows && columns && value
                        ? GrB_Matrix_new(matrix, GrB_BOOL, bfs->vertices, bfs->vertices)
                        : GrB_OUT_OF_MEMORY;
    if (info == GrB_SUCCESS) {
        for (size_t v = 0; v <= bfs->vertices; v++)
            rows[v] = offsets[v];
        for (size_t arc = 0; arc < bfs->arcs; arc++)
            columns[arc] = ends[arc];
        info = GxB_Matrix_pack_CSR(*matrix, &rows, &columns, &value, row_bytes, column_bytes,
                                   sizeof(bool), true, false, NULL);
    }
    free(rows);
    free(columns);
    free(value);
    return info;
}

static pbench_status status_of(pbench_job *job, GrB_Info info) {
    snprintf(job->message, sizeof job->message, "GraphBLAS gave error %d", (int)info);
    return info == GrB_SUCCESS         ? PBENCH_OK
           : info == GrB_OUT_OF_MEMORY ? pbench_skip(job, "out of memory")
                                       : PBENCH_FAIL;
}

/* Does nothing once an earlier step has failed. */
#define STEP(call) (info = info == GrB_SUCCESS ? (call) : info)

static pbench_status prepare(pbench_job *job) {
    static bool started;
    const pbench_bfs *bfs = job->bfs;
    matrices *state = job->state = calloc(1, sizeof *state);
    GrB_Info info = !state ? GrB_OUT_OF_MEMORY : started ? GrB_SUCCESS : GrB_init(GrB_NONBLOCKING);
    started |= info == GrB_SUCCESS;
    STEP(import_lists(&state->forward, bfs, bfs->offsets, bfs->targets));
    if (bfs->directed)
        STEP(import_lists(&state->backward, bfs, bfs->in_offsets, bfs->sources));
    STEP(GrB_Vector_new(&state->degrees, GrB_INT64, bfs->vertices));
    STEP(GrB_Vector_assign_INT64(state->degrees, NULL, NULL, 0, GrB_ALL, bfs->vertices, NULL));
    for (size_t v = 0; v < bfs->vertices; v++)
        STEP(GrB_Vector_setElement_INT64(state->degrees, bfs->offsets[v + 1] - bfs->offsets[v], v));
    return status_of(job, info);
}

static GrB_Info copy_parents(GrB_Vector tree, const pbench_bfs *bfs) {
    int8_t *present = NULL;
    void *values = NULL;
    GrB_Index sizes[3];
    const GrB_Info info = GxB_Vector_unpack_Bitmap(tree, &present, &values, &sizes[0], &sizes[1],
                                                   NULL, &sizes[2], NULL);
    for (size_t v = 0; info == GrB_SUCCESS && v < bfs->vertices; v++)
        bfs->parents[v] = present[v] ? ((const uint32_t *)values)[v] : PBENCH_NO_PARENT;
    free(present);
    free(values);
    return info;
}

static GrB_Info count_edges(const matrices *state, GrB_Vector frontier, GrB_Vector spare,
                            int64_t *edges) {
    GrB_Info info =
        GrB_Vector_assign(spare, frontier, NULL, state->degrees, GrB_ALL, 0, GrB_DESC_RS);
    return STEP(GrB_Vector_reduce_INT64(edges, NULL, GrB_PLUS_MONOID_INT64, spare, NULL));
}

static pbench_status run(pbench_job *job) {
    const pbench_bfs *bfs = job->bfs;
    const matrices *state = job->state;
    GrB_Vector tree = NULL;
    GrB_Vector frontier = NULL;
    GrB_Vector spare = NULL;
    GrB_Info info = GxB_Global_Option_set(GxB_GLOBAL_NTHREADS, (int)job->threads);
    STEP(GrB_Vector_new(&tree, GrB_INT32, bfs->vertices));
    STEP(GrB_Vector_new(&frontier, GrB_INT32, bfs->vertices));
    STEP(GrB_Vector_new(&spare, GrB_INT64, bfs->vertices));
    STEP(GxB_Vector_Option_set(tree, GxB_SPARSITY_CONTROL, GxB_BITMAP + GxB_FULL));
    STEP(GrB_Vector_setElement_INT32(tree, (int32_t)bfs->root, bfs->root));
    STEP(GrB_Vector_setElement_INT32(frontier, (int32_t)bfs->root, bfs->root));
    int64_t unexplored = (int64_t)bfs->arcs;
    bool pulling = false;
    for (GrB_Index size = 1, previous = 0; info == GrB_SUCCESS && size > 0;) {
        if (pulling) {
            pulling = size >= previous || size > bfs->vertices / PUSH_VERTEX_SHARE;
        } else if (size > previous && unexplored >= bfs->vertices) {
            int64_t edges = 0;
            STEP(count_edges(state, frontier, spare, &edges));
            unexplored -= edges;
            pulling = edges > unexplored / PULL_EDGE_SHARE;
        }
        STEP(GxB_Vector_Option_set(frontier, GxB_SPARSITY_CONTROL,
                                   pulling ? GxB_BITMAP : GxB_SPARSE));
        STEP(pulling
                 ? GrB_mxv(frontier, tree, NULL, GxB_ANY_SECONDI_INT32,
                           bfs->directed ? state->backward : state->forward, frontier, GrB_DESC_RSC)
                 : GrB_vxm(frontier, tree, NULL, GxB_ANY_SECONDI_INT32, frontier, state->forward,
                           GrB_DESC_RSC));
        STEP(GrB_Vector_assign(tree, frontier, NULL, frontier, GrB_ALL, bfs->vertices, GrB_DESC_S));
        previous = size;
        STEP(GrB_Vector_nvals(&size, frontier));
    }
    STEP(copy_parents(tree, bfs));
    GrB_Vector_free(&tree);
    GrB_Vector_free(&frontier);
    GrB_Vector_free(&spare);
    return info == GrB_SUCCESS ? PBENCH_OK : status_of(job, info);
}

static size_t memory(const pbench_job *job) {
    return ((job->bfs->directed + (size_t)1) * job->bfs->arcs + 8 * (size_t)job->bfs->vertices) *
           sizeof(GrB_Index);
}

static void release(pbench_job *job) {
    matrices *state = job->state;
    if (state) {
        GrB_Matrix_free(&state->forward);
        GrB_Matrix_free(&state->backward);
        GrB_Vector_free(&state->degrees);
    }
    free(state);
}

static const char *library(void) {
    static char text[64];
    snprintf(text, sizeof text, "SuiteSparse:GraphBLAS %d.%d.%d", GxB_IMPLEMENTATION_MAJOR,
             GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB);
    return text;
}

#define GRAPHBLAS(on)                                                                              \
    {                                                                                              \
        .name = "graphblas", .family = "bfs", .summary = "push and pull as sparse products",       \
        .backend = (on), .memory = memory, .prepare = prepare, .run = run, .release = release      \
    }

static const pbench_impl impls[] = {GRAPHBLAS(PBENCH_SEQ), GRAPHBLAS(PBENCH_OMP)};
PBENCH_PLUGIN(impls, library);
