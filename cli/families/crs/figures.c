#include "cli/families/crs/study.h"
#include "cli/families/guides.h"
#include "cli/families/registry.h"

/* The fastest result of each group. */
static result_list best_of(result_list results, grouping rule) {
    result_list best = {0};
    FOR_EACH (alike, results_group(results, rule))
        APPEND(best, results_fastest(alike));
    return best;
}

static void add_results(figure *figure, result_list results, bool with_transfers) {
    FOR_EACH (item, results)
        figure_add(figure, item, "", throughput_point(item));
    FOR_EACH (item,
              with_transfers ? results_select(results, result_has_transfers) : (result_list){0})
        figure_add(figure, item, "with transfers",
                   exact_point(0, result_rate_at(item, item->device_times.end_to_end_ns)));
}

/* The XOR coders like very different packets, so one size for both would flatter one of them. */
static result_list at_best_packets(figure *figure) {
    const result_list best =
        best_of(figure->results,
                (grouping){BY_MACHINE | BY_POINT | BY_ALGO | BY_PLACE | BY_REPEAT, KEYS("matrix")});
    if (best.count < figure->results.count)
        figure_add_caption(figure, "Each XOR coder is at its best packet size.");
    return best;
}

static void fill_throughput(figure *figure) {
    add_results(figure, at_best_packets(figure), false);
}

/* An update's work is one shard, and the ceiling is drawn over the whole stripe's size. */
static void fill_under_ceiling(figure *figure) {
    fill_throughput(figure);
    if (!params_is(&figure->results.items[0]->params, "op", "update"))
        figure_add_ceiling(figure);
}

static void fill_peak(figure *figure) {
    fill_under_ceiling(figure);
    figure->chart.shaded_from = CRS_NEAR_FROM;
    figure->chart.shaded_to = CRS_NEAR_TO;
}

static void fill_transfers(figure *figure) {
    add_results(figure, at_best_packets(figure), true);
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
        add_results(figure,
                    best_of(figure->results,
                            (grouping){.by = BY_MACHINE | BY_POINT | BY_PLACE | BY_REPEAT}),
                    true);
}

static bool has_packets(const result *item) {
    return is_one_buffer(item) && params_find(&item->params, "packet");
}

static void fill_packets(figure *figure) {
    if (keys_have(figure->layout.options, "packet"))
        figure_fill_throughput(figure);
}

#define BACKENDS                                                                                   \
    {                                                                                              \
        "backends", "Erasure coding: the faster coder on each back end", "size",                   \
            .wanted = is_the_study_s, .series = "backend", .pooled = {"algo", "packet", "matrix"}, \
            .fill = fill_backends                                                                  \
    }

static const figure_kind figures[] = {
    {"throughput", "Erasure coding throughput", "size", .wanted = is_one_buffer,
     .pooled = {"packet"}, .fill = fill_under_ceiling},
    BACKENDS,
    {"storage", "Erasure coding, one call for each stripe", "shard_size", .wanted = is_storage,
     .overlaid = "stripes", .pooled = {"packet"}, .fill = fill_throughput},
    {"transfers", "Erasure coding with and without transfers", "size",
     .wanted = result_has_transfers, .pooled = {"packet"}, .fill = fill_transfers},
    {"packets", "XOR coding by packet size", "size", .wanted = has_packets, .by_place = true,
     .fill = fill_packets},
    {0}};

static const figure_kind study_figures[] = {{"throughput", "Erasure coding throughput", "size",
                                             .caption = "The shaded sizes count as near 1 MB.",
                                             .wanted = is_one_buffer, .pooled = {"packet"},
                                             .by_place = true, .fill = fill_peak},
                                            BACKENDS,
                                            {0}};

static const study studies[] = {{"CRS", "Cauchy Reed-Solomon coding",
                                 "Erasure coding adds parity to data, so that lost parts can be "
                                 "rebuilt. The study timed it from "
                                 "32 kB to 256 MB on a CPU and on GPUs. Here crs-gf multiplies "
                                 "bytes and crs-xor uses only XORs. "
                                 "The copy ceiling is the speed of merely moving the same bytes.",
                                 crs_claims, study_figures},
                                {0}};

static const key_wording wordings[] = {{"size", NULL, "%s of data", "data size"},
                                       {"shard_size", NULL, "%s shards", "shard size"},
                                       {"code", NULL, "%s code", "code (data + parity shards)"},
                                       {"op", "encode", "encoding", "operation"},
                                       {"op", "decode", "decoding", NULL},
                                       {"op", "update", "updating one shard", NULL},
                                       {"op", "verify", "verifying", NULL},
                                       {"lost", NULL, "shards %s lost", "lost shards"},
                                       {"stripes", "1", "one stripe", "stripes"},
                                       {"stripes", NULL, "%s stripes", NULL},
                                       {"placement", NULL, "%s shards", "placement of the shards"},
                                       {"packet", NULL, "%s packets", "packet size"},
                                       {"matrix", NULL, "%s matrix", "matrix"},
                                       {"k", NULL, "%s data shards", "data shards"},
                                       {"m", NULL, "%s parity shards", "parity shards"},
                                       {0}};

/* A coder reads k shards and writes its targets. An update reads one, and rewrites the parity. */
static double traffic(const params *point) {
    if (params_is(point, "op", "update"))
        return 1 + 2 * params_number(point, "m");
    const char *targets = params_find(point, "lost") ? "lost" : "m";
    return 1 + (double)params_integer(point, targets) / params_number(point, "k");
}

const family_guide crs_guide = {&crs_family, "Erasure coding",  wordings,          studies,
                                figures,     .ceiling = "copy", .traffic = traffic};
