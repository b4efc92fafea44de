#include "datasets/input/numbers.h"

#include <stdlib.h>

#define TYPESET_MINUS "\u2212"
#define EXACT_DOUBLES 0x1p53
#define CURRENCY_SIGNS "$ € £ ¥ ₹ ₩ ₽ ₺ ₪ ₫ ฿ ¢ us$ a$ c$ r$ kr zł kč"
#define CURRENCIES CURRENCY_SIGNS " chf usd eur gbp jpy cny inr cad aud sek nok dkk pln brl"
#define UNITS                                                                                      \
    "% ns us µs ms s sec seconds min h hours days hz khz mhz ghz mm cm m km mg g kg t lb ml l b " \
    "kb mb gb kib mib gib bytes w kw kwh °c °f m/s km/h 1/s pcs count unit units"

enum { GROUP_DIGITS = 3 };

/* Besides the point or the comma. */
static const char *const group_marks[] = {" ", "\u00A0", "\u202F", "\u2009", "'", "\u2019"};

static bool take_start(slice *text, const char *start) {
    const bool found = slice_starts(*text, start);
    text->begin += found ? strlen(start) : 0;
    return found;
}

static slice without_spaces(slice text) {
    take_start(&text, "\u202F");
    return slice_trim(text);
}

static size_t take_digits(slice *text, char **out) {
    const char *first = text->begin;
    while (text->begin < text->end && is_digit(*text->begin))
        *(*out)++ = *text->begin++;
    return (size_t)(text->begin - first);
}

static const char *group_mark_at(slice text, decimal_mark mark) {
    if (slice_is_empty(text) || *text.begin == (mark == DECIMAL_COMMA ? ',' : '.'))
        return NULL;
    if (*text.begin == '.' || *text.begin == ',')
        return mark == DECIMAL_COMMA ? "." : ",";
    for (size_t i = 0; i < COUNT_OF(group_marks); i++) {
        if (slice_starts(text, group_marks[i]))
            return group_marks[i];
    }
    return NULL;
}

/* Groups have three digits, but for the twos of India's 12,34,567. */
static bool take_groups(slice *text, const char *mark, char **out) {
    size_t digits = GROUP_DIGITS;
    while (take_start(text, mark)) {
        digits = take_digits(text, out);
        if (digits != GROUP_DIGITS && (digits != 2 || *mark != ','))
            return false;
    }
    return digits == GROUP_DIGITS;
}

static bool read_digits(slice text, decimal_mark mark, char *out, written_number *number) {
    const char *first = text.begin;
    size_t digits = take_digits(&text, &out);
    const bool may_group = digits > 0 && digits <= GROUP_DIGITS && *first != '0';
    const bool is_one_group =
        may_group && slice_length(text) == 1 + GROUP_DIGITS && strchr(".,", *text.begin);
    const char *group_mark = group_mark_at(text, mark);
    number->is_grouped = group_mark != NULL;
    if (group_mark && !(may_group && take_groups(&text, group_mark, &out)))
        return false;
    if (!slice_is_empty(text) && *text.begin == (mark == DECIMAL_COMMA ? ',' : '.')) {
        text.begin++;
        *out++ = '.';
        digits += take_digits(&text, &out);
    }
    number->reads_both_ways = is_one_group && slice_is_empty(text);
    if (!slice_is_empty(text) && (*text.begin == 'e' || *text.begin == 'E')) {
        *out++ = *text.begin++;
        if (!slice_is_empty(text) && (*text.begin == '+' || *text.begin == '-'))
            *out++ = *text.begin++;
        digits *= take_digits(&text, &out);
    }
    *out = '\0';
    return digits > 0 && slice_is_empty(text);
}

/* Takes a sign off either end. Returns how many there were. */
static size_t take_sign(slice *text, bool *is_negative) {
    if (slice_is_empty(*text))
        return 0;
    const bool leads = take_start(text, "-") || take_start(text, TYPESET_MINUS);
    const bool trails = slice_ends(*text, "-");
    text->end -= trails;
    *is_negative |= leads || trails;
    const size_t signs = (size_t)leads + trails + take_start(text, "+");
    *text = without_spaces(*text);
    return signs;
}

/* What stands around the digits: a sign or an accountant's brackets, and a unit. */
static bool read_surroundings(slice before, slice after, written_number *number) {
    bool is_negative =
        (slice_starts(before, "(") || slice_ends(before, "(")) && slice_ends(after, ")");
    size_t signs = is_negative;
    before = slice_trim(slice_starts(before, "(") ? (slice){before.begin + signs, before.end}
                                                  : (slice){before.begin, before.end - signs});
    after = without_spaces((slice){after.begin, after.end - signs});
    signs += take_sign(&before, &is_negative) + take_sign(&after, &is_negative);
    *number->plain = is_negative ? '-' : '+';
    number->unit = slice_is_empty(before) ? after : before;
    if (slice_is_empty(number->unit))
        return signs <= 1;
    number->is_amount = slice_is_among(number->unit, CURRENCIES);
    return signs <= 1 && (slice_is_empty(before) ? number->is_amount || slice_is_among(after, UNITS)
                                                 : number->is_amount && slice_is_empty(after));
}

bool number_read(slice text, decimal_mark mark, written_number *number) {
    const char decimal = mark == DECIMAL_COMMA ? ',' : '.';
    slice digits = text;
    while (digits.begin < digits.end && !is_digit(*digits.begin) && *digits.begin != decimal)
        digits.begin++;
    while (digits.begin < digits.end && !is_digit(digits.end[-1]) && digits.end[-1] != decimal)
        digits.end--;
    *number->plain = '+';
    number->unit = (slice){text.begin, text.begin};
    number->is_amount = false;
    return slice_length(digits) + 2 <= MAX_NUMBER_BYTES &&
           read_digits(digits, mark, number->plain + 1, number) &&
           (slice_length(digits) == slice_length(text) ||
            read_surroundings((slice){text.begin, digits.begin}, (slice){digits.end, text.end},
                              number));
}

bool slice_is_number(slice text) {
    written_number number;
    return number_read(text, DECIMAL_POINT, &number) || number_read(text, DECIMAL_COMMA, &number);
}

bool slice_looks_numeric(slice text) {
    take_start(&text, TYPESET_MINUS);
    while (text.begin < text.end && strchr("+-.", *text.begin))
        text.begin++;
    return (text.begin < text.end && is_digit(*text.begin)) || slice_is(text, "inf") ||
           slice_is(text, "infinity") || slice_is(text, "nan");
}

bool slice_to_count(slice text, uint64_t *count) {
    const char *at = text.begin + (text.begin < text.end && *text.begin == '+');
    const char *first = at;
    for (*count = 0; at < text.end && is_digit(*at); at++) {
        if (__builtin_mul_overflow(*count, 10, count) ||
            __builtin_add_overflow(*count, *at - '0', count))
            *count = UINT64_MAX;
    }
    if (at > first && at < text.end && *at == '.') {
        for (at++; at < text.end && *at == '0';)
            at++;
    }
    return at > first && at == text.end;
}

bool slice_to_id(slice text, uint64_t *number) {
    const char *digits = text.begin;
    if (slice_is_empty(text) || !scan_number(&digits, number))
        return false;
    if (digits == text.end)
        return true;
    if (!slice_has(text, '+'))
        return slice_to_count(text, number);
    char *end = NULL;
    const double value = strtod(text.begin, &end);
    *number = value < EXACT_DOUBLES ? (uint64_t)value : 0;
    return end == text.end && (double)*number == value;
}

bool slice_is_missing(slice text) {
    return slice_is_among(text,
                          "nan nat na n/a #n/a n.a. <na> null none nil \\n missing undefined - ?");
}

bool slice_is_unit(slice text) {
    if (slice_length(text) <= 2 || !strchr("([", *text.begin) || !strchr(")]", text.end[-1]))
        return slice_is_among(text, UNITS " " CURRENCIES);
    text = (slice){text.begin + 1, text.end - 1};
    return !slice_is_missing(text) && !slice_looks_numeric(text) && !slice_is_number(text);
}
