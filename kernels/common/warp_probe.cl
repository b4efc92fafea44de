/* Never launched. It shows whether a driver can compile a form of warp.cl. */

KERNEL warp_probe(global uint *words) {
    WARP_MEMORY(memory);
    warp_sync();
    words[LANE] = warp_match(warp_scan(words[LANE], memory) % 256, memory);
}
