#include "tests/fuzz/fuzz.h"

#include "cli/families/studies.h"
#include "cli/report/export.h"
#include "cli/report/page.h"
#include "cli/report/table.h"

#include <stdlib.h>

/* Whatever can be read must be safe for all that uses it. */
void fuzz_text(uint8_t choice, const char *text) {
    result_set set = {0};
    if (results_parse(&set, text, &(error_info){0})) {
        result_view view = view_new(&set, set.all);
        if (choice & 4)
            view_set_x(&view, choice & 8 ? "size" : "algo", &(error_info){0});
        if (choice & 16 && set.all.count)
            view_set_baseline(&view, set.all.items[0]->algo, &(error_info){0});
        draft *draft = draft_new();
        export_print(&view, choice % 4, draft->stream);
        for (size_t format = TABLE_TEXT; format < TABLE_CSV; format++)
            tables_print(&view, format, draft->stream);
        page_print(draft->stream, &(canvas){.view = &view}, studies, claims_judge(&view, studies));
        free(draft_close(draft));
    }
    lookup_release();
}
