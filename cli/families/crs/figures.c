#include "cli/families/studies.h"

/* The XOR coders like very different packets, so one size for both would flatter one of them. */
static void fill_at_best_packets(figure *figure, bool with_transfers) {
    const family *family = figure->family;
    const axis_set packet = axis_named(family, "packet");
    const group_list coders =
        results_group(figure->results, (grouping){BY_ALGO | BY_PLACE | BY_REPEAT, family, ~packet});
    result_list best = {0};
    FOR_EACH_GROUP_OF (packets, coders)
        APPEND(best, results_fastest(*packets));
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

const figure_kind crs_figures[] = {
    {"throughput", "throughput", "size", "data size", .fill = fill_under_ceiling},
    {"transfers", "with and without transfers", "size", "data size", .wanted = result_has_transfers,
     .fill = fill_transfers},
    {"packets", "the XOR form by packet size", "size", "data size", .wanted = has_packets,
     .by_backend = true, .fill = fill_packets},
    {0}};
