#include "datasets/key_formats/totals.h"

#include "datasets/input/numbers.h"

#include <math.h>

/* With fewer rows above it, a key is too often their sum by chance. */
enum { LEAST_SUMMED = 4 };

static double key_value(const key_list *list, size_t index) {
    switch (list->type) {
    case PB_U32:
        return ((const uint32_t *)list->keys)[index];
    case PB_I32:
        return ((const int32_t *)list->keys)[index];
    case PB_F32:
        return ((const float *)list->keys)[index];
    case PB_U64:
        return (double)((const uint64_t *)list->keys)[index];
    case PB_I64:
        return (double)((const int64_t *)list->keys)[index];
    default:
        return ((const double *)list->keys)[index];
    }
}

static bool ends_in_sum(const key_list *list, size_t least_summed) {
    double sum = 0;
    size_t summed = 0;
    for (size_t i = 0; i + 1 < list->count; i++) {
        sum += key_value(list, i);
        summed += key_value(list, i) != 0;
    }
    const double tolerance = list->type == PB_F32 ? 1e-6 : 1e-12;
    return summed >= least_summed && sum != 0 && isfinite(sum) &&
           fabs(key_value(list, list->count - 1) - sum) <= tolerance * fabs(sum);
}

/* A label such as Total and a sum are sure together. Either alone may be data, as a firm may have
 * that name, and a sum may have a label in any language. */
bool rule_out_totals(const key_list *list, table_row last, size_t column, header_rule header,
                     error_info *error) {
    const bool is_named = row_is_total(last);
    const bool has_label =
        column > 0 && !row_is_done(last) && !slice_looks_numeric(row_cell(last, 0));
    const bool is_sum = (is_named || has_label) && !list->segments &&
                        ends_in_sum(list, is_named ? 1 : LEAST_SUMMED);
    if (is_named && is_sum)
        return FAIL(error, ERROR_INPUT, "'%.*s' is a row of totals; remove it",
                    SLICE_TEXT(last.text));
    return (!is_named && !is_sum) || header != HEADER_AUTO ||
           FAIL(error, ERROR_INPUT,
                "'%.*s' looks like a row of totals; remove it, or keep it with --header yes or no",
                SLICE_TEXT(last.text));
}
