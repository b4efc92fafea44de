#include "cli/plugins/loader.h"

#include "cli/base/child.h"
#include "cli/base/lookup.h"

#include <dlfcn.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const pbench_plugin *open_plugin(const char *path, const char **library, error_info *error) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const pbench_plugin *plugin = handle ? dlsym(handle, "pbench_plugin_entry") : NULL;
    if (plugin && plugin->abi_version == PBENCH_ABI_VERSION) {
        *library = plugin->library ? intern(plugin->library()) : NULL;
        return plugin;
    }
    if (!handle)
        error_set(error, ERROR_INPUT, "%s", dlerror());
    else if (!plugin)
        error_set(error, ERROR_INPUT, "not a pbench plug-in: it has no PBENCH_PLUGIN() line");
    else
        error_set(error, ERROR_INPUT, "built for plug-in interface version %u; this pbench has %d",
                  plugin->abi_version, PBENCH_ABI_VERSION);
    return NULL;
}

static bool read_row(const pbench_plugin *plugin, uint32_t row, pbench_impl *impl,
                     error_info *error) {
    *impl = (pbench_impl){0};
    if (row < plugin->impl_count)
        memcpy(impl, (const uint8_t *)plugin->impls + (size_t)row * plugin->impl_bytes,
               min_size(plugin->impl_bytes, sizeof *impl));
    if (!impl->name || !*impl->name || !impl->family || !impl->run)
        return FAIL(error, ERROR_INPUT, "implementation %u lacks a name, a family or a run hook",
                    row);
    if (strpbrk(impl->name, ",/\n"))
        return FAIL(error, ERROR_INPUT, "the name '%s' holds a comma, a slash or a line break",
                    impl->name);
    if ((uint32_t)impl->backend > PBENCH_CUDA)
        return FAIL(error, ERROR_INPUT, "'%s' has an unknown back end", impl->name);
    if (impl->backend == PBENCH_CUDA && !impl->finish)
        return FAIL(error, ERROR_INPUT, "'%s' needs a finish hook, or only its launch is timed",
                    impl->name);
    return true;
}

bool plugin_load_row(const char *path, uint32_t row, pbench_impl *impl, error_info *error) {
    const pbench_plugin *plugin = open_plugin(path, &(const char *){NULL}, error);
    return plugin && read_row(plugin, row, impl, error);
}

static const pbench_family_row *find_family(const char *path) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return handle ? dlsym(handle, "pbench_family_entry") : NULL;
}

bool plugin_load_family(const char *path, pbench_family *family, error_info *error) {
    const pbench_family_row *row = find_family(path);
    *family = (pbench_family){0};
    if (row)
        memcpy(family, row->family, min_size(row->family_bytes, sizeof *family));
    return (family->describe && family->generate && family->check) ||
           FAIL(error, ERROR_INPUT, "its family lacks a describe, a generate or a check hook");
}

static bool read_listing(void *context, error_info *error) {
    plugin_listing *listing = context;
    alarm((unsigned)ceil(listing->timeout));
    const pbench_plugin *plugin = open_plugin(listing->path, &listing->library, error);
    if (!plugin)
        return false;
    listing->rows = pool_new(plugin->impl_count, sizeof(pbench_impl));
    for (pbench_impl impl; listing->count < plugin->impl_count; listing->count++) {
        if (!read_row(plugin, listing->count, &impl, error))
            return false;
        listing->rows[listing->count] =
            (pbench_impl){impl.name, impl.family, impl.summary, impl.backend, .flags = impl.flags};
    }
    listing->has_family = find_family(listing->path);
    return !listing->has_family || plugin_load_family(listing->path, &listing->family, error);
}

static void exchange_listing(channel *channel, void *context) {
    plugin_listing *listing = context;
    EXCHANGE_TEXTS(channel, &listing->library);
    exchange_bytes(channel, &listing->count, sizeof listing->count);
    listing->rows = exchange_array(channel, listing->rows, listing->count, sizeof(pbench_impl));
    for (pbench_impl *row = listing->rows; row < listing->rows + listing->count; row++) {
        EXCHANGE_TEXTS(channel, &row->name, &row->family, &row->summary);
    }
    pbench_family *family = &listing->family;
    exchange_bytes(channel, &listing->has_family, sizeof listing->has_family);
    EXCHANGE_TEXTS(channel, &family->name, &family->summary, &family->unit);
    for (pbench_axis *axis = family->axes; axis < family->axes + PBENCH_MAX_AXES; axis++)
        EXCHANGE_TEXTS(channel, &axis->option, &axis->key, &axis->help, &axis->fallback,
                       &axis->words);
}

bool plugin_list(plugin_listing *listing, error_info *error) {
    return child_ask("it", read_listing, exchange_listing, listing, error);
}

const char *plugin_find_peer(const char *name) {
    static const char *const folders[] = {"peers", "../lib/pbench"}; /* built, and installed */
    char *program = realpath("/proc/self/exe", NULL);
    const char *home = program ? dirname(program) : ".";
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
        const char *path = interned("%s/%s/%s.so", home, folders[i], name);
        found = access(path, F_OK) == 0 ? path : NULL;
    }
    free(program);
    return found;
}
