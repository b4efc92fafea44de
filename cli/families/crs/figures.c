#include "cli/families/studies.h"

#include <stdlib.h>

/* The XOR coders like very different packets, so one size for both would flatter one of them. */
static void fill_at_best_packets(figure *figure, bool with_transfers) {
    const family *family = figure->family;
    const axis_set packet = axis_named(family, "packet");
    group_list coders =
        results_group(figure->results, (grouping){BY_ALGO | BY_PLACE | BY_REPEAT, family, ~packet});
    result_list best = {0};
    for (size_t i = 0; i < coders.count; i++) {
        const result *fastest = coders.items[i].items[0];
        FOR_EACH_RESULT (item, coders.items[i])
            fastest = item->throughput > fastest->throughput ? item : fastest;
        result_list_add(&best, fastest);
    }
    if (best.count < figure->results.count) {
        figure->chart.subtitle =
            joined(figure->chart.subtitle, "; ", "XOR coders at their best packets");
        figure->labelled &= ~packet;
    }
    FOR_EACH_RESULT (item, best)
        figure_add(figure, item, "", throughput_point(item));
    FOR_EACH_RESULT (item, best) {
        if (with_transfers)
            figure_add(figure, item, "with transfers",
                       exact_point(0, result_rate_at(item, item->device_times.end_to_end_ns)));
    }
    free(best.items);
    groups_free(&coders);
}

static void fill_under_ceiling(figure *figure) {
    fill_at_best_packets(figure, false);
    figure_add_ceiling(figure);
}

static void fill_transfers(figure *figure) {
    fill_at_best_packets(figure, true);
}

static bool has_packets(const result *item) {
    return params_find(&item->params, "packet");
}

static void fill_packets(figure *figure) {
    if (figure->labelled & axis_named(figure->family, "packet"))
        figure_fill_throughput(figure);
}

#define BY_SIZE .script = "plots/throughput.gp", .x_key = "size", .x_label = "data size"

const figure_kind crs_figures[] = {
    {.name = "throughput", .title = "throughput", BY_SIZE, .fill = fill_under_ceiling},
    {.name = "transfers",
     .title = "with and without transfers",
     BY_SIZE,
     .wanted = result_has_transfers,
     .fill = fill_transfers},
    {.name = "packets",
     .title = "the XOR form by packet size",
     BY_SIZE,
     .by_backend = true,
     .wanted = has_packets,
     .fill = fill_packets},
    {0}};
