/* Either coder's kernel. Work-items are numbered through one stripe, and then through the next. */

KERNEL CODER(global LANE_TYPE *shards, ulong stride, ulong steps, ulong stripes,
             ulong stripe_stride) {
    const size_t items = (steps + STEPS_PER_ITEM - 1) / STEPS_PER_ITEM;
    const size_t stripe = stripes > 1 ? get_global_id(0) / items : 0;
    const size_t begin = (get_global_id(0) - stripe * items) * STEPS_PER_ITEM;
    if (stripe >= stripes)
        return;
    for (size_t step = begin; step < begin + STEPS_PER_ITEM && step < steps; step++) {
#define CODE_ROWS(row) code_rows(shards + stripe * stripe_stride, stride, step, row)
        REPEAT(CODE_ROWS, TARGETS, ROWS);
    }
    STREAM_END();
}
