/* SciPy's sparse matrices, as save_npz writes them: a zip archive of .npy arrays. Row i, column j
 * is an arc from i to j. */
#include "datasets/graph/declared.h"

#include "datasets/input/archives.h"
#include "datasets/input/npy.h"
#include "datasets/support/text.h"

#include <stdlib.h>

/* No layout needs more than its format, its shape, two arrays of indices, and its values. */
enum { MAX_ARRAYS = 5 };

typedef struct {
    graph_parser *parser;
    member_list members;
    file_content loaded[MAX_ARRAYS];
    size_t loaded_count;
    declared_counts counts;
} npz_reader;

/* The count of members if there is none of that name. */
static size_t find_member(const member_list *members, const char *name) {
    size_t index = 0;
    while (index < members->count && strcmp(members->names[index], name) != 0)
        index++;
    return index;
}

static bool has_member(const member_list *members, const char *name) {
    return find_member(members, name) < members->count;
}

bool is_npz(const file_content *content) {
    member_list members = {0};
    if (content_starts(content, "PK"))
        members_list(&members, content, &(error_info){0});
    const bool is_sparse = has_member(&members, "format.npy") ||
                           has_member(&members, "indptr.npy") || has_member(&members, "shape.npy");
    members_free(&members);
    return is_sparse;
}

/* `kinds` are the dtype letters that are allowed. */
static bool load(npz_reader *npz, const char *name, const char *kinds, npy_array *array,
                 error_info *error) {
    const size_t index = find_member(&npz->members, name);
    file_content *member = &npz->loaded[npz->loaded_count++];
    if (index == npz->members.count)
        return FAIL(error, ERROR_INPUT, "it has no %s, which scipy.sparse.save_npz writes", name);
    if (!member_extract(member, npz->parser->content, index, error) ||
        !npy_parse(array, member, error))
        return FAIL_WITHIN(error, "%s", name);
    return (strchr(kinds, array->kind) && (!strchr("iu", array->kind) || array->item_bytes <= 8)) ||
           FAIL(error, ERROR_INPUT, "%s has the unexpected dtype %s", name, array->dtype);
}

static bool start(npz_reader *npz, uint64_t entries, error_info *error) {
    npz->counts.entries = entries;
    return start_declared(npz->parser, npz->counts, error);
}

/* For the layouts that pad their values with zeros. */
static bool is_zero(const npy_array *values, size_t index) {
    const char *item = values->items + index * values->item_bytes;
    const size_t sign_at = values->big_endian ? 0 : values->item_bytes - 1;
    for (size_t i = 0; i < values->item_bytes; i++) {
        if (item[i] & (values->kind == 'f' && i == sign_at ? 0x7F : 0xFF))
            return false;
    }
    return true;
}

static bool read_coordinates(npz_reader *npz, error_info *error) {
    npy_array rows;
    npy_array columns;
    if (!load(npz, "row.npy", "iu", &rows, error) || !load(npz, "col.npy", "iu", &columns, error))
        return false;
    if (rows.count != columns.count)
        return FAIL(error, ERROR_INPUT, "row.npy and col.npy differ in length");
    bool ok = start(npz, rows.count, error);
    for (size_t i = 0; ok && i < rows.count; i++)
        ok = add_entry(npz->parser, npz->counts, npy_item(&rows, i), npy_item(&columns, i), error);
    return ok;
}

static bool add_block(npz_reader *npz, const npy_array *blocks, size_t block, uint64_t block_row,
                      uint64_t block_column, error_info *error) {
    const size_t height = blocks->shape[1];
    const size_t width = blocks->shape[2];
    for (size_t i = 0; i < height * width; i++) {
        const size_t row = i / width;
        const size_t column = i % width;
        const size_t index = blocks->column_major
                                 ? block + blocks->shape[0] * (row + height * column)
                                 : block * height * width + i;
        if (!is_zero(blocks, index) &&
            !add_entry(npz->parser, npz->counts, block_row * height + row,
                       block_column * width + column, error))
            return false;
    }
    return true;
}

/* By rows (csr), by columns (csc), or by rows of blocks (bsr). */
static bool read_compressed(npz_reader *npz, const char *layout, error_info *error) {
    const bool by_columns = strcmp(layout, "csc") == 0;
    const bool has_blocks = strcmp(layout, "bsr") == 0;
    npy_array offsets;
    npy_array indices;
    npy_array blocks = {0};
    if (!load(npz, "indptr.npy", "iu", &offsets, error) ||
        !load(npz, "indices.npy", "iu", &indices, error) ||
        (has_blocks && !load(npz, "data.npy", "biufc", &blocks, error)))
        return false;
    const size_t lists = offsets.count - 1;
    if (offsets.count == 0 || npy_item(&offsets, 0) != 0 ||
        lists * (has_blocks ? blocks.shape[1] : 1) != npz->counts.vertices ||
        (has_blocks && (blocks.dimensions != 3 || blocks.shape[0] != indices.count)))
        return FAIL(error, ERROR_INPUT, "indptr.npy does not fit the matrix's shape");
    bool ok = start(npz, has_blocks ? blocks.count : indices.count, error);
    for (size_t list = 0, at = 0; ok && list < lists; list++) {
        const uint64_t end = npy_item(&offsets, list + 1);
        for (ok = check_offsets(at, end, indices.count, error); ok && at < end; at++) {
            const uint64_t other = npy_item(&indices, at);
            ok = has_blocks   ? add_block(npz, &blocks, at, list, other, error)
                 : by_columns ? add_entry(npz->parser, npz->counts, other, list, error)
                              : add_entry(npz->parser, npz->counts, list, other, error);
        }
    }
    return ok;
}

/* Item j of a diagonal is in column j, and the diagonal's offset above the main one. */
static bool read_diagonals(npz_reader *npz, error_info *error) {
    npy_array offsets;
    npy_array values;
    if (!load(npz, "offsets.npy", "i", &offsets, error) ||
        !load(npz, "data.npy", "biufc", &values, error))
        return false;
    if (values.dimensions != 2 || values.shape[0] != offsets.count)
        return FAIL(error, ERROR_INPUT, "data.npy does not have a row for each diagonal");
    bool ok = start(npz, values.count, error);
    for (size_t i = 0; ok && i < values.count; i++) {
        const size_t diagonal = values.column_major ? i % offsets.count : i / values.shape[1];
        const size_t column = values.column_major ? i / offsets.count : i % values.shape[1];
        const uint64_t row = column - npy_item(&offsets, diagonal);
        if (max_size(row, column) < npz->counts.vertices && !is_zero(&values, i))
            ok = add_entry(npz->parser, npz->counts, row, column, error);
    }
    return ok;
}

/* Three letters, as bytes or as Unicode. Files that numpy.savez wrote by hand may lack them. */
static bool read_layout(npz_reader *npz, char layout[4], error_info *error) {
    if (!has_member(&npz->members, "format.npy")) {
        memcpy(layout, has_member(&npz->members, "row.npy") ? "coo" : "csr", 4);
        text_append(&npz->parser->notes, "; it has no format.npy, so %s was assumed", layout);
        return true;
    }
    npy_array name;
    if (!load(npz, "format.npy", "SU", &name, error))
        return false;
    for (size_t i = 0, length = 0; i < name.count * name.item_bytes && length < 3; i++) {
        if (name.items[i])
            layout[length++] = name.items[i];
    }
    return true;
}

static bool read_matrix(npz_reader *npz, error_info *error) {
    char layout[4] = "";
    npy_array shape;
    if (!read_layout(npz, layout, error) || !load(npz, "shape.npy", "iu", &shape, error))
        return false;
    if (shape.count != 2)
        return FAIL(error, ERROR_INPUT, "the array has %zu dimensions, not 2", shape.count);
    npz->counts.vertices = npy_item(&shape, 0);
    if (!check_square(npz->counts.vertices, npy_item(&shape, 1), error))
        return false;
    if (strcmp(layout, "coo") == 0)
        return read_coordinates(npz, error);
    if (strcmp(layout, "dia") == 0)
        return read_diagonals(npz, error);
    return slice_is_among(slice_of(layout), "csr csc bsr")
               ? read_compressed(npz, layout, error)
               : FAIL(error, ERROR_INPUT, "'%s' is not csr, csc, coo, bsr or dia", layout);
}

bool parse_npz(graph_parser *parser, error_info *error) {
    npz_reader npz = {.parser = parser};
    parser->directed = true;
    const bool ok = members_list(&npz.members, parser->content, error) && read_matrix(&npz, error);
    for (size_t i = 0; i < npz.loaded_count; i++)
        content_free(&npz.loaded[i]);
    members_free(&npz.members);
    return ok;
}
