#include "cli/families/copy/copy.h"

#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>

static void fill_transfers(figure *figure) {
    static const char *const steps[][2] = {{"upload_ns", "upload"}, {"download_ns", "download"}};
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        for (size_t s = 0; s < COUNT_OF(steps); s++) {
            const double rate =
                result_rate_at(item, json_number(result_device_times(item), steps[s][0]));
            if (isfinite(rate))
                series_add(figure_series(figure, item, steps[s][1]),
                           (chart_point){figure_x(figure, item), rate, rate, rate});
        }
    }
}

#define BY_SIZE .script = "plots/throughput.gp", .x_key = "size", .x_label = "bytes copied"

void copy_draw(canvas *canvas) {
    static const figure_kind kinds[] = {
        {.name = "throughput", .title = "bandwidth", BY_SIZE, .fill = figure_fill_throughput},
        {.name = "transfers",
         .title = "between host and device",
         BY_SIZE,
         .wanted = result_is_on_device,
         .fill = fill_transfers},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        draw_figures(canvas, &copy_family, &kinds[i]);
}

/* Whether the figure has a result on the copy's back end, threads and device. */
static bool is_comparable(const figure *figure, const result *copy) {
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        if (item->machine == copy->machine &&
            json_is(item->params, "cache", json_text(copy->params, "cache")) &&
            json_is(item->record, "backend", json_text(copy->record, "backend")) &&
            json_is(item->record, "device", json_text(copy->record, "device")) &&
            json_integer(item->record, "threads") == json_integer(copy->record, "threads"))
            return true;
    }
    return false;
}

void copy_add_ceiling(figure *figure, double traffic) {
    /* A copy moves two bytes for each of its own. Equal traffic is also an equal share of cache. */
    const double scale = 2 / traffic;
    const result_set *all = figure->all;
    for (const result *copy = all->items; copy < all->items + all->count; copy++) {
        if (!result_ok(copy) || !json_is(copy->record, "algo", "copy") || copy->repeat ||
            !is_comparable(figure, copy))
            continue;
        char *backend = result_backend_label(copy);
        char *label = text_new("copy ceiling, %s", backend);
        text_join(&label, ", ", figure->several_devices ? json_text(copy->record, "device") : "");
        const chart_point point = throughput_point(copy, json_number(copy->params, "size"));
        series_add(
            chart_find_series(&figure->chart, label, STYLE_REFERENCE, backend_dash(copy)),
            (chart_point){point.x * scale, point.y * scale, point.low * scale, point.high * scale});
        free(label);
        free(backend);
    }
}
