/* Numbers as people write them: 12, -1.5e3, $1,234.50, 1 234,50 €, (75) or 5 kg. */
#ifndef DATASETS_INPUT_NUMBERS_H
#define DATASETS_INPUT_NUMBERS_H

#include "datasets/input/lines.h"

enum { MAX_NUMBER_BYTES = 96 };

typedef struct {
    char plain[MAX_NUMBER_BYTES]; /* as strtod() reads it */
    slice unit;                   /* its currency or unit; or empty */
    bool is_amount;               /* the unit is a currency */
    bool is_grouped;
    bool reads_both_ways; /* as 1.234 and 1,234 do */
} written_number;

/* Whether all of the text is a number with that decimal mark. The other mark may group digits. */
bool number_read(slice text, decimal_mark mark, written_number *number);

/* With either mark. */
bool slice_is_number(slice text);

/* Whether it starts as a number would. */
bool slice_looks_numeric(slice text);

/* A whole number, which may be written as +5, 05 or 5.0. One that is too large gives UINT64_MAX. */
bool slice_to_count(slice text, uint64_t *count);

/* For ids: 5.0 and 5.0e+00 are 5, but 05 is a name of its own, as in postal codes. */
bool slice_to_id(slice text, uint64_t *number);

/* NA, null and the like. */
bool slice_is_missing(slice text);

/* Such as "ms" or "(kg)". */
bool slice_is_unit(slice text);

static inline decimal_mark other_decimal_mark(decimal_mark mark) {
    return mark == DECIMAL_COMMA ? DECIMAL_POINT : DECIMAL_COMMA;
}

static inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Reads digits at `*at`, if they are a number's usual form and at most 18, and moves past them. */
ALWAYS_INLINE bool scan_number(const char **at, uint64_t *number) {
    const char *next = *at;
    uint64_t value = 0;
    for (uint32_t digit; (digit = (uint32_t)(uint8_t)*next - '0') <= 9; next++)
        value = 10 * value + digit;
    if ((size_t)(next - *at) - 1 >= 18 || (**at == '0' && next - *at > 1))
        return false;
    *at = next;
    *number = value;
    return true;
}

#endif
