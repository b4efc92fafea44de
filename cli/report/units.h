/* Times and rates to three figures, for reading. */
#ifndef CLI_REPORT_UNITS_H
#define CLI_REPORT_UNITS_H

#include "cli/measure/stats.h"
#include "cli/measure/values.h"

/* 15.1 µs, 2.30 s. */
short_text format_time(double ns);

/* With powers of 1000: 69.3 GB/s, 590 Mkeys/s. */
short_text format_rate(double per_second, const char *unit);

/* Half of the interval: ±1.5%. */
const char *format_spread(summary time);

#endif
