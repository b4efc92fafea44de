#include "cli/commands/tune/ladder.h"

#include <math.h>

enum { MOST_CHOICES = 8 };
/* No job is large enough to tell thresholds above this apart. */
#define LARGEST_USEFUL 0x1p32
/* Multiplying cannot leave 0, so a real number starts from this. */
#define SMALLEST_REAL 0.0625

static double next_value(const pb_setting *setting, double from, int32_t direction) {
    if (setting->form == PB_SETTING_POWER_OF_TWO)
        return ldexp(from, direction);
    return from + direction * (setting->form == PB_SETTING_ODD ? 2 : 1);
}

static double in_form(const pb_setting *setting, double value) {
    const double thousandth = pow(10, floor(log10(value)) - 2);
    switch (setting->form) {
    case PB_SETTING_POWER_OF_TWO:
        return exp2(round(log2(value)));
    case PB_SETTING_ODD:
        return 2 * floor(value / 2) + 1;
    case PB_SETTING_REAL: /* three figures are plenty, and read well */
        return value < SMALLEST_REAL ? 0 : round(value / thousandth) / (1 / thousandth);
    default:
        return round(value);
    }
}

double ladder_step(const pb_setting *setting, double from, int32_t direction, double factor) {
    const bool is_real = setting->form == PB_SETTING_REAL;
    const double base =
        direction > 0 ? fmax(from, is_real ? SMALLEST_REAL : 1) : fmin(from, LARGEST_USEFUL);
    double value = base > 0 ? in_form(setting, base * pow(factor, direction)) : 0;
    if (!is_real && value == from)
        value = next_value(setting, from, direction);
    value = value > LARGEST_USEFUL ? setting->most : value;
    value = fmin(fmax(value, setting->least), setting->most);
    return value == from ? NAN : value;
}

sample_list ladder_choices(const pb_setting *setting, double from) {
    sample_list values = {0};
    double ends[] = {from, from};
    for (size_t round = 0; setting->form != PB_SETTING_REAL && round < MOST_CHOICES; round++) {
        for (size_t up = 0; up < 2; up++) {
            ends[up] = next_value(setting, ends[up], up ? 1 : -1);
            if (ends[up] >= setting->least && ends[up] <= setting->most)
                APPEND(values, ends[up]);
        }
    }
    return values.count < MOST_CHOICES ? values : (sample_list){0};
}

sample_list ladder_strides(const pb_setting *setting, double from, int32_t direction) {
    sample_list values = {0};
    const double end = direction > 0 ? setting->most : setting->least;
    for (double value = from; value != end;) {
        value = ladder_step(setting, value, direction,
                            values.count < 2   ? 2
                            : values.count < 4 ? 4
                                               : 16);
        APPEND(values, value);
    }
    return values;
}
