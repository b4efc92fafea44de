#include "datasets/graph/comments.h"

#include "datasets/support/text.h"

#include <ctype.h>

/* A comment that starts with the direction beats one that mentions it in passing. */
typedef enum { STATED_NOWHERE, STATED_IN_PASSING, STATED_OUTRIGHT } emphasis;

typedef struct {
    emphasis emphasis;
    bool directed;
} stated_direction;

static slice next_word(slice *text) {
    while (text->begin < text->end && !isalnum((uint8_t)*text->begin))
        text->begin++;
    slice word = {text->begin, text->begin};
    while (word.end < text->end && (isalnum((uint8_t)*word.end) || *word.end == '-'))
        word.end++;
    text->begin = word.end;
    return word;
}

/* As in "Undirected graph", "directed: false", "type: undirected" or "an undirected network". */
static stated_direction direction_in(slice comment) {
    emphasis emphasis = STATED_OUTRIGHT;
    bool negated = false;
    for (slice word; !slice_is_empty(word = next_word(&comment));) {
        if (slice_is_among(word, "directed undirected")) {
            const bool has_value = comment.begin < comment.end && strchr(":= ", *comment.begin);
            negated ^= has_value && slice_is_among(next_word(&comment), "false no 0");
            return (stated_direction){emphasis, slice_is(word, "directed") != negated};
        }
        /* These tell of another graph than the file's. */
        if (slice_is_among(word, "from original originally was if can"))
            break;
        negated = slice_is(word, "not") || (negated && slice_is_among(word, "a an"));
        if (!slice_is_among(word, "type graph network direction is"))
            emphasis = STATED_IN_PASSING;
    }
    return (stated_direction){STATED_NOWHERE, true};
}

/* SNAP's "# Nodes: 34 Edges: 78". */
static void read_snap_counts(slice comment, graph_comments *comments) {
    uint64_t edges = 0;
    if (!slice_is(field_next(&comment, " "), "Nodes:"))
        return;
    field_next(&comment, " ");
    if (slice_is(field_next(&comment, " "), "Edges:") &&
        slice_to_count(field_next(&comment, " "), &edges))
        *comments = (graph_comments){true, comments->bipartite, edges};
}

graph_comments read_comments(graph_parser *parser) {
    graph_comments comments = {0};
    stated_direction stated = {STATED_NOWHERE, true};
    size_t stated_line = 0;
    bool konect = false;
    line_reader lines = parser->lines;
    const char *marks = comment_marks(parser->reading.text);
    for (slice row; line_next_filled(&lines, "", &row) && line_is_comment(row, marks);) {
        const bool percent = *row.begin == '%';
        row.begin += strspn(row.begin, marks);
        stated_direction here = direction_in(row);
        const slice first = field_next(&(slice){row.begin, row.end}, " ");
        uint64_t edges = 0;
        if (percent && slice_is_among(first, "sym asym bip")) {
            comments.lists_edges = konect = true;
            comments.bipartite = slice_is(first, "bip");
            here = (stated_direction){STATED_OUTRIGHT, slice_is(first, "asym")};
        } else if (percent && slice_is(first, "MatrixMarket")) {
            comments.lists_edges = true;
            here = (stated_direction){STATED_OUTRIGHT, !slice_ends(row, "symmetric") &&
                                                           !slice_ends(row, "hermitian")};
        } else if (konect && slice_to_count(first, &edges)) {
            comments.edges = edges;
        } else {
            read_snap_counts(row, &comments);
        }
        if (here.emphasis > stated.emphasis) {
            stated = here;
            stated_line = lines.number;
        }
    }
    parser->directed = stated.directed;
    if (!stated.directed && parser->reading.direction == DIRECTION_OF_FILE)
        text_append(&parser->notes, "; line %zu gives the direction", stated_line);
    return comments;
}
