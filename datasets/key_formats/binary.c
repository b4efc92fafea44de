/* Raw little-endian keys; SOSD's, which follow a 64-bit count; and NumPy's arrays. */
#include "datasets/key_formats/formats.h"

#include "datasets/input/npy.h"
#include "datasets/input/numbers.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>

enum { SOSD_HEADER_BYTES = 8 };

static bool allocate(key_list *list, size_t count, error_info *error) {
    if (count > PB_SORT_MAX_COUNT)
        return FAIL(error, ERROR_INPUT, "more than the limit of %zu keys", PB_SORT_MAX_COUNT);
    if (count * pb_type_bytes(list->type) > file_memory_limit())
        return FAIL(error, ERROR_CAPACITY, "its keys take more than %zu MiB, half of the memory",
                    file_memory_limit() / MIB);
    list->count = count;
    return (list->keys = buffer_new(count * pb_type_bytes(list->type), error));
}

static bool copy_keys(key_list *list, const char *keys, size_t count, error_info *error) {
    if (!allocate(list, count, error))
        return false;
    memcpy(list->keys, keys, count * pb_type_bytes(list->type));
    return true;
}

bool parse_raw_keys(key_parser *parser, error_info *error) {
    const pb_type type = parser->list->type;
    const size_t bytes = parser->content->size;
    if (bytes % pb_type_bytes(type))
        return FAIL(error, ERROR_INPUT, "its %zu bytes are not a whole number of %zu-byte %s keys",
                    bytes, pb_type_bytes(type), key_type_names[type]);
    if (!parser->reading.type_given)
        text_append(&parser->notes, "; the type was assumed (--type sets it)");
    return copy_keys(parser->list, parser->content->bytes, bytes / pb_type_bytes(type), error);
}

static uint64_t sosd_count(const file_content *content) {
    return content->size < SOSD_HEADER_BYTES ? 0
                                             : little_endian_at(content->bytes, SOSD_HEADER_BYTES);
}

size_t sosd_key_bytes(const file_content *content) {
    const uint64_t count = sosd_count(content);
    if (count == 0 || count > content->size)
        return 0;
    const size_t bytes = content->size - SOSD_HEADER_BYTES;
    return bytes == 4 * count ? 4 : bytes == 8 * count ? 8 : 0;
}

bool sosd_is_sorted(const file_content *content) {
    const size_t width = sosd_key_bytes(content);
    for (size_t at = SOSD_HEADER_BYTES + width; at < content->size; at += width) {
        if (little_endian_at(content->bytes + at, width) <
            little_endian_at(content->bytes + at - width, width))
            return false;
    }
    return true;
}

bool parse_sosd_keys(key_parser *parser, error_info *error) {
    const file_content *content = parser->content;
    key_list *list = parser->list;
    const size_t width = sosd_key_bytes(content);
    if (content->size == SOSD_HEADER_BYTES && sosd_count(content) == 0)
        return true;
    if (!width || (width == 4 && slice_ends(slice_of(content->name), "uint64")))
        return FAIL(error, ERROR_INPUT,
                    "its SOSD header claims %" PRIu64 " keys, which its %zu bytes do not match; it "
                    "is cut short, or has no header (--format raw)",
                    sosd_count(content), content->size);
    if (parser->reading.type_given && pb_type_bytes(list->type) != width)
        return FAIL(error, ERROR_INPUT,
                    "as SOSD, it has %zu-bit keys, and --type says %s; --format raw reads it as "
                    "keys without a header",
                    8 * width, key_type_names[list->type]);
    if (!parser->reading.type_given)
        list->type = width == 8 ? PB_U64 : PB_U32;
    if (parser->reading.format == KEYS_DETECT)
        text_append(&parser->notes, "; its first 8 bytes count the rest (--format raw keeps them)");
    return copy_keys(list, content->bytes + SOSD_HEADER_BYTES, sosd_count(content), error);
}

/* Narrow types are widened, and times are their counts of ticks. */
static bool take_npy_type(key_parser *parser, const npy_array *array, error_info *error) {
    const bool wide = array->item_bytes == 8;
    if (!strchr("biufmM", array->kind) || array->item_bytes > 8 ||
        count_bits(array->item_bytes) != 1 || (array->kind == 'f' && array->item_bytes == 1))
        return FAIL(
            error, ERROR_INPUT,
            "the array's dtype is %s (%s), and keys are integers or floats of up to 64 bits",
            array->dtype,
            array->kind == 'c'          ? "complex"
            : strchr("SU", array->kind) ? "strings"
                                        : "no key type");
    const pb_type type = array->kind == 'f'          ? (wide ? PB_F64 : PB_F32)
                         : strchr("bu", array->kind) ? (wide ? PB_U64 : PB_U32)
                                                     : (wide ? PB_I64 : PB_I32);
    if (parser->reading.type_given && parser->reading.type != type)
        return FAIL(error, ERROR_INPUT,
                    "the array's dtype %s gives %s keys, and --type says %s; leave --type out",
                    array->dtype, key_type_names[type], key_type_names[parser->reading.type]);
    if (array->item_bytes < 4 || strchr("mM", array->kind))
        text_append(&parser->notes, "; converted from the dtype %s", array->dtype);
    parser->list->type = type;
    return true;
}

static uint32_t half_to_float(uint64_t half) {
    const int exponent = (int)(half >> 10 & 31);
    const float fraction = (float)(half & 1023);
    const float magnitude = exponent == 31  ? (half & 1023 ? NAN : INFINITY)
                            : exponent == 0 ? ldexpf(fraction, -24)
                                            : ldexpf(1024 + fraction, exponent - 25);
    uint32_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    return bits | (uint32_t)(half >> 15) << 31;
}

/* The items to take, as rows of keys, and the steps between them in the array's storage. */
typedef struct {
    size_t first, rows, columns, row_step, column_step;
} array_view;

static bool choose_view(const key_parser *parser, const npy_array *array, array_view *view,
                        error_info *error) {
    const key_reading reading = parser->reading;
    bool is_vector = true;
    for (size_t i = 0; i < array->dimensions; i++)
        is_vector &= array->shape[i] == 1 || array->shape[i] == array->count;
    *view = (array_view){0, 1, array->count, 0, 1};
    if (is_vector && !reading.segmented && !reading.column)
        return true;
    if (array->dimensions != 2 || (reading.segmented && reading.column))
        return FAIL(error, ERROR_INPUT, "the array's shape has %zu dimension%s, and %s",
                    array->dimensions, array->dimensions == 1 ? "" : "s",
                    reading.segmented ? "segments are the rows of a 2-D array, with no --column"
                    : reading.column  ? "--column needs 2"
                                      : "keys have 1; flatten it with ravel()");
    const size_t rows = array->shape[0];
    const size_t columns = array->shape[1];
    *view = (array_view){0, rows, columns, array->column_major ? 1 : columns,
                         array->column_major ? rows : 1};
    uint64_t column = 0;
    if (reading.segmented)
        return rows <= max_size(array->count, MIB) ||
               FAIL(error, ERROR_INPUT, "the array has no keys");
    if (!reading.column || !slice_to_count(slice_of(reading.column), &column) ||
        column - 1 >= columns)
        return FAIL(error, ERROR_INPUT,
                    "the array is 2-D, of shape (%zu, %zu); choose a --column from 1 to %zu, or "
                    "sort its rows with --algo segsort",
                    rows, columns, columns);
    view->first = (column - 1) * view->column_step;
    view->columns = 1;
    return true;
}

static void gather(key_list *list, const npy_array *array, array_view view) {
    const bool is_half = array->kind == 'f' && array->item_bytes == 2;
    for (size_t row = 0, key = 0; row < view.rows; row++) {
        for (size_t column = 0; column < view.columns; column++, key++) {
            const uint64_t item =
                npy_item(array, view.first + row * view.row_step + column * view.column_step);
            if (pb_type_bytes(list->type) == 8)
                ((uint64_t *)list->keys)[key] = item;
            else
                ((uint32_t *)list->keys)[key] = is_half ? half_to_float(item) : (uint32_t)item;
        }
    }
}

bool parse_npy_keys(key_parser *parser, error_info *error) {
    key_list *list = parser->list;
    npy_array array;
    array_view view;
    if (!npy_parse(&array, parser->content, error) || !take_npy_type(parser, &array, error) ||
        !choose_view(parser, &array, &view, error) ||
        !allocate(list, view.rows * view.columns, error))
        return false;
    if (list->count == array.count && view.column_step == 1 && !array.big_endian &&
        array.item_bytes == pb_type_bytes(list->type))
        memcpy(list->keys, array.items, list->count * array.item_bytes);
    else
        gather(list, &array, view);
    if (parser->reading.column)
        text_append(&parser->notes, "; took column %s", parser->reading.column);
    if (!parser->reading.segmented)
        return true;
    list->segments = view.rows;
    list->offsets = buffer_new((view.rows + 1) * sizeof *list->offsets, error);
    for (size_t row = 0; list->offsets && row <= view.rows; row++)
        list->offsets[row] = row * view.columns;
    return list->offsets;
}
