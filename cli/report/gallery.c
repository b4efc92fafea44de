#include "cli/report/gallery.h"

#include "cli/report/grid.h"
#include "datasets/file.h"
#include "datasets/support/embedded.h"
#include "datasets/support/text.h"

#include <ctype.h>
#include <stdlib.h>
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
    for (size_t i = canvas->count; i-- > 0;) {
        const drawing *next = &canvas->items[i];
        if (strncmp(next->name, start, strlen(start)) == 0 &&
            (!chosen || strstr(next->name, rather) || !strstr(chosen->name, rather)))
            chosen = next;
    }
    return chosen;
}

static bool is_from_preset(const result_set *set) {
    for (size_t r = 0; r < set->run_count; r++) {
        for (size_t w = 0; w < set->runs[r]->command.count; w++) {
            if (strncmp(set->runs[r]->command.items[w], "--preset", strlen("--preset")) == 0)
                return true;
        }
    }
    return false;
}

/* The studies ran on devices, so a figure for each back end is shown for OpenCL. */
void gallery_print_headlines(FILE *page, const canvas *canvas, const study *const *studies) {
    const char *heading = "<h2 id=\"studies\">The studies' figures</h2>\n";
    if (canvas->count == 0 || !is_from_preset(canvas->view->set))
        return;
    const drawing *end = canvas->items + canvas->count;
    for (; *studies; studies++) {
        for (size_t h = 0; h < COUNT_OF((*studies)->headlines) && (*studies)->headlines[h].title;
             h++) {
            const drawing *first = gallery_find(canvas, (*studies)->headlines[h].figure, "-ocl");
            if (!first)
                continue;
            fprintf(page, "%s<h3>%s</h3>\n<div class=\"figures\">\n", heading,
                    (*studies)->headlines[h].title);
            heading = "";
            for (const drawing *part = first; part < end && (part == first || part->continues);
                 part++)
                print_figure(page, canvas, part, false);
            fputs("</div>\n", page);
        }
    }
}

void gallery_print(FILE *page, const canvas *canvas, const char *family, bool folds) {
    size_t count = 0;
    fputs("<div class=\"figures\">\n", page);
    for (size_t i = 0; i < canvas->count; i++) {
        if (family != canvas->items[i].family)
            continue;
        if (count++ == OPEN_FIGURES && folds)
            fputs("</div>\n<details><summary>More figures</summary><div class=\"figures\">\n",
                  page);
        print_figure(page, canvas, &canvas->items[i], true);
    }
    fputs(count > OPEN_FIGURES && folds ? "</div></details>\n" : "</div>\n", page);
}

typedef struct {
    const canvas *canvas;
    const study *const *studies;
} index_content;

static void print_index(FILE *page, const void *context) {
    const index_content *index = context;
    const canvas *canvas = index->canvas;
    page_start(page, "pbench figures");
    if (index->studies)
        gallery_print_headlines(page, canvas, index->studies);
    lookup seen = {0};
    for (size_t i = 0; i < canvas->count; i++) {
        if (!lookup_is_new(&seen, canvas->items[i].family))
            continue;
        html_element(page, "h2", canvas->items[i].family);
        gallery_print(page, canvas, canvas->items[i].family, false);
    }
    fputs("</body></html>\n", page);
}

bool gallery_write_index(const canvas *canvas, const study *const *studies, pb_error *error) {
    if (!canvas->count || canvas->format == IMAGE_TEXT)
        return true;
    char *text = text_printed(print_index, &(index_content){canvas, studies});
    const bool ok = file_write(canvas->directory, "index.html", text, strlen(text), error);
    free(text);
    return ok;
}
