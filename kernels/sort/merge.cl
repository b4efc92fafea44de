/* Merging two sorted runs, cut anywhere by merge path. */

/* The runs are [begin, middle) and [middle, end). */
typedef struct {
    uint begin, middle, end;
} run_pair;

/* Sets `at` to where the first run stands when the merger has reached `place`. */
#define MERGE_PATH(at, runs, place, key_at)                                                        \
    uint at = (place)-min((place) - (runs).begin, (runs).end - (runs).middle);                     \
    for (uint limit = min(place, (runs).middle); at < limit;) {                                    \
        const uint probe = at + (limit - at) / 2;                                                  \
        const bool taken = key_at(probe) <= key_at((runs).middle + ((place)-probe) - 1);           \
        at = taken ? probe + 1 : at;                                                               \
        limit = taken ? limit : probe;                                                             \
    }
#define GLOBAL_KEY(index) compared(encode(from_keys[index]))
#define LOCAL_KEY(index) compared(item_key(tile[CELL(index)]))

#if CPU_SHAPE

#define MERGE_MEMORY(name) local uint *name = 0

/* Writes places [first, last) of the merger. */
INLINE void merge_range(ITEMS(from), ITEMS(to), run_pair runs, uint first, uint last,
                        local uint *unused) {
    MERGE_PATH(a, runs, first, GLOBAL_KEY)
    uint b = runs.middle + (first - a);
    for (; first < last && a < runs.middle && b < runs.end; first++) {
        const uint from_b = GLOBAL_KEY(b) < GLOBAL_KEY(a);
        store_item(PASS(to), first, load_item(PASS(from), a ^ ((a ^ b) & -from_b)));
        a += 1 - from_b;
        b += from_b;
    }
    for (uint rest = a < runs.middle ? a : b; first < last; first++)
        store_item(PASS(to), first, load_item(PASS(from), rest++));
}

#else

#define MERGE_RUN (TILE / GROUP_SIZE)

typedef struct {
    item tile[CELL(TILE)];
    uint cuts[2];
} merge_memory;

#define MERGE_MEMORY(name)                                                                         \
    local merge_memory name##_storage;                                                             \
    local merge_memory *name = &name##_storage

/* Each work-item merges its own MERGE_RUN places, of the runs that hold them. */
INLINE void merge_in_tile(local item *tile, run_pair runs) {
    const uint place = min(LANE * MERGE_RUN, runs.end);
    MERGE_PATH(a, runs, place, LOCAL_KEY)
    uint b = runs.middle + (place - a);
    item merged[MERGE_RUN];
    UNROLL
    for (uint i = 0; i < MERGE_RUN; i++) {
        const bool from_b = b < runs.end && (a == runs.middle || LOCAL_KEY(b) < LOCAL_KEY(a));
        merged[i] = place + i < runs.end ? tile[CELL(from_b ? b : a)] : ITEM_MAX;
        a += !from_b;
        b += from_b;
    }
    SYNC();
    UNROLL
    for (uint i = 0; i < MERGE_RUN; i++)
        tile[CELL(LANE * MERGE_RUN + i)] = merged[i];
    SYNC();
}

/* Writes places [first, last) of the merger, at most a tile's worth. */
INLINE void merge_range(ITEMS(from), ITEMS(to), run_pair runs, uint first, uint last,
                        local merge_memory *memory) {
    for (uint cut = LANE; cut < 2; cut += GROUP_SIZE) {
        const uint place = cut ? last : first;
        MERGE_PATH(at, runs, place, GLOBAL_KEY)
        memory->cuts[cut] = at;
    }
    SYNC();
    const uint a = memory->cuts[0];
    const uint b = runs.middle + (first - a);
    const run_pair inner = {0, memory->cuts[1] - a, last - first};
    for (uint i = LANE; i < inner.end; i += GROUP_SIZE)
        memory->tile[CELL(i)] =
            load_item(PASS(from), i < inner.middle ? a + i : b + i - inner.middle);
    SYNC();
    merge_in_tile(memory->tile, inner);
    for (uint i = LANE; i < inner.end; i += GROUP_SIZE)
        store_item(PASS(to), first + i, memory->tile[CELL(i)]);
    SYNC();
}

#endif

/* The two runs of `width` that hold `place`, when runs start at `origin`, cut to [begin, end). */
INLINE void find_runs(run_pair *runs, uint place, uint origin, uint width, uint begin, uint end) {
    const ulong start = origin + ((place - origin) & ~(2 * (ulong)width - 1));
    runs->begin = max((uint)start, begin);
    runs->middle = (uint)min(start + width, (ulong)end);
    runs->end = (uint)min(start + 2 * (ulong)width, (ulong)end);
}
