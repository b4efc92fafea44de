#include "tests/algos/random_profile.h"

#include "tests/algos/property.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool concerns(const pb_setting *setting, const char *family) {
    if (!(setting->reach & (PB_ON_ONE_THREAD | PB_ON_THREADS)))
        return false;
    for (const char *name = setting->families; *name; name += *name == ',') {
        const size_t length = strcspn(name, ",");
        if (length == strlen(family) && strncmp(name, family, length) == 0)
            return true;
        name += length;
    }
    return false;
}

/* Every order of magnitude is as likely as any other. */
static double log_uniform(double low, double high) {
    return (low + 1) * pow((high + 1) / (low + 1), (double)(next_random() >> 11) * 0x1p-53) - 1;
}

static double nearest_allowed(const pb_setting *setting, double value) {
    value = fmin(fmax(value, setting->least), setting->most);
    switch (setting->form) {
    case PB_SETTING_WHOLE:
        return round(value);
    case PB_SETTING_POWER_OF_TWO:
        return exp2(round(log2(value)));
    case PB_SETTING_ODD:
        return 2 * floor(value / 2) + 1;
    default:
        return value;
    }
}

static double any_value(const pb_setting *setting, double usual) {
    switch (random_between(0, 7)) {
    case 0:
        return setting->least;
    case 1:
        return setting->most;
    case 2:
    case 3:
        return log_uniform(setting->least, setting->most);
    case 4:
    case 5:
        return log_uniform(usual / 8, usual * 8 + 1);
    default:
        return usual;
    }
}

/* The tests' inputs have up to a few hundred KiB. */
static double small_value(double usual) {
    const double most = fmin(usual / 4, 256 * 1024);
    return log_uniform(most / 64, most);
}

/* Cells lie about as far apart as they reach, so a job may meet any of them, or none. */
static void write_map(FILE *text) {
    static const char *const methods[] = {"auto", "fix", "merge", "radix", "binned", "loop"};
    for (size_t cell = 0; cell < (size_t)2 * 5 * 4; cell++) {
        const size_t bytes = (size_t)256 << 3 * (cell / 2 % 5);
        const size_t segments = (size_t)1 << 3 * (cell / 10);
        if (next_random() % 2)
            fprintf(text, "segsort.method.%s.%zu.%zu = seg-%s\n", cell % 2 ? "omp" : "seq",
                    random_between(bytes, 2 * bytes), random_between(segments, 2 * segments),
                    methods[random_between(0, sizeof methods / sizeof *methods - 1)]);
    }
}

static void write_profile(FILE *text, const char *family) {
    const bool is_small = next_random() % 2;
    fputs("version = 1\n", text);
    const pb_setting *setting = NULL;
    for (size_t i = 0; (setting = pb_setting_at(i)); i++) {
        if (!concerns(setting, family))
            continue;
        const double usual = pb_setting_default(i, NULL);
        const bool shrinks = is_small && usual >= 32 && next_random() % 5;
        const double value = shrinks ? small_value(usual) : any_value(setting, usual);
        fprintf(text, "%s = %.*f\n", setting->name, setting->form == PB_SETTING_REAL ? 4 : 0,
                nearest_allowed(setting, value));
    }
    if (strcmp(family, "segsort") == 0 && next_random() % 4)
        write_map(text);
}

pb_profile *random_profile(const char *family) {
    static char *text;
    describe_profile("");
    free(text);
    text = NULL;
    if (next_random() % 5 == 0)
        return NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    EXPECT(stream);
    write_profile(stream, family);
    EXPECT(fclose(stream) == 0);
    describe_profile(text);
    pb_profile *profile = NULL;
    EXPECT(pb_profile_parse(text, bytes, &profile, NULL) == PB_OK);
    return profile;
}
