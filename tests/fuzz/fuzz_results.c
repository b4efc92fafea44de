#include "tests/fuzz/fuzz.h"

#include "cli/families/studies.h"
#include "cli/report/export.h"
#include "cli/report/page.h"
#include "cli/report/table.h"
#include "datasets/support/text.h"

#include <stdlib.h>

static void print_tables(FILE *stream, const void *view) {
    for (table_format format = TABLE_TEXT; format < TABLE_CSV; format++)
        tables_print(view, format, stream);
}

/* Whatever can be read must be safe for all that uses it. */
void fuzz_text(uint8_t choice, const char *text) {
    result_set set = {0};
    if (results_parse(&set, text, &(pb_error){0})) {
        result_view view = view_new(&set, set.all);
        if (choice & 4)
            view_set_x(&view, choice & 8 ? "size" : "algo", &(pb_error){0});
        if (choice & 16 && set.all.count)
            view_set_baseline(&view, set.all.items[0]->algo, &(pb_error){0});
        free(export_text(&view, (export_format)(choice % 4)));
        free(text_printed(print_tables, &view));
        const finding_list findings = claims_judge(&view, studies);
        free(page_text(&(page_content){&(canvas){.view = &view}, studies, findings}));
    }
    results_free(&set);
    pool_release();
}
