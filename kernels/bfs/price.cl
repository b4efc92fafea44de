/* Prices a bottom-up level from a sample, as algos/bfs/price.c does. Half of the sample is drawn
 * evenly from the vertices, and half is the targets of arcs, so that long lists are not missed. */

/* Costs are added up in these units, which keeps them within 32 bits. */
#define PRICE_UNIT 4

/* A scan that gets this far is taken to read its whole list. */
#define LONGEST_SAMPLED_SCAN 64U

INLINE uint place_in_stretch(uint index, uint stretch) {
    return index * stretch + mul_hi((index + 1) * 0x9E3779B9U, stretch);
}

/* The edges that a level would read for an unvisited vertex, and whether it would find it. */
INLINE uint2 sampled_scan(search s, uint v) {
    if (HAS_HUBS && IS_SET(s.visited, s.hubs[v] & ~ONLY_NEIGHBOUR))
        return (uint2)(1, 1);
    const uint degree = DEGREE(s.in, v);
    for (uint read = 0; read < min(degree, LONGEST_SAMPLED_SCAN); read++) {
        if (IS_SET(s.visited, s.in.ends[s.in.offsets[v] + read]))
            return (uint2)(read + 2, 1);
    }
    return (uint2)(degree + 1, 0);
}

/* One group estimates the edges that the level would read, and the vertices that it would find. */
INLINE void price_level(search s, uint vertices, tally *own) {
    const uint arcs = s.out.offsets[vertices];
    const uint draws = min(min(vertices, arcs), (uint)PRICE_DRAWS);
    const ulong vertex_stretch = vertices / draws;
    const ulong arc_stretch = arcs / draws;
    FOR_EACH_LANE (i, 0, 2 * draws) {
        const uint place = place_in_stretch(i / 2, i % 2 ? arc_stretch : vertex_stretch);
        const uint v = i % 2 ? s.out.ends[place] : place;
        const uint degree = DEGREE(s.in, v);
        if (degree == 0 || IS_SET(s.visited, v))
            continue;
        const ulong weight =
            max(vertex_stretch * arc_stretch / (arc_stretch + degree * vertex_stretch), 1UL);
        const uint2 scan = sampled_scan(s, v);
        own->edges += (uint)((scan.x * weight + PRICE_UNIT / 2) / PRICE_UNIT);
        own->found += (uint)((scan.y * weight + PRICE_UNIT / 2) / PRICE_UNIT);
    }
}
