#include "cli/report/table.h"

#include "cli/report/answer.h"
#include "cli/report/case_table.h"
#include "cli/report/cross_table.h"
#include "cli/report/export.h"
#include "cli/report/wording.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

const char *const table_format_names[] = {"text", "markdown", "latex", "csv", NULL};

static text_list notes_on(result_list rows) {
    lookup seen = {0};
    text_list notes = {0};
    FOR_EACH (row, rows) {
        const device_times *times = &row->device_times;
        const char *device =
            interned("device %" PRIu64 ": %s (%s), %s-shaped kernels", row->device.index,
                     row->device.name, row->device.type, times->shape);
        device = joined(device, ", --warps ", times->warps);
        const char *library = joined(row->algo, ": ", row->library);
        if (*times->shape && lookup_is_new(&seen, device))
            APPEND(notes, device);
        if (*row->library && lookup_is_new(&seen, library))
            APPEND(notes, library);
        if (row->counters.count && lookup_is_new(&seen, ""))
            APPEND(notes, interned("counters are for each item, as in %s", row->unit));
    }
    return notes;
}

group_list table_parts(const result_view *view, result_list results) {
    const bool has_series = view->series && results_having(results, view->series).count;
    return has_series ? results_by(results, BY_FAMILY) : view_parts(view, results);
}

table table_new(const result_view *view, result_list rows, bool brief) {
    result_view own = *view; /* a family may lack the keys */
    own.x = view->x && results_having(rows, view->x).count ? view->x : NULL;
    result_list crossed = own.x ? results_having(rows, own.x) : rows;
    own.series = view->series && results_having(crossed, view->series).count ? view->series : NULL;
    crossed = own.series ? results_having(crossed, own.series) : crossed;
    table made = {.notes = notes_on(rows), .followers = "", .has_series = own.series};
    if (own.x || own.series) {
        const cross_table cross = cross_table_new(&own, crossed);
        const text_list unnamed = WHERE(key, own.series ? KEYS("algo", "backend") : NO_KEYS,
                                        !keys_have(cross.keys, key) && !key_varies(crossed, key));
        const char *contender = "";
        FOR_EACH (key, unnamed)
            contender = joined(contender, " ", result_value(crossed.items[0], key, false));
        made.heading = joined(view_heading(view, rows, cross.keys), ": ",
                              joined(contender, ", ", cross.quantity));
        made.cases = cross.cells;
        made.comparisons = cross.comparisons;
        FOR_EACH (key, keys_join(KEYS(own.series, own.x), NO_KEYS, NULL))
            made.followers = joined(made.followers, " ", describe_followers(crossed, key));
    } else {
        text_list keys;
        made.cases = case_table(view, rows, brief, &keys);
        made.heading = view_heading(view, rows, keys);
    }
    made.followers = joined(made.followers, " ", describe_profiles(view->set, rows));
    if (*made.followers)
        APPEND(made.notes, made.followers);
    made.heading = view->title ? view->title : made.heading;
    return made;
}

static void print_plain(const table *table, const answer *answer, result_list rows, FILE *stream) {
    if (*table->heading)
        print_line(stream, "%s", table->heading);
    FOR_EACH (note, table->notes)
        print_line(stream, "  %s", note);
    fputc('\n', stream);
    grid_print(&table->cases, stream);
    const size_t noisy = results_select(rows, result_is_noisy).count;
    if (noisy)
        fprintf(stream,
                "\nWarning: %zu of %s %s too noisy to trust, with a spread above %d%%. "
                "Raise --max-time, or use a quieter machine.\n",
                noisy, counted(rows.count, "case"), rows.count == 1 ? "is" : "are", NOISY_PERCENT);
    if (answer->points.count > 2 * answer->points.title_count) { /* one point needs no table */
        fputc('\n', stream);
        grid_print(&answer->points, stream);
    }
    fputs(answer->sentences.count ? "\n" : "", stream);
    FOR_EACH (sentence, answer->sentences)
        print_line(stream, "%s", sentence);
}

static void print_markdown(const table *table, const answer *answer, FILE *stream) {
    markdown_readable(stream, table->heading);
    fputs(*table->heading ? "\n\n" : "", stream);
    grid_print_markdown(&table->cases, markdown_readable, stream);
    text_list sentences = COPY_OF(answer->sentences);
    if (*table->followers)
        APPEND(sentences, table->followers);
    for (size_t i = 0; i < sentences.count; i++) {
        fputs(i ? "- " : "\n- ", stream);
        markdown_readable(stream, sentences.items[i]);
        fputc('\n', stream);
    }
}

/* Such as tab:sort-by-size, and unique in the output. */
static const char *latex_label(const result_view *view, const result *first, lookup *taken) {
    const char *name = joined(joined(first->family, "-by-", view->x ? view->x : ""), "-by-",
                              view->series ? view->series : "");
    char *plain = pool_new(strlen(name) + 1, 1);
    for (size_t i = 0; name[i]; i++)
        plain[i] = isalnum((uint8_t)name[i]) ? name[i] : '-';
    const char *label = interned("tab:%s", plain);
    for (size_t n = 2; !lookup_is_new(taken, label); n++)
        label = interned("tab:%s-%zu", plain, n);
    return label;
}

static const char *latex_caption(const result_view *view, const table *table,
                                 const answer *answer) {
    if (view->title)
        return view->title;
    const char *caption = joined(joined(table->heading, "", "."), " ", table->followers);
    return joined(caption, " ",
                  answer->sentences.count ? "Bold marks the fastest, and those that tie with it."
                                          : "");
}

void tables_print(const result_view *view, size_t format, FILE *stream) {
    if (format == TABLE_CSV) {
        export_table(view, stream);
        return;
    }
    lookup labels = {0};
    FOR_EACH (rows, table_parts(view, view->all)) {
        const table table = table_new(view, rows, format != TABLE_TEXT);
        const answer answer = table.has_series ? (struct answer){.sentences = table.comparisons}
                                               : answer_new(view, rows);
        if (format == TABLE_TEXT)
            print_plain(&table, &answer, rows, stream);
        else if (format == TABLE_MARKDOWN)
            print_markdown(&table, &answer, stream);
        else
            grid_print_latex(&table.cases, latex_caption(view, &table, &answer),
                             latex_label(view, rows.items[0], &labels), stream);
        fputc('\n', stream);
    }
}
