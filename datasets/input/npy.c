#include "datasets/input/npy.h"

#include "datasets/input/numbers.h"
#include "datasets/support/memory.h"

#include <stdlib.h>

enum { VERSION_AT = 6, LENGTH_AT = 8, MAX_ITEM_BYTES = 1 << 16 };

static bool bad_header(error_info *error) {
    return FAIL(error, ERROR_INPUT, "its .npy header is damaged");
}

/* What follows a key of the header's dictionary; "" if the key is missing. */
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_dtype(npy_array *array, const char *text, error_info *error) {
    if (*text == '[')
        return FAIL(error, ERROR_INPUT,
                    "the array has a structured dtype, with named fields; save one field");
    snprintf(array->dtype, sizeof array->dtype, "%.*s", (int)strcspn(text, "'\""), text);
    array->big_endian = *text == '>';
    text += strspn(text, "<>|=");
    array->kind = *text;
    if (array->kind == 'O')
        return FAIL(error, ERROR_INPUT,
                    "the array's dtype is object, so it holds pickled Python objects; convert it "
                    "to numbers with astype");
    uint64_t width = 0;
    if (!*text++ || !scan_number(&text, &width) || width == 0 || width > MAX_ITEM_BYTES)
        return bad_header(error);
    array->item_bytes = array->kind == 'U' ? 4 * width : width;
    return true;
}

static bool parse_shape(npy_array *array, const char *text, error_info *error) {
    if (*text++ != '(')
        return bad_header(error);
    array->count = 1;
    /* Python 2 wrote an L after each number. */
    for (uint64_t length; *(text += strspn(text, "L, ")) != ')';) {
        if (array->dimensions == NPY_MAX_DIMENSIONS || !scan_number(&text, &length) ||
            __builtin_mul_overflow(array->count, length, &array->count))
            return bad_header(error);
        array->shape[array->dimensions++] = length;
    }
    return true;
}

bool npy_parse(npy_array *array, const file_content *content, error_info *error) {
    *array = (npy_array){0};
    if (!content_is_npy(content))
        return FAIL(error, ERROR_INPUT, "it does not start as a .npy file does");
    const size_t length_bytes = content->bytes[VERSION_AT] == 1 ? 2 : 4;
    const size_t header_at = LENGTH_AT + length_bytes;
    const size_t items_at =
        header_at + (content->size < header_at
                         ? 0
                         : little_endian_at(content->bytes + LENGTH_AT, length_bytes));
    if (content->size < items_at)
        return FAIL(error, ERROR_INPUT, "it is cut short within its .npy header");
    char *header = must(strndup(content->bytes + header_at, items_at - header_at));
    array->column_major = *value_of(header, "fortran_order") == 'T';
    array->items = content->bytes + items_at;
    const bool ok = parse_dtype(array, value_of(header, "descr"), error) &&
                    parse_shape(array, value_of(header, "shape"), error);
    free(header);
    if (!ok)
        return false;
    const size_t bytes = content->size - items_at;
    if (bytes / array->item_bytes < array->count)
        return FAIL(error, ERROR_INPUT,
                    "it is cut short: it has %zu of the %zu items that its .npy header claims",
                    bytes / array->item_bytes, array->count);
    return bytes == array->count * array->item_bytes ||
           FAIL(error, ERROR_INPUT, "%zu bytes follow the array; save one array to a file",
                bytes - array->count * array->item_bytes);
}
