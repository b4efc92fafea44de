#include "cli/report/index_page.h"

#include "cli/base/output.h"
#include "cli/report/gallery.h"
#include "cli/report/grid.h"
#include "cli/report/verdicts.h"

bool index_write(const canvas *canvas, finding_list findings, error_info *error) {
    if ((!canvas->drawings.count && !findings.count) || canvas->format == IMAGE_TEXT)
        return true;
    draft *page = draft_new();
    page_start(page->stream, "pbench figures");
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
    return output_open(&index, joined(canvas->directory, "/", "index.html"), error) &&
           output_write(&index, page, error);
}
