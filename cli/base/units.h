/* Times and rates to three figures, for reading. */
#ifndef CLI_BASE_UNITS_H
#define CLI_BASE_UNITS_H

#include "cli/base/samples.h"
#include "cli/base/values.h"

/* 15.1 µs, 2.30 s. */
const char *format_time(double ns);

/* With powers of 1000: 69.3 GB/s, 590 Mkeys/s. */
const char *format_rate(double per_second, const char *unit);

typedef struct {
    const char *name; /* such as "GB/s" */
    double size;      /* in the unit without a prefix */
} scaled_unit;

/* The unit in which this rate lies from 1 to 1000, for a whole column or axis. */
scaled_unit rate_unit(double per_second, const char *unit);

/* Likewise for a time, such as "ms" with the size 1e6. */
scaled_unit time_unit(double ns);

/* 1.42×, 315×. */
const char *format_ratio(double ratio);

/* A number alone: 0.042, 15.1, 1234. */
const char *format_figures(double value);

/* Half of the interval: ±1.5%. */
const char *format_spread(summary time);

#endif
