#include "cli/families/registry.h"

#include "cli/plugins/builtin/builtin.h"
#include "cli/plugins/loader.h"
#include "datasets/support/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const family *const families[] = {&copy_family,    &crs_family, &sort_family,
                                  &segsort_family, &bfs_family, NULL};

typedef struct {
    const char **names; /* NULL-terminated */
    size_t count;
} name_list;

static void add_name(name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcasecmp(list->names[i], name) == 0)
            return;
    }
    list->names = must(reallocarray(list->names, list->count + 2, sizeof *list->names));
    list->names[list->count++] = name;
    list->names[list->count] = NULL;
}

static void add_entry(registry *registry, registry_entry entry) {
    registry->entries = array_grow(registry->entries, registry->count, sizeof entry);
    registry->entries[registry->count++] = entry;
}

static const family *find_family(const char *name, pb_error *error) {
    name_list list = {0};
    for (const family *const *family = families; *family; family++)
        add_name(&list, (*family)->name);
    size_t index = 0;
    const bool found = parse_name(name, list.names, "family", &index, error);
    free(list.names);
    return found ? families[index] : NULL;
}

registry registry_new(void) {
    registry registry = {0};
    for (const pbench_plugin *const *plugin = builtin_plugins; *plugin; plugin++) {
        for (size_t i = 0; i < (*plugin)->impl_count; i++) {
            const pbench_impl impl = (*plugin)->impls[i];
            const family *family = find_family(impl.family, &(pb_error){0});
            add_entry(&registry, (registry_entry){.contender = {family, .impl = impl}});
        }
    }
    return registry;
}

/* Whether `name` stands for a set of algorithms that includes this one. */
static bool names_set(const char *name, const contender *contender) {
    const family *family = contender->family;
    return strcasecmp(name, "all") == 0 || strcasecmp(name, family->name) == 0 ||
           (family_set_has(family, contender->impl.name) &&
            strcasecmp(name, family->extras.set_name) == 0);
}

static bool is_free(const registry *registry, const contender *fresh, pb_error *error) {
    for (size_t i = 0; i < registry->count; i++) {
        const contender *old = &registry->entries[i].contender;
        const bool same = strcasecmp(old->impl.name, fresh->impl.name) == 0;
        if (names_set(fresh->impl.name, old) ||
            (same && (old->family != fresh->family || old->impl.backend == fresh->impl.backend)))
            return FAIL(error, ERROR_INPUT, "the name '%s' is taken", fresh->impl.name);
    }
    return true;
}

static bool add_plugin(registry *registry, const char *path, bool by_name_only, pb_error *error) {
    /* dlopen() would look a bare name up in the system's library path. */
    char *absolute = realpath(path, NULL);
    if (!absolute)
        return FAIL(error, ERROR_INPUT, "%s", strerror(errno));
    plugin_listing listing = {.path = intern(absolute), .timeout = registry->timeout};
    free(absolute);
    for (size_t i = 0; i < registry->count; i++) {
        if (registry->entries[i].contender.path == listing.path)
            return true;
    }
    bool ok = plugin_list(&listing, error);
    for (uint32_t row = 0; ok && row < listing.count; row++) {
        const contender fresh = {find_family(listing.rows[row].family, error),
                                 listing.rows[row],
                                 listing.path,
                                 intern(basename(path)),
                                 listing.library,
                                 row};
        ok = fresh.family && is_free(registry, &fresh, error);
        if (ok)
            add_entry(registry, (registry_entry){fresh, by_name_only});
    }
    free(listing.rows);
    return ok;
}

bool registry_load(registry *registry, const char *path, pb_error *error) {
    return add_plugin(registry, path, false, error) || FAIL_WITHIN(error, "plug-in %s", path);
}

bool registry_load_peer(registry *registry, const peer *peer, pb_error *error) {
    for (size_t i = 0; i < registry->count; i++) {
        if (strcasecmp(registry->entries[i].contender.impl.name, peer->algorithm) == 0)
            return true;
    }
    const char *path = plugin_find_peer(peer->plugin);
    if (!path)
        return FAIL(error, ERROR_INPUT,
                    "the peer '%s' is not built: install its library and run `make peers`, and "
                    "then `make install` if you installed pbench",
                    peer->algorithm);
    return add_plugin(registry, path, true, error) || FAIL_WITHIN(error, "peer %s", path);
}

/* Loads the peer of that name, or else checks that the name is known. */
static bool resolve(registry *registry, const char *name, pb_error *error) {
    name_list list = {0};
    add_name(&list, "all");
    for (size_t i = 0; i < registry->count; i++) {
        add_name(&list, registry->entries[i].contender.family->name);
        add_name(&list, registry->entries[i].contender.impl.name);
    }
    for (const family *const *family = families; *family; family++) {
        if ((*family)->extras.set_name)
            add_name(&list, (*family)->extras.set_name);
        for (const peer *peer = (*family)->extras.peers; peer && peer->algorithm; peer++) {
            if (strcasecmp(name, peer->algorithm) == 0) {
                free(list.names);
                return registry_load_peer(registry, peer, error);
            }
            add_name(&list, peer->algorithm);
        }
    }
    size_t index = 0;
    const bool ok = parse_name(name, list.names, "algorithm", &index, error);
    free(list.names);
    return ok;
}

static bool is_named(const registry_entry *entry, const char *name) {
    return strcasecmp(name, entry->contender.impl.name) == 0 ||
           (!entry->by_name_only && names_set(name, &entry->contender));
}

bool registry_select(registry *registry, const char *names, const contender ***chosen,
                     size_t *count, pb_error *error) {
    item_list list;
    bool ok = list_split(names, &list, error);
    for (size_t n = 0; ok && n < list.count; n++)
        ok = resolve(registry, list.items[n], error);

    *chosen = array_new(registry->count, sizeof(contender *));
    *count = 0;
    bool *taken = array_new(registry->count, sizeof *taken);
    for (const family *const *family = families; ok && *family; family++) {
        for (size_t n = 0; n < list.count; n++) {
            for (size_t i = 0; i < registry->count; i++) {
                const registry_entry *entry = &registry->entries[i];
                if (taken[i] || entry->contender.family != *family ||
                    !is_named(entry, list.items[n]))
                    continue;
                taken[i] = true;
                (*chosen)[(*count)++] = &entry->contender;
            }
        }
    }
    free(taken);
    list_free(&list);
    return ok || FAIL_WITHIN(error, "--algo");
}
