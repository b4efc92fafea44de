#include "cli/report/figure.h"

#include "cli/plugins/builtin/builtin.h"
#include "datasets/support/text.h"

#include <string.h>

/* Plug-ins take one of this many styles after the family's own, by their name. */
enum { PLUGIN_STYLES = 5 };

series_look algorithm_look(const family *family, const char *name) {
    uint32_t style = 0;
    for (const pbench_plugin *const *plugin = builtin_plugins; family && *plugin; plugin++) {
        const pbench_impl *rows = (*plugin)->impls;
        if (strcmp(rows->family, family->name) != 0)
            continue;
        for (size_t i = 0; i < (*plugin)->impl_count; i++) {
            style += i == 0 || strcmp(rows[i].name, rows[i - 1].name) != 0;
            if (strcmp(rows[i].name, name) == 0)
                return (series_look){name, style, 0};
        }
    }
    for (const peer *peer = family ? family->extras.peers : NULL; peer && peer->algorithm; peer++) {
        style++;
        if (strcmp(peer->algorithm, name) == 0)
            return (series_look){name, style, 0};
    }
    return (series_look){name, style + 1 + (uint32_t)(text_hash(name) % PLUGIN_STYLES), 0};
}

static uint32_t backend_dash(const result *item) {
    return (uint32_t)name_index(item->backend, backend_names);
}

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

static const char *series_label(const figure *figure, const result *item) {
    const text_list labels = keys_join(figure->layout.runs, NO_KEYS, "repeat");
    const char *label =
        joined(contender_name(&figure->layout, item), ", ", describe_keys(item, labels));
    if (labels.count < figure->layout.runs.count)
        label = joined(label, ", ", basename(item->run->origin));
    return item->rerun && labels.count < figure->layout.runs.count
               ? interned("%s (%u)", label, item->rerun + 1)
               : label;
}

void figure_add(figure *figure, const result *item, const char *note, chart_point point) {
    const char *x = figure->layout.x;
    const series_look look = {joined(series_label(figure, item), ", ", note),
                              IS_ONE_OF(x, "algo")
                                  ? 1 + backend_dash(item)
                                  : algorithm_look(result_family(item), item->algo).style,
                              IS_ONE_OF(x, "backend", "device") ? 0 : backend_dash(item)};
    point.x = result_number(item, x);
    if (!(point.y > 0) || !*result_shown(item, x) ||
        (point.x == 0 && figure->chart.x_scale != X_WHOLE))
        return; /* an empty input has no place on logarithmic axes */
    const double place = place_of(figure, item);
    point.x = figure->chart.x_scale == X_NAMED ? place : point.x;
    chart_add(&figure->chart, look, point);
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
    const double scale = ceiling_scale(figure->ceiling, figure->results.items[0]);
    FOR_EACH_REF (results, results_by(figure->results, BY_PLACE)) {
        const result *place = results->items[0];
        const char *label = interned("%s ceiling, %s", figure->ceiling->study->ceiling,
                                     place_name(&figure->layout, place));
        const series_look look = {label, STYLE_REFERENCE, backend_dash(place)};
        FOR_EACH (copy, group_of(&figure->ceiling->copies, place)) {
            const chart_point own = throughput_point(copy);
            if (!copy->repeat)
                chart_add(&figure->chart, look,
                          (chart_point){result_size(copy) * scale, own.y * scale, own.low * scale,
                                        own.high * scale, own.noisy});
        }
    }
}

bool result_has_transfers(const result *item) {
    return item->on_device && item->device_times.end_to_end_ns > 0;
}

/* ---- Cutting results into charts ---- */

/* Names the chart after what all its results share. */
static void name_chart(figure *figure, text_list fixed) {
    const result *first = figure->results.items[0];
    const result_set *set = figure->view->set;
    const char *name = joined(first->family, "-", figure->kind->name);
    FOR_EACH (key, fixed)
        name = joined(name, "-", result_value(first, key, false));
    if (figure->kind->by_backend)
        name = joined(name, "-", first->backend);
    const bool has_one_machine = results_by(figure->results, BY_MACHINE).count == 1;
    if (results_span_machines(set) && has_one_machine)
        name = interned("%s-machine%zu", name, first->run->machine_number + 1);
    const result_list on_devices = results_having(figure->results, "device");
    const char *device =
        on_devices.count && !figure->layout.several_devices ? on_devices.items[0]->device.name : "";
    figure->chart.name = name;
    figure->chart.title =
        joined(joined(first->family, ": ", figure->kind->title), ", ", describe_keys(first, fixed));
    figure->chart.subtitle =
        joined(has_one_machine ? result_at_host(set, first, first->run->machine.cpu) : "",
               "; device: ", device);
}

static x_scale scale_of(const layout *layout, const result *item) {
    const family *family = result_family(item);
    const axis *own = family ? family_key(family, layout->x) : NULL;
    if (!layout->is_numeric)
        return X_NAMED;
    if (own && own->kind == AXIS_BYTES)
        return X_BYTES;
    return (own && own->kind == AXIS_SCALE) || IS_ONE_OF(layout->x, "threads") ? X_WHOLE : X_BINARY;
}

/* One chart for each value of the `fixed` keys. */
static void draw_charts(canvas *canvas, const ceiling *ceiling, const figure_kind *kind,
                        result_list timed, grouping fixed) {
    const text_list overlaid = keys_join(KEYS(kind->overlaid[0], kind->overlaid[1]), NO_KEYS, NULL);
    FOR_EACH_REF (results, results_group(timed, fixed)) {
        const result *first = results->items[0];
        figure figure = {kind, canvas->view, ceiling, *results,
                         .layout = layout_new(*results, kind->x_key)};
        const text_list named =
            WHERE(key, overlaid, key_varies(results_having(*results, key), key));
        figure.layout.options = keys_join(named, figure.layout.options, NULL);
        figure.chart = (chart){.x_label = kind->x_label,
                               .y_label = kind->y_label ? kind->y_label
                                                        : interned("throughput (%s)", first->unit),
                               .y_unit = kind->is_ratio || *kind->against ? "×" : NULL,
                               .x_scale = scale_of(&figure.layout, first)};
        name_chart(&figure, fixed.keys);
        for (size_t i = 0; i < figure.layout.following.count && !overlaid.count; i++)
            figure.chart.subtitle = interned("%s; %s changes with %s", figure.chart.subtitle,
                                             figure.layout.following.items[i], kind->x_key);
        (kind->fill ? kind->fill : *kind->against ? fill_against : figure_fill_throughput)(&figure);
        canvas_draw(canvas, &figure.chart);
    }
}

/* The size runs along x even when x is another measure of size. */
static void draw_kind(canvas *canvas, const ceiling *ceiling, const figure_kind *kind,
                      result_list timed) {
    timed = results_of(results_select(timed, kind->wanted), kind->algo);
    if (!timed.count)
        return;
    text_list fixed = point_keys(timed.items[0]);
    const axis *x = result_axis(timed.items[0], kind->x_key);
    fixed = keys_join(fixed, NO_KEYS, x && x->replaces ? fixed.items[0] : kind->x_key);
    fixed = keys_join(keys_join(fixed, NO_KEYS, kind->overlaid[0]), NO_KEYS, kind->overlaid[1]);
    const axis_list axes = result_axes(timed.items[0]);
    FOR_EACH_REF (axis, axes) { /* a sample of a file is another way to set the size */
        if (axis->samples_file && axis_is_number(axis) && x && (x->replaces || x == axes.items))
            fixed = keys_join(fixed, NO_KEYS, axis->key);
    }
    const text_list following = x ? layout_new(timed, x->key).following : NO_KEYS;
    fixed = WHERE(key, fixed, !keys_have(following, key));
    draw_charts(canvas, ceiling, kind, timed,
                (grouping){BY_MACHINE | (kind->by_backend ? BY_BACKEND : 0U), fixed});
}

/* ---- The figures that any family has ---- */

static bool is_on_openmp(const result *item) {
    return runs_on(item, PBENCH_OMP);
}

static void fill_speedup(figure *figure) {
    FOR_EACH (item, figure->results) {
        const result *baseline = view_baseline(figure->view, item);
        if (baseline)
            figure_add(figure, item, "", ratio_point(baseline, item));
    }
}

/* Each contender against one thread: its own, or the baseline's. Where nothing ran on one thread,
 * the fewest threads that did count as ideal. */
static void fill_scaling(figure *figure) {
    const result_list sorted = results_sorted(figure->results, "threads");
    if (results_by(sorted, BY_PLACE).count < 2 && !figure->view->x)
        return;
    FOR_EACH_REF (own, results_by(sorted, BY_ALGO | BY_OPTIONS | BY_RERUN)) {
        const result *sequential = view_sequential(figure->view, own->items[0]);
        const result *unit = own->items[0]->threads > 1 && sequential ? sequential : own->items[0];
        unit = figure->view->baseline ? view_baseline(figure->view, unit) : unit;
        const double ideal = unit && !figure->view->baseline ? (double)unit->threads : 1;
        const char *note = ideal > 1 ? interned("ideal up to %.0f", ideal) : "";
        for (size_t i = 0; unit && i < own->count; i++) {
            const chart_point p = ratio_point(unit, own->items[i]);
            figure_add(figure, own->items[i], note,
                       (chart_point){0, ideal * p.y, ideal * p.low, ideal * p.high, p.noisy});
        }
    }
    figure->chart.shows_ideal = true;
}

static figure_kind scaling_kind(const result_view *view) {
    return (figure_kind){
        "scaling",
        "OpenMP scaling",
        "threads",
        "threads",
        joined("speed-up over", " ", view->baseline ? view->baseline : "one thread"),
        .is_ratio = true,
        .wanted = is_on_openmp,
        .fill = fill_scaling};
}

/* Throughput, or the speed-up over the baseline, along x or else along what was swept. */
static void draw_chosen(canvas *canvas, result_list timed, const char *x) {
    const result_view *view = canvas->view;
    timed = x ? results_having(timed, x) : timed;
    if (!timed.count)
        return;
    const layout layout = layout_new(timed, x);
    figure_kind kind = {joined(view->baseline ? "speedup" : "throughput", "-by-", layout.x),
                        view->baseline ? "speed-up" : "throughput", layout.x,
                        .x_label = IS_ONE_OF(layout.x, "algo")      ? "algorithm"
                                   : IS_ONE_OF(layout.x, "backend") ? "back end"
                                                                    : layout.x};
    if (view->baseline) {
        kind.y_label = joined("speed-up over", " ", view->baseline);
        kind.is_ratio = true;
        kind.fill = fill_speedup;
    }
    if (IS_ONE_OF(layout.x, "threads"))
        kind = scaling_kind(view);
    const text_list keys = keys_join(layout.sweep.keys, point_keys(timed.items[0]), layout.x);
    const text_list fixed =
        WHERE(key, keys, keys_have(layout.sweep.keys, key) || !key_varies(timed, key));
    draw_charts(canvas, NULL, &kind, results_select(timed, kind.wanted),
                (grouping){layout.sweep.by, fixed});
}

study study_of(study_list studies, const result *item) {
    const study_list own = WHERE(study, studies, study->family == result_family(item));
    return own.count ? *own.items[0] : (study){.family = result_family(item)};
}

static void draw_study(canvas *canvas, const study *study, result_list timed) {
    const ceiling ceiling = ceiling_new(canvas->view, study);
    const figure_kind scaling = scaling_kind(canvas->view);
    bool shows_the_sweep = false;
    for (const figure_kind *kind = study->figures; kind && kind->name; kind++)
        shows_the_sweep |=
            result_axis(timed.items[0], kind->x_key) && key_varies(timed, kind->x_key);
    shows_the_sweep &= layout_new(timed, NULL).is_numeric;
    if (!shows_the_sweep && (!study->figures || timed.count > 1))
        draw_chosen(canvas, timed, NULL);
    for (const figure_kind *kind = study->figures; kind && kind->name; kind++)
        draw_kind(canvas, &ceiling, kind, timed);
    if (study->draw_more)
        study->draw_more(canvas);
    draw_kind(canvas, &ceiling, &scaling, timed);
}

bool draw_figures(canvas *canvas, study_list studies, error_info *error) {
    const result_view *view = canvas->view;
    FOR_EACH_REF (timed, results_by(view->timed, BY_FAMILY)) {
        const study study = study_of(studies, timed->items[0]);
        canvas->family = timed->items[0]->family;
        if (view->x || view->baseline)
            draw_chosen(canvas, *timed, view->x);
        else
            draw_study(canvas, &study, *timed);
    }
    if (canvas->failed)
        *error = canvas->error;
    return !canvas->failed;
}
