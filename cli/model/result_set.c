#include "cli/model/result_set.h"

#include "cli/model/result_json.h"
#include "cli/model/safekeeping.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

static double parse_start(const char *text) {
    struct tm time = {0};
    char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S", &time);
    if (!rest)
        return -INFINITY;
    const double fraction = *rest == '.' ? strtod(rest, &rest) : 0;
    struct tm zone = {0};
    strptime(rest, "%z", &zone);
    return (double)(timegm(&time) - zone.tm_gmtoff) + fraction;
}

static const run_info *enlist_run(result_set *set, run_info *run) {
    params labels = run->labels;
    params_remove(&labels, MACHINE_LABEL);
    run->labels_hash = params_hash(&labels);
    run->profile_hash = run->is_tuned ? profile_hash(&run->profile) : 0;
    set->has_tuned_runs |= run->is_tuned;
    run->number = set->runs.count;
    run->start = parse_start(run->started);
    APPEND(set->runs, run);
    return run;
}

static void enlist(result_set *set, result *item) {
    const char *key = interned("%zu\n%" PRIx64 "\n%s", item->run->computer->number,
                               item->run->profile_hash, item->id);
    const bool is_new_id = lookup_is_new(&set->repeats, key);
    void **last = lookup_entry(&set->repeats, interned("%s\n%s", key, item->device.name));
    set->mixes_devices |= !is_new_id && !*last;
    item->repeat = *last ? ((result *)*last)->repeat + 1 : 0;
    item->position = set->all.count;
    *last = item;
    last = lookup_entry(&set->repeats, interned("%s\n%s\n%" PRIx64, key, item->device.name,
                                                item->run->labels_hash));
    item->rerun = *last ? ((result *)*last)->rerun + 1 : 0;
    *last = item;
    APPEND(set->all, item);
}

/* What is added is read back from its JSON, so a fresh run is just like one from a file. */
const run_info *results_add_run(result_set *set, run_info run) {
    cJSON *json = json_encode(run_fields, &run);
    run_info *kept = pool_new(1, sizeof run);
    *kept = (run_info){.origin = "", .json = json_line(json)};
    json_decode_text(run_fields, kept->json, kept, &(error_info){0});
    cJSON_Delete(json);
    enlist_run(set, kept);
    results_index(set);
    return kept;
}

const result *results_add(result_set *set, const run_info *run, result item) {
    item.run_number = run->number;
    const char *line = intern_owned(result_print(&item));
    result *kept = pool_new(1, sizeof item);
    result_parse(line, kept, &(error_info){0});
    kept->run = run;
    kept->json = line;
    enlist(set, kept);
    return kept;
}

void results_index(result_set *set) {
    const result_list old = set->all;
    set->machine_count = identify_machines(set->runs);
    name_profiles(set->runs);
    set->all = (result_list){0};
    set->mixes_devices = false;
    set->repeats = (lookup){0};
    FOR_EACH (item, old)
        enlist(set, (result *)item);
}

void results_keep(result_set *set, bool (*wanted)(const result *item)) {
    set->all = WHERE(item, set->all, wanted(item));
    results_index(set);
}

const char *result_at_host(const result_set *set, const result *item, const char *text) {
    const identity *own = item->run->computer;
    if (*own->label)
        return interned("%s (%s)", own->name, text);
    if (!results_span_machines(set))
        return text;
    if (own->name == own->facts.cpu)
        return interned("%s (%s)", text, own->facts.host);
    return text == own->facts.cpu ? own->name : interned("%s in %s", text, own->name);
}

const char *result_tuned_id(const result *item) {
    return joined(item->id, "/" PROFILE_KEY "=",
                  item->run->is_tuned ? profile_id(item->run->profile_hash) : "");
}

static const char *made_unique(const result_set *set, const result *item, const char *name) {
    if (results_span_machines(set))
        name = interned("%s/machine=%zu-%s", name, item->run->computer->number + 1,
                        item->run->machine.host);
    if (set->mixes_devices)
        name = joined(name, "/on=", item->device.name);
    return item->repeat ? interned("%s/repeat=%u", name, item->repeat + 1) : name;
}

const char *result_name(const result_set *set, const result *item) {
    return made_unique(set, item, result_tuned_id(item));
}

const char *result_untuned_name(const result_set *set, const result *item) {
    return made_unique(set, item, item->id);
}

/* ---- Files ---- */

enum { VERSION = 1 };

typedef struct {
    result_set *set;
    const char *origin;
    bool merging;
    LIST_OF(const run_info *) runs; /* by their numbers in the file */
} reader;

static void read_run(json_codec *c, void *context) {
    reader *file = context;
    run_info *run = pool_new(1, sizeof *run);
    *run = (run_info){.origin = file->origin, .json = json_line(c->object)};
    void **known = file->merging ? lookup_entry(&file->set->merged, run->json) : &(void *){NULL};
    if (!*known) {
        run_fields(c, run);
        *known = (void *)enlist_run(file->set, run);
    }
    APPEND(file->runs, *known);
}

static void read_case(json_codec *c, void *context) {
    reader *file = context;
    const double number = json_number(c->object, "run");
    const run_info *run =
        number >= 0 && number < (double)file->runs.count ? file->runs.items[(size_t)number] : NULL;
    result *item = pool_new(1, sizeof *item);
    if (run && file->merging) {
        json_set_integer(c->object, "run", run->number);
        item->json = json_line(c->object);
    }
    result_fields(c, item);
    codec_require(c, run, "\"run\" names a run that the file does not have");
    item->run = run;
    if (run && !c->failed && (!item->json || lookup_is_new(&file->set->merged, item->json)))
        APPEND(file->set->all, item);
}

static void read_file(json_codec *c, void *context) {
    reader *file = context;
    result_set *set = file->set;
    bool complete = false;
    bool lacks_only_shards = false;
    format_fields(c, RESULTS_FORMAT, VERSION, "pbench result file");
    field_flag(c, "complete", REQUIRED, &complete);
    field_flag(c, "lacks_only_shards", SPARSE, &lacks_only_shards);
    set->complete = (set->file_count++ == 0 || set->complete) && complete;
    set->unfinished_files += !complete && !lacks_only_shards;
    codec_each(c, "runs", read_run, file);
    codec_each(c, "cases", read_case, file);
    for (const cJSON *own = c->failed ? NULL : c->object->child; own; own = own->next) {
        const char *key = json_line(&(cJSON){.type = cJSON_String, .valuestring = own->string});
        if (lookup_is_new(&set->merged, key))
            APPEND(set->unknown, joined(key, ": ", json_line(own)));
    }
}

bool results_read(result_set *set, const char *path, error_info *error) {
    return json_decode_file(read_file, path, &(reader){set, .origin = intern(path)}, error);
}

bool results_merge(result_set *set, const char *path, error_info *error) {
    return json_decode_file(read_file, path, &(reader){set, intern(path), .merging = true}, error);
}

bool results_parse(result_set *set, const char *text, error_info *error) {
    const bool ok = json_decode_text(read_file, text, &(reader){set, .origin = ""}, error);
    if (ok)
        results_index(set);
    return ok;
}

bool results_write(const result_set *set, output *output, error_info *error) {
    draft *draft = draft_new();
    FILE *stream = draft->stream;
    fprintf(stream, "{\n\"format\": \"" RESULTS_FORMAT "\",\n\"version\": %d,\n\"complete\": %s,\n",
            VERSION, set->complete ? "true" : "false");
    if (set->lacks_only_shards)
        fputs("\"lacks_only_shards\": true,\n", stream);
    FOR_EACH (field, set->unknown)
        fprintf(stream, "%s,\n", field);
    fputs("\"runs\": [", stream);
    for (size_t i = 0; i < set->runs.count; i++)
        fprintf(stream, "%s\n%s", i ? "," : "", set->runs.items[i]->json);
    fputs("\n],\n\"cases\": [", stream);
    for (size_t i = 0; i < set->all.count; i++)
        fprintf(stream, "%s\n%s", i ? "," : "", set->all.items[i]->json);
    fputs("\n]\n}\n", stream);
    return output_write(output, draft, error);
}
