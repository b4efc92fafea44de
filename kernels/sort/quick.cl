/* Quicksort a level at a time, over all ranges at once: each item compares itself with its range's
 * pivot, one scan counts the outcomes, and a scatter splits every range three ways (Blelloch,
 * 1990).
 *
 * Each item carries its range, which is empty once the item is in place. Ranges up to `cutoff` wait
 * for one work-item to finish them. */

#define BELOW ((ulong)1)
#define EQUAL ((ulong)1 << 32)

/* The median of three keys from scattered places. */
INLINE word choose_pivot(global const word *keys, uint2 range) {
    const uint length = range.y - range.x;
    const uint hash = (range.x * 0x9E3779B9U ^ length) * 0x85EBCA6BU;
    const word a = encode(keys[range.x + mul_hi(hash, length)]);
    const word b = encode(keys[range.x + mul_hi(hash * 0xC2B2AE35U, length)]);
    const word c = encode(keys[range.x + mul_hi(hash * 0x27D4EB2FU, length)]);
    return clamp(c, min(a, b), max(a, b));
}

KERNEL quick_start(global uint2 *ranges, uint count) {
    FOR_EACH_INDEX (i, count)
        ranges[i] = (uint2)(0, count);
}

KERNEL quick_compare(global const word *keys, global const uint2 *ranges, uint count, uint cutoff,
                     global ulong *sides) {
    uint owner = UINT_MAX;
    word pivot = 0;
    FOR_EACH_INDEX (i, count + 1) {
        const uint2 range = i < count ? ranges[i] : (uint2)(0);
        ulong side = 0;
        if (range.y - range.x > cutoff) {
            if (owner != range.x)
                pivot = choose_pivot(keys, range);
            owner = range.x;
            side = BELOW * (encode(keys[i]) < pivot) + EQUAL * (encode(keys[i]) == pivot);
        }
        sides[i] = side;
    }
}

KERNEL quick_scatter(ITEMS(from), ITEMS(to), global const uint2 *ranges, global uint2 *next_ranges,
                     uint count, uint cutoff, global const ulong *sums, uint level,
                     global uint *last_open) {
    FOR_EACH_INDEX (i, count) {
        uint2 range = ranges[i];
        uint place = i;
        if (range.y - range.x > cutoff) {
            const uint2 own = as_uint2(sums[i + 1] - sums[i]);
            const uint2 before = as_uint2(sums[i] - sums[range.x]);
            const uint2 all = as_uint2(sums[range.y] - sums[range.x]);
            const uint equal = range.x + all.x;
            const uint above = equal + all.y;
            const uint rest = above + (i - range.x - before.x - before.y);
            place = own.x * (range.x + before.x) + own.y * (equal + before.y) +
                    (1 - own.x - own.y) * rest;
            range = (uint2)(own.x ? range.x : above, own.x ? equal : own.y ? above : range.y);
            if (place == range.x && range.y - range.x > cutoff)
                *last_open = level + 1;
        }
        store_item(PASS(to), place, load_item(PASS(from), i));
        next_ranges[place] = range;
    }
}

#if CPU_SHAPE

/* Hoare's partition, until insertion is cheaper. The longer side waits on the stack. */
INLINE void partition_serially(ITEMS(data), uint2 range) {
    uint2 waiting[32];
    for (uint depth = 0; depth > 0 || range.y - range.x > SERIAL_CUTOFF;) {
        if (range.y - range.x <= SERIAL_CUTOFF) {
            range = waiting[--depth];
            continue;
        }
        const word pivot = choose_pivot(data_keys, range);
        long left = range.x;
        long right = range.y - 1;
        while (left <= right) {
            while (encode(data_keys[left]) < pivot)
                left++;
            while (encode(data_keys[right]) > pivot)
                right--;
            if (left <= right) {
                const item first = load_item(PASS(data), left);
                store_item(PASS(data), left++, load_item(PASS(data), right));
                store_item(PASS(data), right--, first);
            }
        }
        const uint2 lower = (uint2)(range.x, (uint)(right + 1));
        const uint2 upper = (uint2)((uint)left, range.y);
        const bool lower_first = lower.y - lower.x < upper.y - upper.x;
        waiting[depth++] = lower_first ? upper : lower;
        range = lower_first ? lower : upper;
    }
}

#endif

KERNEL quick_finish(ITEMS(data), global const uint2 *ranges, uint count) {
    FOR_EACH_INDEX (i, count) {
        const uint2 range = ranges[i];
        if (i != range.x)
            continue;
#if CPU_SHAPE
        partition_serially(PASS(data), range);
#endif
        for (uint at = range.x + 1; at < range.y; at++)
            insert(PASS(data), at, range.x, 1);
    }
}
