#include "cli/report/gallery.h"

#include "cli/report/grid.h"
#include "datasets/support/embedded.h"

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
void gallery_print_figure(FILE *page, const canvas *canvas, const drawing *figure) {
    const bool is_pdf = canvas->format == IMAGE_PDF;
    fprintf(page, "<figure id=\"%s\">", figure->name);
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

void gallery_print(FILE *page, const canvas *canvas, const char *family, bool folds) {
    size_t count = 0;
    fputs("<div class=\"figures\">\n", page);
    FOR_EACH_REF (figure, canvas->drawings) {
        if (family != figure->topic.family || figure->topic.study)
            continue;
        if (count++ == OPEN_FIGURES && folds)
            fputs("</div>\n<details><summary>More figures</summary><div class=\"figures\">\n",
                  page);
        gallery_print_figure(page, canvas, figure);
    }
    fputs(count > OPEN_FIGURES && folds ? "</div></details>\n" : "</div>\n", page);
}
