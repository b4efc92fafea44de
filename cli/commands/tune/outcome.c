#include "cli/commands/tune/outcome.h"

#include "cli/analysis/paired.h"
#include "cli/base/units.h"
#include "cli/commands/tune/contest.h"
#include "cli/commands/tune/profile_file.h"
#include "cli/commands/tune/status.h"
#include "cli/report/progress.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BOUTS = 4 };

static knob_list changed_knobs(const tuner *tuner) {
    knob_list changed = {0};
    FOR_EACH (area, tuner->areas) {
        FOR_EACH (knob, area->knobs) {
            if (values_differ(knob_value(knob, &tuner->settings), knob_value(knob, &tuner->start)))
                APPEND(changed, knob);
        }
    }
    return changed;
}

/* A job that is only there for a cell counts once that cell has changed. */
static bool is_affected(knob_list changed, const job *job) {
    return WHERE(knob, changed,
                 jobs_have(knob->reached, job) && (!job->is_for_cells || !knob->setting))
        .count;
}

static job_list listed_jobs(const tuner *tuner, knob_list changed) {
    job_list jobs = {0};
    FOR_EACH (area, tuner->areas) {
        FOR_EACH (job, area->jobs) {
            if (!job->has_failed && (!job->is_for_cells || is_affected(changed, job)))
                APPEND(jobs, job);
        }
    }
    return jobs;
}

/* A row of the table. Its speed-up is 0 until it has been timed. */
typedef struct {
    job *job;
    bool is_affected;
    double before_ns, speed_up;
} row;

typedef LIST_OF(row *) row_list;

static row *row_for(const tuner *tuner, knob_list changed, job *job) {
    row *made = POOLED((row){job, .is_affected = is_affected(changed, job)});
    if (!made->is_affected && job->ns > 0)
        *made = (row){job, false, job->ns, 1};
    else if (made->is_affected && job->is_reviewed && tuner->review_is_table)
        *made = (row){job, true, job->judged.base_ns, exp(-job->judged.ratio)};
    return made;
}

/* The profile at the start is the rival, since it may be one that fails. */
static void time_row(tuner *tuner, row *row, size_t bouts) {
    contest contest =
        contest_new(tuner, &tuner->settings, row->is_affected ? &tuner->start : &tuner->settings,
                    "the starting profile");
    const pairs taken = contest_bouts(&contest, row->job, bouts);
    if (!taken.ratios.count)
        return;
    row->speed_up = row->is_affected ? exp(paired_estimate(&taken.ratios).median) : 1;
    row->before_ns = summarise(&taken.base_ns).median * row->speed_up;
}

/* If time is short, the jobs that have changed matter most, and the quick ones fill most rows. */
static int compare_rows(const void *a, const void *b) {
    const row *x = *(row *const *)a;
    const row *y = *(row *const *)b;
    const double longer = expected_bout_ns(x->job) - expected_bout_ns(y->job);
    return x->is_affected != y->is_affected ? y->is_affected - x->is_affected
                                            : (longer > 0) - (longer < 0);
}

static void time_rows(tuner *tuner, row_list rows) {
    tuner->kept_back = 0;
    if (!rows.count || time_left_ns(tuner) == 0)
        return;
    status_step(tuner, "timing each job before and after");
    qsort(rows.items, rows.count, sizeof(row *), compare_rows);
    for (size_t i = 0; i < rows.count; i++) {
        double round_ns = 0; /* of one bout for each row that is left */
        for (size_t later = i; later < rows.count; later++)
            round_ns += expected_bout_ns(rows.items[later]->job);
        const double affordable = fmin(fmax(time_left_ns(tuner) / round_ns - 1, 1), MOST_BOUTS);
        time_row(tuner, rows.items[i], rows.items[i]->is_affected ? (size_t)affordable : 1);
    }
}

outcome time_outcome(tuner *tuner) {
    const knob_list changed = changed_knobs(tuner);
    row_list rows = {0};
    FOR_EACH (job, listed_jobs(tuner, changed))
        APPEND(rows, row_for(tuner, changed, job));
    time_rows(tuner, WHERE(next, rows, next->speed_up == 0));
    outcome found = {grid_new("job|>before|>after|>speed-up"), .jobs = rows.count};
    FOR_EACH (next, WHERE(any, rows, any->speed_up > 0)) {
        GRID_CELLS(&found.table, next->job->planned->id, format_time(next->before_ns),
                   format_time(next->before_ns / next->speed_up),
                   next->is_affected ? format_ratio(next->speed_up) : "unchanged");
        if (next->is_affected && next->job->is_noisy)
            GRID_CELLS(&found.table, "noisy");
        grid_end_row(&found.table);
        found.timed++;
    }
    return found;
}

static void print_changes(const tuner *tuner, FILE *stream) {
    grid changes = grid_new("setting|>before|>after");
    FOR_EACH (knob, changed_knobs(tuner))
        GRID_ROW(&changes, knob->name, value_text(knob_value(knob, &tuner->start)),
                 value_text(knob_value(knob, &tuner->settings)));
    grid_print(&changes, stream);
    if (grid_has_rows(&changes))
        fputc('\n', stream);
}

static void print_shortfalls(const tuner *tuner, const outcome *found, FILE *stream) {
    const char *noisy = "";
    const char *reset = "";
    size_t untried = 0;
    FOR_EACH (area, tuner->areas) {
        if (is_too_noisy(area))
            noisy = joined(noisy, ", ", area_name(area));
        else if (area->was_reset)
            reset = joined(reset, ", ", area_name(area));
        for (size_t i = area->next_knob; !area->is_done && !area->pass && i < area->knobs.count;
             i++)
            untried += area->knobs.items[i]->searched.count > 0;
    }
    if (*reset)
        print_line(stream,
                   "The starting profile did not hold against the defaults for %s, so tuning began "
                   "from those there.",
                   reset);
    if (*noisy)
        print_line(stream, "The machine was too noisy to tune %s, so the defaults stay there.",
                   noisy);
    if (was_crowded(tuner, (waiting){0}))
        print_line(stream,
                   "Other programs kept the CPU busy, which makes timings too noisy to tune "
                   "by. Tune again when the machine is idle.");
    if (tuner->unsure)
        print_line(stream, "The timings were too noisy to confirm %s, which %s not kept.",
                   counted(tuner->unsure, "change"), tuner->unsure == 1 ? "was" : "were");
    const char *cause = tuner->watch.signals.interruption ? "The interruption" : "The budget";
    if (untried)
        print_line(stream, "%s left %s untried.", cause, counted(untried, "setting"));
    if (found->timed < found->jobs)
        print_line(stream, "%s left %zu of %s without a time before and after.", cause,
                   found->jobs - found->timed, counted(found->jobs, "job"));
    FOR_EACH (line, tuner->dropped)
        print_line(stream, "Dropped %s", line);
}

static bool has_defaults(const tuner *tuner) {
    FOR_EACH (area, tuner->areas) {
        FOR_EACH (knob, area->knobs) {
            if (values_differ(knob_value(knob, &tuner->settings), knob->usual))
                return false;
        }
    }
    return true;
}

void print_outcome(const tuner *tuner, const outcome *found, FILE *stream) {
    progress_clear();
    grid_print(&found->table, stream);
    if (found->timed)
        fputc('\n', stream);
    print_changes(tuner, stream);
    print_line(stream, "%s tried, and %s kept.%s", counted(tuner->tried, "candidate"),
               counted(WHERE(next, tuner->changes, !next.is_undone).count, "change"),
               has_defaults(tuner) ? " The settings that were tuned have their defaults." : "");
    print_shortfalls(tuner, found, stream);
    fflush(stream);
}
