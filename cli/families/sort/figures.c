#include "cli/families/sort/sort.h"

#include "cli/report/figure.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

bool sort_is_classic(const result *result) {
    return family_set_has(&sort_family, json_text(result->record, "algo"));
}

static bool is_not_classic(const result *result) {
    return !sort_is_classic(result);
}

static bool is_bitonic(const result *result) {
    return json_is(result->record, "algo", "bitonic");
}

static bool is_pairs(const result *result) {
    return json_is(result->params, "payload", "pairs");
}

/* Each result's time over that of the one which differs from it in a single field. */
static void fill_against(figure *figure, const char *key, const char *value) {
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const result *other = result_with(figure->all, item, key, value);
        if (other && figure_x(figure, item) > 0)
            series_add(figure_series(figure, item, ""),
                       ratio_point(figure_x(figure, item), item, other));
    }
}

static void fill_pairs(figure *figure) {
    fill_against(figure, "payload", "keys");
}

static void fill_crossover(figure *figure) {
    fill_against(figure, "algo", "radix");
}

static void fill_speedup(figure *figure) {
    static const char *const forms[][2] = {{"bubble", "odd-even transposition"},
                                           {"insertion", "tiles and merges"},
                                           {"selection", "rank sort"},
                                           {"shell", "parallel chains"},
                                           {"quick", "three-way scatter"}};
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const result *sequential = result_sequential(figure->all, item);
        for (size_t f = 0; sequential && sequential != item && f < COUNT_OF(forms); f++) {
            if (json_is(item->record, "algo", forms[f][0]) && figure_x(figure, item) > 0)
                series_add(figure_series(figure, item, forms[f][1]),
                           ratio_point(figure_x(figure, item), sequential, item));
        }
    }
}

static void fill_time(figure *figure) {
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const summary time = result_time(item);
        if (figure_x(figure, item) > 0)
            series_add(figure_series(figure, item, ""),
                       (chart_point){figure_x(figure, item), time.median / 1e9, time.low / 1e9,
                                     time.high / 1e9});
    }
}

static bool is_bitonic_or_radix(const result *result) {
    return is_bitonic(result) || json_is(result->record, "algo", "radix");
}

/* As posted to the CLPP mailing list. Its figures for pairs were retracted, as due to a bug. */
static void fill_bitonic(figure *figure) {
    static const double gtx_590[][2] = {
        {1024, 1427446},     {4096, 3199633},     {8192, 6931949},    {16384, 13015073},
        {32768, 24841814},   {65536, 42225604},   {131072, 57760976}, {262144, 92226864},
        {524288, 132104840}, {1048576, 154835264}};
    bool has_bitonic = false;
    for (size_t i = 0; i < figure->count; i++)
        has_bitonic |= is_bitonic(figure->results[i]);
    if (!has_bitonic)
        return;
    figure_fill_throughput(figure);
    const sort_shape shape = sort_shape_in(figure->results[0]->params);
    for (size_t i = 0; !shape.pairs && shape.type == KEY_U32 && i < COUNT_OF(gtx_590); i++)
        series_add(chart_find_series(&figure->chart, "reference: CLPP bitonic, GTX 590",
                                     STYLE_REFERENCE, 0),
                   exact_point(gtx_590[i][0], gtx_590[i][1]));
}

#define BY_COUNT .x_key = "count", .x_label = "keys"

void sort_draw(canvas *canvas) {
    static const figure_kind kinds[] = {
        {.name = "throughput",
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
         .wanted = sort_is_classic,
         .fill = fill_time},
        {.name = "classic-speedup",
         .title = "the classic sorts' parallel forms",
         .script = "plots/ratio.gp",
         BY_COUNT,
         .y_label = "speed-up over the textbook form on seq",
         .wanted = sort_is_classic,
         .fill = fill_speedup},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        draw_figures(canvas, &sort_family, &kinds[i]);
}
