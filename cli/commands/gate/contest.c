#include "cli/commands/gate/contest.h"

#include "cli/measure/lookup.h"
#include "cli/measure/values.h"
#include "datasets/random.h"
#include "datasets/support/clock.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BASE, NEW };
#define UNKNOWN_ALGORITHM "unknown algorithm '"

/* One sweep on both sides. */
typedef struct {
    contest *contest;
    const word_list *options;
    char *algorithms[2]; /* each side's --algo, without the names that it lacks */
    size_t first_case;
    cJSON *documents[2];
    lookup records[2]; /* by id */
} bout;

const char *gate_case_verdict(const gate_case *item) {
    static const char *const fates[] = {NULL, "new", "skipped", "lost", "wrong"};
    static const char *const verdicts[] = {"inconclusive", "faster", "same", "slower",
                                           "inconclusive"};
    return item->fate == FATE_COMPARED ? verdicts[item->test.verdict] : fates[item->fate];
}

static bool is_open(const gate_case *item) {
    return item->fate == FATE_COMPARED && item->test.verdict == PAIRED_UNDECIDED;
}

static void forget_results(bout *bout, size_t which) {
    cJSON_Delete(bout->documents[which]);
    bout->documents[which] = NULL;
    lookup_free(&bout->records[which], NULL);
}

/* The whole sweep if `first`, and otherwise its open cases. */
static bool run_side(bout *bout, size_t which, bool first, pb_error *error) {
    contest *contest = bout->contest;
    word_list line = {0};
    words_add_all(&line, bout->options);
    if (bout->algorithms[which]) {
        words_add(&line, "--algo");
        words_add(&line, bout->algorithms[which]);
    }
    if (!first)
        words_add_split(&line, "--skip-over 0");
    for (size_t i = bout->first_case; !first && i < contest->count; i++) {
        if (is_open(&contest->cases[i])) {
            words_add(&line, "--case");
            words_add(&line, contest->cases[i].id);
        }
    }
    forget_results(bout, which);
    const cJSON *document = bout->documents[which] = side_run(&contest->sides[which], &line, error);
    words_free(&line);
    cJSON *record = NULL;
    cJSON_ArrayForEach (record, json_get(document, "cases"))
        *lookup_slot(&bout->records[which], json_text(record, "id")) = record;
    if (document && !contest->runs[which])
        contest->runs[which] = cJSON_Duplicate(json_get(document, "runs")->child, true);
    return document != NULL;
}

/* Takes the algorithm that a side says it does not know off its list. */
static bool drop_unknown(char **algorithms, const char *message) {
    const char *name = strstr(message, UNKNOWN_ALGORITHM);
    item_list list = {0};
    char *kept = text_new("%s", "");
    bool dropped = false;
    if (name && *algorithms && list_split(*algorithms, &list, &(pb_error){0})) {
        name += strlen(UNKNOWN_ALGORITHM);
        for (size_t i = 0; i < list.count; i++) {
            const size_t length = strlen(list.items[i]);
            const bool unknown = strncmp(name, list.items[i], length) == 0 && name[length] == '\'';
            text_join(&kept, ",", unknown ? "" : list.items[i]);
            dropped |= unknown;
        }
    }
    list_free(&list);
    free(dropped ? *algorithms : kept);
    *algorithms = dropped ? kept : *algorithms;
    return dropped;
}

static bool discover_side(bout *bout, size_t which, pb_error *error) {
    while (!run_side(bout, which, true, error)) {
        if (error->kind != ERROR_INPUT || !drop_unknown(&bout->algorithms[which], error->message))
            return false;
        if (!*bout->algorithms[which])
            return true;
    }
    return true;
}

static void seal(gate_case *item, case_fate fate, const char *side, const cJSON *record) {
    item->fate = fate;
    item->cause = record ? text_new("%s side: %s: %s", side, json_text(record, "status"),
                                    json_text(record, "reason"))
                         : text_new("the %s side has no such case", side);
}

/* In the first run, a time-based skip on the new side proves nothing: it gets another chance. */
static void judge_presence(const bout *bout, gate_case *item, bool first) {
    const cJSON *base = lookup_find(&bout->records[BASE], item->id);
    const cJSON *new = lookup_find(&bout->records[NEW], item->id);
    const bool base_timed = json_is(base, "status", "ok");
    const bool new_timed = json_is(new, "status", "ok");
    if (json_is(new, "status", "wrong"))
        seal(item, FATE_WRONG, "new", new);
    else if (json_is(base, "status", "wrong"))
        seal(item, FATE_WRONG, "base", base);
    else if (json_is(new, "status", "error") || (base_timed && !new_timed && !(first && new)))
        seal(item, FATE_LOST, "new", new);
    else if (!base_timed)
        seal(item, new_timed ? FATE_NEW : FATE_SKIPPED, "base", base);
}

/* This run also warms what later ones load, so its times are not used. */
static bool discover(bout *bout, pb_error *error) {
    contest *contest = bout->contest;
    if (!discover_side(bout, BASE, error))
        return false;
    if (!discover_side(bout, NEW, error)) {
        error->kind = error->kind == ERROR_INPUT ? ERROR_REGRESSION : error->kind;
        return false;
    }
    if (!bout->documents[BASE] && !bout->documents[NEW])
        return false;
    for (size_t which = BASE; which <= NEW; which++) {
        const cJSON *record = NULL;
        cJSON_ArrayForEach (record, json_get(bout->documents[which], "cases")) {
            if (which == NEW && lookup_find(&bout->records[BASE], json_text(record, "id")))
                continue;
            contest->cases = array_grow(contest->cases, contest->count, sizeof(gate_case));
            contest->cases[contest->count] =
                (gate_case){.id = must(strdup(json_text(record, "id")))};
            judge_presence(bout, &contest->cases[contest->count++], true);
        }
    }
    return true;
}

static bool run_pair(bout *bout, pb_error *error) {
    contest *contest = bout->contest;
    const size_t leader = random_mix(clock_ns()) & 1;
    if (!run_side(bout, leader, false, error) || !run_side(bout, 1 - leader, false, error)) {
        error->kind = error->kind == ERROR_INPUT ? ERROR_MACHINE : error->kind;
        return false;
    }
    for (gate_case *item = contest->cases + bout->first_case;
         item < contest->cases + contest->count; item++) {
        if (is_open(item))
            judge_presence(bout, item, false);
        if (!is_open(item))
            continue;
        const double base_ns =
            json_number(lookup_find(&bout->records[BASE], item->id), "median_ns");
        const double new_ns = json_number(lookup_find(&bout->records[NEW], item->id), "median_ns");
        samples_add(&item->base_ns, base_ns);
        samples_add(&item->new_ns, new_ns);
        paired_add(&item->test, base_ns, new_ns, contest->threshold);
    }
    return true;
}

static size_t count_open(const bout *bout) {
    size_t open = 0;
    for (size_t i = bout->first_case; i < bout->contest->count; i++)
        open += is_open(&bout->contest->cases[i]);
    return open;
}

bool contest_run(contest *contest, const char *algorithms, const word_list *options,
                 pb_error *error) {
    bout bout = {contest, options, .first_case = contest->count};
    for (size_t which = BASE; algorithms && which <= NEW; which++)
        bout.algorithms[which] = must(strdup(algorithms));
    bool ok = discover(&bout, error);
    for (size_t pairs = 0; ok && count_open(&bout) > 0; pairs++) {
        if (!contest->quiet && pairs % PAIRED_FIRST_LOOK == 0)
            fprintf(stderr, "%s: %zu cases undecided after %zu pairs\n",
                    algorithms ? algorithms : "gate", count_open(&bout), pairs);
        ok = run_pair(&bout, error);
    }
    for (size_t which = BASE; which <= NEW; which++) {
        forget_results(&bout, which);
        free(bout.algorithms[which]);
    }
    return ok;
}

void contest_free(contest *contest) {
    for (gate_case *item = contest->cases; item < contest->cases + contest->count; item++) {
        free(item->id);
        free(item->cause);
        free(item->test.log_ratios.values);
        free(item->base_ns.values);
        free(item->new_ns.values);
    }
    free(contest->cases);
    cJSON_Delete(contest->runs[BASE]);
    cJSON_Delete(contest->runs[NEW]);
}
