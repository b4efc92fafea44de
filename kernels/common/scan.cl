/* An exclusive prefix sum in place: scan each tile, scan the tiles' totals, and add them back. The
 * host defines SCAN_TILE. */

#if CPU_SHAPE

KERNEL scan_tiles(global SUM *data, uint count, global SUM *totals) {
    SUM running = 0;
    FOR_EACH_IN_TILE (i, SCAN_TILE, count) {
        const SUM next = data[i];
        data[i] = running;
        running += next;
    }
    totals[GROUP] = running;
}

#else

/* Odd, so that work-items' runs start in different banks. */
#define SCAN_RUN (SCAN_TILE / GROUP_SIZE)

KERNEL scan_tiles(global SUM *data, uint count, global SUM *totals) {
    local SUM tile[SCAN_TILE];
    local SUM sums[GROUP_SUMS];
    const uint first = GROUP * SCAN_TILE;
    for (uint i = LANE; i < SCAN_TILE; i += GROUP_SIZE)
        tile[i] = first + i < count ? data[first + i] : 0;
    SYNC();
    local SUM *run = tile + LANE * SCAN_RUN;
    SUM own = 0;
    for (uint i = 0; i < SCAN_RUN; i++)
        own += run[i];
    SUM total;
    SUM running = group_scan(own, sums, &total);
    for (uint i = 0; i < SCAN_RUN; i++) {
        const SUM next = run[i];
        run[i] = running;
        running += next;
    }
    SYNC();
    FOR_EACH_IN_TILE (i, SCAN_TILE, count)
        data[i] = tile[i - first];
    if (LANE == 0)
        totals[GROUP] = total;
}

#endif

KERNEL scan_add(global SUM *data, uint count, global const SUM *totals) {
    const SUM before = totals[GROUP];
    FOR_EACH_IN_TILE (i, SCAN_TILE, count)
        data[i] += before;
}
