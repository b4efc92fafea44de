#include "cli/report/result_json.h"

#include "cli/measure/params_json.h"

#include <string.h>

/* The start of a row, for a member of the struct that OWNER names. */
#define MEMBER(name) .key = #name, offsetof(OWNER, name)
#define RENAMED(text, name) .key = (text), offsetof(OWNER, name)

#define OWNER device_info
static const field device_fields[] = {{MEMBER(index), FIELD_COUNT, FIELD_OPTIONAL},
                                      {MEMBER(name), FIELD_TEXT, FIELD_OPTIONAL},
                                      {MEMBER(type), FIELD_TEXT, FIELD_OPTIONAL},
                                      {MEMBER(vendor), FIELD_TEXT, FIELD_OPTIONAL},
                                      {MEMBER(platform), FIELD_TEXT, FIELD_OPTIONAL},
                                      {MEMBER(version), FIELD_TEXT, FIELD_OPTIONAL},
                                      {MEMBER(driver), FIELD_TEXT, FIELD_OPTIONAL},
                                      {MEMBER(compute_units), FIELD_COUNT, FIELD_OPTIONAL},
                                      {MEMBER(memory), FIELD_COUNT, FIELD_OPTIONAL},
                                      {MEMBER(max_buffer), FIELD_COUNT, FIELD_OPTIONAL},
                                      {MEMBER(local_memory), FIELD_COUNT, FIELD_OPTIONAL},
                                      {0}};
#undef OWNER

#define OWNER cache_info
static const field cache_fields[] = {{MEMBER(l1d), FIELD_COUNT, FIELD_OPTIONAL},
                                     {MEMBER(l2), FIELD_COUNT, FIELD_OPTIONAL},
                                     {MEMBER(l3), FIELD_COUNT, FIELD_OPTIONAL},
                                     {0}};
#undef OWNER

#define OWNER machine_info
const field machine_fields[] = {
    {MEMBER(host), FIELD_TEXT},
    {MEMBER(architecture), FIELD_TEXT},
    {MEMBER(kernel), FIELD_TEXT},
    {MEMBER(os), FIELD_TEXT},
    {MEMBER(cpu), FIELD_TEXT},
    {MEMBER(isa), FIELD_TEXT},
    {MEMBER(cpus), FIELD_COUNT},
    {MEMBER(allowed_cpus), FIELD_COUNT},
    {MEMBER(caches), FIELD_OBJECT, FIELD_OPTIONAL, cache_fields},
    {MEMBER(memory), FIELD_COUNT},
    {MEMBER(governor), FIELD_TEXT},
    {MEMBER(huge_pages), FIELD_TEXT},
    {MEMBER(environment), FIELD_PARAMS, FIELD_OPTIONAL},
    {MEMBER(devices), FIELD_LIST, FIELD_OPTIONAL, device_fields, sizeof(device_info)},
    {0}};
#undef OWNER

#define OWNER build_info
const field build_fields[] = {{MEMBER(version), FIELD_TEXT},
                              {MEMBER(commit), FIELD_TEXT},
                              {MEMBER(compiler), FIELD_TEXT},
                              {MEMBER(flags), FIELD_TEXT},
                              {0}};
#undef OWNER

#define OWNER settings_info
static const field settings_fields[] = {{MEMBER(isa), FIELD_TEXT},
                                        {MEMBER(cache), FIELD_TEXT},
                                        {MEMBER(reps), FIELD_COUNT},
                                        {MEMBER(max_time), FIELD_AMOUNT},
                                        {MEMBER(skip_over), FIELD_AMOUNT},
                                        {MEMBER(timeout), FIELD_AMOUNT},
                                        {MEMBER(shape), FIELD_TEXT},
                                        {MEMBER(shard), FIELD_COUNT},
                                        {MEMBER(shards), FIELD_COUNT},
                                        {RENAMED("sweep", sweep_hash), FIELD_TEXT},
                                        {RENAMED("plan", plan_hash), FIELD_TEXT},
                                        {RENAMED("input_digest", input_hash), FIELD_TEXT},
                                        {0}};
#undef OWNER

#define OWNER run_info
const field run_fields[] = {{MEMBER(command), FIELD_TEXTS, FIELD_REQUIRED},
                            {MEMBER(started), FIELD_TEXT, FIELD_REQUIRED},
                            {MEMBER(seed), FIELD_TEXT, FIELD_REQUIRED},
                            {MEMBER(settings), FIELD_OBJECT, FIELD_OPTIONAL, settings_fields},
                            {MEMBER(build), FIELD_OBJECT, FIELD_REQUIRED, build_fields},
                            {MEMBER(machine), FIELD_OBJECT, FIELD_REQUIRED, machine_fields},
                            {0}};
#undef OWNER

#define OWNER device_times
static const field opencl_fields[] = {{RENAMED("device_index", index), FIELD_COUNT, FIELD_OPTIONAL},
                                      {RENAMED("device_type", type), FIELD_TEXT},
                                      {MEMBER(driver), FIELD_TEXT},
                                      {MEMBER(shape), FIELD_TEXT},
                                      {0}};
static const field device_time_fields[] = {{MEMBER(kernel_ns), FIELD_TIME, FIELD_OPTIONAL},
                                           {MEMBER(upload_ns), FIELD_TIME, FIELD_OPTIONAL},
                                           {MEMBER(download_ns), FIELD_TIME, FIELD_OPTIONAL},
                                           {MEMBER(end_to_end_ns), FIELD_TIME, FIELD_OPTIONAL},
                                           {MEMBER(build_ns), FIELD_TIME, FIELD_OPTIONAL},
                                           {0}};
#undef OWNER

#define OWNER result
static const field case_fields[] = {
    {MEMBER(id), FIELD_TEXT, FIELD_REQUIRED},
    {RENAMED("run", run_number), FIELD_COUNT, FIELD_REQUIRED},
    {MEMBER(family), FIELD_TEXT, FIELD_REQUIRED},
    {MEMBER(algo), FIELD_TEXT, FIELD_REQUIRED},
    {MEMBER(backend), FIELD_TEXT, FIELD_REQUIRED},
    {MEMBER(threads), FIELD_COUNT, FIELD_REQUIRED},
    {MEMBER(device), FIELD_TEXT},
    {MEMBER(plugin), FIELD_TEXT},
    {MEMBER(library), FIELD_TEXT},
    {MEMBER(params), FIELD_PARAMS, FIELD_REQUIRED},
    {MEMBER(status), FIELD_CHOICE, FIELD_REQUIRED, .names = status_names},
    {MEMBER(reason), FIELD_TEXT},
    {MEMBER(crashed), FIELD_FLAG},
    {0}};
static const field timed_fields[] = {
    {MEMBER(isa), FIELD_TEXT},
    {MEMBER(batch), FIELD_COUNT},
    {RENAMED("samples_ns", samples), FIELD_TIMES, FIELD_REQUIRED},
    {RENAMED("median_ns", time.median), FIELD_TIME, FIELD_REQUIRED},
    {RENAMED("ci_ns", time.low), FIELD_INTERVAL, FIELD_REQUIRED},
    {MEMBER(prepare_ns), FIELD_TIME, FIELD_REQUIRED},
    {MEMBER(throughput), FIELD_AMOUNT, FIELD_REQUIRED},
    {MEMBER(unit), FIELD_TEXT, FIELD_REQUIRED},
    {MEMBER(note), FIELD_TEXT},
    {MEMBER(scratch_bytes), FIELD_AMOUNT},
    {MEMBER(scratch_measured), FIELD_FLAG},
    {0}};
#undef OWNER

void result_intern(result *item) {
    fields_intern(case_fields, item);
    fields_intern(timed_fields, item);
    fields_intern(opencl_fields, &item->device_times);
}

/* Figures and maps compute with these params, so a mistyped one is refused. */
static bool check_params(const cJSON *object, pb_error *error) {
    static const field known[] = {
        {"size", .type = FIELD_COUNT},     {"count", .type = FIELD_COUNT},
        {"segments", .type = FIELD_COUNT}, {"scale", .type = FIELD_COUNT},
        {"k", .type = FIELD_COUNT},        {"m", .type = FIELD_COUNT},
        {"packet", .type = FIELD_COUNT},   {"op", .type = FIELD_TEXT},
        {"type", .type = FIELD_TEXT},      {"payload", .type = FIELD_TEXT},
        {"dist", .type = FIELD_TEXT},      {"lengths", .type = FIELD_TEXT},
        {"graph", .type = FIELD_TEXT},     {0}};
    union {
        uint64_t count;
        const char *text;
    } ignored;
    return fields_read(known, object, &ignored, error);
}

/* A field that no table knows is the family's own: a table if it is an array of objects. */
static void read_details(const cJSON *object, result *item) {
    params loose = {0};
    for (const cJSON *own = object->child; own; own = own->next) {
        if (fields_include(case_fields, own->string) || fields_include(timed_fields, own->string) ||
            strcmp(own->string, item->backend) == 0)
            continue;
        const bool is_table = cJSON_IsArray(own) && cJSON_IsObject(own->child);
        for (const cJSON *row = is_table ? own->child : NULL; row; row = row->next)
            result_add_detail(item, own->string, true, params_from_json(row));
        if (!is_table)
            params_read_field(&loose, own);
    }
    if (loose.count)
        result_add_detail(item, NULL, false, loose);
}

bool result_from_json(const cJSON *object, result *item, pb_error *error) {
    *item = (result){0};
    result_intern(item);
    if (!fields_read(case_fields, object, item, error) ||
        !check_params(json_get(object, "params"), error))
        return false;
    if (!result_ok(item))
        return true;
    const cJSON *times = json_get(object, item->backend);
    item->on_device = times != NULL;
    if (times && !cJSON_IsObject(times))
        return FAIL(error, ERROR_INPUT, "\"%s\" must be an object", item->backend);
    read_details(object, item);
    return fields_read(timed_fields, object, item, error) &&
           fields_read(opencl_fields, times, &item->device_times, error) &&
           fields_read(device_time_fields, times, &item->device_times, error) &&
           (item->time.median > 0 || FAIL(error, ERROR_INPUT, "\"median_ns\" must be above 0"));
}

bool result_parse(const char *line, result *item, pb_error *error) {
    cJSON *object = cJSON_Parse(line);
    const bool ok = result_from_json(object, item, error);
    cJSON_Delete(object);
    return ok;
}

static void write_detail(const detail *own, cJSON *object) {
    if (own->name)
        object = own->is_table ? cJSON_AddArrayToObject(object, own->name)
                               : cJSON_AddObjectToObject(object, own->name);
    for (size_t i = 0; i < own->count; i++)
        params_to_json(&own->rows[i], own->is_table ? json_add_object(object) : object);
}

static void write_device(const device_times *times, cJSON *object) {
    if (times->type && *times->type)
        fields_write(opencl_fields, times, object);
    fields_write(device_time_fields, times, object);
}

char *result_print(const result *item) {
    cJSON *object = fields_write(case_fields, item, cJSON_CreateObject());
    if (result_ok(item)) {
        fields_write(timed_fields, item, object);
        for (size_t i = 0; i < RESULT_MAX_DETAILS; i++)
            write_detail(&item->details[i], object);
        if (item->on_device)
            write_device(&item->device_times, cJSON_AddObjectToObject(object, item->backend));
    }
    char *line = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    return line;
}
