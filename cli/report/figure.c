#include "cli/report/figure.h"

#include "cli/plugins/builtin/builtin.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <string.h>

/* Plug-ins take one of this many styles after the family's own, by their name. */
enum { PLUGIN_STYLES = 5 };

series_look algorithm_look(const family *family, const char *name) {
    uint32_t style = 0;
    for (const pbench_plugin *const *plugin = builtin_plugins; *plugin; plugin++) {
        const pbench_impl *rows = (*plugin)->impls;
        if (strcmp(rows->family, family->name) != 0)
            continue;
        for (size_t i = 0; i < (*plugin)->impl_count; i++) {
            style += i == 0 || strcmp(rows[i].name, rows[i - 1].name) != 0;
            if (strcmp(rows[i].name, name) == 0)
                return (series_look){name, style, 0};
        }
    }
    for (const peer *peer = family->extras.peers; peer && peer->algorithm; peer++) {
        style++;
        if (strcmp(peer->algorithm, name) == 0)
            return (series_look){name, style, 0};
    }
    return (series_look){name, style + 1 + (uint32_t)(text_hash(name) % PLUGIN_STYLES), 0};
}

static uint32_t backend_dash(const result *item) {
    uint32_t dash = 0;
    while (backend_names[dash] && strcmp(item->backend, backend_names[dash]) != 0)
        dash++;
    return dash;
}

static bool x_is(const figure_kind *kind, const char *key) {
    return strcmp(kind->x_key, key) == 0;
}

static const char *series_label(const figure *figure, const result *item) {
    const char *label =
        joined(item->algo, " ", x_is(figure->kind, "threads") ? "" : result_backend_label(item));
    label = joined(label, ", ", describe_axes(figure->family, figure->labelled, item));
    if (strstr(item->id, "/device="))
        label = interned("%s #%" PRIu64, label, item->device_times.index);
    if (figure->several_devices)
        label = joined(label, ", ", item->device);
    if (figure->several_origins)
        label = joined(label, ", ", basename(item->run->origin));
    return item->repeat ? interned("%s (%u)", label, item->repeat + 1) : label;
}

void figure_add(figure *figure, const result *item, const char *note, chart_point point) {
    const series_look look = {joined(series_label(figure, item), ", ", note),
                              algorithm_look(figure->family, item->algo).style, backend_dash(item)};
    point.x = x_is(figure->kind, "threads") ? (double)item->threads
                                            : params_number(&item->params, figure->kind->x_key);
    if (point.x > 0 && point.y > 0) /* an empty input has no place on logarithmic axes */
        chart_add(&figure->chart, look, point);
}

chart_point throughput_point(const result *item) {
    return (chart_point){0, item->throughput, result_rate_at(item, item->time.high),
                         result_rate_at(item, item->time.low), result_is_noisy(item)};
}

chart_point ratio_point(const result *over, const result *under) {
    const summary a = over->time;
    const summary b = under->time;
    chart_point point = exact_point(0, a.median / b.median);
    if (result_has_interval(over) && result_has_interval(under))
        point = (chart_point){.y = point.y, a.low / b.high, a.high / b.low};
    point.noisy = result_is_noisy(over) || result_is_noisy(under);
    return point;
}

void figure_fill_throughput(figure *figure) {
    FOR_EACH_RESULT (item, figure->results)
        figure_add(figure, item, "", throughput_point(item));
}

static void fill_against(figure *figure) {
    const char *const *against = figure->kind->against;
    FOR_EACH_RESULT (item, figure->results) {
        const result *other = view_with(figure->view, item, against[0], against[1]);
        if (other)
            figure_add(figure, item, "", ratio_point(item, other));
    }
}

/* Equal traffic is also an equal share of the caches, so the copy's size is scaled as well. */
void figure_add_ceiling(figure *figure) {
    const double scale = ceiling_scale(figure->ceiling, figure->results.items[0]);
    const group_list places = results_group(figure->results, (grouping){.by = BY_PLACE});
    FOR_EACH_GROUP_OF (results, places) {
        const result *place = results->items[0];
        const char *label = interned("%s ceiling, %s", figure->ceiling->study->ceiling,
                                     result_backend_label(place));
        const series_look look = {joined(label, ", ", figure->several_devices ? place->device : ""),
                                  STYLE_REFERENCE, backend_dash(place)};
        const result_list copies = group_of(&figure->ceiling->copies, place);
        FOR_EACH_RESULT (copy, copies) {
            const chart_point own = throughput_point(copy);
            if (!copy->repeat)
                chart_add(&figure->chart, look,
                          (chart_point){params_number(&copy->params, "size") * scale, own.y * scale,
                                        own.low * scale, own.high * scale, own.noisy});
        }
    }
}

bool result_has_transfers(const result *item) {
    return item->on_device && item->device_times.end_to_end_ns > 0;
}

/* Names the chart after what all its results share: the `fixed` axes, and their input. */
static void name_chart(figure *figure, axis_set fixed) {
    const family *family = figure->family;
    const result *first = figure->results.items[0];
    const char *name = joined(family->name, "-", figure->kind->name);
    const char *title = joined(joined(family->name, ": ", figure->kind->title), ", ",
                               describe_axes(family, fixed, first));
    for (size_t a = 0; a < family->axis_count; a++) {
        if (fixed >> a & 1)
            name = joined(name, "-", result_axis(first, &family->axes[a], false));
    }
    for (const char *const *key = (const char *const[]){"input", "cache", NULL}; *key; key++) {
        const char *value = params_text(&first->params, *key);
        name = joined(name, "-", value);
        title = *value ? interned("%s, %s %s", title, *key, value) : title;
    }
    if (figure->kind->by_backend)
        name = joined(name, "-", first->backend);
    if (results_span_machines(figure->view->set))
        name = interned("%s-machine%zu", name, first->run->machine_number + 1);
    figure->chart.name = name;
    figure->chart.title = title;
}

/* A device that is the same for all stands in the subtitle, and otherwise in the labels. */
static void write_subtitle(figure *figure) {
    const char *device = "";
    FOR_EACH_RESULT (item, figure->results) {
        device = *device ? device : item->device;
        figure->several_devices |= *item->device && item->device != device;
        figure->several_origins |= item->repeat > 0;
    }
    const result *first = figure->results.items[0];
    const char *place = result_at_host(figure->view->set, first, first->run->machine.cpu);
    figure->chart.subtitle = joined(place, "; device: ", figure->several_devices ? "" : device);
}

static void draw_kind(canvas *canvas, const ceiling *ceiling, const figure_kind *kind) {
    const family *family = ceiling->study->family;
    const axis_set overlaid = option_axes(family) | axis_named(family, kind->overlaid[0]) |
                              axis_named(family, kind->overlaid[1]);
    /* The size runs along x even when x is another measure of size. */
    const axis_set along_x = x_is(kind, "count") || x_is(kind, "shard_size")
                                 ? SIZE_AXIS
                                 : axis_named(family, kind->x_key);
    const grouping rule = {BY_MACHINE | BY_INPUT | BY_CACHE | (kind->by_backend ? BY_BACKEND : 0U),
                           family, point_axes(family) & ~overlaid & ~along_x};
    const result_list timed = results_select(canvas->view->timed, family, kind->wanted);
    const group_list charts = results_group(results_of(timed, kind->algo), rule);
    const char *usual_script = *kind->against ? "plots/ratio.gp" : "plots/throughput.gp";
    FOR_EACH_GROUP_OF (results, charts) {
        figure figure = {kind,    family,   canvas->view,
                         ceiling, *results, .labelled = varying_axes(family, overlaid, *results)};
        figure.chart = (chart){.script = kind->script ? kind->script : usual_script,
                               .x_label = kind->x_label,
                               .y_label = kind->y_label ? kind->y_label
                                                        : interned("throughput (%s)", family->unit),
                               .x_is_bytes = x_is(kind, "size") || x_is(kind, "shard_size")};
        name_chart(&figure, rule.axes);
        write_subtitle(&figure);
        (kind->fill ? kind->fill : *kind->against ? fill_against : figure_fill_throughput)(&figure);
        canvas_draw(canvas, &figure.chart);
    }
}

static bool is_on_openmp(const result *item) {
    return strcmp(item->backend, backend_names[PBENCH_OMP]) == 0;
}

static void fill_scaling(figure *figure) {
    if (results_group(figure->results, (grouping){.by = BY_PLACE}).count > 1)
        figure_fill_throughput(figure);
}

bool draw_studies(canvas *canvas, const study *const *studies, pb_error *error) {
    static const figure_kind scaling = {"scaling",
                                        "OpenMP scaling",
                                        "threads",
                                        "threads",
                                        .script = "plots/scaling.gp",
                                        .wanted = is_on_openmp,
                                        .fill = fill_scaling};
    for (const study *study; (study = *studies); studies++) {
        const ceiling ceiling = ceiling_new(canvas->view, study);
        for (const figure_kind *kind = study->figures; kind && kind->name; kind++)
            draw_kind(canvas, &ceiling, kind);
        if (study->draw_more)
            study->draw_more(canvas);
        draw_kind(canvas, &ceiling, &scaling);
    }
    if (canvas->failed)
        *error = canvas->error;
    return !canvas->failed;
}
