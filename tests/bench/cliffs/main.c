/* Usage: cliffs [KIND...] [--seconds S] [--points N] [--seed N] [--all] [NAME=VALUE...] */
#include "tests/bench/cliffs/cliffs.h"

#include "datasets/support/clock.h"
#include "datasets/support/memory.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEARCH_ROUNDS = 3,
    CONFIRMING_ROUNDS = 7,
    WORST_SHOWN = 20,
    MAX_WORDS = 32,
    MAX_REFUSALS = 10000, /* in a row, after which the pins must rule out every point */
};

extern const cliff_kind *const first_kind[] __asm__("__start_cliff_kinds");
extern const cliff_kind *const kinds_end[] __asm__("__stop_cliff_kinds");

typedef struct {
    double seconds;
    uint64_t seed, points;
    bool prints_all;
    const cliff_kind *kinds[MAX_WORDS];
    size_t kind_count;
    char *pins[MAX_WORDS + 1];
} search;

typedef struct {
    const cliff_kind *kind;
    const cliff_row *row;
    draws draws;
    double ns[2]; /* the best of each side */
    bool confirmed;
} finding;

static double ratio_of(const finding *found) {
    return found->ns[PEER] / found->ns[OURS];
}

static int worst_first(const void *a, const void *b) {
    const double first = ratio_of(a) / ((const finding *)a)->row->least;
    const double second = ratio_of(b) / ((const finding *)b)->row->least;
    return (first > second) - (first < second);
}

static bool measure(finding *found, uint32_t rounds) {
    const cliff_kind *kind = found->kind;
    cliff_point point = {0};
    found->draws.text[0] = '\0';
    if (!kind->open(&found->draws, &point))
        return false;
    found->row = point.row;
    found->ns[OURS] = found->ns[PEER] = INFINITY;
    for (uint32_t turn = 0; turn < 2 * rounds; turn++) {
        const side side = turn % 2;
        kind->reset(point.state, side);
        const uint64_t start = clock_ns();
        kind->run(point.state, side);
        found->ns[side] = fmin(found->ns[side], clock_ns_since(start));
        if (!kind->is_right(point.state, side)) {
            printf("%s is WRONG: %s --seed %" PRIu64 "%s\n", side == OURS ? "pbench" : "the peer",
                   kind->name, found->draws.seed, found->draws.text);
            exit(1);
        }
    }
    kind->close(point.state);
    return true;
}

static void print_finding(const finding *found) {
    printf("%5.2f  %s %s --points 1 --seed %" PRIu64 "%s\n", ratio_of(found),
           program_invocation_name, found->kind->name, found->draws.seed, found->draws.text);
}

/* A point that proves better gives its place to the next, until the worst are all confirmed. */
static void confirm_worst(finding *found, size_t count) {
    qsort(found, count, sizeof *found, worst_first);
    for (size_t i = 0; i < min_size(count, WORST_SHOWN);) {
        if (found[i].confirmed) {
            i++;
            continue;
        }
        found[i].confirmed = measure(&found[i], CONFIRMING_ROUNDS);
        qsort(found, count, sizeof *found, worst_first);
        i = 0;
    }
}

static int by_row(const void *a, const void *b) {
    return strcmp(((const finding *)a)->row->title, ((const finding *)b)->row->title);
}

static void print_rows(finding *found, size_t count) {
    printf("\n| Ratio | Points | Mean | Least | Goal for the least | Points under it |\n"
           "|---|---|---|---|---|---|\n");
    qsort(found, count, sizeof *found, by_row);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const cliff_row *row = found[first].row;
        size_t under = 0;
        double logs = 0;
        double least = INFINITY;
        for (; end < count && found[end].row == row; end++) {
            under += ratio_of(&found[end]) < row->least;
            logs += log(ratio_of(&found[end]));
            least = fmin(least, ratio_of(&found[end]));
        }
        printf("| %s | %zu | %.2f | %.2f | %.2f | %zu |\n", row->title, end - first,
               exp(logs / (double)(end - first)), least, row->least, under);
    }
}

static bool add_word(search *search, char *word, size_t *pins) {
    if (*pins == MAX_WORDS || search->kind_count == MAX_WORDS)
        return false;
    if (strchr(word, '='))
        return (search->pins[(*pins)++] = word) != NULL;
    for (const cliff_kind *const *kind = first_kind; kind < kinds_end; kind++) {
        if (strcmp((*kind)->name, word) == 0)
            return (search->kinds[search->kind_count++] = *kind) != NULL;
    }
    return false;
}

static bool read_arguments(int argc, char **argv, search *search) {
    static const struct option options[] = {{"seconds", required_argument, NULL, 't'},
                                            {"points", required_argument, NULL, 'p'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"all", no_argument, NULL, 'a'},
                                            {0}};
    for (int letter; (letter = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        char *end = "";
        if (letter == 't')
            search->seconds = strtod(optarg, &end);
        else if (letter == 'p' || letter == 's')
            *(letter == 'p' ? &search->points : &search->seed) = strtoull(optarg, &end, 10);
        search->prints_all |= letter == 'a';
        if (letter == '?' || *end)
            return false;
    }
    for (size_t pins = 0; optind < argc; optind++) {
        if (!add_word(search, argv[optind], &pins))
            return false;
    }
    const bool takes_all = search->kind_count == 0;
    for (const cliff_kind *const *kind = first_kind; takes_all && kind < kinds_end; kind++)
        search->kinds[search->kind_count++] = *kind;
    return search->kind_count > 0 && search->points > 0 && search->seconds > 0;
}

/* Gives each kind an equal share of the time, so that those with quick points get more of them. */
static finding *search_at_random(const search *search, size_t *count) {
    finding *found = NULL;
    double spent[MAX_WORDS] = {0};
    const uint64_t begun = clock_ns();
    for (uint64_t seed = search->seed, refusals = 0;
         *count < search->points && refusals < MAX_REFUSALS &&
         clock_ns_since(begun) < search->seconds * 1e9;
         seed++) {
        size_t next = 0;
        for (size_t i = 1; i < search->kind_count; i++)
            next = spent[i] < spent[next] ? i : next;
        finding drawn = {search->kinds[next], .draws = {seed, search->pins, ""}};
        const uint64_t start = clock_ns();
        refusals = measure(&drawn, SEARCH_ROUNDS) ? 0 : refusals + 1;
        spent[next] += clock_ns_since(start);
        if (refusals)
            continue;
        found = array_grow(found, *count, sizeof *found);
        found[(*count)++] = drawn;
        if (search->prints_all)
            print_finding(&drawn);
    }
    return found;
}

int main(int argc, char **argv) {
    search search = {60, (uint64_t)time(NULL) % 1000000 * 1000000, .points = UINT64_MAX};
    if (!read_arguments(argc, argv, &search)) {
        fprintf(stderr, "Usage: cliffs [KIND...] [--seconds S] [--points N] [--seed N] [--all] "
                        "[NAME=VALUE...]\nThe kinds are:");
        for (const cliff_kind *const *kind = first_kind; kind < kinds_end; kind++)
            fprintf(stderr, " %s", (*kind)->name);
        fputc('\n', stderr);
        return 2;
    }
    size_t count = 0;
    finding *found = search_at_random(&search, &count);
    if (count == 0) {
        fputs("cliffs: no point has those values\n", stderr);
        return 2;
    }
    confirm_worst(found, count);
    printf("\nThe worst of %zu points from seed %" PRIu64 ", as our speed over the peer's:\n",
           count, search.seed);
    for (size_t i = 0; i < min_size(count, WORST_SHOWN); i++)
        print_finding(&found[i]);
    print_rows(found, count);
    free(found);
    return 0;
}
