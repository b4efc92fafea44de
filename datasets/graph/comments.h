/* What the comments at the top of an edge list or an adjacency list declare. */
#ifndef DATASETS_GRAPH_COMMENTS_H
#define DATASETS_GRAPH_COMMENTS_H

#include "datasets/graph/formats.h"

typedef struct {
    bool lists_edges; /* they are SNAP's, KONECT's or Matrix Market's */
    bool bipartite;
    uint64_t edges; /* 0 if they give no count */
} graph_comments;

/* Also sets the parser's direction: directed, unless a comment says otherwise. */
graph_comments read_comments(graph_parser *parser);

#endif
