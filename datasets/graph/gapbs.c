/* The GAP Benchmark Suite's serialised graphs, .sg and .wsg: a byte that says whether the graph is
 * directed, 64-bit counts of arcs and vertices, 64-bit offsets, and 32-bit targets, each with a
 * 32-bit weight in a .wsg. A directed graph's transpose follows. */
#include "datasets/graph/declared.h"

enum { ARCS_AT = 1, VERTICES_AT = 9, OFFSETS_AT = 17, OFFSET_BYTES = 8, ID_BYTES = 4 };

static bool has_header(const file_content *content) {
    return content->size >= OFFSETS_AT + OFFSET_BYTES && (uint8_t)*content->bytes <= 1 &&
           little_endian_at(content->bytes + OFFSETS_AT, OFFSET_BYTES) == 0;
}

static declared_counts counts_of(const file_content *content) {
    return (declared_counts){.vertices = little_endian_at(content->bytes + VERTICES_AT, 8),
                             .entries = little_endian_at(content->bytes + ARCS_AT, 8)};
}

/* The bytes of each target that make the file's size come out, or 0. */
static size_t target_bytes(const file_content *content) {
    const declared_counts counts = counts_of(content);
    const size_t copies = *content->bytes ? 2 : 1;
    if (counts.vertices > content->size || counts.entries > content->size)
        return 0;
    for (size_t bytes = ID_BYTES; bytes <= 2 * (size_t)ID_BYTES; bytes += ID_BYTES) {
        if (OFFSETS_AT + copies * ((counts.vertices + 1) * OFFSET_BYTES + counts.entries * bytes) ==
            content->size)
            return bytes;
    }
    return 0;
}

/* A likely header is enough, so that a file that was cut short is refused as such. */
bool is_gapbs(const file_content *content) {
    if (!has_header(content))
        return false;
    const declared_counts counts = counts_of(content);
    return target_bytes(content) || (counts.vertices > 0 && counts.vertices <= INT32_MAX &&
                                     counts.entries > 0 && counts.entries >> 40 == 0);
}

bool parse_gapbs(graph_parser *parser, error_info *error) {
    const file_content *content = parser->content;
    if (!has_header(content))
        return FAIL(error, ERROR_INPUT, "it does not start as a serialised GAPBS graph does");
    const declared_counts counts = counts_of(content);
    const size_t stride = target_bytes(content);
    if (!stride)
        return FAIL(error, ERROR_INPUT,
                    "its %zu bytes do not match the %" PRIu64 " vertices and %" PRIu64
                    " arcs that its header claims; it is cut short or damaged",
                    content->size, counts.vertices, counts.entries);
    if (!start_declared(parser, counts, error))
        return false;
    const char *offsets = content->bytes + OFFSETS_AT;
    const char *targets = offsets + (counts.vertices + 1) * OFFSET_BYTES;
    for (uint64_t v = 0, arc = 0; v < counts.vertices; v++) {
        const uint64_t end = little_endian_at(offsets + (v + 1) * OFFSET_BYTES, OFFSET_BYTES);
        if (!check_offsets(arc, end, counts.entries, error))
            return false;
        for (; arc < end; arc++) {
            if (!add_entry(parser, counts, v, little_endian_at(targets + arc * stride, ID_BYTES),
                           error))
                return false;
        }
    }
    parser->directed = *content->bytes;
    return has_all_entries(parser, counts, error) &&
           (parser->directed || expect_listed_twice(parser, error));
}
