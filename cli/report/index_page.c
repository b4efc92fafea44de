#include "cli/report/index_page.h"

#include "cli/base/output.h"
#include "cli/report/gallery.h"
#include "cli/report/grid.h"
#include "cli/report/verdicts.h"

#include <string.h>

#define INDEX_TITLE "pbench figures"

static const char *index_path(const canvas *canvas) {
    return joined(canvas->directory, "/", "index.html");
}

bool index_may_be_written(const canvas *canvas, error_info *error) {
    char head[512] = "";
    FILE *file = canvas->format == IMAGE_TEXT ? NULL : fopen(index_path(canvas), "r");
    if (!file)
        return true;
    const size_t length = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    return length == 0 || strstr(head, "<title>" INDEX_TITLE) ||
           FAIL(
               error, ERROR_INPUT,
               "%s would be lost, since pbench did not write it; move it, or choose another folder",
               index_path(canvas));
}

bool index_write(const canvas *canvas, finding_list findings, error_info *error) {
    if ((!canvas->drawings.count && !findings.count) || canvas->format == IMAGE_TEXT)
        return true;
    draft *page = draft_new();
    page_start(page->stream, INDEX_TITLE);
    verdicts_print_html(page->stream, canvas, findings);
    lookup seen = {0};
    FOR_EACH (figure, canvas->drawings) {
        const char *family = figure.topic.family;
        if (figure.topic.study || !lookup_is_new(&seen, family))
            continue;
        html_element(page->stream, "h2",
                     findings.count ? joined("More figures of", " ", family) : family);
        gallery_print(page->stream, canvas, family, false);
    }
    fputs("</body></html>\n", page->stream);
    output index;
    return output_open(&index, index_path(canvas), error) && output_write(&index, page, error);
}
