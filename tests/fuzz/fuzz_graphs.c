#include "tests/fuzz/fuzz.h"

#include "datasets/graph/read.h"

#include <stdlib.h>

void fuzz_content(uint8_t choice, file_content *content) {
    static const char *const columns[] = {NULL, "2,3", "a,0"};
    /* Detection reaches the other formats. */
    static const graph_format formats[] = {FORMAT_DETECT, FORMAT_EDGES, FORMAT_METIS,
                                           FORMAT_ADJLIST};
    const graph_reading reading = {formats[choice % 4],
                                   {.header = (header_rule)(choice / 4 % 3),
                                    .decimal = (decimal_mark)(choice / 108),
                                    .comments = choice >= 216 ? "" : NULL},
                                   choice / 12U % 3,
                                   columns[choice / 36 % 3]};
    graph_file file;
    if (graph_parse(&file, content, reading, &(error_info){0})) {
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
