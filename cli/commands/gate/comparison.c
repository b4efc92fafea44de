#include "cli/commands/gate/comparison.h"

#include "cli/base/values.h"
#include "cli/commands/gate/identity.h"
#include "datasets/random.h"
#include "datasets/support/clock.h"

#include <math.h>
#include <string.h>

#define UNKNOWN_ALGORITHM "unknown algorithm '"

/* Without --timeout, a sweep's first run may wait this long for a case. Later ones get a multiple
 * of the longest run so far, and at least a minute. */
#define FIRST_TIMEOUT_NS 600e9
#define LEAST_TIMEOUT_NS 60e9
#define TIMEOUT_FACTOR 20

const char *const gate_verdict_names[] = {"inconclusive", "faster", "same",  "slower", "new",
                                          "skipped",      "lost",   "error", "wrong"};

/* One sweep on both sides. */
typedef struct {
    comparison *gate;
    text_list options;
    const char *algorithms[SIDE_COUNT]; /* each side's --algo, without the names that it lacks */
    gate_case_list cases;               /* its part of the gate's */
    double longest_run_ns;
    result_set results[SIDE_COUNT]; /* of each side's latest run */
    lookup by_id[SIDE_COUNT];
} sweep;

static bool is_open(const gate_case *item) {
    return !item->cause && item->test.verdict == PAIRED_UNDECIDED;
}

static double timeout_ns(const sweep *sweep) {
    if (sweep->gate->timeout_ns > 0)
        return sweep->gate->timeout_ns;
    return sweep->longest_run_ns > 0
               ? fmax(LEAST_TIMEOUT_NS, TIMEOUT_FACTOR * sweep->longest_run_ns)
               : FIRST_TIMEOUT_NS;
}

/* The whole sweep if `first`, and otherwise its open cases. */
static bool run_side(sweep *sweep, size_t which, bool first, error_info *error) {
    comparison *gate = sweep->gate;
    text_list line = COPY_OF(sweep->options);
    if (sweep->algorithms[which]) {
        APPEND(line, "--algo");
        APPEND(line, sweep->algorithms[which]);
    }
    if (!first)
        list_add_parts(&line, "--skip-over 0", " ");
    FOR_EACH_REF (item, sweep->cases) {
        if (is_open(item)) {
            APPEND(line, "--case");
            APPEND(line, item->id);
        }
    }
    sweep->results[which] = (result_set){0};
    sweep->by_id[which] = (lookup){0};
    const uint64_t start = clock_ns();
    const bool ok = side_run(&gate->sides[which], line, first, timeout_ns(sweep),
                             &sweep->results[which], error);
    if (ok)
        sweep->longest_run_ns = fmax(sweep->longest_run_ns, clock_ns_since(start));
    FOR_EACH (item, sweep->results[which].all)
        *lookup_entry(&sweep->by_id[which], item->id) = (void *)item;
    return ok;
}

/* Takes the algorithm that a side says it does not know off its list. */
static bool drop_unknown(const char **algorithms, const char *message) {
    text_list list = {0};
    const char *kept = "";
    bool dropped = false;
    const bool split = *algorithms && list_split(*algorithms, &list, &(error_info){0});
    for (size_t i = 0; split && i < list.count; i++) {
        const bool unknown = strstr(message, interned(UNKNOWN_ALGORITHM "%s'", list.items[i]));
        kept = joined(kept, ",", unknown ? "" : list.items[i]);
        dropped |= unknown;
    }
    *algorithms = dropped ? kept : *algorithms;
    return dropped;
}

static bool run_known_algorithms(sweep *sweep, size_t which, error_info *error) {
    while (!run_side(sweep, which, true, error)) {
        if (error->kind != ERROR_INPUT || !drop_unknown(&sweep->algorithms[which], error->message))
            return false;
        if (!*sweep->algorithms[which])
            return true;
    }
    return true;
}

static void settle(gate_case *item, gate_verdict verdict, const char *role, const result *cause) {
    item->verdict = verdict;
    item->cause = !cause           ? interned("the %s side has no such case", role)
                  : cause->crashed ? interned("the %s side crashed: %s", role, cause->reason)
                                   : interned("%s side: %s: %s", role, status_names[cause->status],
                                              cause->reason);
}

/* Settles a case unless both sides have a time. In the first run, a skip on the new side may be
 * due to a slow moment, so it gets another chance. */
static void require_times(const sweep *sweep, gate_case *item, bool first) {
    const result *base = lookup_find(&sweep->by_id[BASE], item->id);
    const result *new = lookup_find(&sweep->by_id[NEW], item->id);
    const case_status base_status = base ? base->status : CASE_SKIPPED;
    const case_status new_status = new ? new->status : CASE_SKIPPED;
    if (new_status == CASE_WRONG)
        settle(item, GATE_WRONG, "new", new);
    else if (base_status == CASE_WRONG)
        settle(item, GATE_WRONG, "base", base);
    else if (new_status == CASE_ERROR)
        settle(item, new->crashed ? GATE_ERROR : GATE_LOST, "new", new);
    else if (base_status == CASE_ERROR || (base_status != CASE_OK && !first))
        settle(item, GATE_ERROR, "base", base);
    else if (base_status != CASE_OK)
        settle(item, new_status == CASE_OK ? GATE_NEW : GATE_SKIPPED, "base", base);
    else if (new_status != CASE_OK && !(first && new))
        settle(item, GATE_LOST, "new", new);
}

/* Plug-ins share the built-in algorithms, and executables the plug-ins that both are given. Scripts
 * may change anything. */
static bool is_own_code(const comparison *gate, size_t which, const result *item) {
    const side *own = &gate->sides[which];
    if (own->kind == SIDE_PLUGIN)
        return strcmp(item->plugin, basename(own->path)) == 0;
    if (own->kind == SIDE_SCRIPT || gate->sides[1 - which].kind == SIDE_SCRIPT ||
        same_file(own->path, gate->sides[1 - which].path))
        return true;
    return !WHERE(path, gate->plugins, strcmp(item->plugin, basename(path)) == 0).count;
}

static bool add_cases(sweep *sweep, error_info *error) {
    comparison *gate = sweep->gate;
    const char *foreign = NULL;
    const size_t earlier = gate->cases.count;
    lookup added = {0};
    for (size_t which = BASE; which <= NEW; which++) {
        FOR_EACH (item, sweep->results[which].all) {
            if (!is_own_code(gate, which, item)) {
                foreign = item->algo;
                *lookup_entry(&sweep->by_id[which], item->id) = NULL;
            } else if (lookup_is_new(&added, item->id)) {
                APPEND(gate->cases, (gate_case){.id = item->id});
            }
        }
    }
    if (added.count)
        sweep->cases = (gate_case_list){gate->cases.items + earlier, added.count};
    FOR_EACH_REF (item, sweep->cases)
        require_times(sweep, item, true);
    if (foreign && !added.count)
        return FAIL(error, ERROR_INPUT,
                    "%s is in neither %s nor %s, so both sides would run the same code", foreign,
                    gate->sides[BASE].path, gate->sides[NEW].path);
    if (foreign)
        fprintf(stderr, "pbench: left out %s and any other algorithm that both sides share\n",
                foreign);
    return true;
}

/* This run also warms what later ones load, so its times are not used. */
static bool find_cases(sweep *sweep, error_info *error) {
    const comparison *gate = sweep->gate;
    if (!run_known_algorithms(sweep, BASE, error))
        return false;
    if (!run_known_algorithms(sweep, NEW, error)) {
        error->kind = error->kind == ERROR_INPUT ? ERROR_REGRESSION : error->kind;
        return false;
    }
    return (sweep->results[BASE].runs.count || sweep->results[NEW].runs.count) &&
           sides_ran_own_libraries(&gate->sides[BASE], &gate->sides[NEW], gate->plugins, error) &&
           add_cases(sweep, error);
}

static void add_pair(const sweep *sweep, gate_case *item) {
    static const gate_verdict verdicts[] = {
        [PAIRED_FASTER] = GATE_FASTER,
        [PAIRED_SAME] = GATE_SAME,
        [PAIRED_SLOWER] = GATE_SLOWER,
        [PAIRED_INCONCLUSIVE] = GATE_INCONCLUSIVE,
    };
    double ns[SIDE_COUNT];
    for (size_t which = BASE; which <= NEW; which++) {
        const result *timed = lookup_find(&sweep->by_id[which], item->id);
        ns[which] = timed->time.median;
        APPEND(item->run_ns[which], ns[which]);
        APPEND(item->prepare_ns[which], timed->prepare_ns);
    }
    paired_add(&item->test, ns[BASE], ns[NEW], sweep->gate->threshold);
    item->verdict = verdicts[item->test.verdict];
}

static bool run_pair(sweep *sweep, error_info *error) {
    const size_t leader = random_mix(clock_ns()) & 1;
    if (!run_side(sweep, leader, false, error) || !run_side(sweep, 1 - leader, false, error)) {
        error->kind = error->kind == ERROR_INPUT ? ERROR_MACHINE : error->kind;
        return false;
    }
    FOR_EACH_REF (item, sweep->cases) {
        if (is_open(item))
            require_times(sweep, item, false);
        if (is_open(item))
            add_pair(sweep, item);
    }
    return true;
}

static size_t count_open(const sweep *sweep) {
    size_t open = 0;
    FOR_EACH_REF (item, sweep->cases)
        open += is_open(item);
    return open;
}

bool comparison_run(comparison *gate, const char *algorithms, text_list options,
                    error_info *error) {
    sweep sweep = {gate, options, .algorithms = {algorithms, algorithms}};
    bool ok = find_cases(&sweep, error);
    for (size_t pairs = 0; ok && count_open(&sweep) > 0; pairs++) {
        if (!gate->quiet && pairs % PAIRED_FIRST_LOOK == 0)
            fprintf(stderr, "%s: %s undecided after %zu pairs\n", algorithms ? algorithms : "gate",
                    counted(count_open(&sweep), "case"), pairs);
        ok = run_pair(&sweep, error);
    }
    return ok;
}

/* Both preparations are followed by the base's run, so work that only moved there counts too. */
bool prepares_slower(const gate_case *item, double threshold) {
    double values[PAIRED_LAST_LOOK];
    const sample_list log_ratios = {values, min_size(item->test.pairs, PAIRED_LAST_LOOK)};
    for (size_t i = 0; i < log_ratios.count; i++) {
        const double run_ns = item->run_ns[BASE].items[i];
        values[i] = log((item->prepare_ns[NEW].items[i] + run_ns) /
                        (item->prepare_ns[BASE].items[i] + run_ns));
    }
    return log_ratios.count && paired_estimate(&log_ratios).low > log1p(threshold);
}
