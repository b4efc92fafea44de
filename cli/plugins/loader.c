#include "cli/plugins/loader.h"

#include "datasets/support/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const pbench_plugin *plugin_open(const char *path, pb_error *error) {
    /* dlopen() would look a bare name up in the system's library path. */
    char *absolute = realpath(path, NULL);
    if (!absolute) {
        error_set(error, ERROR_INPUT, "%s", strerror(errno));
        return NULL;
    }
    void *library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
    free(absolute);
    const pbench_plugin *plugin = library ? dlsym(library, "pbench_plugin_entry") : NULL;
    if (!library)
        error_set(error, ERROR_INPUT, "%s", dlerror());
    else if (!plugin)
        error_set(error, ERROR_INPUT, "not a pbench plug-in: it has no PBENCH_PLUGIN() line");
    else if (plugin->abi_version != PBENCH_ABI_VERSION)
        error_set(error, ERROR_INPUT, "built for plug-in interface version %u; this pbench has %d",
                  plugin->abi_version, PBENCH_ABI_VERSION);
    else
        return plugin;
    return NULL;
}

bool plugin_impl(const pbench_plugin *plugin, uint32_t index, pbench_impl *impl, pb_error *error) {
    *impl = (pbench_impl){0};
    memcpy(impl, (const uint8_t *)plugin->impls + (size_t)index * plugin->impl_bytes,
           min_size(plugin->impl_bytes, sizeof *impl));
    if (!impl->name || !*impl->name || !impl->family || !impl->run)
        return FAIL(error, ERROR_INPUT, "implementation %u lacks a name, a family or a run hook",
                    index);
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

char *plugin_find_peer(const char *name) {
    static const char *const folders[] = {"peers", "../lib/pbench"}; /* built, and installed */
    char *program = realpath("/proc/self/exe", NULL);
    const char *home = program ? dirname(program) : ".";
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
        char *path = text_new("%s/%s/%s.so", home, folders[i], name);
        if (access(path, F_OK) == 0)
            found = path;
        else
            free(path);
    }
    free(program);
    return found;
}
