#include "cli/families/registry.h"
#include "cli/families/studies.h"

#include <string.h>

static bool is_classic(const result *item) {
    return family_set_has(&sort_family, item->algo);
}

static bool is_not_classic(const result *item) {
    return !is_classic(item);
}

static bool is_bitonic(const result *item) {
    return strcmp(item->algo, "bitonic") == 0;
}

static bool is_bitonic_or_radix(const result *item) {
    return is_bitonic(item) || strcmp(item->algo, "radix") == 0;
}

static bool is_pairs(const result *item) {
    return params_is(&item->params, "payload", "pairs");
}

static void fill_pairs(figure *figure) {
    figure_fill_against(figure, "payload", "keys");
}

static void fill_crossover(figure *figure) {
    figure_fill_against(figure, "algo", "radix");
}

static void fill_speedup(figure *figure) {
    static const char *const forms[][2] = {{"bubble", "odd-even transposition"},
                                           {"insertion", "tiles and merges"},
                                           {"selection", "rank sort"},
                                           {"shell", "parallel chains"},
                                           {"quick", "three-way scatter"}};
    FOR_EACH_RESULT (item, figure->results) {
        const result *sequential = view_sequential(figure->view, item);
        for (size_t f = 0; sequential && f < COUNT_OF(forms); f++) {
            if (strcmp(item->algo, forms[f][0]) == 0)
                figure_add(figure, item, forms[f][1], ratio_point(sequential, item));
        }
    }
}

static void fill_time(figure *figure) {
    FOR_EACH_RESULT (item, figure->results)
        figure_add(figure, item, "",
                   (chart_point){0, item->time.median / 1e9, item->time.low / 1e9,
                                 item->time.high / 1e9, result_is_noisy(item)});
}

/* As posted to the CLPP mailing list. Its figures for pairs were retracted, as due to a bug. */
static void fill_bitonic(figure *figure) {
    static const double gtx_590[][2] = {
        {1024, 1427446},     {4096, 3199633},     {8192, 6931949},    {16384, 13015073},
        {32768, 24841814},   {65536, 42225604},   {131072, 57760976}, {262144, 92226864},
        {524288, 132104840}, {1048576, 154835264}};
    bool has_bitonic = false;
    FOR_EACH_RESULT (item, figure->results)
        has_bitonic |= is_bitonic(item);
    if (!has_bitonic)
        return;
    figure_fill_throughput(figure);
    const result *first = figure->results.items[0];
    const bool comparable = !is_pairs(first) && params_is(&first->params, "type", "u32");
    for (size_t i = 0; comparable && i < COUNT_OF(gtx_590); i++)
        chart_add(&figure->chart,
                  (series_look){"reference: CLPP bitonic, GTX 590", STYLE_REFERENCE, 0},
                  exact_point(gtx_590[i][0], gtx_590[i][1]));
}

#define BY_COUNT .x_key = "count", .x_label = "keys"

const figure_kind sort_figures[] = {{.name = "throughput",
                                     .title = "throughput",
                                     .script = "plots/throughput.gp",
                                     .x_key = "size",
                                     .x_label = "size of the keys",
                                     .wanted = is_not_classic,
                                     .fill = figure_fill_throughput},
                                    {.name = "pairs",
                                     .title = "keys against pairs",
                                     .script = "plots/ratio.gp",
                                     BY_COUNT,
                                     .y_label = "time for pairs ÷ time for keys",
                                     .wanted = is_pairs,
                                     .fill = fill_pairs},
                                    {.name = "bitonic",
                                     .title = "bitonic and radix",
                                     .script = "plots/throughput.gp",
                                     BY_COUNT,
                                     .wanted = is_bitonic_or_radix,
                                     .fill = fill_bitonic},
                                    {.name = "crossover",
                                     .title = "bitonic against radix",
                                     .script = "plots/ratio.gp",
                                     BY_COUNT,
                                     .y_label = "bitonic's time ÷ radix's (below 1, bitonic wins)",
                                     .wanted = is_bitonic,
                                     .fill = fill_crossover},
                                    {.name = "classic-time",
                                     .title = "the classic sorts' time",
                                     .script = "plots/throughput.gp",
                                     BY_COUNT,
                                     .y_label = "time (s)",
                                     .wanted = is_classic,
                                     .fill = fill_time},
                                    {.name = "classic-speedup",
                                     .title = "the classic sorts' parallel forms",
                                     .script = "plots/ratio.gp",
                                     BY_COUNT,
                                     .y_label = "speed-up over the textbook form on seq",
                                     .wanted = is_classic,
                                     .fill = fill_speedup},
                                    {0}};
