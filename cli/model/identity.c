#include "cli/model/identity.h"

#include "cli/base/values.h"

#include <stdlib.h>

typedef LIST_OF(identity *) identity_list;

static int compare_starts(const void *left, const void *right) {
    const run_info *a = *(run_info *const *)left;
    const run_info *b = *(run_info *const *)right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static identity_list *candidates(lookup *known, const char *kind, const char *name) {
    return lookup_default(known, joined(kind, "\n", name), POOLED((identity_list){0}));
}

static identity *first_agreeing(const identity_list *list, const run_info *run, const char *label) {
    FOR_EACH (known, *list) {
        if (cpus_agree(&known->facts, &run->machine) &&
            (!*known->label || !*label || known->label == label))
            return known;
    }
    return NULL;
}

/* `place` is what a run must share with another unless they have the same label. */
static identity *identity_of(lookup *known, const run_info *run, const char *place) {
    const char *label = intern(params_text(&run->labels, MACHINE_LABEL));
    identity_list *namesakes = candidates(known, "label", label);
    identity_list *neighbours = candidates(known, "place", place);
    identity *found = first_agreeing(namesakes, run, label);
    found = found ? found : first_agreeing(neighbours, run, label);
    if (!found)
        found = POOLED((identity){SIZE_MAX, .label = "", .facts = run->machine});
    if (*label && !*found->label) {
        found->label = label;
        APPEND(*namesakes, found);
    }
    if (!WHERE(other, *neighbours, other == found).count)
        APPEND(*neighbours, found);
    cpu_learn(&found->facts, &run->machine);
    return found;
}

typedef enum { FACET_CPU, FACET_HOST, FACET_GENERATION, FACET_CACHES, FACET_NUMBER } facet;

static const char *facet_of(const identity *own, facet which) {
    const machine_info *facts = &own->facts;
    const char *const texts[] = {
        [FACET_CPU] = facts->cpu,
        [FACET_HOST] = facts->host,
        [FACET_GENERATION] = generation_text(facts->generation),
        [FACET_CACHES] =
            joined(facts->isa, " ",
                   facts->caches.l2 ? joined("L2", " ", format_bytes(facts->caches.l2)) : ""),
        [FACET_NUMBER] = interned("no. %zu", own->number + 1)};
    return intern(texts[which]);
}

/* Adds the facet to each name that is shared by some which differ in it. */
static void tell_apart(identity_list all, facet which) {
    lookup first = {0};
    lookup differing = {0};
    FOR_EACH (own, all) {
        if (facet_of(lookup_default(&first, own->name, own), which) != facet_of(own, which))
            lookup_default(&differing, own->name, own);
    }
    FOR_EACH (own, all) {
        if (lookup_find(&differing, own->name) && *facet_of(own, which))
            own->name = interned("%s (%s)", own->name, facet_of(own, which));
    }
}

static void name_all(identity_list all, bool by_host) {
    FOR_EACH (own, all)
        own->name = *own->label                   ? own->label
                    : *own->facts.cpu || !by_host ? own->facts.cpu
                                                  : own->facts.host;
    for (facet which = FACET_CPU; which <= FACET_NUMBER; which++) {
        if (by_host || which != FACET_HOST)
            tell_apart(all, which);
    }
}

static void enlist(identity_list *all, const identity *met) {
    identity *own = (identity *)met;
    if (own->number == SIZE_MAX) {
        own->number = all->count;
        APPEND(*all, own);
    }
}

size_t identify_machines(run_list runs) {
    const run_list by_date = COPY_OF(runs);
    if (by_date.count)
        qsort(by_date.items, by_date.count, sizeof(run_info *), compare_starts);
    lookup known_computers = {0};
    lookup known_processors = {0};
    FOR_EACH (run, by_date) {
        run->computer = identity_of(&known_computers, run, run->machine.host);
        run->processor = identity_of(&known_processors, run, run->machine.cpu);
    }
    identity_list computers = {0};
    identity_list processors = {0};
    FOR_EACH (run, runs) {
        enlist(&computers, run->computer);
        enlist(&processors, run->processor);
    }
    name_all(computers, true);
    name_all(processors, false);
    return computers.count;
}
