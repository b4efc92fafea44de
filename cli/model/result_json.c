#include "cli/model/result_json.h"

#include "cli/model/family.h"
#include "cli/model/params_json.h"

/* A member whose field has the same name. */
#define FIELD(type, rule, owner, member) field_##type(c, #member, rule, &(owner)->member)

static void device_fields(json_codec *c, void *target) {
    device_info *device = target;
    FIELD(count, OPTIONAL, device, index);
    FIELD(text, OPTIONAL, device, name);
    FIELD(text, OPTIONAL, device, type);
    FIELD(text, OPTIONAL, device, vendor);
    FIELD(text, OPTIONAL, device, platform);
    FIELD(text, OPTIONAL, device, version);
    FIELD(text, OPTIONAL, device, driver);
    FIELD(count, OPTIONAL, device, compute_units);
    FIELD(count, OPTIONAL, device, memory);
    FIELD(count, OPTIONAL, device, max_buffer);
    FIELD(count, OPTIONAL, device, local_memory);
}

static void read_device(json_codec *c, void *context) {
    device_info_list *list = context;
    APPEND(*list, (device_info){0});
    device_fields(c, &list->items[list->count - 1]);
}

static void caches_fields(json_codec *c, cache_info *caches) {
    cJSON *outer = codec_enter(c, "caches", OPTIONAL);
    FIELD(count, OPTIONAL, caches, l1d);
    FIELD(count, OPTIONAL, caches, l2);
    FIELD(count, OPTIONAL, caches, l3);
    c->object = outer;
}

static void core_kind_fields(json_codec *c, void *target) {
    core_kind *kind = target;
    FIELD(text, SPARSE, kind, name);
    FIELD(text, SPARSE, kind, cpus);
    FIELD(count, SPARSE, kind, max_mhz);
    caches_fields(c, &kind->caches);
}

/* No command reads the kinds of core back. */
static void topology_fields(json_codec *c, topology_info *topology) {
    FIELD(count, SPARSE, topology, sockets);
    FIELD(count, SPARSE, topology, memory_nodes);
    FIELD(count, SPARSE, topology, cores);
    FIELD(count, SPARSE, topology, threads_per_core);
    FIELD(text, SPARSE, topology, allowed);
    FIELD(text, SPARSE, topology, binding);
    cJSON *kinds = c->writing ? cJSON_AddArrayToObject(c->object, "core_kinds") : NULL;
    for (size_t i = 0; kinds && i < topology->core_kinds.count; i++)
        cJSON_AddItemToArray(kinds, json_encode(core_kind_fields, &topology->core_kinds.items[i]));
}

static void machine_fields(json_codec *c, void *target) {
    machine_info *machine = target;
    FIELD(text, SPARSE, machine, host);
    FIELD(text, SPARSE, machine, architecture);
    FIELD(text, SPARSE, machine, kernel);
    FIELD(text, SPARSE, machine, os);
    FIELD(text, SPARSE, machine, cpu);
    field_amount(c, "cpu_family", SPARSE, &machine->generation.family);
    field_amount(c, "cpu_model", SPARSE, &machine->generation.model);
    field_amount(c, "cpu_stepping", SPARSE, &machine->generation.stepping);
    FIELD(text, SPARSE, machine, isa);
    FIELD(count, SPARSE, machine, cpus);
    FIELD(count, SPARSE, machine, allowed_cpus);
    caches_fields(c, &machine->caches);
    cJSON *outer = codec_enter(c, "topology", OPTIONAL);
    topology_fields(c, &machine->topology);
    c->object = outer;
    FIELD(count, SPARSE, machine, memory);
    FIELD(text, SPARSE, machine, governor);
    FIELD(text, SPARSE, machine, huge_pages);
    FIELD(params, OPTIONAL, machine, environment);
    cJSON *devices = c->writing ? cJSON_AddArrayToObject(outer, "devices") : NULL;
    for (size_t i = 0; devices && i < machine->devices.count; i++)
        cJSON_AddItemToArray(devices, json_encode(device_fields, &machine->devices.items[i]));
    if (!devices && json_get(outer, "devices"))
        codec_each(c, "devices", read_device, &machine->devices);
}

static void build_fields(json_codec *c, void *target) {
    build_info *build = target;
    FIELD(text, SPARSE, build, version);
    FIELD(text, SPARSE, build, commit);
    FIELD(text, SPARSE, build, compiler);
    FIELD(text, SPARSE, build, flags);
}

static void settings_fields(json_codec *c, settings_info *settings) {
    FIELD(text, SPARSE, settings, isa);
    FIELD(text, SPARSE, settings, cache);
    FIELD(count, SPARSE, settings, reps);
    FIELD(amount, SPARSE, settings, max_time);
    FIELD(amount, SPARSE, settings, skip_over);
    FIELD(amount, SPARSE, settings, timeout);
    FIELD(text, SPARSE, settings, shape);
    FIELD(text, SPARSE, settings, warps);
    FIELD(flag, SPARSE, settings, counters);
    FIELD(count, SPARSE, settings, shard);
    FIELD(count, SPARSE, settings, shards);
    field_text(c, "sweep", SPARSE, &settings->sweep_hash);
    field_text(c, "plan", SPARSE, &settings->plan_hash);
    field_text(c, "input_digest", SPARSE, &settings->input_hash);
    FIELD(text, SPARSE, settings, profile_file);
}

static void field_profile(json_codec *c, run_info *run) {
    if (!c->writing)
        run->is_tuned = cJSON_IsObject(json_get(c->object, "profile"));
    FIELD(params, run->is_tuned ? OPTIONAL : SPARSE, run, profile);
}

void run_fields(json_codec *c, void *target) {
    run_info *run = target;
    field_texts(c, "command", &run->command);
    FIELD(text, REQUIRED, run, started);
    FIELD(text, REQUIRED, run, seed);
    FIELD(params, SPARSE, run, labels);
    field_profile(c, run);
    cJSON *outer = codec_enter(c, "settings", OPTIONAL);
    settings_fields(c, &run->settings);
    c->object = outer;
    codec_enter(c, "build", REQUIRED);
    build_fields(c, &run->build);
    c->object = outer;
    codec_enter(c, "machine", REQUIRED);
    machine_fields(c, &run->machine);
    c->object = outer;
}

static void device_times_fields(json_codec *c, result *item) {
    device_times *times = &item->device_times;
    cJSON *outer = codec_enter(c, item->backend, OPTIONAL);
    item->on_device = c->object != NULL;
    device_info *device = &item->device;
    field_count(c, "device_index", device->type && *device->type ? OPTIONAL : SPARSE,
                &device->index);
    field_text(c, "device_type", SPARSE, &device->type);
    FIELD(text, SPARSE, device, driver);
    FIELD(text, SPARSE, times, shape);
    FIELD(text, SPARSE, times, warps);
    FIELD(time, OPTIONAL, times, kernel_ns);
    FIELD(time, OPTIONAL, times, upload_ns);
    FIELD(time, OPTIONAL, times, download_ns);
    FIELD(time, OPTIONAL, times, end_to_end_ns);
    FIELD(time, OPTIONAL, times, build_ns);
    c->object = outer;
}

static void field_interval(json_codec *c, summary *time) {
    sample_list ends = {(double[]){time->low, time->high}, 2};
    sample_list read = {0};
    field_times(c, "ci_ns", c->writing ? &ends : &read);
    codec_require(c, read.count == 2 || !c->object, "\"ci_ns\" must be a pair");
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

static void measurement_fields(json_codec *c, result *item) {
    FIELD(text, SPARSE, item, isa);
    FIELD(text, SPARSE, item, cpus);
    FIELD(text, SPARSE, item, memory_nodes);
    FIELD(count, SPARSE, item, batch);
    field_times(c, "samples_ns", &item->samples);
    field_time(c, "median_ns", REQUIRED, &item->time.median);
    codec_require(c, item->time.median != 0, "\"median_ns\" must be above 0");
    field_interval(c, &item->time);
    FIELD(time, REQUIRED, item, prepare_ns);
    FIELD(amount, REQUIRED, item, throughput);
    FIELD(text, REQUIRED, item, unit);
    FIELD(text, SPARSE, item, note);
    FIELD(amount, SPARSE, item, scratch_bytes);
    FIELD(flag, SPARSE, item, scratch_measured);
    FIELD(params, SPARSE, item, counters);
    for (size_t i = 0; c->writing && i < item->details.count; i++)
        write_detail(c->object, &item->details.items[i]);
    if (item->on_device || !c->writing)
        device_times_fields(c, item);
    if (!c->writing)
        read_details(c->object, item);
}

/* Figures and maps compute with these, so a mistyped one is refused. */
static void check_numbers(json_codec *c, const result *item) {
    const family *family = family_named(item->family);
    FOR_EACH (value, family && family->describe ? item->params : (params){0}) {
        const axis *own = family_key(family, value.key);
        codec_require(c, !own || !axis_is_number(own) || value.type == PARAM_INTEGER,
                      "\"%s\" must be a whole number from 0 up", value.key);
    }
}

void result_fields(json_codec *c, void *target) {
    result *item = target;
    FIELD(text, REQUIRED, item, id);
    field_count(c, "run", REQUIRED, &item->run_number);
    FIELD(text, REQUIRED, item, family);
    FIELD(text, REQUIRED, item, algo);
    FIELD(text, REQUIRED, item, backend);
    FIELD(count, REQUIRED, item, threads);
    field_text(c, "device", SPARSE, &item->device.name);
    FIELD(text, SPARSE, item, plugin);
    FIELD(text, SPARSE, item, plugin_hash);
    FIELD(text, SPARSE, item, library);
    FIELD(params, REQUIRED, item, params);
    check_numbers(c, item);
    item->status = field_choice(c, "status", status_names, item->status);
    FIELD(text, SPARSE, item, reason);
    FIELD(flag, SPARSE, item, crashed);
    if (!c->writing && (c->failed || !result_ok(item)))
        c->object = NULL; /* so the rest is read as absent */
    if (!c->writing || result_ok(item))
        measurement_fields(c, item);
}

cJSON *machine_json(const machine_info *machine) {
    return json_encode(machine_fields, machine);
}

cJSON *build_json(const build_info *build) {
    return json_encode(build_fields, build);
}

char *result_print(const result *item) {
    result copy = *item;
    cJSON *object = json_encode(result_fields, &copy);
    char *line = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    return line;
}

bool result_parse(const char *line, result *item, error_info *error) {
    *item = (result){0};
    return json_decode_text(result_fields, line, item, error);
}
