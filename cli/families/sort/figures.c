#include "cli/families/guides.h"
#include "cli/families/registry.h"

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

static bool is_parallel_classic(const result *item) {
    return is_classic(item) && !runs_on(item, PBENCH_SEQ);
}

static bool is_bitonic_on_keys(const result *item) {
    return IS_ONE_OF(item->algo, "bitonic") && params_is(&item->params, "payload", "keys");
}

static void fill_classic_speedup(figure *figure) {
    FOR_EACH (item, figure->results) {
        const result *sequential = view_sequential(figure->view, item);
        if (sequential)
            figure_add(figure, item, "", ratio_point(sequential, item));
    }
    figure_add_claim(figure, "2×, taken as \"much\"", 2);
}

static void fill_bitonic_speedup(figure *figure) {
    FOR_EACH (item, figure->results) {
        const result *radix = view_with(figure->view, item, "algo", "radix");
        if (radix)
            figure_add(figure, item, "", ratio_point(radix, item));
    }
}

static void fill_bitonic_claim(figure *figure) {
    fill_bitonic_speedup(figure);
    figure_add_claim(figure, "the claim", 2);
    figure->chart.shaded_to = MIB;
}

static void fill_time(figure *figure) {
    FOR_EACH (item, figure->results)
        figure_add(figure, item, "", seconds_point(item));
}

/* As posted to the CLPP mailing list. Its figures for pairs were retracted, as due to a bug. */
static void add_gtx_590(figure *figure, const result *beside) {
    static const double rates[][2] = {{1024, 1427446},     {4096, 3199633},    {8192, 6931949},
                                      {16384, 13015073},   {32768, 24841814},  {65536, 42225604},
                                      {131072, 57760976},  {262144, 92226864}, {524288, 132104840},
                                      {1048576, 154835264}};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        chart_add(&figure->chart, figure_panel(figure, beside),
                  (series_look){"the study's GTX 590", STYLE_REFERENCE, DASH_DASHED},
                  exact_point(rates[i][0], rates[i][1]));
}

static void fill_with_reference(figure *figure) {
    if (results_of(figure->results, "bitonic").count == 0)
        return;
    figure_fill_throughput(figure);
    const result_list comparable = WHERE(item, figure->results,
                                         is_bitonic_on_keys(item) && runs_on(item, PBENCH_OCL) &&
                                             params_is(&item->params, "type", "u32"));
    FOR_EACH (own, chart_has_bars(&figure->chart) ? (group_list){0}
                                                  : results_by(comparable, BY_MACHINE | BY_PLACE))
        add_gtx_590(figure, own.items[0]);
}

#define CLASSIC_TIME                                                                               \
    {                                                                                              \
        "classic-time", "The classic sorts' times", "count",                                       \
            .y_label = "time", Y_SECONDS, .wanted = is_classic, .by_place = true,                  \
            .fill = fill_time                                                                      \
    }
#define CLASSIC_SPEEDUP                                                                            \
    {                                                                                              \
        "classic-speedup", "The classic sorts: parallel against sequential", "count",              \
            .y_label = "speed-up", Y_RATIO, .wanted = is_parallel_classic, .by_place = true,       \
            .fill = fill_classic_speedup                                                           \
    }

static const figure_kind figures[] = {
    {"throughput", "Sorting throughput", "size", .wanted = is_not_classic},
    {"pairs", "Sorting pairs against keys alone", "count", .y_label = "time ÷ time for keys alone",
     .against = {"payload", "keys"}},
    {"bitonic", "Bitonic and radix sort", "count", .wanted = is_bitonic_or_radix,
     .fill = fill_with_reference},
    {"crossover", "Bitonic sort against radix sort", "count", .y_label = "speed-up over radix sort",
     Y_RATIO, .algo = "bitonic", .series = "backend", .fill = fill_bitonic_speedup},
    CLASSIC_TIME,
    CLASSIC_SPEEDUP,
    {0}};

static const figure_kind bitonic_figures[] = {
    {"bitonic-speedup", "Bitonic sort against radix sort", "count",
     .y_label = "speed-up over radix sort", Y_RATIO,
     .caption = "The claim is about the shaded sizes.", "bitonic", is_bitonic_on_keys,
     .series = "backend", .fill = fill_bitonic_claim},
    {"throughput", "Sorting throughput", "count", .wanted = is_not_classic, .rows = "payload",
     .by_place = true, .fill = fill_with_reference},
    {0}};

static const figure_kind classic_figures[] = {CLASSIC_SPEEDUP, CLASSIC_TIME, {0}};

static const study studies[] = {
    {"Bitonic", "Bitonic sort",
     "Bitonic sort is a fixed network of comparisons, and radix sort goes by the keys' digits. A "
     "report "
     "to the CLPP library's mailing list compared the two on a GTX 590.",
     bitonic_claims, bitonic_figures},
    {"Classic sorts", "The classic sorts",
     "The study ported bubble, insertion, selection, Shell and quick sort to CUDA, and compared "
     "each with "
     "its sequential textbook form.",
     classic_claims, classic_figures},
    {0}};

const key_wording sort_wordings[] = {
    {"size", NULL, "%s of keys", "size of the keys"},
    {"count", NULL, "%s keys", "number of keys"},
    {"type", "u32", "32-bit unsigned integers", "type of key"},
    {"type", "i32", "32-bit signed integers", NULL},
    {"type", "f32", "32-bit floats", NULL},
    {"type", "u64", "64-bit unsigned integers", NULL},
    {"type", "i64", "64-bit signed integers", NULL},
    {"type", "f64", "64-bit floats", NULL},
    {"payload", "keys", "keys alone", "what is sorted"},
    {"payload", "pairs", "key-value pairs", NULL},
    {"dist", NULL, "%s distribution", "distribution of the keys"},
    {"key_bits", NULL, "%s-bit keys", "bits in a key"},
    {"stable", NULL, "stable", "stability"},
    {"take", NULL, "a sample of %s keys", "keys in the sample"},
    {"order", NULL, "%s", "order"},
    {"segments", "1", "one segment", "number of segments"},
    {"segments", NULL, "%s segments", NULL},
    {"lengths", "powerlaw", "power-law lengths", "lengths of the segments"},
    {"lengths", NULL, "%s lengths", NULL},
    {0}};

/* A sort reads and writes each key and value at least once. */
double sort_traffic(const params *point) {
    const size_t key_bytes = strstr(params_text(point, "type"), "64") ? 8 : 4;
    const size_t value_bytes = params_is(point, "payload", "pairs") ? sizeof(uint32_t) : 0;
    return 2 * (double)(key_bytes + value_bytes);
}

const family_guide sort_guide = {&sort_family, "Sorting",         sort_wordings,          studies,
                                 figures,      .ceiling = "copy", .traffic = sort_traffic};
