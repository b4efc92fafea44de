#include "tests/fuzz/fuzz.h"

#include "cli/families/registry.h"

#include <stdlib.h>
#include <string.h>

/* Sizes, ranges, codes and names, through every axis but the one that opens a file. */
void fuzz_text(uint8_t choice, const char *text) {
    error_info error;
    const family *family = families.items[choice % 5];
    const axis *axis = &family->axes.items[choice / 5 % family->axes.count];
    axis_values values = {0};
    if (strcmp(axis->option, "map") != 0 && axis_parse(axis, text, &values, &error))
        axis_label(axis, values.items, choice & 1);
    uint64_t value = 0;
    uint64_t again = 0;
    const bounds allowed = {0, MAX_SIZE_BYTES};
    if (parse_quantity(text, allowed, &value, &error) &&
        (!parse_quantity(format_quantity(value), allowed, &again, &error) || again != value))
        abort();
    parse_seconds(text, &(double){0}, &error);
    lookup_release();
}
