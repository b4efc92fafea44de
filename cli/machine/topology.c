#include "cli/machine/topology.h"

#include "cli/base/lookup.h"
#include "datasets/support/memory.h"

#include <hwloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Pages move by way of a copy of this size, which is whole huge pages. */
#define MOVED_BYTES (2 * MIB)

/* NULL if hwloc cannot read the machine. */
static hwloc_topology_t machine(void) {
    static hwloc_topology_t topology;
    static bool tried;
    if (!tried &&
        (hwloc_topology_init(&topology) != 0 ||
         hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED) != 0 ||
         hwloc_topology_load(topology) != 0))
        topology = NULL;
    tried = true;
    return topology;
}

static hwloc_bitmap_t bitmap_of(const cpu_mask *cpus) {
    hwloc_bitmap_t bitmap = must(hwloc_bitmap_alloc());
    for (uint32_t cpu = 0; cpu < MAX_CPUS; cpu++) {
        if (cpu_mask_has(cpus, cpu))
            hwloc_bitmap_set(bitmap, cpu);
    }
    return bitmap;
}

/* It frees the bitmap. */
static const char *as_list(hwloc_bitmap_t bitmap) {
    char *text = NULL;
    hwloc_bitmap_list_asprintf(&text, bitmap);
    hwloc_bitmap_free(bitmap);
    return intern_owned(must(text));
}

const char *cpu_list(const cpu_mask *cpus) {
    return as_list(bitmap_of(cpus));
}

static uint64_t count_of(hwloc_obj_type_t type) {
    const int count = hwloc_get_nbobjs_by_type(machine(), type);
    return count > 0 ? (uint64_t)count : 0;
}

static uint64_t cache_bytes(hwloc_obj_t cpu, hwloc_obj_type_t level) {
    hwloc_obj_t cache = cpu ? hwloc_get_ancestor_obj_by_type(machine(), level, cpu) : NULL;
    return cache ? cache->attr->cache.size : 0;
}

static core_kind describe_kind(uint32_t index) {
    hwloc_bitmap_t cpus = must(hwloc_bitmap_alloc());
    unsigned count = 0;
    struct hwloc_info_s *facts = NULL;
    hwloc_cpukinds_get_info(machine(), index, cpus, NULL, &count, &facts, 0);
    hwloc_obj_t first = hwloc_get_obj_inside_cpuset_by_type(machine(), cpus, HWLOC_OBJ_PU, 0);
    core_kind kind = {.cpus = as_list(cpus),
                      .caches = {cache_bytes(first, HWLOC_OBJ_L1CACHE),
                                 cache_bytes(first, HWLOC_OBJ_L2CACHE),
                                 cache_bytes(first, HWLOC_OBJ_L3CACHE)}};
    for (size_t i = 0; i < count; i++) {
        if (strcmp(facts[i].name, "CoreType") == 0)
            kind.name = intern(facts[i].value);
        if (strcmp(facts[i].name, "FrequencyMaxMHz") == 0)
            kind.max_mhz = strtoull(facts[i].value, NULL, 10);
    }
    return kind;
}

topology_info describe_topology(void) {
    topology_info found = {.allowed = cpu_list(allowed_cpus()), .binding = binding_name()};
    if (!machine())
        return found;
    found.sockets = count_of(HWLOC_OBJ_PACKAGE);
    found.memory_nodes = count_of(HWLOC_OBJ_NUMANODE);
    found.cores = count_of(HWLOC_OBJ_CORE);
    for (hwloc_obj_t core = NULL;
         (core = hwloc_get_next_obj_by_type(machine(), HWLOC_OBJ_CORE, core));)
        found.threads_per_core =
            max_size(found.threads_per_core, (size_t)hwloc_bitmap_weight(core->cpuset));
    const int kinds = hwloc_cpukinds_get_nr(machine(), 0);
    for (int kind = 0; kinds > 1 && kind < kinds; kind++)
        APPEND(found.core_kinds, describe_kind((uint32_t)kind));
    return found;
}

static bool user_has_policy(void) {
    hwloc_bitmap_t nodes = must(hwloc_bitmap_alloc());
    hwloc_membind_policy_t policy = HWLOC_MEMBIND_DEFAULT;
    const bool known = hwloc_topology_is_thissystem(machine()) &&
                       hwloc_get_membind(machine(), nodes, &policy,
                                         HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_BYNODESET) == 0;
    hwloc_bitmap_free(nodes);
    return known && policy != HWLOC_MEMBIND_DEFAULT && policy != HWLOC_MEMBIND_FIRSTTOUCH;
}

/* A CPU may have slower memory attached too. Its own is the first, at the nearest level. */
static hwloc_obj_t own_memory(hwloc_obj_t place) {
    while (place && !place->memory_arity)
        place = place->parent;
    return place ? place->memory_first_child : NULL;
}

const char *nodes_near(const cpu_mask *cpus) {
    if (!machine() || count_of(HWLOC_OBJ_NUMANODE) < 2 || user_has_policy())
        return intern("");
    hwloc_bitmap_t nodes = must(hwloc_bitmap_alloc());
    for (hwloc_obj_t cpu = NULL;
         (cpu = hwloc_get_next_obj_by_type(machine(), HWLOC_OBJ_PU, cpu));) {
        if (cpu_mask_has(cpus, cpu->os_index) && own_memory(cpu))
            hwloc_bitmap_or(nodes, nodes, own_memory(cpu)->nodeset);
    }
    hwloc_bitmap_and(nodes, nodes, hwloc_topology_get_allowed_nodeset(machine()));
    return as_list(nodes);
}

bool spread_pages(void *start, size_t bytes, const char *nodes) {
    hwloc_bitmap_t set = must(hwloc_bitmap_alloc());
    hwloc_bitmap_list_sscanf(set, nodes);
    const bool ok =
        hwloc_set_area_membind(machine(), start, bytes,
                               *nodes ? set : hwloc_topology_get_topology_nodeset(machine()),
                               *nodes ? HWLOC_MEMBIND_INTERLEAVE : HWLOC_MEMBIND_DEFAULT,
                               HWLOC_MEMBIND_BYNODESET) == 0;
    hwloc_bitmap_free(set);
    return ok;
}

/* The system would move neither a page that is on one of the nodes already, nor one that the parent
 * shares. So each is given up, and written anew. */
bool respread_pages(const void *start, size_t bytes, const char *nodes) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t head = min_size(-(uintptr_t)start % page, bytes);
    uint8_t *pages = (uint8_t *)start + head;
    bytes = (bytes - head) / page * page;
    if (bytes > 0 && !spread_pages(pages, bytes, nodes))
        return false;
    uint8_t *held = array_new(MOVED_BYTES, 1);
    for (size_t done = 0; done < bytes; done += MOVED_BYTES) {
        const size_t some = min_size(bytes - done, MOVED_BYTES);
        memcpy(held, pages + done, some);
        madvise(pages + done, some, MADV_DONTNEED);
        memcpy(pages + done, held, some);
    }
    free(held);
    return true;
}
