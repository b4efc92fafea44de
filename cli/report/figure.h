/* One chart of results: which series and which panel each result belongs to. A family lists the
 * kinds of figure that it has, and may fill them itself with the functions here. */
#ifndef CLI_REPORT_FIGURE_H
#define CLI_REPORT_FIGURE_H

#include "cli/analysis/ceiling.h"
#include "cli/analysis/layout.h"
#include "cli/report/canvas.h"

typedef struct figure figure;

typedef struct figure_kind {
    const char *name, *title;
    const char *x_key;
    /* The rest is optional. Without it, the figure has each contender's throughput. */
    const char *x_label, *y_label;
    y_quantity y_quantity;
    bool by_place; /* a panel for each back end, even if the lines would fit in one */
    const char *caption;

    /* Which results it shows: one algorithm's, or those that are `wanted`. */
    const char *algo;
    bool (*wanted)(const result *item);

    /* Each value of a point's other keys gets a figure of its own, but for these keys. */
    const char *series;    /* its values are the lines, in place of the contenders */
    const char *overlaid;  /* its values are further lines */
    const char *rows;      /* its values are rows of panels, unless several machines are */
    const char *pooled[4]; /* `fill` averages over them, or picks the best */

    /* A key and a value: it draws each time over that of the result which has them instead. */
    const char *against[2];
    void (*fill)(figure *figure);

    /* For a figure that is not made of series: it draws all of it from the family's results. */
    void (*draw)(canvas *canvas, result_list results);
} figure_kind;

struct figure {
    const figure_kind *kind;
    canvas *canvas;
    const result_view *view;
    const ceiling *ceiling;
    result_list results;
    layout layout;      /* its `options` are the keys that the series' labels name */
    text_list row_keys; /* each combination of these has a row of panels */
    bool by_place;      /* each place has a column of panels */
    bool has_several_places;
    chart chart;
    lookup places; /* along x */
};

/* `fixed` are the keys that have one value in all these results. The title names those of them that
 * are `telling`, and the caption the rest. */
void figure_draw(canvas *canvas, const figure_kind *kind, result_list results, text_list fixed,
                 text_list telling);

/* ---- For `fill` ---- */

/* Adds a point at the result's x, to its series in its panel. `note` ends the series' label. */
void figure_add(figure *figure, const result *item, const char *note, chart_point point);

panel_name figure_panel(const figure *figure, const result *item);
void figure_add_caption(figure *figure, const char *sentence);

/* These leave x at 0. A ratio of times gets the widest band that their intervals allow. */
chart_point throughput_point(const result *item);
chart_point seconds_point(const result *item);
chart_point ratio_point(const result *over, const result *under);

void figure_fill_throughput(figure *figure);
/* For a figure by size: where its problem would stand if it moved its bytes as fast as a copy. */
void figure_add_ceiling(figure *figure);
/* For a ratio: the level that a study claims. */
void figure_add_claim(figure *figure, const char *label, double ratio);

/* For `wanted`. */
bool result_has_transfers(const result *item);

#endif
