#include "cli/families/registry.h"

#include "cli/families/guides.h"
#include "cli/families/own.h"
#include "cli/plugins/builtin/builtin.h"
#include "cli/plugins/loader.h"
#include "datasets/file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static contender_list loaded;

void registry_init(void) {
    static const family *built_in[] = {&copy_family, &crs_family, &sort_family, &segsort_family,
                                       &bfs_family};
    families = (family_list){built_in, COUNT_OF(built_in)};
    static const family_guide *their_guides[] = {&copy_guide, &crs_guide, &sort_guide,
                                                 &segsort_guide, &bfs_guide};
    guides = (guide_list){their_guides, COUNT_OF(their_guides)};
}

static void add_family(const family *fresh) {
    families = COPY_OF(families);
    APPEND(families, fresh);
}

static const family *find_family(const char *name, error_info *error) {
    text_list names = {0};
    FOR_EACH (family, families)
        APPEND(names, family->name);
    APPEND(names, NULL);
    size_t index = 0;
    return parse_name(name, names.items, "family", &index, error) ? families.items[index] : NULL;
}

void families_adopt(const result_set *set) {
    lookup seen = {0};
    for (int pass = 0; pass < 2; pass++) { /* timed results first, since they have the unit */
        FOR_EACH (item, set->all) {
            if ((pass || result_ok(item)) && lookup_is_new(&seen, item->family) &&
                !find_family(item->family, &(error_info){0}) && own_family_of(item))
                add_family(own_family_of(item));
        }
    }
}

contender_list registry_all(void) {
    for (const pbench_plugin *const *plugin = loaded.count ? NULL : builtin_plugins;
         plugin && *plugin; plugin++) {
        for (size_t i = 0; i < (*plugin)->impl_count; i++) {
            const pbench_impl impl = (*plugin)->impls[i];
            const contender row = {find_family(impl.family, &(error_info){0}), .impl = impl};
            APPEND(loaded, POOLED(row));
        }
    }
    return loaded;
}

/* Whether `name` stands for a set of algorithms that includes this one. */
static bool names_set(const char *name, const contender *contender) {
    const family *family = contender->family;
    return strcasecmp(name, "all") == 0 || strcasecmp(name, family->name) == 0 ||
           (family_set_has(family, contender->impl.name) &&
            strcasecmp(name, family->extras.set_name) == 0);
}

/* An algorithm's rows share its name. A family's name, with no `fresh` contender, is its own. */
static bool is_free(const char *name, const contender *fresh, error_info *error) {
    FOR_EACH (old, registry_all()) {
        const bool clashes =
            !fresh || old->family != fresh->family || old->impl.backend == fresh->impl.backend;
        if (names_set(name, old) || (clashes && strcasecmp(old->impl.name, name) == 0))
            return FAIL(error, ERROR_INPUT, "the name '%s' is taken", name);
    }
    return true;
}

/* Two builds of a plug-in may bring the same family. The first one's inputs and check serve both.
 */
static bool add_own_family(const plugin_listing *listing, error_info *error) {
    const family *fresh = own_family_new(&listing->family, listing->path, error);
    const family *old = fresh ? find_family(fresh->name, &(error_info){0}) : NULL;
    if (old && old->path)
        return own_families_agree(old, fresh) ||
               FAIL(error, ERROR_INPUT, "%s has other axes in %s", old->name, old->path);
    if (!fresh || !is_free(fresh->name, NULL, error))
        return false;
    add_family(fresh);
    return true;
}

static bool add_plugin(const char *path, double timeout, bool is_peer, error_info *error) {
    char absolute[PATH_MAX]; /* dlopen() would look a bare name up in the system's library path */
    if (!realpath(path, absolute))
        return FAIL(error, ERROR_INPUT, "%s", strerror(errno));
    plugin_listing listing = {.path = intern(absolute), .timeout = timeout};
    FOR_EACH (old, registry_all()) {
        if (old->path == listing.path)
            return true;
    }
    if (!plugin_list(&listing, error) || (listing.has_family && !add_own_family(&listing, error)))
        return false;
    const char *hash = interned("%016" PRIx64, file_hash(absolute));
    for (uint32_t row = 0; row < listing.count; row++) {
        const contender fresh = {find_family(listing.rows[row].family, error),
                                 listing.rows[row],
                                 listing.path,
                                 intern(basename(path)),
                                 listing.library,
                                 hash,
                                 row,
                                 is_peer};
        if (!fresh.family || !is_free(fresh.impl.name, &fresh, error))
            return false;
        APPEND(loaded, POOLED(fresh));
    }
    return true;
}

bool registry_load(const char *path, double timeout, error_info *error) {
    return add_plugin(path, timeout, false, error) || FAIL_WITHIN(error, "plug-in %s", path);
}

bool registry_load_peer(const peer *peer, error_info *error) {
    FOR_EACH (old, registry_all()) {
        if (strcasecmp(old->impl.name, peer->algorithm) == 0)
            return true;
    }
    const char *path = plugin_find_peer(peer->plugin);
    if (!path)
        return FAIL(error, ERROR_INPUT,
                    "the peer '%s' is not built: install its library and run `make peers`, and "
                    "then `make install` if you installed pbench",
                    peer->algorithm);
    return add_plugin(path, 0, true, error) || FAIL_WITHIN(error, "peer %s", path);
}

/* Loads the peer of that name, or else checks that the name is known. */
static bool resolve(const char *name, error_info *error) {
    text_list names = COPY_OF(KEYS("all"));
    FOR_EACH (known, registry_all()) {
        APPEND(names, known->family->name);
        APPEND(names, known->impl.name);
    }
    FOR_EACH (family, families) {
        APPEND(names, family->extras.set_name);
        for (const peer *peer = family->extras.peers; peer && peer->algorithm; peer++) {
            if (strcasecmp(name, peer->algorithm) == 0)
                return registry_load_peer(peer, error);
            APPEND(names, peer->algorithm);
        }
    }
    names = keys_join(names, NO_KEYS, NULL);
    APPEND(names, NULL);
    return parse_name(name, names.items, "algorithm", &(size_t){0}, error);
}

static bool is_named(const contender *contender, const char *name) {
    return strcasecmp(name, contender->impl.name) == 0 ||
           (!contender->is_peer && names_set(name, contender));
}

bool registry_select(const char *names, contender_list *chosen, error_info *error) {
    text_list list;
    bool ok = list_split(names, &list, error);
    FOR_EACH (name, list)
        ok = ok && resolve(name, error);
    lookup taken = {0};
    FOR_EACH (family, families) {
        FOR_EACH (name, list) {
            FOR_EACH (next, loaded) {
                if (next->family == family && is_named(next, name) &&
                    lookup_is_new(&taken,
                                  joined(next->impl.name, "/", backend_names[next->impl.backend])))
                    APPEND(*chosen, next);
            }
        }
    }
    return ok || FAIL_WITHIN(error, "--algo");
}
