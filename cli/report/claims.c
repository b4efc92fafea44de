#include "cli/report/claims.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>

const char *const claim_verdict_names[] = {"cannot be tested here", "holds", "does not hold"};

finding finding_of(claim_verdict verdict, const char *format, ...) {
    finding found = {.verdict = verdict};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found.evidence, sizeof found.evidence, format, arguments);
    va_end(arguments);
    return found;
}

static char *name_venue(const result_set *set, const result *item) {
    const cJSON *machine = json_get(item->run, "machine");
    char *name = result_backend_label(item);
    text_join(&name, " on ",
              json_get(item->record, "device") ? json_text(item->record, "device")
                                               : json_text(machine, "cpu"));
    if (set->machine_count > 1)
        text_append(&name, " (%s)", json_text(machine, "host"));
    return name;
}

/* `seq` stands in only where nothing parallel ran. */
static venue *find_venues(const result_set *set, const family *family, size_t *count) {
    venue *venues = array_new(set->count, sizeof *venues);
    lookup known = {0};
    for (size_t pass = 0; pass < 2 && *count == 0; pass++) {
        for (const result *item = set->items; item < set->items + set->count; item++) {
            if (!result_ok(item) || !json_is(item->record, "family", family->name) ||
                json_get(item->record, "plugin") || json_is(item->record, "backend", "seq") != pass)
                continue;
            char *name = name_venue(set, item);
            venue **home = (venue **)lookup_slot(&known, name);
            free(name);
            if (!*home) {
                *home = &venues[(*count)++];
                **home = (venue){
                    .all = set, .is_gpu = json_is(result_device_times(item), "device_type", "gpu")};
            }
            (*home)->results = array_grow((*home)->results, (*home)->count, sizeof(result *));
            (*home)->results[(*home)->count++] = item;
        }
    }
    lookup_free(&known, NULL);
    return venues;
}

static void add_finding(cJSON *findings, const claim *claim, const venue *venue, finding found) {
    cJSON *json = json_add_object(findings);
    char *device = venue ? name_venue(venue->all, venue->results[0]) : text_new("none");
    json_set_text(json, "study", claim->study);
    json_set_text(json, "claim", claim->text);
    json_set_text(json, "figure", claim->figure);
    json_set_text(json, "device", device);
    json_set_text(json, "backend", venue ? json_text(venue->results[0]->record, "backend") : "");
    json_set_text(json, "verdict", claim_verdict_names[found.verdict]);
    json_set_text(json, "evidence", found.evidence);
    free(device);
}

static void judge_family(cJSON *findings, const result_set *set, const family *family) {
    size_t count = 0;
    venue *venues = find_venues(set, family, &count);
    for (const claim *claim = family->claims; claim && claim->study; claim++) {
        bool tested = false;
        for (const venue *venue = venues; venue < venues + count; venue++) {
            if (claim->where == (venue->is_gpu ? ON_CPUS : ON_GPUS))
                continue;
            add_finding(findings, claim, venue, claim->test(venue));
            tested = true;
        }
        if (!tested)
            add_finding(
                findings, claim, NULL,
                count ? finding_of(CLAIM_UNTESTED, "these results have none from a %s",
                                   claim->where == ON_GPUS ? "GPU" : "CPU")
                      : finding_of(CLAIM_UNTESTED, "these results have no %s case", family->name));
    }
    for (size_t i = 0; i < count; i++)
        free(venues[i].results);
    free(venues);
}

cJSON *claims_judge(const result_set *set, const family *const *families) {
    cJSON *findings = cJSON_CreateArray();
    for (; *families; families++)
        judge_family(findings, set, *families);
    return findings;
}
