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
