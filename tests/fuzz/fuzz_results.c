#include "tests/fuzz/fuzz.h"

#include "cli/families/registry.h"
#include "cli/report/claims.h"
#include "cli/report/export.h"
#include "cli/report/page.h"
#include "cli/report/table.h"
#include "cli/report/validate.h"
#include "datasets/support/text.h"

#include <stdlib.h>

static void print_tables(FILE *stream, const void *document) {
    table_print_document(document, families, stream);
}

/* Whatever passes validation must be safe for all that reads it. */
void fuzz_text(uint8_t choice, const char *text) {
    cJSON *document = cJSON_Parse(text);
    if (document && validate_results(document, &(pb_error){0})) {
        result_set set = {0};
        results_add(&set, document, "");
        free(export_text(&set, (export_format)(choice % 4)));
        free(text_printed(print_tables, document));
        cJSON *findings = claims_judge(&set, families);
        free(page_text(&(page_content){&set, families, NULL, findings}));
        cJSON_Delete(findings);
        results_free(&set);
    }
    cJSON_Delete(document);
}
