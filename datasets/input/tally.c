#include "datasets/input/tally.h"

#include "datasets/support/text.h"

static const struct {
    const char *one, *several;
} names[LINE_KINDS] = {
    [LINE_COMMENT] = {"comment line", "comment lines"},
    [LINE_TITLE] = {"title line", "title lines"},
    [LINE_HEADER] = {"header", "headers"},
    [LINE_UNITS] = {"row of units", "rows of units"},
    [LINE_COUNTS] = {"line of counts", "lines of counts"},
    [LINE_NO_VALUE] = {"row with no value", "rows with no value"},
    [LINE_CONTINUATION] = {"line that continues a quoted cell", "lines that continue quoted cells"},
    [LINE_NO_EDGES] = {"line that is not about edges", "lines that are not about edges"},
    [LINE_RULE] = {"ruled line", "ruled lines"},
    [LINE_BLANK] = {"blank line", "blank lines"},
};

void tally_describe(const line_tally *tally, char **text) {
    const char *before = "; besides the data:";
    for (size_t kind = 0; kind < LINE_KINDS; kind++) {
        const size_t count = tally->skipped[kind];
        if (count == 0)
            continue;
        text_append(text, "%s %zu %s", before, count,
                    count == 1 ? names[kind].one : names[kind].several);
        before = ",";
    }
    if (tally->marked_rows)
        text_append(text, "; rows that start like comments count as data (%zu; see --comments)",
                    tally->marked_rows);
}
