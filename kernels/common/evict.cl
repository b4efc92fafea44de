/* Writes to every 64-byte line of a buffer that is larger than the device's caches. */
kernel void evict(global uint16 *lines, ulong count) {
    const size_t i = get_global_id(0);
    if (i < count)
        lines[i] = (uint16)((uint)i);
}
