#include "cli/report/gallery.h"

#include "cli/report/grid.h"
#include "datasets/file.h"
#include "datasets/support/embedded.h"
#include "datasets/support/text.h"

#include <ctype.h>
#include <string.h>

enum { OPEN_FIGURES = 2 };

void page_start(FILE *page, const char *title) {
    fprintf(page,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s</title>\n<style>\n%s</style></head>\n<body><h1>%s</h1>\n",
            title, embedded_text("plots/report.css"), title);
}

/* As an image, in which nothing can run and no id can clash with the page's. */
static void print_figure(FILE *page, const canvas *canvas, const drawing *figure, bool has_id) {
    const bool is_pdf = canvas->format == IMAGE_PDF;
    fprintf(page, has_id ? "<figure id=\"%s\">" : "<figure>", figure->name);
    fputs(is_pdf ? "<iframe loading=\"lazy\" title=\"" : "<img alt=\"", page);
    html_text(page, figure->title);
    fputs(canvas->collects ? "\" src=\"data:image/svg+xml," : "\" src=\"", page);
    for (const char *next = figure->image; *next; next++) {
        const bool is_plain = isalnum((uint8_t)*next) || strchr(" '()+,-./:;=_", *next);
        fprintf(page, is_plain ? "%c" : "%%%02X", (uint8_t)*next);
    }
    fputs(is_pdf ? "\"></iframe>" : "\">", page);
    if (!canvas->collects)
        fprintf(page, "<figcaption><a href=\"%s\">%s</a> <a href=\"%s.gp\">script</a></figcaption>",
                figure->image, figure->image, figure->name);
    fputs("</figure>\n", page);
}

const drawing *gallery_find(const canvas *canvas, const char *start, const char *rather) {
    const drawing *chosen = NULL;
    FOR_EACH_REF (next, canvas->drawings) {
        if (starts_with(next->name, start) &&
            (!chosen || (strstr(next->name, rather) && !strstr(chosen->name, rather))))
            chosen = next;
    }
    return chosen;
}

static bool is_from_preset(const result_set *set) {
    bool found = false;
    FOR_EACH (run, set->runs) {
        FOR_EACH (word, run->command)
            found |= starts_with(word, "--preset");
    }
    return found;
}

/* The studies ran on devices, so a figure for each back end is shown for OpenCL. */
void gallery_print_headlines(FILE *page, const canvas *canvas, study_list studies) {
    const char *heading = "<h2 id=\"studies\">The studies' figures</h2>\n";
    if (!is_from_preset(canvas->view->set))
        return;
    FOR_EACH (study, studies) {
        for (size_t h = 0; h < COUNT_OF(study->headlines) && study->headlines[h].title; h++) {
            const drawing *first = gallery_find(canvas, study->headlines[h].figure, "-ocl");
            if (!first)
                continue;
            fprintf(page, "%s<h3>%s</h3>\n<div class=\"figures\">\n", heading,
                    study->headlines[h].title);
            heading = "";
            for (const drawing *part = first;
                 IS_IN(canvas->drawings, part) && (part == first || part->continues); part++)
                print_figure(page, canvas, part, false);
            fputs("</div>\n", page);
        }
    }
}

void gallery_print(FILE *page, const canvas *canvas, const char *family, bool folds) {
    size_t count = 0;
    fputs("<div class=\"figures\">\n", page);
    FOR_EACH_REF (figure, canvas->drawings) {
        if (family != figure->family)
            continue;
        if (count++ == OPEN_FIGURES && folds)
            fputs("</div>\n<details><summary>More figures</summary><div class=\"figures\">\n",
                  page);
        print_figure(page, canvas, figure, true);
    }
    fputs(count > OPEN_FIGURES && folds ? "</div></details>\n" : "</div>\n", page);
}

bool gallery_write_index(const canvas *canvas, study_list studies, error_info *error) {
    if (!canvas->drawings.count || canvas->format == IMAGE_TEXT)
        return true;
    draft *page = draft_new();
    page_start(page->stream, "pbench figures");
    gallery_print_headlines(page->stream, canvas, studies);
    lookup seen = {0};
    FOR_EACH (figure, canvas->drawings) {
        if (!lookup_is_new(&seen, figure.family))
            continue;
        html_element(page->stream, "h2", figure.family);
        gallery_print(page->stream, canvas, figure.family, false);
    }
    fputs("</body></html>\n", page->stream);
    output index;
    return output_open(&index, joined(canvas->directory, "/", "index.html"), error) &&
           output_write(&index, page, error);
}
