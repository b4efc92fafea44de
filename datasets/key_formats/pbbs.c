/* The sequences of the Problem Based Benchmark Suite: a word that gives the type, and then numbers
 * with any white space between them. */
#include "datasets/key_formats/formats.h"

#include "datasets/key_formats/tokens.h"
#include "datasets/support/text.h"

#include <stdlib.h>

#define KINDS "sequenceInt sequenceDouble sequenceIntPair sequenceDoublePair"

bool is_pbbs_sequence(line_reader lines) {
    slice row;
    return line_next_filled(&lines, "", &row) &&
           slice_is_among(field_next(&row, " "), KINDS " sequenceChar sequenceString");
}

/* Of pairs, only the first numbers are keys. */
static bool take_numbers(key_list *list, line_reader lines, slice row, bool pairs,
                         error_info *error) {
    size_t numbers = 0;
    do {
        while (!slice_is_empty(row)) {
            const slice token = field_next(&row, " ");
            if (!(pairs && numbers++ % 2) && !key_list_add(list, token, token, error))
                return FAIL_WITHIN(error, "line %zu", lines.number);
        }
        if (!pairs && !key_list_add_plain_lines(list, &lines, error))
            return false;
    } while (line_next(&lines, &row));
    return numbers % 2 == 0 ||
           FAIL(error, ERROR_INPUT, "its last pair lacks a number; is the file cut short?");
}

bool parse_pbbs_sequence(key_parser *parser, error_info *error) {
    line_reader lines = content_lines(parser->content);
    slice row = slice_of("");
    line_next_filled(&lines, "", &row);
    const slice kind = field_next(&row, " ");
    if (!slice_is_among(kind, KINDS))
        return FAIL(error, ERROR_INPUT,
                    "it starts with '%.*s', and a PBBS sequence of keys starts with sequenceInt or "
                    "sequenceDouble",
                    SLICE_TEXT(kind));
    const bool pairs = slice_ends(kind, "Pair");
    key_list *list = parser->list;
    if (pairs)
        text_append(&parser->notes, "; took the first number of each pair");
    if (!parser->reading.type_given && slice_starts(kind, "sequenceDouble"))
        list->type = PB_F64;
    if (parser->reading.type_given || list->type == PB_F64)
        return take_numbers(list, lines, row, pairs, error);
    /* The format does not say how wide its integers are. */
    const bool is_signed = strchr(row.begin, '-');
    list->type = is_signed ? PB_I32 : PB_U32;
    if (take_numbers(list, lines, row, pairs, error))
        return true;
    free(list->keys);
    *list = (key_list){.type = is_signed ? PB_I64 : PB_U64};
    return take_numbers(list, lines, row, pairs, error);
}
