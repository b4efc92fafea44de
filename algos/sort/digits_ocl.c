#include "algos/sort/digits_ocl.h"

enum {
    MOST_PER_ITEM = 64,     /* they stay in registers, and the code is repeated for each */
    LARGEST_TILE = 1 << 15, /* places in a tile are kept in 16 bits */
    MOST_WARP_WORDS = 48,   /* WARP_WORDS in kernels/common/warp.cl, for each warp */
};

/* What digit_memory holds besides the tile: a cursor for each digit, and each warp's own counts. */
static size_t counting_bytes(const ocl_task *task, size_t bits) {
    const size_t warps = task->group_size / task->warp_size;
    const size_t warp_words = 1 + (task->warps == PB_WARPS_LOCAL ? MOST_WARP_WORDS : 0);
    return ((sizeof(uint32_t) + warps * sizeof(uint16_t)) << bits) +
           warps * warp_words * sizeof(uint32_t);
}

/* The counts leave half the room for the tile, and Onesweep counts for all its passes at once. */
static bool digit_fits(const ocl_task *task, size_t key_bytes, size_t bits) {
    const size_t room = ocl_local_room(task);
    const size_t passes = divide_up(8 * key_bytes, bits);
    return counting_bytes(task, bits) <= room / 2 && passes * sizeof(uint32_t) << bits <= room;
}

ocl_digits ocl_gpu_digits(ocl_task *task, pb_type type, size_t bits, size_t per_item) {
    const size_t key_bytes = pb_type_bytes(type);
    while (bits > NARROWEST_DIGIT_BITS && !digit_fits(task, key_bytes, bits))
        bits--;
    if (ocl_has_room(task))
        per_item += key_bytes == 8 ? per_item : per_item / 2;
    const size_t most = min_size(MOST_PER_ITEM, LARGEST_TILE / task->group_size);
    const ocl_local_use use = {task->group_size * key_bytes, counting_bytes(task, bits)};
    return (ocl_digits){(uint32_t)bits,
                        task->group_size * ocl_fit_rows(task, use, 1, min_size(per_item, most))};
}
