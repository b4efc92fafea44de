#include "cli/families/registry.h"

#include "cli/families/bfs/bfs.h"
#include "cli/families/copy/copy.h"
#include "cli/families/crs/crs.h"
#include "cli/families/segsort/segsort.h"
#include "cli/families/sort/sort.h"
#include "cli/plugins/builtin/builtin.h"
#include "cli/plugins/loader.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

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
    pb_error error;
    for (const pbench_plugin *const *plugin = builtin_plugins; *plugin; plugin++) {
        for (size_t i = 0; i < (*plugin)->impl_count; i++) {
            const pbench_impl *impl = &(*plugin)->impls[i];
            add_entry(&registry, (registry_entry){.contender = {find_family(impl->family, &error),
                                                                .impl = *impl}});
        }
    }
    return registry;
}

/* Whether `name` stands for a set of algorithms that includes this one. */
static bool names_set(const char *name, const contender *contender) {
    const family *family = contender->family;
    return strcasecmp(name, "all") == 0 || strcasecmp(name, family->name) == 0 ||
           (family_set_has(family, contender->impl.name) &&
            strcasecmp(name, family->set_name) == 0);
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
    const pbench_plugin *plugin = plugin_open(path, error);
    if (!plugin)
        return false;
    for (size_t i = 0; i < registry->count; i++) {
        if (registry->entries[i].source == plugin)
            return true;
    }
    for (uint32_t i = 0; i < plugin->impl_count; i++) {
        contender fresh = {.library = plugin->library ? plugin->library() : NULL};
        if (!plugin_impl(plugin, i, &fresh.impl, error))
            return false;
        fresh.family = find_family(fresh.impl.family, error);
        if (!fresh.family || !is_free(registry, &fresh, error))
            return false;
        fresh.plugin = text_new("%s", basename(path));
        add_entry(registry, (registry_entry){fresh, plugin, by_name_only});
    }
    return true;
}

bool registry_load(registry *registry, const char *path, pb_error *error) {
    return add_plugin(registry, path, false, error) || FAIL_WITHIN(error, "plug-in %s", path);
}

bool registry_load_peer(registry *registry, const peer *peer, pb_error *error) {
    for (size_t i = 0; i < registry->count; i++) {
        if (strcasecmp(registry->entries[i].contender.impl.name, peer->algorithm) == 0)
            return true;
    }
    char *path = plugin_find_peer(peer->plugin);
    if (!path)
        return FAIL(error, ERROR_INPUT,
                    "the peer '%s' is not built: install its library and run `make peers`, and "
                    "then `make install` if you installed pbench",
                    peer->algorithm);
    const bool ok = add_plugin(registry, path, true, error) || FAIL_WITHIN(error, "peer %s", path);
    free(path);
    return ok;
}

static name_list known_names(const registry *registry) {
    name_list list = {0};
    add_name(&list, "all");
    for (size_t i = 0; i < registry->count; i++) {
        const contender *contender = &registry->entries[i].contender;
        add_name(&list, contender->family->name);
        add_name(&list, contender->impl.name);
    }
    for (const family *const *family = families; *family; family++) {
        if ((*family)->set_name)
            add_name(&list, (*family)->set_name);
        for (size_t i = 0; i < (*family)->peer_count; i++)
            add_name(&list, (*family)->peers[i].algorithm);
    }
    return list;
}

static bool resolve(registry *registry, const char *name, pb_error *error) {
    for (const family *const *family = families; *family; family++) {
        for (size_t i = 0; i < (*family)->peer_count; i++) {
            if (strcasecmp(name, (*family)->peers[i].algorithm) == 0)
                return registry_load_peer(registry, &(*family)->peers[i], error);
        }
    }
    name_list list = known_names(registry);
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

void registry_free(registry *registry) {
    for (size_t i = 0; i < registry->count; i++)
        free((char *)registry->entries[i].contender.plugin);
    free(registry->entries);
}
