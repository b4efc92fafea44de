#include "tests/fuzz/fuzz.h"

#include "cli/families/registry.h"
#include "cli/families/studies.h"
#include "cli/report/export.h"
#include "cli/report/page.h"
#include "cli/report/table.h"
#include "datasets/support/text.h"

#include <stdlib.h>

static void print_tables(FILE *stream, const void *set) {
    table_print(set, families, stream);
}

/* Whatever can be read must be safe for all that uses it. */
void fuzz_text(uint8_t choice, const char *text) {
    result_set set = {0};
    if (results_parse(&set, text, &(pb_error){0})) {
        free(export_text(&set, (export_format)(choice % 4)));
        free(text_printed(print_tables, &set));
        const result_view view = view_new(&set, set.all);
        const finding_list findings = claims_judge(&view, studies);
        free(page_text(&(page_content){&(canvas){.view = &view}, studies, findings}));
    }
    results_free(&set);
    pool_release();
}
