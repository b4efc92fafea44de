/* The one step that selects and groups results, for tables, figures, claims and maps alike. */
#ifndef CLI_REPORT_GROUP_H
#define CLI_REPORT_GROUP_H

#include "cli/measure/family.h"
#include "cli/report/result_set.h"

/* ---- Sets of a family's axes: bit N stands for axis N, and axis 0 is the size ---- */

typedef uint64_t axis_set;
#define SIZE_AXIS ((axis_set)1)

/* Those that make up a point, and those that are options of only some algorithms. An axis that is
 * another way to give one of these is in neither. */
axis_set point_axes(const family *family);
axis_set option_axes(const family *family);

/* Empty if `key` is NULL or names none. */
axis_set axis_named(const family *family, const char *key);

/* Those of `axes` that have more than one value among the results. */
axis_set varying_axes(const family *family, axis_set axes, result_list results);

/* An axis's value, as typed (32K) or as read (32 KiB); "" if the result has none. */
const char *result_axis(const result *item, const axis *axis, bool for_reading);

/* Such as "code 10+4, op encode". */
const char *describe_axes(const family *family, axis_set axes, const result *item);

/* ---- Selecting. Lists and groups are the pool's. ---- */

/* `family` and `wanted` may be NULL, for any. */
result_list results_select(result_list from, const family *family, bool (*wanted)(const result *));

/* Those of one algorithm, or with NULL, all. */
result_list results_of(result_list from, const char *algo);

/* By a number among their params, and otherwise in the order read. */
result_list results_sorted(result_list results, const char *key);

/* The first with the highest throughput, of a list that is not empty. */
const result *results_fastest(result_list results);

/* ---- Grouping ---- */

enum {
    BY_FAMILY = 1 << 0,
    BY_MACHINE = 1 << 1,
    BY_BACKEND = 1 << 2,
    BY_PLACE = 1 << 3, /* back end, thread count and device */
    BY_ALGO = 1 << 4,
    BY_REPEAT = 1 << 5,
    BY_INPUT = 1 << 6, /* the input file */
    BY_CACHE = 1 << 7,
    BY_PARAMS = 1 << 8,
    BY_ID = 1 << 9,
    BY_PROCESSOR = 1 << 10, /* the name of its device or CPU */
    /* Results that agree in all these took turns on one input. */
    BY_RIVALS = BY_FAMILY | BY_MACHINE | BY_PLACE | BY_REPEAT | BY_PARAMS,
};

/* What the results of one group have in common. */
typedef struct {
    uint32_t by;
    const family *family; /* only needed with `axes` */
    axis_set axes;
} grouping;

bool same_group(grouping rule, const result *a, const result *b);

/* Groups and their members stand in the order met. No group is empty. */
typedef struct {
    result_list *items;
    size_t count;
    grouping rule;
    lookup by_key;
} group_list;

group_list results_group(result_list results, grouping rule);

/* The group that `like` would join: its index or else the count, and itself or else an empty list.
 */
size_t group_number(const group_list *groups, const result *like);
result_list group_of(const group_list *groups, const result *like);

#define FOR_EACH_GROUP_OF(group, groups)                                                           \
    for (const result_list *group = (groups).items; group < (groups).items + (groups).count;       \
         group++)

/* ---- A selection, indexed for comparisons ---- */

typedef struct {
    const result_set *set;
    result_list timed;
    group_list cases;
} result_view;

result_view view_new(const result_set *set, result_list selected);

/* The timed result that differs from `like` only in its "algo", or in one of its params. NULL if
 * there is none, or that is `like` itself. */
const result *view_with(const result_view *view, const result *like, const char *key,
                        const char *value);

/* The same algorithm and point on `seq`, likewise. */
const result *view_sequential(const result_view *view, const result *like);

#endif
