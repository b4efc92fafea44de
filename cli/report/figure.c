#include "cli/report/figure.h"

#include "cli/plugins/builtin/builtin.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Plug-ins take one of this many styles after the family's own, by their name. */
enum { PLUGIN_STYLES = 5 };

typedef struct {
    const result **results;
    size_t count;
    char *description, *slug;
} group;

static bool is_overlaid(const figure_kind *kind, const axis *axis) {
    bool overlaid = axis->flags;
    for (size_t i = 0; i < COUNT_OF(kind->overlaid); i++)
        overlaid |= kind->overlaid[i] && strcmp(axis->key, kind->overlaid[i]) == 0;
    return overlaid;
}

/* The size axis runs along x even when x is another measure of size. */
static bool splits_charts(const figure_kind *kind, const family *family, size_t a) {
    const axis *axis = &family->axes[a];
    const bool x_is_size = strcmp(kind->x_key, "size") == 0 || strcmp(kind->x_key, "count") == 0;
    return !is_overlaid(kind, axis) && !axis->replaces && strcmp(axis->key, kind->x_key) != 0 &&
           !(a == 0 && x_is_size);
}

static group describe_group(const figure_kind *kind, const family *family, const result *item) {
    group fresh = {.description = text_new("%s", ""), .slug = text_new("%s", "")};
    for (size_t a = 0; a < family->axis_count; a++) {
        char *read = axis_label_json(&family->axes[a], item->params, true);
        char *typed = axis_label_json(&family->axes[a], item->params, false);
        if (*read && splits_charts(kind, family, a)) {
            text_append(&fresh.description, ", %s %s", family->axes[a].key, read);
            text_append(&fresh.slug, "-%s", typed);
        }
        free(read);
        free(typed);
    }
    for (const char *const *key = (const char *const[]){"input", "cache", NULL}; *key; key++) {
        if (json_get(item->params, *key)) {
            text_append(&fresh.description, ", %s %s", *key, json_text(item->params, *key));
            text_append(&fresh.slug, "-%s", json_text(item->params, *key));
        }
    }
    if (kind->by_backend)
        text_append(&fresh.slug, "-%s", json_text(item->record, "backend"));
    return fresh;
}

static group *form_groups(const result_set *set, const family *family, const figure_kind *kind,
                          size_t *count) {
    group *groups = array_new(set->count, sizeof *groups);
    lookup known = {0};
    for (const result *item = set->items; item < set->items + set->count; item++) {
        if (!result_ok(item) || !json_is(item->record, "family", family->name) ||
            (kind->wanted && !kind->wanted(item)))
            continue;
        group fresh = describe_group(kind, family, item);
        if (set->machine_count > 1)
            text_append(&fresh.slug, "-machine%zu", item->machine + 1);
        void **slot = lookup_slot(&known, fresh.slug);
        if (*slot) {
            free(fresh.description);
            free(fresh.slug);
        } else {
            groups[*count] = fresh;
            *slot = &groups[(*count)++];
        }
        group *home = *slot;
        home->results = array_grow(home->results, home->count, sizeof(result *));
        home->results[home->count++] = item;
    }
    lookup_free(&known, NULL);
    return groups;
}

static bool axis_varies(const figure *figure, const axis *axis) {
    char *first = NULL;
    bool varies = false;
    for (size_t i = 0; i < figure->count && !varies; i++) {
        char *label = axis_label_json(axis, figure->results[i]->params, false);
        varies = *label && first && strcmp(label, first) != 0;
        if (*label && !first)
            first = label;
        else
            free(label);
    }
    free(first);
    return varies;
}

/* Decides what labels must say, and puts the rest in the subtitle. */
static void survey(figure *figure) {
    const cJSON *device = NULL;
    for (size_t i = 0; i < figure->count; i++) {
        const cJSON *record = figure->results[i]->record;
        device = device ? device : json_get(record, "device");
        figure->several_devices |=
            device && json_get(record, "device") && !json_is(record, "device", device->valuestring);
        figure->several_origins |= figure->results[i]->repeat > 0;
    }
    for (size_t a = 0; a < figure->family->axis_count; a++) {
        const axis *axis = &figure->family->axes[a];
        figure->shown[a] = is_overlaid(figure->kind, axis) && axis_varies(figure, axis);
    }
    const cJSON *machine = json_get(figure->results[0]->run, "machine");
    char **subtitle = &figure->chart.subtitle;
    text_append(subtitle, "%s", json_text(machine, "cpu"));
    if (figure->all->machine_count > 1)
        text_append(subtitle, " (%s)", json_text(machine, "host"));
    if (device && !figure->several_devices)
        text_append(subtitle, "; device: %s", device->valuestring);
}

uint32_t algorithm_style(const family *family, const char *name) {
    uint32_t style = 0;
    for (const pbench_plugin *const *plugin = builtin_plugins; *plugin; plugin++) {
        const pbench_impl *impls = (*plugin)->impls;
        for (size_t i = 0; i < (*plugin)->impl_count && !strcmp(impls->family, family->name); i++) {
            style += i == 0 || strcmp(impls[i].name, impls[i - 1].name) != 0;
            if (strcmp(impls[i].name, name) == 0)
                return style;
        }
    }
    for (size_t i = 0; i < family->peer_count; i++) {
        style++;
        if (strcmp(family->peers[i].algorithm, name) == 0)
            return style;
    }
    return style + 1 + (uint32_t)(text_hash(name) % PLUGIN_STYLES);
}

uint32_t backend_dash(const result *result) {
    uint32_t dash = 0;
    while (backend_names[dash] && !json_is(result->record, "backend", backend_names[dash]))
        dash++;
    return dash;
}

static bool x_is_threads(const figure *figure) {
    return strcmp(figure->kind->x_key, "threads") == 0;
}

chart_series *figure_series(figure *figure, const result *result, const char *note) {
    const cJSON *record = result->record;
    char *label = text_new("%s", json_text(record, "algo"));
    char *backend = result_backend_label(result);
    text_join(&label, " ", x_is_threads(figure) ? "" : backend);
    free(backend);
    for (size_t a = 0; a < figure->family->axis_count; a++) {
        const axis *axis = &figure->family->axes[a];
        char *value = axis_label_json(axis, result->params, true);
        if (figure->shown[a] && *value)
            text_append(&label, ", %s %s", axis->key, value);
        free(value);
    }
    const cJSON *times = result_device_times(result);
    if (strstr(json_text(record, "id"), "/device="))
        text_append(&label, " #%" PRIu64, json_integer(times, "device_index"));
    text_join(&label, ", ", figure->several_devices ? json_text(record, "device") : "");
    text_join(&label, ", ", figure->several_origins ? basename(result->origin) : "");
    if (result->repeat)
        text_append(&label, " (%u)", result->repeat + 1);
    text_join(&label, ", ", note);

    const uint32_t style = algorithm_style(figure->family, json_text(record, "algo"));
    chart_series *series = chart_find_series(&figure->chart, label, style, backend_dash(result));
    free(label);
    return series;
}

double figure_x(const figure *figure, const result *result) {
    return json_number(x_is_threads(figure) ? result->record : result->params, figure->kind->x_key);
}

chart_point throughput_point(const result *result, double x) {
    const summary time = result_time(result);
    return (chart_point){x, result_rate_at(result, time.median), result_rate_at(result, time.high),
                         result_rate_at(result, time.low)};
}

chart_point ratio_point(double x, const result *over, const result *under) {
    const summary a = result_time(over);
    const summary b = result_time(under);
    return (chart_point){x, a.median / b.median, a.low / b.high, a.high / b.low};
}

void figure_fill_throughput(figure *figure) {
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const chart_point point = throughput_point(item, figure_x(figure, item));
        if (point.x > 0 && point.y > 0) /* an empty input has no place on logarithmic axes */
            series_add(figure_series(figure, item, ""), point);
    }
}

void figure_fill_with_transfers(figure *figure) {
    figure_fill_throughput(figure);
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const double rate =
            result_rate_at(item, json_number(result_device_times(item), "end_to_end_ns"));
        if (rate > 0)
            series_add(figure_series(figure, item, "with transfers"),
                       (chart_point){figure_x(figure, item), rate, rate, rate});
    }
}

void draw_figures(canvas *canvas, const family *family, const figure_kind *kind) {
    size_t count = 0;
    group *groups = form_groups(canvas->results, family, kind, &count);
    for (group *next = groups; next < groups + count; next++) {
        figure figure = {.kind = kind,
                         .family = family,
                         .all = canvas->results,
                         .results = next->results,
                         .count = next->count,
                         .shown = array_new(family->axis_count, sizeof(bool))};
        figure.chart =
            (chart){.script = kind->script,
                    .name = text_new("%s-%s%s", family->name, kind->name, next->slug),
                    .title = text_new("%s: %s%s", family->name, kind->title, next->description),
                    .x_label = text_new("%s", kind->x_label),
                    .y_label = kind->y_label ? text_new("%s", kind->y_label)
                                             : text_new("throughput (%s)", family->unit),
                    .x_is_bytes = strcmp(kind->x_key, "size") == 0};
        survey(&figure);
        kind->fill(&figure);
        canvas_draw(canvas, &figure.chart);
        free(figure.shown);
        free(next->results);
        free(next->description);
        free(next->slug);
    }
    free(groups);
}

static bool is_on_openmp(const result *result) {
    return json_is(result->record, "backend", "omp");
}

static void fill_scaling(figure *figure) {
    for (size_t i = 1; i < figure->count; i++) {
        if (figure_x(figure, figure->results[i]) != figure_x(figure, figure->results[0])) {
            figure_fill_throughput(figure);
            return;
        }
    }
}

static void draw_scaling(canvas *canvas, const family *family) {
    static const figure_kind scaling = {.name = "scaling",
                                        .title = "OpenMP scaling",
                                        .script = "plots/scaling.gp",
                                        .x_key = "threads",
                                        .x_label = "threads",
                                        .wanted = is_on_openmp,
                                        .fill = fill_scaling};
    draw_figures(canvas, family, &scaling);
}

bool draw_families(canvas *canvas, const family *const *families, pb_error *error) {
    for (; *families; families++) {
        (*families)->draw(canvas);
        draw_scaling(canvas, *families);
    }
    lookup_free(&canvas->names, NULL);
    if (canvas->failed)
        *error = canvas->error;
    return !canvas->failed;
}

bool result_is_on_device(const result *result) {
    return json_number(result_device_times(result), "end_to_end_ns") > 0;
}
