/* The tiles of a radix pass. A launch sorts the range [first, end), or, if `end` is 0, many ranges
 * at once: then `listed` has an entry for each tile. */

#define RANGES global const uint4 *listed, uint first, uint end

typedef struct {
    uint begin, count;
    uint index, siblings;    /* its number in its range, and how many tiles that has */
    uint range, range_begin; /* the range's number, and where it starts */
} radix_tile;

INLINE void find_tile(radix_tile *tile, RANGES, uint number) {
    /* The range's begin and end, its first tile and its number. */
    const uint4 range = end ? (uint4)(first, end, 0, 0) : listed[number];
    tile->index = number - range.z;
    tile->siblings = (range.y - range.x + TILE - 1) / TILE;
    tile->begin = range.x + tile->index * TILE;
    tile->count = min(TILE, range.y - tile->begin);
    tile->range = range.w;
    tile->range_begin = range.x;
}

/* An odd number of passes leaves the items in the spare buffers. */
#if PASSES % 2
KERNEL radix_copy_back(ITEMS(from), ITEMS(to), RANGES) {
    radix_tile tile;
    find_tile(&tile, listed, first, end, GROUP);
    copy_items(PASS(from), PASS(to), tile.begin, tile.begin + tile.count);
}
#endif
