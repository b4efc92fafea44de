/* The table of settings is sound. */
#include "tests/algos/property.h"

#include "algos/runtime/tuning/measured.h"

#include <math.h>
#include <string.h>

static bool is_allowed(const pb_setting *about, double value) {
    int exponent = 0;
    return value >= about->least && value <= about->most &&
           (about->form == PB_SETTING_REAL || value == floor(value)) &&
           (about->form != PB_SETTING_POWER_OF_TWO || frexp(value, &exponent) == 0.5) &&
           (about->form != PB_SETTING_ODD || fmod(value, 2) == 1);
}

static void check_row(const setting *row) {
    const pb_setting *about = &row->about;
    describe_case("the row of %s", about->name);
    EXPECT(setting_named(about->name) == row);
    EXPECT(about->name[strspn(about->name, "abcdefghijklmnopqrstuvwxyz0123456789_.")] == '\0');
    EXPECT(row->bytes == (about->form == PB_SETTING_REAL ? sizeof(float) : sizeof(size_t)));
    EXPECT(about->least >= 0 && about->least < about->most);
    EXPECT(is_allowed(about, about->least) && is_allowed(about, about->most));
    EXPECT(about->reach != 0 && *about->families);
    EXPECT(about->job && strncmp(about->job, "--algo ", strlen("--algo ")) == 0);
    EXPECT(about->meaning && *about->meaning && strchr(about->meaning, '\0')[-1] != '.');
    EXPECT(!row->rule == !about->default_rule);
}

/* Floats come in pairs, so that there is no padding in which one without a row could hide. */
static void check_each_field_has_one_row(void) {
    uint8_t rows[sizeof(tuning)] = {0};
    const setting *row = NULL;
    for (size_t i = 0; (row = setting_at(i)); i++) {
        for (size_t at = row->offset; at < row->offset + row->bytes; at++)
            rows[at]++;
    }
    for (size_t at = 0; at < sizeof rows; at++) {
        describe_case("byte %zu of the struct, which has %d rows", at, rows[at]);
        EXPECT(rows[at] == (at - offsetof(tuning, caches) >= sizeof(cache_sizes)));
    }
}

static void check_defaults(cache_sizes caches) {
    tuning defaults = {.caches = caches};
    settings_reset(&defaults);
    const setting *row = NULL;
    for (size_t i = 0; (row = setting_at(i)); i++) {
        describe_case("the default of %s with caches of %zu, %zu and %zu bytes", row->about.name,
                      caches.l1_bytes, caches.l2_bytes, caches.last_bytes);
        EXPECT(is_allowed(&row->about, setting_value(row, &defaults)));
    }
}

void check_properties(uint32_t isa, uint32_t rounds) {
    (void)isa;
    for (size_t i = 0; setting_at(i); i++)
        check_row(setting_at(i));
    check_each_field_has_one_row();
    for (const measured_setting *measured = measured_settings; measured->device; measured++) {
        describe_case("%s on %s", measured->name, measured->device);
        const setting *row = setting_named(measured->name);
        EXPECT(row && is_allowed(&row->about, measured->value));
    }
    check_defaults(machine_tuning()->caches);
    for (uint32_t round = 0; round < 10 * rounds; round++) {
        const size_t l2 = random_between(1, 7) * 32 * KIB << random_between(0, 8);
        check_defaults((cache_sizes){.l1_bytes = random_between(1, 24) * 8 * KIB,
                                     .l2_bytes = l2,
                                     .last_bytes = l2 * random_between(1, 200)});
    }
}
