/* Sums over a work-group. The host may define SUM, their type. */

#ifndef SUM
#define SUM uint
#endif

#define RAKE (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
#define RAKE_ROWS (GROUP_SIZE / RAKE)
/* A row has one more entry, for its total, which also keeps rows in different banks. */
#define GROUP_SUMS (RAKE_ROWS * (RAKE + 1))

/* The sum of `own` over the work-items before this one. Every work-item must call it. */
INLINE SUM group_scan(SUM own, local SUM *sums, SUM *total) {
    const uint row = LANE / RAKE;
    sums[LANE + row] = own;
    SYNC();
    if (LANE < RAKE_ROWS) {
        SUM running = 0;
        for (uint i = LANE * (RAKE + 1); i < LANE * (RAKE + 1) + RAKE; i++) {
            const SUM next = sums[i];
            sums[i] = running;
            running += next;
        }
        sums[LANE * (RAKE + 1) + RAKE] = running;
    }
    SYNC();
    SUM before = sums[LANE + row];
    *total = 0;
    for (uint r = 0; r < RAKE_ROWS; r++) {
        const SUM next = sums[r * (RAKE + 1) + RAKE];
        before += r < row ? next : 0;
        *total += next;
    }
    SYNC();
    return before;
}
