#include "cli/report/figure.h"

#include "cli/report/looks.h"
#include "cli/report/wording.h"

#include <string.h>

/* More lines than this are told apart by panels, if they ran in several places. */
enum { MOST_LINES_TOGETHER = 6 };

/* The place of the result's value along x, from 1. */
static double place_of(figure *figure, const result *item) {
    const char *name = result_shown(item, figure->layout.x);
    if (IS_ONE_OF(figure->layout.x, "backend"))
        name = place_name(&figure->layout, item);
    void **place = lookup_entry(&figure->places, name);
    if (!*place) {
        APPEND(figure->chart.x_ticks, name);
        *place = POOLED(figure->chart.x_ticks.count);
    }
    return (double)*(size_t *)*place;
}

static const char *contender_label(const figure *figure, const result *item) {
    const layout *layout = &figure->layout;
    const text_list labels = keys_join(layout->runs, NO_KEYS, "repeat");
    const char *label = figure->by_place ? joined(IS_ONE_OF(layout->x, "algo") ? "" : item->algo,
                                                  ", ", phrases_of(item, layout->options))
                                         : contender_name(layout, item);
    label = joined(label, ", ", describe_keys(item, labels));
    if (labels.count == layout->runs.count)
        return label;
    label = joined(label, ", ", basename(item->run->origin));
    return item->rerun ? interned("%s (%u)", label, item->rerun + 1) : label;
}

static series_look look_of(const figure *figure, const result *item) {
    const char *key = figure->kind->series;
    const char *x = figure->layout.x;
    if (IS_ONE_OF(key, "algo"))
        return algorithm_look(figure->canvas, item);
    if (key)
        return (series_look){IS_ONE_OF(key, "backend") ? place_phrase(&figure->layout, item)
                                                       : phrase_of(item, key),
                             value_style(figure->canvas, item, key), DASH_SOLID};
    const char *label = contender_label(figure, item);
    if (IS_ONE_OF(x, "algo"))
        return (series_look){*label ? label : "all", value_style(figure->canvas, item, "backend"),
                             DASH_SOLID};
    const bool shows_place =
        figure->has_several_places && !figure->by_place && !IS_ONE_OF(x, "backend", "device");
    return (series_look){label, algorithm_look(figure->canvas, item).style,
                         shows_place ? backend_dash(item) : DASH_SOLID};
}

panel_name figure_panel(const figure *figure, const result *item) {
    return (panel_name){phrases_of(item, figure->row_keys),
                        figure->by_place ? place_phrase(&figure->layout, item) : ""};
}

void figure_add(figure *figure, const result *item, const char *note, chart_point point) {
    const char *x = figure->layout.x;
    series_look look = look_of(figure, item);
    look.label = joined(look.label, ", ", note);
    point.x = result_number(item, x);
    if (!(point.y > 0) || !*result_shown(item, x) || !*look.label ||
        (point.x == 0 && figure->chart.x_scale != X_WHOLE))
        return; /* an empty input has no place on logarithmic axes */
    const double place = place_of(figure, item);
    point.x = figure->chart.x_scale == X_NAMED ? place : point.x;
    chart_add(&figure->chart, figure_panel(figure, item), look, point);
}

void figure_add_caption(figure *figure, const char *sentence) {
    figure->chart.caption = joined(figure->chart.caption, " ", sentence);
}

chart_point throughput_point(const result *item) {
    return (chart_point){0, item->throughput, result_rate_at(item, item->time.high),
                         result_rate_at(item, item->time.low), result_is_noisy(item)};
}

chart_point seconds_point(const result *item) {
    const summary ns = item->time;
    return (chart_point){0, ns.median / 1e9, ns.low / 1e9, ns.high / 1e9, result_is_noisy(item)};
}

chart_point ratio_point(const result *over, const result *under) {
    const summary a = over->time;
    const summary b = under->time;
    chart_point point = exact_point(0, a.median / b.median);
    if (over != under && result_has_interval(over) && result_has_interval(under))
        point = (chart_point){.y = point.y, a.low / b.high, a.high / b.low};
    point.noisy = result_is_noisy(over) || result_is_noisy(under);
    return point;
}

void figure_fill_throughput(figure *figure) {
    FOR_EACH (item, figure->results)
        figure_add(figure, item, "", throughput_point(item));
}

static void fill_against(figure *figure) {
    const char *const *against = figure->kind->against;
    FOR_EACH (item, figure->results) {
        const result *other = view_with(figure->view, item, against[0], against[1]);
        if (other)
            figure_add(figure, item, "", ratio_point(item, other));
    }
}

/* Equal traffic is also an equal share of the caches, so the copy's size is scaled as well. */
void figure_add_ceiling(figure *figure) {
    if (chart_has_bars(&figure->chart))
        return;
    const double scale = ceiling_scale(figure->ceiling, figure->results.items[0]);
    lookup drawn = {0}; /* several profiles may share the defaults' copies */
    FOR_EACH_REF (results, results_by(figure->results, BY_MACHINE | BY_PLACE | BY_PROFILE)) {
        const result *place = results->items[0];
        const result_list copies = ceiling_copies(figure->ceiling, place);
        const char *key = interned("%p\n%s", (void *)copies.items, figure_panel(figure, place).row);
        if (!copies.count || !lookup_is_new(&drawn, key))
            continue;
        const char *label = joined(joined(figure->ceiling->guide->ceiling, " ", "ceiling"), ", ",
                                   figure->by_place ? "" : place_name(&figure->layout, place));
        if (figure->view->set->has_tuned_runs)
            label = joined(label, ", ", profile_phrase(copies.items[0]));
        const series_look look = {label, STYLE_REFERENCE,
                                  figure->by_place ? DASH_DASHED : backend_dash(place)};
        FOR_EACH (copy, copies) {
            if (!copy->repeat)
                chart_add(&figure->chart, figure_panel(figure, place), look,
                          exact_point(result_size(copy) * scale, copy->throughput * scale));
        }
    }
}

void figure_add_claim(figure *figure, const char *label, double ratio) {
    chart_add_rule(&figure->chart, (series_look){label, STYLE_REFERENCE, DASH_DASHED}, ratio, 0);
}

bool result_has_transfers(const result *item) {
    return item->on_device && item->device_times.end_to_end_ns > 0;
}

/* ---- Setting a figure up ---- */

static x_scale scale_of(const layout *layout, const result *item) {
    const family *family = result_family(item);
    const axis *own = family ? family_key(family, layout->x) : NULL;
    if (!layout->is_numeric)
        return X_NAMED;
    if (own && own->kind == AXIS_BYTES)
        return X_BYTES;
    return (own && own->kind == AXIS_SCALE) || IS_ONE_OF(layout->x, "threads") ? X_WHOLE : X_BINARY;
}

static text_list without(text_list keys, text_list others) {
    return WHERE(key, keys, !keys_have(others, key));
}

static text_list pooled_keys(const figure_kind *kind) {
    return keys_join((text_list){(const char **)kind->pooled, COUNT_OF(kind->pooled)}, NO_KEYS,
                     NULL);
}

/* All that is neither the series nor along x goes into the panels. */
static void choose_panels_for_series(figure *figure) {
    const figure_kind *kind = figure->kind;
    const text_list places = KEYS("backend", "threads", "device");
    text_list keys =
        without(keys_besides(figure->results, kind->series, kind->x_key), pooled_keys(kind));
    keys = without(keys, figure->layout.following);
    figure->row_keys = without(keys, places);
    figure->by_place = figure->row_keys.count < keys.count;
    figure->layout.hides_threads |= IS_ONE_OF(kind->series, "threads");
    figure->layout.hides_device |= IS_ONE_OF(kind->series, "device");
    layout_hide_followers(&figure->layout, figure->results, kind->series);
}

static void choose_panels_for_contenders(figure *figure) {
    const figure_kind *kind = figure->kind;
    layout *layout = &figure->layout;
    const text_list overlaid =
        kind->overlaid &&
                key_varies(results_having(figure->results, kind->overlaid), kind->overlaid)
            ? KEYS(kind->overlaid)
            : NO_KEYS;
    layout->options = without(keys_join(overlaid, layout->options, NULL), pooled_keys(kind));
    const text_list rows =
        keys_join(KEYS(layout->sweep.by ? "machine" : NULL, kind->rows), NO_KEYS, NULL);
    figure->row_keys = without(varying_keys(figure->results, rows), pooled_keys(kind));
    lookup lines = {0};
    lookup places = {0};
    FOR_EACH (item, figure->results) {
        lookup_is_new(&lines, contender_label(figure, item));
        lookup_is_new(&places, place_phrase(layout, item));
    }
    figure->has_several_places = places.count > 1;
    figure->by_place = places.count > 1 && !IS_ONE_OF(layout->x, "backend", "device") &&
                       !keys_have(pooled_keys(kind), "backend") &&
                       (kind->by_place || lines.count > MOST_LINES_TOGETHER);
}

static void choose_panels(figure *figure) {
    layout *layout = &figure->layout;
    if (!IS_ONE_OF(layout->x, "machine", "host")) {
        const bool hid_type = layout->hides_device_type;
        layout_hide_followers(layout, figure->results, "machine");
        layout->hides_device_type = hid_type; /* a GPU and a CPU get separate panels */
    }
    (figure->kind->series ? choose_panels_for_series : choose_panels_for_contenders)(figure);
}

/* What all the results share, and the legend does not say. */
static const char *describe_shared(const figure *figure, text_list keys) {
    const result *first = figure->results.items[0];
    const char *series = figure->kind->series;
    const char *text = phrases_of(first, WHERE(key, keys, *result_value(first, key, false)));
    if (series && !figure->kind->algo && !IS_ONE_OF("algo", series, figure->layout.x) &&
        !key_varies(figure->results, "algo"))
        text = joined(joined("algorithm", " ", first->algo), ", ", text);
    const bool names_place = figure->by_place ||
                             IS_ONE_OF("backend", series ? series : "backend", figure->layout.x) ||
                             keys_have(pooled_keys(figure->kind), "backend");
    return sentence(joined(text, ", ",
                           names_place || key_varies(figure->results, "backend")
                               ? ""
                               : place_phrase(&figure->layout, first)));
}

static void name_chart(figure *figure, text_list fixed, text_list telling) {
    const figure_kind *kind = figure->kind;
    const result *first = figure->results.items[0];
    chart *chart = &figure->chart;
    chart->name = joined(first->family, "-", kind->name);
    FOR_EACH (key, figure->canvas->topic.study ? NO_KEYS : fixed)
        chart->name = joined(chart->name, "-", result_value(first, key, false));
    chart->title = joined(kind->title, ": ", phrases_of(first, telling));
    chart->caption = describe_shared(figure, figure->view->title ? fixed : without(fixed, telling));
    figure_add_caption(figure, kind->caption ? kind->caption : "");
    FOR_EACH (key, kind->overlaid || kind->pooled[0] ? NO_KEYS : figure->layout.following)
        figure_add_caption(figure, interned("The %s changes with the %s.", axis_title(first, key),
                                            axis_title(first, kind->x_key)));
}

static void describe_sources(figure *figure) {
    const bool has_one_machine = results_by(figure->results, BY_MACHINE).count == 1;
    if (has_one_machine || !keys_have(pooled_keys(figure->kind), "machine"))
        figure_add_caption(figure, describe_hardware(figure->view->set, figure->results));
    FOR_EACH (key, keys_join(KEYS(figure->kind->series, figure->kind->x_key), NO_KEYS, "machine"))
        figure_add_caption(figure, describe_followers(figure->results, key));
    figure_add_caption(figure, describe_profiles(figure->view->set, figure->results));
}

void figure_draw(canvas *canvas, const figure_kind *kind, result_list results, text_list fixed,
                 text_list telling) {
    const result *first = results.items[0];
    const ceiling ceiling = ceiling_new(canvas->view, guide_of(first));
    figure figure = {kind,     canvas,  canvas->view,
                     &ceiling, results, .layout = layout_new(results, kind->x_key)};
    figure.chart =
        (chart){.x_label = kind->x_label ? kind->x_label : axis_title(first, kind->x_key),
                .y_label = kind->y_label ? kind->y_label : "throughput",
                .x_scale = scale_of(&figure.layout, first),
                .y_quantity = *kind->against ? Y_RATIO : kind->y_quantity,
                .y_unit = first->unit};
    choose_panels(&figure);
    name_chart(&figure, fixed, telling);
    (kind->fill ? kind->fill : *kind->against ? fill_against : figure_fill_throughput)(&figure);
    describe_sources(&figure);
    canvas->topic.results = results;
    canvas_draw(canvas, &figure.chart);
}
