#include "tests/bench/cliffs/cliffs.h"

#include "datasets/random.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *pinned(const draws *draws, const char *name) {
    const size_t length = strlen(name);
    for (char *const *pin = draws->pins; *pin; pin++) {
        if (strncmp(*pin, name, length) == 0 && (*pin)[length] == '=')
            return *pin + length + 1;
    }
    return NULL;
}

static uint64_t random_for(const draws *draws, const char *name) {
    uint64_t random = draws->seed;
    for (; *name; name++)
        random = random_at(random, (uint8_t)*name);
    return random;
}

static void record(draws *draws, const char *name, const char *value) {
    const size_t used = strlen(draws->text);
    snprintf(draws->text + used, sizeof draws->text - used, " %s=%s", name, value);
}

static _Noreturn void refuse(const char *name, const char *pin) {
    fprintf(stderr, "cliffs: %s cannot be '%s'\n", name, pin);
    exit(2);
}

uint64_t draw_number(draws *draws, const char *name, uint64_t low, uint64_t high) {
    const char *pin = pinned(draws, name);
    if (pin) {
        char *end = NULL;
        low = high = strtoull(pin, &end, 10);
        if (strncmp(end, "..", 2) == 0)
            high = strtoull(end + 2, &end, 10);
        if (end == pin || *end || high < low)
            refuse(name, pin);
    }
    const double share = (double)(random_for(draws, name) >> 11) * 0x1p-53;
    const double above = ((double)low + 1) * pow(((double)high + 2) / ((double)low + 1), share);
    const uint64_t number = min_size(max_size((uint64_t)above - 1, low), high);
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, number);
    record(draws, name, text);
    return number;
}

static bool is_listed(const char *list, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)) != NULL; at++) {
        if ((at == list || at[-1] == ',') && (at[length] == ',' || !at[length]))
            return true;
    }
    return false;
}

size_t draw_choice(draws *draws, const char *name, const char *const *choices) {
    const char *pin = pinned(draws, name);
    size_t allowed = 0;
    size_t chosen = 0;
    for (size_t i = 0; choices[i]; i++) {
        if (pin && !is_listed(pin, choices[i]))
            continue;
        if (random_at(random_for(draws, name), i) % ++allowed == 0)
            chosen = i;
    }
    if (allowed == 0)
        refuse(name, pin);
    record(draws, name, choices[chosen]);
    return chosen;
}
