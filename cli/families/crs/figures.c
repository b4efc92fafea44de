#include "cli/families/studies.h"

/* The XOR coders like very different packets, so one size for both would flatter one of them. */
static void fill_at_best_packets(figure *figure, bool with_transfers) {
    const group_list coders = results_group(
        figure->results, (grouping){BY_POINT | BY_ALGO | BY_PLACE | BY_REPEAT, KEYS("matrix")});
    result_list best = {0};
    FOR_EACH_REF (packets, coders)
        APPEND(best, results_fastest(*packets));
    if (best.count < figure->results.count) {
        figure->chart.subtitle =
            joined(figure->chart.subtitle, "; ", "XOR coders at their best packets");
        figure->layout.options = keys_join(figure->layout.options, NO_KEYS, "packet");
    }
    FOR_EACH (item, best)
        figure_add(figure, item, "", throughput_point(item));
    FOR_EACH (item, best) {
        if (with_transfers)
            figure_add(figure, item, "with transfers",
                       exact_point(0, result_rate_at(item, item->device_times.end_to_end_ns)));
    }
}

static void fill_throughput(figure *figure) {
    fill_at_best_packets(figure, false);
}

/* An update's work is one shard, and the ceiling is drawn over the whole stripe's size. */
static void fill_under_ceiling(figure *figure) {
    fill_throughput(figure);
    if (!params_is(&figure->results.items[0]->params, "op", "update"))
        figure_add_ceiling(figure);
}

static void fill_transfers(figure *figure) {
    fill_at_best_packets(figure, true);
}

static bool is_storage(const result *item) {
    return params_is(&item->params, "placement", "packed") ||
           params_integer(&item->params, "stripes") > 1;
}

static bool is_one_buffer(const result *item) {
    return !is_storage(item);
}

static bool is_the_study_s(const result *item) {
    return is_one_buffer(item) && !*item->plugin;
}

static void fill_backends(figure *figure) {
    if (results_by(figure->results, BY_BACKEND).count > 1)
        fill_throughput(figure);
}

static bool has_packets(const result *item) {
    return is_one_buffer(item) && params_find(&item->params, "packet");
}

static void fill_packets(figure *figure) {
    if (keys_have(figure->layout.options, "packet"))
        figure_fill_throughput(figure);
}

const figure_kind crs_figures[] = {
    {"throughput", "throughput", "size", "data size", .wanted = is_one_buffer,
     .fill = fill_under_ceiling},
    {"backends", "both coders on each back end", "size", "data size", .wanted = is_the_study_s,
     .fill = fill_backends},
    {"storage", "one call a stripe", "shard_size", "shard size", .wanted = is_storage,
     .overlaid = {"stripes"}, .fill = fill_throughput},
    {"transfers", "with and without transfers", "size", "data size", .wanted = result_has_transfers,
     .fill = fill_transfers},
    {"packets", "the XOR form by packet size", "size", "data size", .wanted = has_packets,
     .by_backend = true, .fill = fill_packets},
    {0}};
