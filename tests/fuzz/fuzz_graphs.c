#include "tests/fuzz/fuzz.h"

#include "datasets/graph/read.h"

#include <stdlib.h>

void fuzz_text(uint8_t choice, const char *text) {
    const graph_reading reading = {(graph_format)(choice % 5), (header_rule)(choice / 5 % 3),
                                   choice / 15U % 3};
    graph_file file;
    if (graph_parse(&file, text, "", reading, &(pb_error){0})) {
        const graph *graph = &file.graph;
        for (size_t arc = 0; arc < graph->arcs; arc++) {
            char digits[VERTEX_NAME_DIGITS];
            if (graph->in.ends[arc] >= graph->vertices || graph->out.ends[arc] >= graph->vertices ||
                !*vertex_name(&file.names, graph->out.ends[arc], digits))
                abort();
        }
    }
    graph_file_free(&file);
}
