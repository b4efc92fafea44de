/* How to read a graph's file. */
#ifndef DATASETS_GRAPH_READING_H
#define DATASETS_GRAPH_READING_H

#include "datasets/input/lines.h"

typedef enum {
    FORMAT_MTX,
    FORMAT_EDGES,
    FORMAT_DIMACS,
    FORMAT_METIS,
    FORMAT_ADJLIST,
    FORMAT_PBBS,
    FORMAT_SG,
    FORMAT_NPZ,
    FORMAT_PAJEK,
    FORMAT_DETECT
} graph_format;
extern const char *const graph_format_names[]; /* by graph_format, with NULL for FORMAT_DETECT */

typedef struct {
    graph_format format;
    text_reading text;
    enum { DIRECTION_OF_FILE, DIRECTION_DIRECTED, DIRECTION_UNDIRECTED } direction;
    const char *columns; /* "A,B", by name or by number from 1; or NULL */
} graph_reading;

#endif
