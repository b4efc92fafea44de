/* Batcher's bitonic sort, over blocks that a tier sorts and merges in registers.
 *
 * Every comparator ascends, and equal keys stay put. So positions past the end can be taken to hold
 * the largest key, which never moves: the last, partial block is worked on in a padded copy, and
 * the blocks after it need not exist. Merges recurse, so that they soon fit each cache. */
#include "algos/sort/bitonic.h"

#include "algos/sort/comparators.h"

#include <string.h>

typedef struct {
    _Alignas(CACHE_LINE) uint64_t keys[BITONIC_MAX_BLOCK];
    uint32_t values[BITONIC_MAX_BLOCK];
} spare_block;

typedef struct {
    const bitonic_kernels *kernels;
    uint8_t *keys;
    uint32_t *values;
    size_t key_bytes;
    size_t whole_blocks, blocks;
    spare_block *tail;
} network;

static bitonic_block block_in_place(const network *net, size_t index) {
    const size_t first = index * net->kernels->block;
    return (bitonic_block){net->keys + first * net->key_bytes,
                           net->values ? net->values + first : NULL};
}

static bitonic_block block_at(const network *net, size_t index, spare_block *beyond) {
    spare_block *spare = index < net->blocks ? net->tail : beyond;
    return index < net->whole_blocks ? block_in_place(net, index)
                                     : (bitonic_block){spare->keys, spare->values};
}

/* The next `steps` stages of merging 2^bits blocks from `first`, for some of their groups. */
static void exchange_groups(const network *net, size_t first, uint32_t bits, uint32_t steps,
                            bool flip, span groups) {
    const size_t stride = (size_t)1 << (bits - steps);
    spare_block beyond;
    if (first + (stride << steps) > net->blocks)
        memset(&beyond, 0xFF, sizeof beyond);
    for (size_t group = groups.begin; group < groups.end; group++) {
        bitonic_block blocks[1 << BITONIC_MAX_STEPS];
        for (size_t i = 0; i < (size_t)1 << steps; i++) {
            const bool mirrored = flip && i >> (steps - 1);
            blocks[i] = block_at(net, first + i * stride + (mirrored ? stride - 1 - group : group),
                                 &beyond);
        }
        net->kernels->exchange(blocks, steps, flip);
    }
}

/* As many as fit, unless that would leave one stage a pass to itself. */
static uint32_t steps_to_fuse(const network *net, uint32_t stages) {
    return stages == 4 ? 2 : (uint32_t)min_size(stages, net->kernels->steps);
}

/* Whether the upper half of 2^bits blocks from `first` lies wholly past the end. */
static bool upper_half_is_padding(const network *net, size_t first, uint32_t bits) {
    return first + ((size_t)1 << (bits - 1)) >= net->blocks;
}

static void merge_blocks(const network *net, size_t first, uint32_t bits, bool flip) {
    if (bits == 0) {
        net->kernels->merge(block_at(net, first, NULL));
        return;
    }
    if (upper_half_is_padding(net, first, bits)) {
        if (!flip) /* otherwise the lower half is sorted already */
            merge_blocks(net, first, bits - 1, false);
        return;
    }
    const uint32_t steps = steps_to_fuse(net, bits);
    const size_t stride = (size_t)1 << (bits - steps);
    exchange_groups(net, first, bits, steps, flip, (span){0, stride});
    for (size_t next = first; next < min_size(first + (stride << steps), net->blocks);
         next += stride)
        merge_blocks(net, next, bits - steps, false);
}

static void sort_blocks(const network *net, size_t first, uint32_t bits) {
    if (bits == 0) {
        if (first < net->whole_blocks)
            net->kernels->sort(block_in_place(net, first));
    } else if (first < net->blocks) {
        sort_blocks(net, first, bits - 1);
        sort_blocks(net, first + ((size_t)1 << (bits - 1)), bits - 1);
        merge_blocks(net, first, bits, true);
    }
}

/* Threads take whole chunks, and share out the groups of each stage that crosses chunks. */
static void sort_in_parallel(const network *net, uint32_t threads, size_t chunks) {
    const uint32_t all_bits = log2_up(net->blocks);
    const uint32_t chunk_bits = log2_up(divide_up(net->blocks, chunks));
    const size_t chunk = (size_t)1 << chunk_bits;
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (size_t first = 0; first < net->blocks; first += chunk)
            sort_blocks(net, first, chunk_bits);
        for (uint32_t phase = chunk_bits + 1; phase <= all_bits; phase++) {
            for (uint32_t bits = phase, steps = 0; bits > chunk_bits; bits -= steps) {
                steps = steps_to_fuse(net, bits - chunk_bits);
                const size_t merges = divide_up(net->blocks, (size_t)1 << bits);
                const size_t parts = divide_up(threads, merges);
#pragma omp for
                for (size_t task = 0; task < merges * parts; task++)
                    exchange_groups(
                        net, task / parts << bits, bits, steps, bits == phase,
                        span_share((size_t)1 << (bits - steps), 1, task % parts, parts));
            }
#pragma omp for
            for (size_t first = 0; first < net->blocks; first += chunk)
                merge_blocks(net, first, chunk_bits, false);
        }
    }
}

static void copy_block(const network *net, bitonic_block to, bitonic_block from, size_t count) {
    memcpy(to.keys, from.keys, count * net->key_bytes);
    if (net->values)
        memcpy(to.values, from.values, count * sizeof *to.values);
}

/* A tier's block sort has descending runs, in which padding could displace a real largest key from
 * its value. So a partial block of pairs takes the ascending network, one comparator at a time. */
static void sort_partial_pairs(const network *net, uint32_t count) {
    uint8_t *keys = (uint8_t *)net->tail->keys;
    uint32_t *values = net->tail->values;
    for (uint32_t phase = 0; 1U << phase < count; phase++) {
        for (uint32_t step = phase + 1; step-- > 0;) {
            for (uint32_t i = 0; i < count; i++) {
                const uint32_t j = bitonic_partner(i, phase, step);
                uint64_t pair[2] = {0, 0};
                memcpy(&pair[0], keys + i * net->key_bytes, net->key_bytes);
                memcpy(&pair[1], keys + j * net->key_bytes, net->key_bytes);
                if (pair[0] <= pair[1])
                    continue;
                memcpy(keys + i * net->key_bytes, &pair[1], net->key_bytes);
                memcpy(keys + j * net->key_bytes, &pair[0], net->key_bytes);
                const uint32_t value = values[i];
                values[i] = values[j];
                values[j] = value;
            }
        }
    }
}

void bitonic_sort(const sorter *sorter, void *keys, uint32_t *values, size_t count) {
    struct sorter keys_alone = *sorter;
    keys_alone.problem.pairs = false;
    spare_block tail;
    const bitonic_kernels *kernels = &sorter->tier->bitonic[values != NULL];
    const network net = {kernels,
                         keys,
                         values,
                         pb_type_bytes(sorter->problem.type),
                         count / kernels->block,
                         divide_up(count, kernels->block),
                         &tail};
    const bitonic_block padded = {tail.keys, tail.values};
    const size_t leftover = count % kernels->block;

    sorter_encode(&keys_alone, keys, count);
    if (leftover) {
        memset(&tail, 0xFF, sizeof tail);
        copy_block(&net, padded, block_in_place(&net, net.whole_blocks), leftover);
        if (values)
            sort_partial_pairs(&net, (uint32_t)leftover);
        else
            kernels->sort(padded);
    }
    if (sorter_threads(sorter, 2 * count) > 1)
        sort_in_parallel(&net, sorter->threads,
                         sorter->threads * sorter->tuning->sort.bitonic_chunks_per_thread);
    else
        sort_blocks(&net, 0, log2_up(net.blocks));
    if (leftover)
        copy_block(&net, block_in_place(&net, net.whole_blocks), padded, leftover);
    sorter_decode(&keys_alone, keys, count);
}
