#include "cli/commands/tune/outcome.h"

#include "cli/analysis/paired.h"
#include "cli/base/units.h"
#include "cli/commands/tune/contest.h"
#include "cli/commands/tune/profile_file.h"
#include "cli/commands/tune/status.h"
#include "cli/report/progress.h"

#include <math.h>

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

static bool was_reviewed(const tuner *tuner, const job *job) {
    return job->judged.base == settings_text(&tuner->start) &&
           job->judged.rival == settings_text(&tuner->settings);
}

static void add_row(grid *table, const job *job, double before_ns, double speed_up) {
    GRID_ROW(table, job->planned->id, format_time(before_ns), format_time(before_ns / speed_up),
             format_ratio(speed_up));
}

/* The profile at the start is the rival, since it may be one that fails. */
static void add_comparison(grid *table, tuner *tuner, job *job, size_t bouts) {
    contest contest = contest_new(tuner, &tuner->settings, &tuner->start, "the starting profile");
    pairs taken = {0};
    while (bouts > 0 && contest_bout(&contest, job, &taken))
        bouts--;
    if (!taken.ratios.count)
        return;
    const double speed_up = exp(paired_estimate(&taken.ratios).median);
    add_row(table, job, summarise(&taken.base_ns).median * speed_up, speed_up);
}

static void add_unchanged(grid *table, tuner *tuner, job *job) {
    contest contest = contest_new(tuner, &tuner->settings, &tuner->settings, "a repeated timing");
    if (job->ns > 0 || contest_bout(&contest, job, &(pairs){0}))
        GRID_ROW(table, job->planned->id, format_time(job->ns), format_time(job->ns), "unchanged");
}

static bool needs_timing(const tuner *tuner, knob_list changed, const job *job) {
    return is_affected(changed, job) ? !was_reviewed(tuner, job) : job->ns == 0;
}

outcome time_outcome(tuner *tuner) {
    const knob_list changed = changed_knobs(tuner);
    const job_list jobs = listed_jobs(tuner, changed);
    outcome found = {grid_new("job|>before|>after|>speed-up"), .jobs = jobs.count};
    tuner->kept_back = 0;
    const job_list untimed = WHERE(job, jobs, needs_timing(tuner, changed, job));
    if (untimed.count && time_left_ns(tuner) > 0)
        status_step(tuner, "timing each job before and after");
    size_t next_untimed = 0;
    FOR_EACH (job, jobs) {
        double round_ns = 0; /* of one bout for each job that is still to be timed */
        for (size_t i = next_untimed; i < untimed.count; i++)
            round_ns += expected_bout_ns(untimed.items[i]);
        next_untimed += jobs_have(untimed, job);
        const size_t cells = found.table.count;
        if (!is_affected(changed, job))
            add_unchanged(&found.table, tuner, job);
        else if (was_reviewed(tuner, job))
            add_row(&found.table, job, job->judged.base_ns, exp(-job->judged.ratio));
        else
            add_comparison(&found.table, tuner, job,
                           (size_t)fmin(fmax(time_left_ns(tuner) / round_ns - 1, 1), MOST_BOUTS));
        found.timed += found.table.count > cells;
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
    size_t untried = 0;
    FOR_EACH (area, tuner->areas) {
        if (area->noisy_probes && !area->is_quiet)
            noisy = joined(noisy, ", ", area_name(area));
        for (size_t i = area->next_knob; !area->is_done && !area->pass && i < area->knobs.count;
             i++)
            untried += area->knobs.items[i]->searched.count > 0;
    }
    if (*noisy)
        print_line(stream, "The machine was too noisy to tune %s, so the defaults stay there.",
                   noisy);
    if (tuner->unsure)
        print_line(stream, "The timings were too noisy to confirm %s, which %s not kept.",
                   counted(tuner->unsure, "change"), tuner->unsure == 1 ? "was" : "were");
    const char *cause = tuner->watch.signals.interruption ? "The interruption" : "The budget";
    if (untried)
        print_line(stream, "%s left %s untried.", cause, counted(untried, "setting"));
    if (found->timed < found->jobs)
        print_line(stream, "%zu of %s %s not in the table.", found->jobs - found->timed,
                   counted(found->jobs, "job"), found->jobs - found->timed == 1 ? "is" : "are");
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
