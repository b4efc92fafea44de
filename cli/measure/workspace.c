#include "cli/measure/workspace.h"

#include "datasets/random.h"

#include <string.h>
#include <sys/mman.h>

enum { GUARD_BYTE = 0xC5, SAMPLES_PER_BUFFER = 16 };
#define OUTER_GUARD_BYTES (4 * KIB)
#define HUGE_PAGE_BYTES (2 * MIB)
/* From here, contiguous physical memory fills the L2 cache evenly, which steadies timings. */
#define HUGE_PAGES_FROM (256 * KIB)

bool workspace_map(workspace *workspace, size_t bytes, error_info *error) {
    const size_t usable = round_up(bytes + 2 * OUTER_GUARD_BYTES, HUGE_PAGE_BYTES);
    const size_t mapped = usable + 3 * HUGE_PAGE_BYTES;
    uint8_t *mapping = mmap(NULL, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping != MAP_FAILED) {
        uint8_t *start = mapping + 2 * HUGE_PAGE_BYTES - (uintptr_t)mapping % HUGE_PAGE_BYTES;
        workspace->mapping = mapping;
        workspace->mapped_bytes = mapped;
        workspace->first_slot = start + OUTER_GUARD_BYTES;
        madvise(start, usable, bytes >= HUGE_PAGES_FROM ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
        if (mprotect(start, usable, PROT_READ | PROT_WRITE) == 0)
            return true;
    }
    return FAIL(error, ERROR_CAPACITY, "out of memory allocating %zu bytes", bytes);
}

void workspace_unmap(workspace *workspace) {
    if (workspace->mapping)
        munmap(workspace->mapping, workspace->mapped_bytes);
}

/* The bytes between two buffers. At the ends of the workspace, one of those is NULL. */
typedef struct {
    uint8_t *begin, *end;
    const slot_buffer *below, *above;
} guard;

static size_t buffer_total(const workspace *workspace) {
    return workspace->slots * workspace->owner->buffers.count;
}

static uint8_t *locate(const workspace *workspace, size_t number, const slot_buffer **buffer) {
    const instance *owner = workspace->owner;
    *buffer = &owner->buffers.items[number % owner->buffers.count];
    return workspace->first_slot + number / owner->buffers.count * owner->slot_bytes +
           (*buffer)->offset;
}

static guard guard_before(const workspace *workspace, size_t number) {
    guard found = {.begin = workspace->first_slot - OUTER_GUARD_BYTES};
    if (number > 0) {
        found.begin = locate(workspace, number - 1, &found.below);
        found.begin += found.below->bytes + found.below->slack;
    }
    found.end = number < buffer_total(workspace) ? locate(workspace, number, &found.above)
                                                 : found.begin + OUTER_GUARD_BYTES;
    return found;
}

void workspace_claim(workspace *workspace, const instance *owner, size_t slots) {
    workspace->owner = owner;
    workspace->slots = slots;
    for (size_t number = 0; number <= buffer_total(workspace); number++) {
        const guard next = guard_before(workspace, number);
        memset(next.begin, GUARD_BYTE, (size_t)(next.end - next.begin));
    }
}

/* The damage is put down to the buffer that it lies nearer to. */
static bool blame(guard broken, error_info *error) {
    ptrdiff_t after = 0;
    ptrdiff_t before = 0;
    while (broken.begin[after] == GUARD_BYTE)
        after++;
    while (broken.end[-1 - before] == GUARD_BYTE)
        before++;
    if (broken.below &&
        (!broken.above || after < before || (after == before && broken.below->written)))
        return FAIL(error, ERROR_WRONG, "it wrote past the end of %s", broken.below->name);
    return FAIL(error, ERROR_WRONG, "it wrote before the start of %s",
                broken.above ? broken.above->name : "the slot");
}

bool workspace_check_guards(const workspace *workspace, error_info *error) {
    for (size_t number = 0; number <= buffer_total(workspace); number++) {
        const guard next = guard_before(workspace, number);
        if (*next.begin != GUARD_BYTE ||
            memcmp(next.begin, next.begin + 1, (size_t)(next.end - next.begin) - 1) != 0)
            return blame(next, error);
    }
    return true;
}

uint64_t workspace_sample_outputs(const workspace *workspace, const uint8_t *slot) {
    const instance *owner = workspace->owner;
    uint64_t hash = 0;
    /* From the back, since that is usually written last. A short buffer's word takes in guards. */
    for (size_t b = owner->buffers.count; b-- > 0;) {
        const slot_buffer *buffer = &owner->buffers.items[b];
        for (size_t part = SAMPLES_PER_BUFFER; buffer->written && part > 0; part--) {
            uint64_t word = 0;
            memcpy(&word,
                   slot + buffer->offset + buffer->bytes * part / SAMPLES_PER_BUFFER - sizeof word,
                   sizeof word);
            hash += random_mix(word + part);
        }
    }
    return hash;
}
