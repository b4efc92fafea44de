#include "datasets/key_formats/spelling.h"

#include "datasets/input/numbers.h"
#include "datasets/key_formats/tokens.h"
#include "datasets/support/text.h"

#include <stdlib.h>

/* Semicolons part the columns where the comma is the decimal mark. Elsewhere, another column's
 * "1,5" may be a list, so it only says which mark to try first. */
key_pass pass_first(const table_layout *table, key_reading reading) {
    const decimal_mark given = reading.text.decimal;
    const bool has_semicolons = table->separator == ';';
    return (key_pass){.list.type = reading.type,
                      .lines = table->body,
                      .reading = reading,
                      .decimal = given            ? given
                                 : table->decimal ? table->decimal
                                 : has_semicolons ? DECIMAL_COMMA
                                                  : DECIMAL_POINT,
                      .order = reading.text.dates ? reading.text.dates : DATES_DMY,
                      .is_mark_known = table->known_decimal != DECIMAL_AUTO};
}

key_pass pass_other(const table_layout *table, const key_pass *first) {
    key_pass pass = pass_first(table, first->reading);
    if (first->has_dates)
        pass.order = DATES_MDY;
    else
        pass.decimal = other_decimal_mark(first->decimal);
    return pass;
}

void pass_free(key_pass *pass) {
    free(pass->list.keys);
    free(pass->list.offsets);
}

bool pass_lacks_key(const key_pass *pass, slice cell) {
    return slice_is_empty(cell) ||
           (!is_digit(*cell.begin) && !is_digit(cell.end[-1]) && slice_is_missing(cell) &&
            !(key_is_float(pass->list.type) && slice_is(cell, "nan")));
}

static void note_doubt(key_pass *pass, slice cell) {
    if (pass->doubt_line)
        return;
    pass->doubt = cell;
    pass->doubt_line = pass->lines.number;
}

static bool add_date(key_pass *pass, slice cell, error_info *error) {
    const bool is_order_given = pass->reading.text.dates != DATES_AUTO;
    written_date *date = &pass->date;
    if (!date_read(cell, pass->order, date)) {
        const bool fits_other = slice_is_date(cell);
        pass->other_may_fit = fits_other && !is_order_given;
        return fits_other
                   ? FAIL(error, ERROR_INPUT, "'%.*s' stands among dates that have the %s first",
                          SLICE_TEXT(cell), pass->order == DATES_DMY ? "day" : "month")
                   : FAIL(error, ERROR_INPUT,
                          "'%.*s' is not a date such as 2024-03-01 or 3 Mar 2024 15:30 +01:00",
                          SLICE_TEXT(cell));
    }
    if (date->reads_both_ways && !is_order_given)
        note_doubt(pass, cell);
    pass->has_order |= date->has_order;
    pass->has_short_years |= date->has_short_year;
    pass->keys_with_year_last += !date->may_start_with_year;
    return key_list_add_bits(&pass->list, (uint64_t)date->microseconds, error);
}

static bool start_dates(key_pass *pass, slice cell, error_info *error) {
    if (pass->reading.type_given && pass->list.type != PB_I64)
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' is a date, and dates are i64 keys; leave out --type %s",
                    SLICE_TEXT(cell), key_type_names[pass->list.type]);
    pass->has_dates = true;
    pass->list.type = PB_I64;
    return add_date(pass, cell, error);
}

static bool take_unit(key_pass *pass, slice cell, slice unit, error_info *error) {
    if (slice_is_empty(unit))
        return true;
    if (pass->keys_with_unit++ == 0)
        pass->unit = unit;
    return slices_equal(unit, pass->unit) ||
           FAIL(error, ERROR_INPUT, "'%.*s' stands among keys in '%.*s'; convert them to one unit",
                SLICE_TEXT(cell), SLICE_TEXT(pass->unit));
}

/* For 1.234 and 1,234: whole keys and money have no thousandths, and floats usually have points. */
static bool type_bears_out(const key_pass *pass, const written_number *number) {
    const bool has_fractions = key_is_float(pass->list.type) && !number->is_amount;
    return number->is_grouped ? !has_fractions : has_fractions && pass->decimal == DECIMAL_POINT;
}

static bool add_number(key_pass *pass, slice cell, const written_number *number,
                       error_info *error) {
    const bool is_open = number->reads_both_ways && !pass->is_mark_known;
    if (is_open && !type_bears_out(pass, number))
        note_doubt(pass, cell);
    pass->has_amounts |= number->is_amount;
    pass->has_groups |= number->is_grouped;
    pass->has_decimal_commas |= pass->decimal == DECIMAL_COMMA && slice_has(cell, ',');
    if (!take_unit(pass, cell, number->unit, error))
        return false;
    if (key_list_add(&pass->list, slice_of(number->plain), cell, error))
        return true;
    const error_info cause = *error;
    return is_open && !number->is_grouped && cause.kind == ERROR_INPUT &&
           FAIL(error, cause.kind, "%s, and --decimal %s takes it for thousands", cause.message,
                pass->decimal == DECIMAL_POINT ? "comma" : "point");
}

static bool reads_plain_numbers(const key_pass *pass) {
    return !pass->has_dates && (pass->decimal == DECIMAL_POINT || !key_is_float(pass->list.type));
}

bool pass_add_key(key_pass *pass, slice cell, error_info *error) {
    bool added = false;
    if (reads_plain_numbers(pass) && !key_list_add_if_plain(&pass->list, cell, &added, error))
        return false;
    if (added)
        return true;
    if (slice_is_empty(cell))
        return FAIL(error, ERROR_INPUT,
                    "a key is missing: its cell is empty; --missing skip leaves it out");
    if (pass_lacks_key(pass, cell))
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' stands for a missing key; --missing skip leaves it out",
                    SLICE_TEXT(cell));
    if (pass->has_dates)
        return add_date(pass, cell, error);
    written_number number;
    if (number_read(cell, pass->decimal, &number))
        return add_number(pass, cell, &number, error);
    if (slice_is_number(cell)) {
        pass->other_may_fit = pass->reading.text.decimal == DECIMAL_AUTO;
        return FAIL(error, ERROR_INPUT, "'%.*s' stands among numbers with decimal %s",
                    SLICE_TEXT(cell), pass->decimal == DECIMAL_POINT ? "points" : "commas");
    }
    if (pass->list.count == 0 && slice_is_date(cell))
        return start_dates(pass, cell, error);
    return key_list_add(&pass->list, cell, cell, error);
}

bool pass_add_plain_lines(key_pass *pass, error_info *error) {
    return !reads_plain_numbers(pass) || key_list_add_plain_lines(&pass->list, &pass->lines, error);
}

/* As in "1,5;2,5", or "1,5 2,5" among floats. */
static bool may_have_decimal_commas(slice line, pb_type type) {
    bool blank_separates = false;
    for (const char *at = line.begin + 1; at + 1 < line.end; at++)
        blank_separates |= strchr(" \t", *at) && !strchr(" \t,", at[-1]) && !strchr(" \t,", at[1]);
    return slice_has(line, ';') || (key_is_float(type) && blank_separates && !slice_has(line, '.'));
}

/* As in "1,234 5,678": blanks part the numbers, and every comma stands before three digits. */
static bool may_group_digits(slice line) {
    if (!slice_has(line, ' ') && !slice_has(line, '\t') && !slice_has(line, ';'))
        return false;
    for (const char *at = line.begin; at < line.end; at++) {
        if (*at == ',' && strspn(at + 1, "0123456789") != 3)
            return false;
    }
    return true;
}

bool pass_add_segment(key_pass *pass, slice text, error_info *error) {
    const decimal_mark given = pass->reading.text.decimal;
    const bool has_commas = slice_has(text, ',') && *text.begin != '"';
    const bool may_group = has_commas && may_group_digits(text);
    if (has_commas && !given && (may_group || may_have_decimal_commas(text, pass->list.type)))
        return FAIL(error, ERROR_INPUT,
                    "the commas in '%.*s' may be decimal marks or group digits; say which with "
                    "--decimal comma or point",
                    SLICE_TEXT(text));
    const char *separators = has_commas && (given == DECIMAL_COMMA || may_group) ? " ;" : " ,;";
    if (pass->list.segments == 0 && !key_list_end_segment(&pass->list, 0, error))
        return false;
    while (!slice_is_empty(text)) {
        const slice cell = field_next(&text, separators);
        if (pass->reading.skips_missing && pass_lacks_key(pass, cell))
            pass->missing_keys++;
        else if (!pass_add_key(pass, cell, error))
            return false;
    }
    return key_list_end_segment(&pass->list, pass->list.segments + 1, error);
}

bool pass_finish(const key_pass *pass, error_info *error) {
    /* Tables often show a currency only once, but 1.2M among plain numbers is no 1.2. */
    if (pass->keys_with_unit && pass->keys_with_unit < pass->list.count && !pass->has_amounts)
        return FAIL(error, ERROR_INPUT,
                    "only %zu of its %zu keys are %s '%.*s'; write them all one way",
                    pass->keys_with_unit, pass->list.count,
                    slice_is(pass->unit, "%") ? "percentages, with" : "written with",
                    SLICE_TEXT(pass->unit));
    return !pass->has_dates || pass->keys_with_year_last || pass->reading.text.dates ||
           pass->doubt_line ||
           FAIL(error, ERROR_INPUT,
                "its years have two digits, so day and year cannot be told apart; if the day is "
                "first, add --dates dmy");
}

bool pass_refuse_doubt(const key_pass *pass, error_info *error) {
    return pass->has_dates ? FAIL(error, ERROR_INPUT,
                                  "line %zu: in '%.*s', day and month cannot be told apart; say "
                                  "which is first with --dates dmy or mdy",
                                  pass->doubt_line, SLICE_TEXT(pass->doubt))
                           : FAIL(error, ERROR_INPUT,
                                  "line %zu: '%.*s' may have decimals or thousands; name the "
                                  "decimal mark with --decimal point or comma",
                                  pass->doubt_line, SLICE_TEXT(pass->doubt));
}

void pass_describe(const key_pass *pass, char **notes) {
    if (pass->has_dates)
        text_append(notes, "; dates are microseconds since 1970%s%s",
                    !pass->has_order           ? ""
                    : pass->order == DATES_DMY ? ", with the day first"
                                               : ", with the month first",
                    pass->has_short_years ? ", and short years run from 1969 to 2068" : "");
    if (pass->has_decimal_commas)
        text_append(notes, "; it has decimal commas");
    if (pass->has_groups)
        text_append(notes, "; its digits are grouped in thousands");
    if (pass->keys_with_unit)
        text_append(notes, "; the unit is '%.*s'", SLICE_TEXT(pass->unit));
    if (pass->missing_keys)
        text_append(notes, "; left out %zu missing key%s", pass->missing_keys,
                    pass->missing_keys == 1 ? "" : "s");
}
