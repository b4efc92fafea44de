#include "datasets/key_formats/tokens.h"

#include "datasets/input/numbers.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

typedef union {
    uint64_t u64;
    uint32_t u32;
    float f32;
    double f64;
} any_key;

static bool not_a_key(slice token, pb_type type, const char *why, const char *advice,
                      error_info *error) {
    return FAIL(error, ERROR_INPUT, "'%.*s' %s %s%s", SLICE_TEXT(token), why, key_type_names[type],
                advice);
}

static bool parse_float(slice token, slice written, pb_type type, any_key *key, error_info *error) {
    char *end = NULL;
    errno = 0;
    if (type == PB_F32)
        key->f32 = strtof(token.begin, &end);
    else
        key->f64 = strtod(token.begin, &end);
    if (end != token.end)
        return not_a_key(written, type, "is not a number of type", "", error);
    return errno != ERANGE || !isinf(type == PB_F32 ? key->f32 : key->f64) ||
           not_a_key(written, type, "is outside the range of", "", error);
}

static uint64_t largest_whole(pb_type type) {
    return UINT64_MAX >> (64 - 8 * pb_type_bytes(type) + !key_is_unsigned(type));
}

/* A long double holds every 64-bit integer, so 1e3 and 5.0 are read exactly too. */
static bool parse_whole(slice token, slice written, pb_type type, any_key *key, error_info *error) {
    if (slice_to_count(token, &key->u64) && key->u64 < largest_whole(type))
        return true;
    char *end = NULL;
    const long double number = strtold(token.begin, &end);
    if (end != token.end)
        return not_a_key(written, type, "is not a number of type", "", error);
    if (!isfinite(number) || number != floorl(number))
        return not_a_key(written, type, "is not a number of type", "; --type f64 reads it", error);
    const long double values = ldexpl(1, 8 * (int32_t)pb_type_bytes(type));
    const long double least = key_is_unsigned(type) ? 0 : -values / 2;
    if (number < least || number >= least + values)
        return not_a_key(written, type, "is outside the range of", "; choose another with --type",
                         error);
    key->u64 = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    return true;
}

/* Makes room for item number `count`. */
ALWAYS_INLINE bool grow(void **items, size_t count, size_t item_bytes, error_info *error) {
    if (count >= PB_SORT_MAX_COUNT)
        return FAIL(error, ERROR_INPUT, "more than the limit of %zu keys", PB_SORT_MAX_COUNT);
    if (count & (count - 1))
        return true;
    void *larger = reallocarray(*items, max_size(2 * count, 1), item_bytes);
    *items = larger ? larger : *items;
    return larger || FAIL(error, ERROR_CAPACITY, "out of memory");
}

ALWAYS_INLINE bool append(key_list *list, any_key key, error_info *error) {
    if (!grow(&list->keys, list->count, pb_type_bytes(list->type), error))
        return false;
    if (pb_type_bytes(list->type) == sizeof key.u64)
        ((uint64_t *)list->keys)[list->count++] = key.u64;
    else
        ((uint32_t *)list->keys)[list->count++] = key.u32;
    return true;
}

bool key_list_add(key_list *list, slice token, slice written, error_info *error) {
    any_key key = {0};
    if (slice_is_empty(token))
        return FAIL(error, ERROR_INPUT, "a key is missing");
    return (key_is_float(list->type) ? parse_float : parse_whole)(token, written, list->type, &key,
                                                                  error) &&
           append(list, key, error);
}

bool key_list_add_bits(key_list *list, uint64_t bits, error_info *error) {
    return append(list, (any_key){.u64 = bits}, error);
}

/* Reads a number at `*at` if it is a key of the type beyond doubt, and moves past it. */
ALWAYS_INLINE bool scan_key(const char **at, pb_type type, any_key *key) {
    if (key_is_unsigned(type))
        return scan_number(at, &key->u64) && key->u64 <= largest_whole(type);
    if (!key_is_float(type)) {
        const bool is_negative = **at == '-';
        *at += is_negative;
        const bool fits = scan_number(at, &key->u64) && key->u64 <= largest_whole(type);
        key->u64 = is_negative ? -key->u64 : key->u64;
        return fits;
    }
    if (!is_digit((*at)[**at == '-']))
        return false;
    char *end = NULL;
    if (type == PB_F32)
        key->f32 = strtof(*at, &end);
    else
        key->f64 = strtod(*at, &end);
    *at = end;
    return !isinf(type == PB_F32 ? key->f32 : key->f64);
}

bool key_list_add_if_plain(key_list *list, slice token, bool *added, error_info *error) {
    any_key key = {0};
    const char *at = token.begin;
    *added = !slice_is_empty(token) && scan_key(&at, list->type, &key) && at == token.end;
    return !*added || append(list, key, error);
}

bool key_list_add_plain_lines(key_list *list, line_reader *lines, error_info *error) {
    const pb_type type = list->type;
    const char *at = lines->next;
    for (any_key key = {0}; scan_key(&at, type, &key);) {
        at += *at == '\r';
        if (*at != '\n')
            break;
        lines->next = ++at;
        lines->number++;
        if (!append(list, key, error))
            return false;
    }
    return true;
}

bool key_list_end_segment(key_list *list, size_t index, error_info *error) {
    if (!grow((void **)&list->offsets, index, sizeof *list->offsets, error))
        return false;
    list->offsets[index] = list->count;
    list->segments = index;
    return true;
}
