#include "cli/report/axes.h"

#include "cli/base/units.h"

#include <math.h>

/* An axis starts at zero, unless its values span this factor, when it is logarithmic. */
enum { WIDE_FOR_LINES = 10, WIDE_FOR_BARS = 40 };
#define LINES_PER_TICK 1.7
/* Keeps the arithmetic finite, whatever a file holds. */
#define LEAST_VALUE 1e-30
#define MOST_VALUE 1e30

static void add_tick(chart_axis *axis, double at, const char *label) {
    APPEND(axis->ticks, at);
    APPEND(axis->labels, label);
}

/* The next 1, 2 or 5 times a power of ten. */
static double round_step(double least) {
    const double decade = pow(10, floor(log10(least) + 1e-9));
    const double rest = least / decade - 1e-9;
    return decade * (rest > 5 ? 10 : rest > 2 ? 5 : rest > 1 ? 2 : 1);
}

/* Every `stride`-th name gets a tick. */
static chart_axis named_axis(const char *title, text_list names, size_t stride) {
    chart_axis axis = {title, 0.5, .to = (double)names.count + 0.5};
    for (size_t i = 0; i < names.count; i += stride)
        add_tick(&axis, (double)i + 1, names.items[i]);
    return axis;
}

static chart_axis whole_axis(const char *title, extent x, double letters) {
    const double span = x.most - x.least;
    const double margin = fmax(span / 25, 0.15);
    chart_axis axis = {title, x.least - margin, .to = x.most + margin};
    const double most_ticks = fmax(letters / (log10(fmax(x.most, 1)) + 4), 2);
    const double step = round_step(fmax(span / most_ticks, 1));
    const double first = ceil(x.least / step) * step;
    for (uint32_t i = 0; i <= most_ticks && first + i * step <= x.most; i++)
        add_tick(&axis, first + i * step, interned("%.0f", first + i * step));
    return axis;
}

static chart_axis binary_axis(const char *title, extent x, bool in_bytes, double letters) {
    const int32_t first = (int32_t)floor(log2(fmax(x.least, 1)) + 1e-9);
    const int32_t last = (int32_t)ceil(log2(fmax(x.most, 1)) - 1e-9);
    const double margin = exp2(fmax((last - first) / 22.0, 0.1));
    chart_axis axis = {title, exp2(first) / margin, exp2(last) * margin, .is_log = true};
    int32_t stride = (int32_t)fmax(ceil((last - first) * (in_bytes ? 8.5 : 6) / letters), 1);
    /* Sizes read best as 1 KiB, 32 KiB, 1 MiB, or as 1K, 4K, 16K. */
    stride = stride == 3 && !in_bytes ? 4 : stride == 4 && in_bytes ? 5 : stride;
    const int32_t start =
        last - first >= 2 * stride ? (first + stride - 1) / stride * stride : first;
    for (int32_t power = start; power <= last && power < 64; power += stride)
        add_tick(&axis, exp2(power),
                 (in_bytes ? format_bytes : format_quantity)((uint64_t)1 << power));
    return axis;
}

chart_axis x_axis_of(const chart *chart, double letters) {
    const extent x = chart_x_extent(chart);
    if (chart->form != CHART_SERIES)
        return named_axis(chart->x_label, chart->x_ticks,
                          (size_t)ceil((double)chart->x_ticks.count * 5 / letters));
    if (chart_has_bars(chart))
        return named_axis(chart->x_label, chart->x_ticks, 1);
    return chart->x_scale == X_WHOLE
               ? whole_axis(chart->x_label, x, letters)
               : binary_axis(chart->x_label, x, chart->x_scale == X_BYTES, letters);
}

/* A bar's whisker counts, unless it is far longer than any bar. */
static extent y_extent(const chart *chart) {
    const extent x = chart_x_extent(chart);
    extent y = {INFINITY, 0};
    double highest = 0;
    FOR_EACH (panel, chart->panels) {
        FOR_EACH (line, panel->lines) {
            FOR_EACH (point, *line) {
                if (point.y > 0 && point.x >= x.least / 2 && point.x <= x.most * 1.1)
                    y = (extent){fmin(y.least, point.y), fmax(y.most, point.y)};
                highest = fmax(highest, point.high);
            }
        }
    }
    if (chart_has_bars(chart))
        y.most = fmin(fmax(highest, y.most), 1.5 * y.most);
    if (chart->y_quantity == Y_RATIO)
        y = (extent){fmin(y.least, 1), fmax(y.most, 1)};
    y.most = fmin(fmax(y.most, LEAST_VALUE), chart->y_limit > 0 ? chart->y_limit : MOST_VALUE);
    return (extent){fmin(fmax(y.least, LEAST_VALUE), y.most), y.most};
}

static void add_linear_ticks(chart_axis *axis, extent y, double most_ticks) {
    const double step = round_step(y.most / fmin(most_ticks, 7));
    axis->to = fmin(step * ceil(1.04 * y.most / step), 1.12 * y.most);
    for (uint32_t i = 0; i * step <= axis->to * (1 + 1e-9); i++)
        APPEND(axis->ticks, i * step);
}

static void add_log_ticks(chart_axis *axis, extent y, double most_ticks) {
    const double margin = pow(y.most / y.least, 0.05);
    *axis = (chart_axis){.from = y.least / margin, .to = y.most * margin, .is_log = true};
    const double decades = log10(axis->to / axis->from);
    const int32_t stride = (int32_t)ceil(decades / most_ticks);
    const sample_list multiples = 3 * decades <= most_ticks ? (sample_list){(double[]){1, 2, 5}, 3}
                                  : 2 * decades <= most_ticks ? (sample_list){(double[]){1, 3}, 2}
                                                              : (sample_list){(double[]){1}, 1};
    for (int32_t power = (int32_t)floor(log10(axis->from)); power <= log10(axis->to); power++) {
        FOR_EACH (multiple, multiples) {
            const double at = multiple * pow(10, power);
            if (power % stride == 0 && at >= axis->from && at <= axis->to)
                APPEND(axis->ticks, at);
        }
    }
}

/* Times and counts that span decades get a unit at each tick, and all else gets one in the title.
 */
static void add_labels(chart_axis *axis, const chart *chart, extent y) {
    const bool is_time = chart->y_quantity == Y_SECONDS;
    const bool has_one_unit = chart->y_quantity == Y_RATE || (is_time && !axis->is_log);
    const double typical = fmin(y.most / 2, 1000 * y.least);
    const scaled_unit common =
        is_time ? time_unit(1e9 * typical) : rate_unit(typical, has_one_unit ? chart->y_unit : "");
    axis->title = has_one_unit ? interned("%s (%s)", chart->y_label, common.name) : chart->y_label;
    FOR_EACH (at, axis->ticks) {
        const double value = is_time ? 1e9 * at : at;
        const scaled_unit own = is_time ? time_unit(1.001 * value) : rate_unit(1.001 * value, "");
        APPEND(axis->labels,
               chart->y_quantity == Y_RATIO ? interned("%g×", value)
               : has_one_unit               ? interned("%g", value / common.size)
                              : interned("%g%s%s", value / own.size, is_time ? " " : "", own.name));
    }
}

chart_axis y_axis_of(const chart *chart, double lines) {
    if (chart->form != CHART_SERIES)
        return named_axis(chart->y_label, chart->y_ticks,
                          (size_t)ceil((double)chart->y_ticks.count * 0.9 / lines));
    const extent y = y_extent(chart);
    const bool is_wide =
        y.most / y.least >= (chart_has_bars(chart) ? WIDE_FOR_BARS : WIDE_FOR_LINES);
    chart_axis axis = {0};
    (is_wide ? add_log_ticks : add_linear_ticks)(&axis, y, fmax(lines / LINES_PER_TICK, 3));
    axis.from /= chart_has_bars(chart) ? 1.5 : 1; /* so that the lowest bar has a height */
    add_labels(&axis, chart, y);
    return axis;
}

double axis_share(const chart_axis *axis, double value) {
    return axis->is_log ? log(value / axis->from) / log(axis->to / axis->from)
                        : (value - axis->from) / (axis->to - axis->from);
}
