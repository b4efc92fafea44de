#include "cli/base/values.h"

#include "datasets/support/memory.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define MAX_SECONDS 1e6
enum { MAX_COMPARED_LETTERS = 200, MAX_LISTED_NAMES = 40 };

static const char unit_letters[] = "KMGT";

static const char *trim(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return interned("%.*s", (int)length, text);
}

void list_add_parts(text_list *list, const char *text, const char *separator) {
    char *copy = must(strdup(text));
    for (char *rest = copy; rest;)
        APPEND(*list, intern(strsep(&rest, separator)));
    free(copy);
}

bool list_split(const char *text, text_list *list, error_info *error) {
    *list = (text_list){0};
    list_add_parts(list, text, ",");
    FOR_EACH_REF (item, *list) {
        *item = trim(*item);
        if (!**item)
            return FAIL(error, ERROR_INPUT, "'%s' has an empty item", text);
    }
    return true;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t row[MAX_COMPARED_LETTERS + 1];
    const size_t width = strnlen(b, MAX_COMPARED_LETTERS);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < MAX_COMPARED_LETTERS; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < width; j++) {
            const bool same = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j]);
            /* A changed letter counts as two edits, so that swapped letters stay near. */
            const size_t best =
                min_size(min_size(row[j], row[j + 1]) + 1, diagonal + (same ? 0 : 2));
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[width];
}

size_t name_index(const char *name, const char *const *names) {
    size_t index = 0;
    while (names[index] && strcmp(names[index], name) != 0)
        index++;
    return index;
}

const char *nearest_name(const char *name, const char *const *names) {
    const char *nearest = NULL;
    size_t fewest = SIZE_MAX;
    for (; *names; names++) {
        const size_t edits = edit_distance(name, *names);
        if (edits < fewest) {
            fewest = edits;
            nearest = *names;
        }
    }
    return nearest;
}

bool parse_name(const char *name, const char *const *names, const char *what, size_t *index,
                error_info *error) {
    for (*index = 0; names[*index]; ++*index) {
        if (strcasecmp(name, names[*index]) == 0)
            return true;
    }
    const char *choices = "";
    for (size_t i = 0; names[i] && i < MAX_LISTED_NAMES; i++)
        choices = joined(choices, ", ", names[i]);
    return FAIL(error, ERROR_INPUT, "unknown %s '%s'; did you mean '%s'? (one of: %s)", what, name,
                nearest_name(name, names), choices);
}

static bool out_of_bounds(const char *text, bounds allowed, error_info *error) {
    return FAIL(error, ERROR_INPUT, "'%s' is outside %" PRIu64 " to %s", text, allowed.min,
                format_quantity(allowed.max));
}

bool parse_integer(const char *text, bounds allowed, uint64_t *value, error_info *error) {
    if (!*text || text[strspn(text, DIGITS)])
        return FAIL(error, ERROR_INPUT, "'%s' is not a whole number from %" PRIu64 " up", text,
                    allowed.min);
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (errno == ERANGE || *value < allowed.min || *value > allowed.max)
        return out_of_bounds(text, allowed, error);
    return true;
}

/* What a suffix multiplies by, or 0 if it is not a unit. */
static double unit_factor(const char *suffix) {
    if (!*suffix || strcasecmp(suffix, "B") == 0)
        return 1;
    const char *letter = strchr(unit_letters, toupper((unsigned char)*suffix++));
    if (!letter || (*suffix && strcasecmp(suffix, "B") != 0 && strcasecmp(suffix, "i") != 0 &&
                    strcasecmp(suffix, "iB") != 0))
        return 0;
    return ldexp(1, 10 * (int32_t)(letter - unit_letters + 1));
}

bool parse_quantity(const char *text, bounds allowed, uint64_t *value, error_info *error) {
    char *end = NULL;
    const double number = strtod(text, &end);
    const size_t length = strspn(text, DIGITS ".");
    const double factor = unit_factor(end + strspn(end, " "));
    if (length == 0 || end != text + length || factor == 0)
        return FAIL(error, ERROR_INPUT, "'%s' is not a number such as 4096, 32K or 1.5M", text);
    if (text[0] == '0' && isdigit((unsigned char)text[1]))
        return FAIL(error, ERROR_INPUT,
                    "'%s' starts with a zero; commas separate values, not thousands", text);
    if (factor == 1 && number != floor(number))
        return FAIL(error, ERROR_INPUT, "'%s' is not a whole number", text);
    const double scaled = round(number * factor);
    if (scaled < (double)allowed.min || scaled > (double)allowed.max)
        return out_of_bounds(text, allowed, error);
    *value = (uint64_t)scaled;
    return true;
}

bool parse_seconds(const char *text, double *seconds, error_info *error) {
    char *end = NULL;
    *seconds = strtod(text, &end);
    if (end == text || (*end && strcmp(end, "s") != 0) ||
        !(*seconds >= 0 && *seconds <= MAX_SECONDS))
        return FAIL(error, ERROR_INPUT, "'%s' is not a number of seconds from 0 to %.0f", text,
                    MAX_SECONDS);
    return true;
}

static bool parse_range(const char *item, bounds allowed, bool adds, quantity_list *list,
                        error_info *error) {
    uint64_t first = 0;
    uint64_t last = 0;
    uint64_t step = adds ? 1 : 2;
    const char *dots = strstr(item, "..");
    const char *colon = strchrnul(dots, ':');
    const char *first_text = interned("%.*s", (int)(dots - item), item);
    const char *last_text = interned("%.*s", (int)(colon - dots) - 2, dots + 2);
    if (*last_text == '.')
        return FAIL(error, ERROR_INPUT, "a range has two dots, as in 32K..1M");
    if (!parse_quantity(trim(first_text), allowed, &first, error) ||
        !parse_quantity(trim(last_text), allowed, &last, error))
        return false;
    if (*colon && !parse_integer(trim(colon + 1), (bounds){step, 1024}, &step, error))
        return FAIL_WITHIN(error, "its %s", adds ? "step" : "factor");
    if (first > last)
        return FAIL(error, ERROR_INPUT, "it ends before it starts");
    if (first == 0 && !adds)
        return FAIL(error, ERROR_INPUT, "it multiplies, so it cannot start at 0");
    for (uint64_t value = first; value <= last; value = adds ? value + step : value * step)
        APPEND(*list, value);
    return true;
}

static bool parse_item(const char *item, bounds allowed, bool adds, quantity_list *list,
                       error_info *error) {
    if (strstr(item, ".."))
        return parse_range(item, allowed, adds, list, error) ||
               FAIL_WITHIN(error, "range '%s'", item);
    APPEND(*list, 0);
    return parse_quantity(item, allowed, &list->items[list->count - 1], error);
}

static bool parse_list(const char *text, bounds allowed, bool adds, quantity_list *list,
                       error_info *error) {
    enum { MAX_VALUES = 10000 };
    quantity_list all = {0};
    text_list items;
    if (!list_split(text, &items, error))
        return false;
    FOR_EACH (item, items) {
        if (!parse_item(item, allowed, adds, &all, error))
            return false;
        if (all.count > MAX_VALUES)
            return FAIL(error, ERROR_INPUT, "more than the limit of %d values", MAX_VALUES);
    }
    lookup seen = {0};
    *list = WHERE(value, all, lookup_is_new(&seen, format_quantity(value)));
    return true;
}

bool parse_quantities(const char *text, bounds allowed, quantity_list *list, error_info *error) {
    return parse_list(text, allowed, false, list, error);
}

bool parse_scales(const char *text, bounds allowed, quantity_list *list, error_info *error) {
    return parse_list(text, allowed, true, list, error);
}

const char *format_quantity(uint64_t value) {
    size_t unit = 0;
    for (; value && value % KIB == 0 && unit_letters[unit]; unit++)
        value /= KIB;
    return interned("%" PRIu64 "%.1s", value, unit ? &unit_letters[unit - 1] : "");
}

const char *format_bytes(uint64_t bytes) {
    double value = (double)bytes;
    size_t unit = 0;
    for (; value >= (double)KIB && unit_letters[unit]; unit++)
        value /= (double)KIB;
    return interned("%.4g %.1s%sB", value, unit ? &unit_letters[unit - 1] : "", unit ? "i" : "");
}
