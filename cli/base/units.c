#include "cli/base/units.h"

static const char *const time_prefixes[] = {"n", "µ", "m", "", NULL};
static const char *const rate_prefixes[] = {"", "k", "M", "G", "T", NULL};

static const char *scaled(double value, const char *const *prefixes, const char *unit) {
    for (; value >= 999.5 && prefixes[1]; prefixes++)
        value /= 1000;
    const int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
    return interned("%.*f %s%s", decimals, value, *prefixes, unit);
}

const char *format_time(double ns) {
    return scaled(ns, time_prefixes, "s");
}

const char *format_rate(double per_second, const char *unit) {
    return scaled(per_second, rate_prefixes, unit);
}

static scaled_unit unit_for(double value, const char *const *prefixes, const char *unit) {
    double size = 1;
    for (; value >= 1000 * size && prefixes[1]; prefixes++)
        size *= 1000;
    return (scaled_unit){joined(*prefixes, "", unit), size};
}

scaled_unit rate_unit(double per_second, const char *unit) {
    return unit_for(per_second, rate_prefixes, unit);
}

scaled_unit time_unit(double ns) {
    return unit_for(ns, time_prefixes, "s");
}

const char *format_figures(double value) {
    return interned(value < 0.0995  ? "%#.2g"
                    : value < 9.995 ? "%.2f"
                    : value < 99.95 ? "%.1f"
                                    : "%.0f",
                    value);
}

const char *format_ratio(double ratio) {
    return interned("%s×", format_figures(ratio));
}

const char *format_spread(summary time) {
    return interned("±%.1f%%", 100 * summary_spread(time));
}
