#include "tests/fuzz/fuzz.h"

#include "cli/analysis/baseline.h"
#include "cli/analysis/filter.h"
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
            find_key(view.all, choice & 8 ? "size" : "algo", &view.x, &(error_info){0});
        if (choice & 32)
            view.series = choice & 64 ? "machine" : "backend";
        if (choice & 16 && set.all.count)
            view_set_baseline(&view,
                              choice & 128
                                  ? joined("machine", "=", set.runs.items[0]->computer->name)
                                  : set.all.items[0]->algo,
                              &(error_info){0});
        draft *draft = draft_new();
        export_print(&view, choice % 4, draft->stream);
        for (size_t format = TABLE_TEXT; format < TABLE_CSV; format++)
            tables_print(&view, format, draft->stream);
        page_print(draft->stream, &(canvas){.view = &view}, claims_judge(&view), false);
        free(draft_close(draft));
    }
    lookup_release();
}
