#include "cli/report/result_json.h"

/* A member whose field has the same name. */
#define CODE(type, rule, owner, member) code_##type(c, #member, rule, &(owner)->member)

static void code_device(coder *c, void *target) {
    device_info *device = target;
    CODE(count, OPTIONAL, device, index);
    CODE(text, OPTIONAL, device, name);
    CODE(text, OPTIONAL, device, type);
    CODE(text, OPTIONAL, device, vendor);
    CODE(text, OPTIONAL, device, platform);
    CODE(text, OPTIONAL, device, version);
    CODE(text, OPTIONAL, device, driver);
    CODE(count, OPTIONAL, device, compute_units);
    CODE(count, OPTIONAL, device, memory);
    CODE(count, OPTIONAL, device, max_buffer);
    CODE(count, OPTIONAL, device, local_memory);
}

static void read_device(coder *c, void *context) {
    device_info_list *list = context;
    APPEND(*list, (device_info){0});
    code_device(c, &list->items[list->count - 1]);
}

static void code_caches(coder *c, cache_info *caches) {
    cJSON *outer = code_enter(c, "caches", OPTIONAL);
    CODE(count, OPTIONAL, caches, l1d);
    CODE(count, OPTIONAL, caches, l2);
    CODE(count, OPTIONAL, caches, l3);
    c->object = outer;
}

static void code_core_kind(coder *c, void *target) {
    core_kind *kind = target;
    CODE(text, SPARSE, kind, name);
    CODE(text, SPARSE, kind, cpus);
    CODE(count, SPARSE, kind, max_mhz);
    code_caches(c, &kind->caches);
}

/* No command reads the kinds of core back. */
static void code_topology(coder *c, topology_info *topology) {
    CODE(count, SPARSE, topology, sockets);
    CODE(count, SPARSE, topology, memory_nodes);
    CODE(count, SPARSE, topology, cores);
    CODE(count, SPARSE, topology, threads_per_core);
    CODE(text, SPARSE, topology, allowed);
    CODE(text, SPARSE, topology, binding);
    cJSON *kinds = c->writing ? cJSON_AddArrayToObject(c->object, "core_kinds") : NULL;
    for (size_t i = 0; kinds && i < topology->core_kinds.count; i++)
        cJSON_AddItemToArray(kinds, coder_write(code_core_kind, &topology->core_kinds.items[i]));
}

static void code_machine(coder *c, void *target) {
    machine_info *machine = target;
    CODE(text, SPARSE, machine, host);
    CODE(text, SPARSE, machine, architecture);
    CODE(text, SPARSE, machine, kernel);
    CODE(text, SPARSE, machine, os);
    CODE(text, SPARSE, machine, cpu);
    CODE(text, SPARSE, machine, isa);
    CODE(count, SPARSE, machine, cpus);
    CODE(count, SPARSE, machine, allowed_cpus);
    code_caches(c, &machine->caches);
    cJSON *outer = code_enter(c, "topology", OPTIONAL);
    code_topology(c, &machine->topology);
    c->object = outer;
    CODE(count, SPARSE, machine, memory);
    CODE(text, SPARSE, machine, governor);
    CODE(text, SPARSE, machine, huge_pages);
    CODE(params, OPTIONAL, machine, environment);
    cJSON *devices = c->writing ? cJSON_AddArrayToObject(outer, "devices") : NULL;
    for (size_t i = 0; devices && i < machine->devices.count; i++)
        cJSON_AddItemToArray(devices, coder_write(code_device, &machine->devices.items[i]));
    if (!devices && json_get(outer, "devices"))
        code_each(c, "devices", read_device, &machine->devices);
}

static void code_build(coder *c, void *target) {
    build_info *build = target;
    CODE(text, SPARSE, build, version);
    CODE(text, SPARSE, build, commit);
    CODE(text, SPARSE, build, compiler);
    CODE(text, SPARSE, build, flags);
}

static void code_settings(coder *c, settings_info *settings) {
    CODE(text, SPARSE, settings, isa);
    CODE(text, SPARSE, settings, cache);
    CODE(count, SPARSE, settings, reps);
    CODE(amount, SPARSE, settings, max_time);
    CODE(amount, SPARSE, settings, skip_over);
    CODE(amount, SPARSE, settings, timeout);
    CODE(text, SPARSE, settings, shape);
    CODE(text, SPARSE, settings, warps);
    CODE(flag, SPARSE, settings, counters);
    CODE(count, SPARSE, settings, shard);
    CODE(count, SPARSE, settings, shards);
    code_text(c, "sweep", SPARSE, &settings->sweep_hash);
    code_text(c, "plan", SPARSE, &settings->plan_hash);
    code_text(c, "input_digest", SPARSE, &settings->input_hash);
}

void code_run(coder *c, void *target) {
    run_info *run = target;
    code_texts(c, "command", &run->command);
    CODE(text, REQUIRED, run, started);
    CODE(text, REQUIRED, run, seed);
    CODE(params, SPARSE, run, labels);
    cJSON *outer = code_enter(c, "settings", OPTIONAL);
    code_settings(c, &run->settings);
    c->object = outer;
    code_enter(c, "build", REQUIRED);
    code_build(c, &run->build);
    c->object = outer;
    code_enter(c, "machine", REQUIRED);
    code_machine(c, &run->machine);
    c->object = outer;
}

static void code_device_times(coder *c, result *item) {
    device_times *times = &item->device_times;
    cJSON *outer = code_enter(c, item->backend, OPTIONAL);
    item->on_device = c->object != NULL;
    code_count(c, "device_index", times->type && *times->type ? OPTIONAL : SPARSE, &times->index);
    code_text(c, "device_type", SPARSE, &times->type);
    CODE(text, SPARSE, times, driver);
    CODE(text, SPARSE, times, shape);
    CODE(text, SPARSE, times, warps);
    CODE(time, OPTIONAL, times, kernel_ns);
    CODE(time, OPTIONAL, times, upload_ns);
    CODE(time, OPTIONAL, times, download_ns);
    CODE(time, OPTIONAL, times, end_to_end_ns);
    CODE(time, OPTIONAL, times, build_ns);
    c->object = outer;
}

static void code_interval(coder *c, summary *time) {
    sample_list ends = {(double[]){time->low, time->high}, 2};
    sample_list read = {0};
    code_times(c, "ci_ns", c->writing ? &ends : &read);
    code_require(c, read.count == 2 || !c->object, "\"ci_ns\" must be a pair");
    if (read.count == 2)
        *time = (summary){time->median, read.items[0], read.items[1]};
}

/* What a reader has left over is the family's own: a table if it is an array of objects. */
static void read_details(const cJSON *object, result *item) {
    params loose = {0};
    for (const cJSON *own = object ? object->child : NULL; own; own = own->next) {
        const bool is_table = cJSON_IsArray(own) && cJSON_IsObject(own->child);
        for (const cJSON *row = is_table ? own->child : NULL; row; row = row->next)
            result_add_detail(item, own->string, true, params_from_json(row));
        if (!is_table)
            params_read_field(&loose, own);
    }
    if (loose.count)
        result_add_detail(item, NULL, false, loose);
}

static void write_detail(cJSON *object, const detail *own) {
    if (own->name)
        object = own->is_table ? cJSON_AddArrayToObject(object, own->name)
                               : cJSON_AddObjectToObject(object, own->name);
    FOR_EACH_REF (row, own->rows)
        params_to_json(row, own->is_table ? json_add_object(object) : object);
}

static void code_measurement(coder *c, result *item) {
    CODE(text, SPARSE, item, isa);
    CODE(text, SPARSE, item, cpus);
    CODE(text, SPARSE, item, memory_nodes);
    CODE(count, SPARSE, item, batch);
    code_times(c, "samples_ns", &item->samples);
    code_time(c, "median_ns", REQUIRED, &item->time.median);
    code_require(c, item->time.median != 0, "\"median_ns\" must be above 0");
    code_interval(c, &item->time);
    CODE(time, REQUIRED, item, prepare_ns);
    CODE(amount, REQUIRED, item, throughput);
    CODE(text, REQUIRED, item, unit);
    CODE(text, SPARSE, item, note);
    CODE(amount, SPARSE, item, scratch_bytes);
    CODE(flag, SPARSE, item, scratch_measured);
    CODE(params, SPARSE, item, counters);
    for (size_t i = 0; c->writing && i < item->details.count; i++)
        write_detail(c->object, &item->details.items[i]);
    if (item->on_device || !c->writing)
        code_device_times(c, item);
    if (!c->writing)
        read_details(c->object, item);
}

/* Figures and maps compute with these, so a mistyped one is refused. */
static void check_sizes(coder *c, const params *point) {
    FOR_EACH (key, KEYS("size", "count", "segments", "scale", "k", "m", "packet")) {
        const param *value = params_find(point, key);
        code_require(c, !value || value->type == PARAM_INTEGER,
                     "\"%s\" must be a whole number from 0 up", key);
    }
}

void code_result(coder *c, void *target) {
    result *item = target;
    CODE(text, REQUIRED, item, id);
    code_count(c, "run", REQUIRED, &item->run_number);
    CODE(text, REQUIRED, item, family);
    CODE(text, REQUIRED, item, algo);
    CODE(text, REQUIRED, item, backend);
    CODE(count, REQUIRED, item, threads);
    CODE(text, SPARSE, item, device);
    CODE(text, SPARSE, item, plugin);
    CODE(text, SPARSE, item, plugin_hash);
    CODE(text, SPARSE, item, library);
    CODE(params, REQUIRED, item, params);
    check_sizes(c, &item->params);
    item->status = code_choice(c, "status", status_names, item->status);
    CODE(text, SPARSE, item, reason);
    CODE(flag, SPARSE, item, crashed);
    if (!c->writing && (c->failed || !result_ok(item)))
        c->object = NULL; /* so the rest is read as absent */
    if (!c->writing || result_ok(item))
        code_measurement(c, item);
}

cJSON *machine_json(const machine_info *machine) {
    return coder_write(code_machine, machine);
}

cJSON *build_json(const build_info *build) {
    return coder_write(code_build, build);
}

char *result_print(const result *item) {
    result copy = *item;
    cJSON *object = coder_write(code_result, &copy);
    char *line = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    return line;
}

bool result_parse(const char *line, result *item, error_info *error) {
    *item = (result){0};
    return coder_parse(code_result, line, item, error);
}
