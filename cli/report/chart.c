#include "cli/report/chart.h"

#include <math.h>

static bool is_taken(const chart *chart, series_look look) {
    return WHERE(other, chart->legend, other.style == look.style && other.dash == look.dash).count;
}

/* Two series of one algorithm differ in their dash. Only when those run out does the style change.
 */
static series_look unlike_the_others(const chart *chart, series_look look) {
    for (size_t tried = 1; is_taken(chart, look); tried++) {
        look.dash = (look.dash + 1) % DASH_COUNT;
        if (tried % DASH_COUNT == 0 && look.style == STYLE_REFERENCE)
            break;
        if (tried % DASH_COUNT == 0)
            look.style += look.style > 0 ? 1 : -1;
    }
    return look;
}

static const size_t *series_of(chart *chart, series_look look) {
    const char *key = interned("series\n%s", look.label);
    if (!lookup_find(&chart->by_name, key) && chart->legend.count < CHART_MAX_SERIES) {
        const series_look own = unlike_the_others(chart, look);
        lookup_default(&chart->by_name, key, POOLED(chart->legend.count));
        APPEND(chart->legend, own);
    }
    return lookup_find(&chart->by_name, key);
}

static chart_panel *panel_of(chart *chart, panel_name name) {
    name = (panel_name){intern(name.row ? name.row : ""), intern(name.column ? name.column : "")};
    const char *key = interned("panel\n%s\n%s", name.row, name.column);
    if (!lookup_find(&chart->by_name, key) && chart->panels.count < CHART_MAX_PANELS)
        APPEND(chart->panels,
               lookup_default(&chart->by_name, key, POOLED((chart_panel){.name = name})));
    return lookup_find(&chart->by_name, key);
}

static chart_line *line_of(chart_panel *panel, size_t series) {
    FOR_EACH (line, panel->lines) {
        if (line->series == series)
            return line;
    }
    APPEND(panel->lines, POOLED((chart_line){.series = series}));
    return panel->lines.items[panel->lines.count - 1];
}

void chart_add(chart *chart, panel_name panel, series_look look, chart_point point) {
    if (!isfinite(point.x) || !isfinite(point.y))
        return;
    const bool is_full = chart->legend.count == CHART_MAX_SERIES && !series_of(chart, look);
    chart_panel *place = is_full ? NULL : panel_of(chart, panel);
    chart_line *line = place ? line_of(place, *series_of(chart, look)) : NULL;
    if (line)
        APPEND(*line, point);
    chart->overflowed |= !line;
}

extent chart_x_extent(const chart *chart) {
    extent found = {INFINITY, -INFINITY};
    FOR_EACH (panel, chart->panels) {
        FOR_EACH (line, panel->lines) {
            FOR_EACH (point, line_is_reference(chart, line) ? (chart_line){0} : *line)
                found = (extent){fmin(found.least, point.x), fmax(found.most, point.x)};
        }
    }
    return found;
}

void chart_add_rule(chart *chart, series_look look, double level, double slope) {
    const extent x = chart_x_extent(chart);
    const double from = slope > 0 ? fmin(x.least, 1) : x.least;
    FOR_EACH (panel, chart->panels) {
        chart_add(chart, panel->name, look, exact_point(from, level + slope * from));
        chart_add(chart, panel->name, look, exact_point(x.most, level + slope * x.most));
    }
}

bool chart_has_bars(const chart *chart) {
    const extent x = chart_x_extent(chart);
    return chart->form == CHART_SERIES &&
           (chart->x_scale == X_NAMED || (x.least == x.most && chart->x_ticks.count == 1));
}
