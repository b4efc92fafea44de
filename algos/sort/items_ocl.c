#include "algos/sort/items_ocl.h"

#include "algos/runtime/embedded.h"
#include "algos/runtime/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* Leaves half of a GPU's guaranteed 32 KiB for what else a kernel keeps, and fits a CPU's L1. */
#define TILE_BYTES (16 * KIB)

ocl_items ocl_items_new(ocl_task *task, sort_shape shape) {
    ocl_items items = {.keys = ocl_buffer_new(task, shape.count * key_bytes(shape.type), NULL)};
    if (shape.pairs)
        items.values = ocl_buffer_new(task, shape.count * sizeof(uint32_t), NULL);
    return items;
}

cl_program ocl_build_for_items(ocl_task *task, sort_shape shape, size_t tile, const char *defines,
                               const char *const *files) {
    const key_map map = key_map_of(shape.type);
    char *head =
        text_new("#define KEY_BITS %zu\n#define PAIRS %d\n#define TILE %zuU\n"
                 "#define KEY_SIGN %" PRIu64 "UL\n#define KEY_MAGNITUDE %" PRIu64 "UL\n"
                 "#define KEY_ROTATION %" PRIu64 "UL\n#define KEY_LARGEST %" PRIu64 "UL\n%s\n%s",
                 8 * key_bytes(shape.type), shape.pairs, tile, map.sign, map.magnitude,
                 map.rotation, map.largest_number, defines, embedded_text("kernels/sort/items.cl"));
    cl_program program = ocl_build(task, head, files);
    free(head);
    return program;
}

size_t ocl_network_tile(const ocl_task *task, sort_shape shape) {
    return max_size(min_size(ocl_tile(task, 8, 2048), TILE_BYTES / packed_bytes(shape)), 8);
}
