#include "cli/report/record.h"

#include "cli/measure/machine.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

static void set_digest(cJSON *json, const char *key, uint64_t digest) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, digest);
    json_set_text(json, key, text);
}

static cJSON *describe_settings(const run_settings *settings) {
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "isa", pb_isa_name(settings->isa));
    json_set_text(json, "cache", settings->cold ? "cold" : "warm");
    if (settings->reps)
        json_set_integer(json, "reps", settings->reps);
    json_set_number(json, "max_time", settings->max_time_ns / 1e9);
    json_set_number(json, "skip_over", settings->skip_over_ns / 1e9);
    json_set_text(json, "shape",
                  !settings->shape_forced        ? NULL
                  : settings->shape == SHAPE_CPU ? "cpu"
                                                 : "gpu");
    if (settings->shards) {
        json_set_integer(json, "shard", settings->shard);
        json_set_integer(json, "shards", settings->shards);
    }
    set_digest(json, "sweep", settings->sweep_digest);
    set_digest(json, "plan", settings->plan_digest);
    if (settings->source.path)
        set_digest(json, "input_digest", settings->input_digest);
    return json;
}

cJSON *record_empty_document(void) {
    cJSON *document = cJSON_CreateObject();
    json_set_text(document, "format", RESULT_FORMAT);
    json_set_integer(document, "version", RESULT_VERSION);
    cJSON_AddBoolToObject(document, "complete", false);
    cJSON_AddArrayToObject(document, "runs");
    cJSON_AddArrayToObject(document, "cases");
    return document;
}

cJSON *record_document(char *const *command, const run_settings *settings, cJSON *machine) {
    cJSON *document = record_empty_document();
    cJSON *run = json_add_object(json_get(document, "runs"));
    cJSON *words = cJSON_AddArrayToObject(run, "command");
    cJSON_AddItemToArray(words, cJSON_CreateString("pbench"));
    for (; *command; command++)
        cJSON_AddItemToArray(words, cJSON_CreateString(*command));
    char text[32];
    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    json_set_text(run, "started", text);
    snprintf(text, sizeof text, "%" PRIu64, settings->source.seed);
    json_set_text(run, "seed", text);
    json_set(run, "settings", describe_settings(settings));
    json_set(run, "build", describe_build());
    json_set(run, "machine", machine);
    return document;
}

static cJSON *record_case(const planned_case *planned, case_status status, const char *reason) {
    const contender *contender = planned->contender;
    cJSON *record = cJSON_CreateObject();
    json_set_text(record, "id", planned->id);
    json_set_integer(record, "run", 0);
    json_set_text(record, "family", contender->family->name);
    json_set_text(record, "algo", contender->impl.name);
    json_set_text(record, "backend", backend_names[contender->impl.backend]);
    json_set_integer(record, "threads", planned->threads);
    json_set_text(record, "device", planned->device ? planned->device->name : NULL);
    json_set_text(record, "plugin", contender->plugin);
    json_set_text(record, "library", contender->library);
    json_set(record, "params", json_merged(planned->params, NULL));
    json_set_text(record, "status", status_names[status]);
    json_set_text(record, "reason", reason);
    return record;
}

cJSON *record_planned(const planned_case *planned) {
    return record_case(planned, CASE_PLANNED, "dry run");
}

/* Picoseconds are below any clock's reach, and further digits only fill the file. */
static cJSON *nanoseconds(double value) {
    return cJSON_CreateNumber(round(value * 1000) / 1000);
}

static cJSON *nanosecond_list(const double *values, size_t count) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, nanoseconds(values[i]));
    return list;
}

static cJSON *record_device(const trial *trial, double median_ns) {
    const double upload_ns = summarise(&trial->upload_ns).median;
    const double download_ns = summarise(&trial->download_ns).median;
    const ocl_device *device = trial->device;
    cJSON *json = cJSON_CreateObject();
    if (device) {
        json_set_integer(json, "device_index", device->info.index);
        json_set_text(json, "device_type", ocl_type_name(&device->info));
        json_set_text(json, "driver", device->info.driver);
        json_set_text(json, "shape", device->shape == SHAPE_CPU ? "cpu" : "gpu");
    }
    json_set(json, "kernel_ns", nanoseconds(summarise(&trial->kernel_ns).median));
    json_set(json, "upload_ns", nanoseconds(upload_ns));
    json_set(json, "download_ns", nanoseconds(download_ns));
    json_set(json, "end_to_end_ns", nanoseconds(upload_ns + median_ns + download_ns));
    json_set(json, "build_ns", nanoseconds(trial->job.build_ns));
    return json;
}

cJSON *record_trial(const trial *trial) {
    if (trial->status != CASE_OK)
        return record_case(trial->planned, trial->status, trial->reason.message);
    const contender *contender = trial->planned->contender;
    const summary time = summarise(&trial->samples);
    cJSON *record = record_case(trial->planned, CASE_OK, NULL);
    json_set_text(record, "isa", trial->job.tier);
    json_set_integer(record, "batch", trial->batch);
    json_set(record, "samples_ns", nanosecond_list(trial->samples.values, trial->samples.count));
    json_set(record, "median_ns", nanoseconds(time.median));
    json_set(record, "ci_ns", nanosecond_list((const double[]){time.low, time.high}, 2));
    json_set(record, "prepare_ns", nanoseconds(trial->prepare_ns));
    json_set_number(record, "throughput",
                    trial->instance->work * 1e9 / json_number(record, "median_ns"));
    json_set_text(record, "unit", contender->family->unit);
    if (contender->family->record)
        contender->family->record(trial->instance, record);
    if (backend_is_device(contender->impl.backend))
        json_set(record, backend_names[contender->impl.backend], record_device(trial, time.median));
    return record;
}

static void print_value(FILE *stream, const char *before, const cJSON *value) {
    char *text = cJSON_PrintUnformatted(value);
    fprintf(stream, "%s%s", before, text);
    free(text);
}

static void print_document(FILE *stream, const void *context) {
    const cJSON *document = context;
    for (const cJSON *field = document->child; field; field = field->next) {
        print_value(stream, field == document->child ? "{\n" : ",\n",
                    &(cJSON){.type = cJSON_String, .valuestring = field->string});
        fputs(": ", stream);
        if (!cJSON_IsArray(field) || !field->child) {
            print_value(stream, "", field);
            continue;
        }
        for (const cJSON *item = field->child; item; item = item->next)
            print_value(stream, item == field->child ? "[\n" : ",\n", item);
        fputs("\n]", stream);
    }
    fputs("\n}\n", stream);
}

bool record_write(const output *output, const cJSON *document, pb_error *error) {
    char *text = text_printed(print_document, document);
    const bool ok = output_write(output, text, error);
    free(text);
    return ok;
}
