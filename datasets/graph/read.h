/* Graphs from files and pipes, packed or not. */
#ifndef DATASETS_GRAPH_READ_H
#define DATASETS_GRAPH_READ_H

#include "datasets/graph/ids.h"
#include "datasets/graph/reading.h"
#include "datasets/input/content.h"

typedef struct {
    graph graph;
    vertex_names names;
    graph_format format;
    dropped_edges dropped;
    char *description; /* one line: what was read, and what was assumed */
} graph_file;

/* Errors name the file, the line and the cause. Free it either way. */
bool graph_read(graph_file *file, const char *path, graph_reading reading, error_info *error);

/* The same for content that is already open. It may unpack the content. */
bool graph_parse(graph_file *file, file_content *content, graph_reading reading, error_info *error);

void graph_file_free(graph_file *file);

#endif
