#include "cli/base/samples.h"

#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TAIL_PROBABILITY 0.025

double thousandths(double value) {
    return round(value * 1000) / 1000;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

void samples_sort(sample_list *samples) {
    if (samples->count)
        qsort(samples->items, samples->count, sizeof(double), compare_doubles);
}

/* How many samples may be cut from each end. The number below the true median is binomial. */
static size_t outer_samples(size_t count) {
    double log_term = -(double)count * M_LN2;
    double tail = 0;
    for (size_t below = 0;; below++) {
        tail += exp(log_term);
        if (tail > TAIL_PROBABILITY)
            return below ? below - 1 : 0;
        log_term += log((double)(count - below) / (double)(below + 1));
    }
}

summary summarise(const sample_list *samples) {
    const size_t count = samples->count;
    if (count == 0)
        return (summary){NAN, NAN, NAN};
    double *sorted = array_new(count, sizeof *sorted);
    memcpy(sorted, samples->items, count * sizeof *sorted);
    samples_sort(&(sample_list){sorted, count});
    const size_t cut = outer_samples(count);
    const summary result = {(sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[cut],
                            sorted[count - 1 - cut]};
    free(sorted);
    return result;
}
