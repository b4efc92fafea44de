/* A plug-in with built-in algorithms that ignore --profile, so that one run can time the defaults
 * beside a profile. Each is named default-ALGORITHM. The rows option-STORES-PREFETCH are crs-gf on
 * one thread with those options.
 *
 * It is linked with the built-in rows and the library, and takes the place of job_options(). */
#include "cli/plugins/builtin/builtin.h"
#include "cli/plugins/builtin/job.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static const char *const algorithms[] = {"copy",     "crs-gf",     "crs-xor",   "radix",
                                         "seg-auto", "bfs-direct", "bfs-hybrid"};
static const int32_t distances[] = {0, -1, 1, 128, 256, 512, 768, 1024, 2048, 4096};

enum {
    BACKENDS = 3,
    OPTION_ROWS = COUNT_OF(distances) * (PB_STORES_STREAMING + 1),
    FIRST_OPTION_VARIANT = 1 << 16, /* the built-in rows' own variants are smaller */
};

static pbench_impl rows[COUNT_OF(algorithms) * BACKENDS + OPTION_ROWS];
static char names[COUNT_OF(rows)][32];
static size_t row_count;

pb_options default_job_options(const pbench_job *job);
pb_options default_job_options(const pbench_job *job) {
    pb_options options = {.threads = job->threads, .disabled_isa = ~job->isa};
    if (job->variant >= FIRST_OPTION_VARIANT) {
        const size_t choice = job->variant - FIRST_OPTION_VARIANT;
        options.stores = (pb_stores)(choice / COUNT_OF(distances));
        options.prefetch = distances[choice % COUNT_OF(distances)];
    }
    return options;
}

static char *add_row(pbench_impl row) {
    row.name = names[row_count];
    rows[row_count] = row;
    return names[row_count++];
}

static void add_rows_like(pbench_impl row) {
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        if (strcmp(row.name, algorithms[i]) == 0)
            snprintf(add_row(row), sizeof *names, "default-%s", row.name);
    }
    const bool takes_options = strcmp(row.name, "crs-gf") == 0 && row.backend == PBENCH_SEQ;
    for (uint32_t choice = 0; takes_options && choice < OPTION_ROWS; choice++) {
        row.variant = FIRST_OPTION_VARIANT + choice;
        snprintf(add_row(row), sizeof *names, "option-%zu-%d", choice / COUNT_OF(distances),
                 distances[choice % COUNT_OF(distances)]);
    }
}

__attribute__((constructor)) static void fill_rows(void) {
    for (const pbench_plugin *const *plugin = builtin_plugins; *plugin; plugin++) {
        for (size_t i = 0; i < (*plugin)->impl_count; i++)
            add_rows_like((*plugin)->impls[i]);
    }
}

PBENCH_PLUGIN(rows, NULL);
