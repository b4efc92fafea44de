#include "cli/commands/tune/knobs.h"

#include "cli/commands/tune/cells.h"
#include "cli/commands/tune/jobs.h"
#include "cli/commands/tune/profile_file.h"

#include <string.h>

enum {
    MOST_SEARCHED_JOBS = 6,
    /* The table's jobs suit a small team. One this large is also given jobs that much larger. */
    LARGE_TEAM = 8,
    LARGE_TEAM_SCALE = 8,
    KNOBS_BEFORE_CELLS = 4,
};

/* Many settings choose between methods by the input. So a change must also hold on other kinds of
 * input than those that show its effect. */
static const char *const host_guards[] = {
    "--algo crs-gf --code 6+3,12+4 --shard-size 1K,32K,512K --stripes 8",
    "--algo crs-gf --code 8+3 --op decode,verify --sizes 64K,2M",
    "--algo radix --counts 7000,90K,1500K --type u64,f32",
    "--algo radix --counts 20K,600K --type u32,u64 --dist zipf-hashed,exponential",
    "--algo radix --counts 20K,600K --type u32,u64 --dist outliers,composite",
    "--algo radix --counts 20K,600K --type f64 --dist normal --payload keys,pairs",
    "--algo radix --counts 20K,600K --dist almost-sorted,two-dup,mostly-zero",
    "--algo radix --counts 20K,600K --stable",
    "--algo seg-auto --counts 700K --segments 40,3000,100K --lengths random --type u32,f64",
    "--algo bfs-direct --graph kron,uniform,road --scales 12,15 --roots 4",
    "--algo bfs-hybrid --graph kron,uniform,mesh --scales 13,16 --roots 4",
    NULL,
};

/* These need no kernels but those of the table's jobs, since builds are slow. */
static const char *const device_guards[] = {
    "--algo radix --counts 20K,300K --dist zipf,few-unique",
    "--algo seg-auto --counts 200K --segments 12,900,30K --lengths random",
    "--algo bfs-hybrid --graph kron --scales 12,15,16,17 --roots 8",
    "--algo bfs-hybrid --graph uniform,mesh --scales 13,15 --roots 8",
    NULL,
};

/* At most so many, evenly spread from the one at `offset`. */
static job_list jobs_thinned(job_list jobs, size_t most, size_t offset) {
    if (jobs.count <= most)
        return jobs;
    job_list kept = {0};
    for (size_t i = 0; i < most; i++)
        APPEND(kept, jobs.items[(offset + i * jobs.count / most) % jobs.count]);
    return kept;
}

static text_list families_of(const pb_setting *setting) {
    text_list names = {0};
    list_add_parts(&names, setting->families, ",");
    return names;
}

/* One thread is the steadiest place to try a setting, if it has an effect there. */
static area *home_of(const tuner *tuner, const pb_setting *setting) {
    area *home = NULL;
    FOR_EACH (area, tuner->areas) {
        if (strcmp(area->family->name, families_of(setting).items[0]) == 0 &&
            area->reach & setting->reach && (!home || area->backend < home->backend))
            home = area;
    }
    return home;
}

static bool has_large_team(const tuner *tuner) {
    return WHERE(threads, tuner->setup.request.threads, threads >= LARGE_TEAM).count;
}

/* A setting's job is timed in every area of its family that it reaches. */
static job_list add_table_jobs(tuner *tuner, const area *home, const pb_setting *setting) {
    job_list searched = {0};
    FOR_EACH (area, WHERE(any, tuner->areas,
                          any->family == home->family && any->reach & setting->reach)) {
        job_list jobs = area_add_jobs(tuner, area, setting->job, 1);
        if (setting->reach == PB_ON_THREADS && has_large_team(tuner)) {
            FOR_EACH (large, area_add_jobs(tuner, area, setting->job, LARGE_TEAM_SCALE))
                APPEND(jobs, large);
        }
        searched = area == home ? jobs : searched;
    }
    return searched;
}

static void add_setting(tuner *tuner, size_t index) {
    const pb_setting *setting = pb_setting_at(index);
    area *home = home_of(tuner, setting);
    if (!home)
        return;
    const job_list jobs = home->has_own_jobs ? home->jobs : add_table_jobs(tuner, home, setting);
    APPEND(home->knobs,
           POOLED((knob){intern(setting->name), setting, default_of(tuner, setting->name),
                         .searched = jobs_thinned(jobs, MOST_SEARCHED_JOBS, index)}));
}

static void add_further_guards(tuner *tuner, area *area) {
    const char *const *options = area->backend == PBENCH_OCL ? device_guards : host_guards;
    for (; *options; options++) {
        FOR_EACH (job, unseen_jobs(tuner, area, *options))
            APPEND(area->guards, job);
    }
}

/* Its own jobs come first, since those are the likeliest to lose. */
static void find_reach(const tuner *tuner, const area *home, knob *knob) {
    job_list further = {0};
    knob->reached = COPY_OF(knob->searched);
    FOR_EACH (area, tuner->areas) {
        if (!(area->reach & knob->setting->reach) ||
            !keys_have(families_of(knob->setting), area->family->name))
            continue;
        FOR_EACH (job, area->jobs) {
            if (!jobs_have(knob->searched, job))
                APPEND(knob->reached, job);
        }
        /* A team runs the same code on its shares, so one back end will do. */
        FOR_EACH (job, area->backend == home->backend ? area->guards : (job_list){0})
            APPEND(further, job);
    }
    FOR_EACH (job, WHERE(any, knob->reached, !any->is_for_cells))
        APPEND(knob->guards, job->unseen);
    FOR_EACH (job, further)
        APPEND(knob->guards, job);
}

static bool suits_jobs(const knob *knob, const area *area) {
    const char *algorithm = algorithm_in(knob->setting->job);
    return WHERE(job, area->jobs, strcmp(job->planned->contender->impl.name, algorithm) == 0).count;
}

/* Settings that the table shows on another algorithm seldom matter to these jobs. */
static knob_list in_order(const area *area, knob_list cells) {
    knob_list ordered = {0};
    const knob_list likely = WHERE(knob, area->knobs, suits_jobs(knob, area));
    for (size_t i = 0; i <= likely.count; i++) {
        FOR_EACH (cell, i == min_size(KNOBS_BEFORE_CELLS, likely.count) ? cells : (knob_list){0})
            APPEND(ordered, cell);
        if (i < likely.count)
            APPEND(ordered, likely.items[i]);
    }
    FOR_EACH (knob, WHERE(any, area->knobs, !suits_jobs(any, area)))
        APPEND(ordered, knob);
    return ordered;
}

void plan_knobs(tuner *tuner) {
    for (size_t i = 0; pb_setting_at(i); i++)
        add_setting(tuner, i);
    FOR_EACH (area, tuner->areas) {
        area->knobs = in_order(area, cell_knobs(tuner, area));
        if (!area->has_own_jobs)
            add_further_guards(tuner, area);
    }
    FOR_EACH (area, tuner->areas) {
        FOR_EACH (knob, WHERE(any, area->knobs, any->setting))
            find_reach(tuner, area, knob);
    }
}
