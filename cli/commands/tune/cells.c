#include "cli/commands/tune/cells.h"

#include "cli/commands/tune/jobs.h"
#include "cli/commands/tune/status.h"
#include "cli/families/segsort/map.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The library uses a cell for jobs within this factor of it, so these cells meet without a gap. */
#define CELL_REACH 4.0
static const uint64_t grid_counts[] = {MIB, 64 * KIB};
static const uint64_t grid_lengths[] = {256, 16, 4 * KIB, 64 * KIB};

/* A device would take seconds to launch a whole sort for each of more. */
enum { MOST_LOOPED_SEGMENTS = 256 };

static const char *cell_name(const area *area, uint64_t size, uint64_t segments) {
    return interned("segsort.method.%s.%" PRIu64 ".%" PRIu64, backend_names[area->backend], size,
                    segments);
}

static uint64_t value_at(const job *job, const char *key) {
    return max_size(params_integer(&job->planned->params, key), 1);
}

static bool is_automatic(const job *job) {
    return strcmp(job->planned->contender->impl.name, "seg-auto") == 0;
}

static bool is_within(const job *a, const job *b, double factor) {
    bool is_near = is_automatic(a);
    FOR_EACH (key, KEYS("size", "segments"))
        is_near &= fabs(log((double)value_at(a, key) / (double)value_at(b, key))) <= log(factor);
    return is_near;
}

static knob *cell_at(const area *area, const job *centre) {
    knob *cell =
        POOLED((knob){cell_name(area, value_at(centre, "size"), value_at(centre, "segments")),
                      .methods = COPY_OF(KEYS("seg-radix", "seg-binned", "seg-merge", "seg-fix")),
                      .searched = WHERE(job, area->jobs, is_within(job, centre, 1))});
    if (area->backend != PBENCH_OCL || value_at(centre, "segments") <= MOST_LOOPED_SEGMENTS)
        APPEND(cell->methods, "seg-loop");
    return cell;
}

/* A method that wins on equal lengths can be hopeless on uneven ones, so a cell is chosen on both,
 * and must also hold towards its edges and on wide pairs. */
static knob *grid_cell(tuner *tuner, area *area, uint64_t count, uint64_t segments) {
    const char *format = "--algo seg-auto --counts %" PRIu64 " --segments %" PRIu64 " %s";
    const size_t known = area->jobs.count;
    const job_list jobs = area_add_jobs(
        tuner, area, interned(format, count, segments, "--lengths equal,powerlaw"), 1);
    for (size_t i = known; i < area->jobs.count; i++)
        area->jobs.items[i]->is_for_cells = true;
    if (!jobs.count)
        return NULL;
    knob *cell = cell_at(area, jobs.items[0]);
    cell->searched = jobs;
    FOR_EACH (edge, KEYS(interned(format, count * 2, divide_up(segments, 2), "--lengths random"),
                         interned(format, count / 2, segments * 2, "--lengths random"),
                         interned(format, count / 2, segments, "--type u64 --payload pairs"))) {
        FOR_EACH (job, unseen_jobs(tuner, area, edge))
            APPEND(cell->guards, job);
    }
    return cell;
}

knob_list cell_knobs(tuner *tuner, area *area) {
    knob_list cells = {0};
    if (area->family != &segsort_family)
        return cells;
    lookup names = {0};
    FOR_EACH (job, WHERE(any, area->jobs, area->has_own_jobs && is_automatic(any))) {
        knob *cell = cell_at(area, job);
        if (lookup_is_new(&names, cell->name))
            APPEND(cells, cell);
    }
    for (size_t i = 0; !area->has_own_jobs && i < COUNT_OF(grid_counts) * COUNT_OF(grid_lengths);
         i++) {
        const uint64_t count = grid_counts[i / COUNT_OF(grid_lengths)];
        knob *cell =
            grid_cell(tuner, area, count, count / grid_lengths[i % COUNT_OF(grid_lengths)]);
        if (cell)
            APPEND(cells, cell);
    }
    FOR_EACH (cell, cells) {
        cell->reached = WHERE(job, area->jobs, is_within(job, cell->searched.items[0], CELL_REACH));
        FOR_EACH (job, cell->reached)
            APPEND(cell->guards, job->unseen);
    }
    return cells;
}

bool import_map(const tuner *tuner, const char *path, params *settings, error_info *error) {
    map_set maps;
    if (!maps_read(&maps, path, error))
        return false;
    FOR_EACH (area, WHERE(any, tuner->areas, any->family == &segsort_family)) {
        const char *backend = backend_names[area->backend];
        const strategy_map *map = maps_find(
            &maps, backend,
            area->backend == PBENCH_OCL ? tuner->device->name : tuner->setup.settings.cpu_name);
        if (!map) {
            fprintf(stderr, "pbench: the map has nothing for %s\n", backend);
            continue;
        }
        status_say(tuner, "took the map's %s for %s", counted(map->count, "cell"), backend);
        FOR_EACH_REF (cell, *map)
            params_set_text(settings, cell_name(area, cell->size, cell->segments),
                            *cell->built_in_pick ? cell->built_in_pick : "seg-auto");
    }
    return true;
}
