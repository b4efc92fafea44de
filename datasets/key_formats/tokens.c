#include "datasets/key_formats/tokens.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

typedef union {
    uint64_t u64;
    uint32_t u32;
    float f32;
    double f64;
} any_key;

static bool not_a_key(slice token, key_type type, const char *why, const char *advice,
                      pb_error *error) {
    return FAIL(error, ERROR_INPUT, "'%.*s' %s %s%s", SLICE_TEXT(token), why, key_type_names[type],
                advice);
}

static bool parse_float(slice token, key_type type, any_key *key, pb_error *error) {
    char *end = NULL;
    errno = 0;
    if (type == KEY_F32)
        key->f32 = strtof(token.begin, &end);
    else
        key->f64 = strtod(token.begin, &end);
    if (end != token.end)
        return not_a_key(token, type, "is not a number of type", "", error);
    return errno != ERANGE || !isinf(type == KEY_F32 ? key->f32 : key->f64) ||
           not_a_key(token, type, "is outside the range of", "", error);
}

static uint64_t largest_whole(key_type type) {
    return UINT64_MAX >> (64 - 8 * key_bytes(type) + !key_is_unsigned(type));
}

/* A long double holds every 64-bit integer, so 1e3 and 5.0 are read exactly too. */
static bool parse_whole(slice token, key_type type, any_key *key, pb_error *error) {
    const char *digits = token.begin;
    if (scan_number(&digits, &key->u64) && digits == token.end && key->u64 <= largest_whole(type))
        return true;
    char *end = NULL;
    const long double number = strtold(token.begin, &end);
    if (end != token.end)
        return not_a_key(token, type, "is not a number of type", "", error);
    if (!isfinite(number) || number != floorl(number))
        return not_a_key(token, type, "is not a number of type", "; --type f64 reads it", error);
    if (end - token.begin > 4 && end - token.begin < 8 && *token.begin != '0' &&
        strncmp(end - 4, ".000", 4) == 0)
        return not_a_key(token, type, "may have a point between its thousands; drop it for type",
                         "", error);
    const long double values = ldexpl(1, 8 * (int32_t)key_bytes(type));
    const long double least = key_is_unsigned(type) ? 0 : -values / 2;
    if (number < least || number >= least + values)
        return not_a_key(token, type, "is outside the range of", "; choose another with --type",
                         error);
    key->u64 = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    return true;
}

/* Makes room for item number `count`. */
ALWAYS_INLINE bool grow(void **items, size_t count, size_t item_bytes, pb_error *error) {
    if (count >= SORT_MAX_COUNT)
        return FAIL(error, ERROR_INPUT, "more than the limit of %zu keys", SORT_MAX_COUNT);
    if (count & (count - 1))
        return true;
    void *larger = reallocarray(*items, max_size(2 * count, 1), item_bytes);
    *items = larger ? larger : *items;
    return larger || FAIL(error, ERROR_CAPACITY, "out of memory");
}

ALWAYS_INLINE bool append(key_list *list, any_key key, pb_error *error) {
    if (!grow(&list->keys, list->count, key_bytes(list->type), error))
        return false;
    if (key_bytes(list->type) == sizeof key.u64)
        ((uint64_t *)list->keys)[list->count++] = key.u64;
    else
        ((uint32_t *)list->keys)[list->count++] = key.u32;
    return true;
}

bool key_list_add(key_list *list, slice token, pb_error *error) {
    any_key key = {0};
    if (slice_is_empty(token))
        return FAIL(error, ERROR_INPUT, "a key is missing: its cell is empty");
    return (key_is_float(list->type) ? parse_float : parse_whole)(token, list->type, &key, error) &&
           append(list, key, error);
}

/* Reads a number at `*at` if it is a key of the type beyond doubt, and moves past it. */
ALWAYS_INLINE bool scan_key(const char **at, key_type type, any_key *key) {
    if (!key_is_float(type))
        return scan_number(at, &key->u64) && key->u64 <= largest_whole(type);
    if (!isdigit((uint8_t)(*at)[**at == '-']))
        return false;
    char *end = NULL;
    if (type == KEY_F32)
        key->f32 = strtof(*at, &end);
    else
        key->f64 = strtod(*at, &end);
    *at = end;
    return !isinf(type == KEY_F32 ? key->f32 : key->f64);
}

bool key_list_add_plain_lines(key_list *list, line_reader *lines, pb_error *error) {
    const key_type type = list->type;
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

static bool end_segment(key_list *list, size_t index, pb_error *error) {
    if (!grow((void **)&list->offsets, index, sizeof *list->offsets, error))
        return false;
    list->offsets[index] = list->count;
    list->segments = index;
    return true;
}

/* As in "1,5;2,5", or "1,5 2,5" among floats. */
static bool may_have_decimal_commas(slice line, key_type type) {
    if (!slice_has(line, ','))
        return false;
    bool blank_separates = false;
    for (const char *at = line.begin + 1; at + 1 < line.end; at++)
        blank_separates |= strchr(" \t", *at) && !strchr(" \t,", at[-1]) && !strchr(" \t,", at[1]);
    return slice_has(line, ';') || (key_is_float(type) && blank_separates && !slice_has(line, '.'));
}

/* As in "1,234 5,678": blanks part the numbers, and every comma stands before three digits. */
static bool may_group_digits(slice line) {
    if (!slice_has(line, ',') || !(slice_has(line, ' ') || slice_has(line, '\t')))
        return false;
    for (const char *at = line.begin; at < line.end; at++) {
        if (*at == ',' && strspn(at + 1, "0123456789") != 3)
            return false;
    }
    return true;
}

bool key_list_add_segment(key_list *list, slice text, pb_error *error) {
    if (may_have_decimal_commas(text, list->type))
        return FAIL(error, ERROR_INPUT,
                    "the commas in '%.*s' may be decimal marks; use points, and one separator",
                    SLICE_TEXT(text));
    if (may_group_digits(text))
        return FAIL(error, ERROR_INPUT,
                    "the commas in '%.*s' may group digits; drop them, or use one separator",
                    SLICE_TEXT(text));
    if (list->segments == 0 && !end_segment(list, 0, error))
        return false;
    while (!slice_is_empty(text)) {
        if (!key_list_add(list, field_next(&text, KEY_SEPARATORS), error))
            return false;
    }
    return end_segment(list, list->segments + 1, error);
}

bool token_is_unit(slice token) {
    const bool bracketed =
        slice_length(token) > 2 && strchr("([", *token.begin) && strchr(")]", token.end[-1]);
    if (bracketed)
        token = (slice){token.begin + 1, token.end - 1};
    return bracketed
               ? !slice_is_missing(token) && !slice_is_number(token)
               : slice_is_among(token, "ns us µs ms s sec seconds min h hours days hz mm cm m "
                                       "km mg g kg b kb mb gb bytes % usd eur gbp $ € °c m/s "
                                       "km/h 1/s pcs count unit units");
}
