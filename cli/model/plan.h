/* The list of cases that a run will measure. */
#ifndef CLI_MODEL_PLAN_H
#define CLI_MODEL_PLAN_H

#include "cli/base/lookup.h"
#include "cli/model/family.h"
#include "cli/model/hardware.h"

enum { PLAN_MAX_CASES = 100000 };

typedef struct {
    contender_list contenders; /* those of one family stand together */
    params typed;              /* the families' options, as text */
    params preset;             /* those of them that only a preset gave */
    text_list inputs;          /* the paths of --input */
    bool cold;
    quantity_list threads;
    device_info_list devices; /* with none, ocl cases are planned without a device */
} plan_request;

typedef struct {
    const char *id;
    const char *series; /* the id without its size */
    const contender *contender;
    uint32_t threads;
    const device_info *device;
    params params;
    void *file;   /* --input, as it was read for this point */
    size_t point; /* equal for cases that share an input */
    /* How far the sweep has come with it. */
    bool done;
    bool alone;    /* it needs a worker to itself */
    bool no_pilot; /* one has failed */
} planned_case;

/* Ordered by point, then back end, then device. */
typedef LIST_OF(planned_case) plan;

/* Appends the cases, and reads --input. */
bool plan_build(plan *plan, const plan_request *request, error_info *error);

/* Drops all but the named cases. Fails on an id that is not in the plan. */
bool plan_keep(plan *all, text_list ids, error_info *error);

/* Keeps point number `shard`, counting from 1, and every `shards`-th point after it. */
void plan_keep_shard(plan *all, uint64_t shard, uint64_t shards);

/* Of its cases and their devices, or with `portable`, of what is the same on any machine. */
uint64_t plan_hash(const plan *plan, bool portable);

#endif
