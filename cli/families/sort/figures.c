#include "cli/families/registry.h"
#include "cli/families/studies.h"

#include <string.h>

static bool is_classic(const result *item) {
    return family_set_has(&sort_family, item->algo);
}

static bool is_not_classic(const result *item) {
    return !is_classic(item);
}

static bool is_bitonic_or_radix(const result *item) {
    return IS_ONE_OF(item->algo, "bitonic", "radix");
}

static void fill_speedup(figure *figure) {
    static const char *const forms[][2] = {{"bubble", "odd-even transposition"},
                                           {"insertion", "tiles and merges"},
                                           {"selection", "rank sort"},
                                           {"shell", "parallel chains"},
                                           {"quick", "three-way scatter"}};
    FOR_EACH (item, figure->results) {
        const result *sequential = view_sequential(figure->view, item);
        for (size_t f = 0; sequential && f < COUNT_OF(forms); f++) {
            if (strcmp(item->algo, forms[f][0]) == 0)
                figure_add(figure, item, forms[f][1], ratio_point(sequential, item));
        }
    }
}

static void fill_time(figure *figure) {
    FOR_EACH (item, figure->results)
        figure_add(figure, item, "", seconds_point(item));
}

/* As posted to the CLPP mailing list. Its figures for pairs were retracted, as due to a bug. */
static void fill_bitonic(figure *figure) {
    static const double gtx_590[][2] = {
        {1024, 1427446},     {4096, 3199633},     {8192, 6931949},    {16384, 13015073},
        {32768, 24841814},   {65536, 42225604},   {131072, 57760976}, {262144, 92226864},
        {524288, 132104840}, {1048576, 154835264}};
    if (results_of(figure->results, "bitonic").count == 0)
        return;
    figure_fill_throughput(figure);
    const params *point = &figure->results.items[0]->params;
    const bool comparable = params_is(point, "payload", "keys") && params_is(point, "type", "u32");
    for (size_t i = 0; comparable && i < COUNT_OF(gtx_590); i++)
        chart_add(&figure->chart,
                  (series_look){"reference: CLPP bitonic, GTX 590", STYLE_REFERENCE, PBENCH_OCL},
                  exact_point(gtx_590[i][0], gtx_590[i][1]));
}

const figure_kind sort_figures[] = {
    {"throughput", "throughput", "size", "size of the keys", .wanted = is_not_classic},
    {"pairs", "keys against pairs", "count", "keys", "time for pairs ÷ time for keys",
     .against = {"payload", "keys"}},
    {"bitonic", "bitonic and radix", "count", "keys", .wanted = is_bitonic_or_radix,
     .fill = fill_bitonic},
    {"crossover", "bitonic against radix", "count", "keys",
     "bitonic's time ÷ radix's (below 1, bitonic wins)", .algo = "bitonic",
     .against = {"algo", "radix"}},
    {"classic-time", "the classic sorts' time", "count", "keys", "time (s)", .wanted = is_classic,
     .fill = fill_time},
    {"classic-speedup", "the classic sorts' parallel forms", "count", "keys",
     "speed-up over the textbook form", .is_ratio = true, .wanted = is_classic,
     .fill = fill_speedup},
    {0}};
