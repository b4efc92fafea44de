/* Cauchy Reed-Solomon coding on the CPU, in the byte-wise and the packet (XOR) form. */
#ifndef ALGOS_CRS_CODER_H
#define ALGOS_CRS_CODER_H

#include "algos/crs/matrix.h"
#include "algos/runtime/cpu.h"
#include "algos/runtime/error.h"

typedef struct crs_coder crs_coder;

/* Binds a transform to shards of `length` bytes at any alignment. Targets need no initial value,
 * and no byte outside them is written.
 *
 * With `packet` 0, each byte is a field element. Otherwise a shard is a series of blocks of 8
 * packets, and packet b holds bit b of the block's elements; `packet` is then a multiple of 8, and
 * `length` a multiple of 8 * packet. */
crs_coder *crs_coder_new(const crs_transform *transform, uint8_t *const *shards, size_t length,
                         size_t packet, isa_set isa, pb_error *error);

/* Whether to write around the caches, where the targets' alignment allows. It starts off. */
void crs_coder_set_streaming(crs_coder *coder, bool stream);

/* The tier in use: narrower than allowed when shards or packets are shorter than a vector. */
isa_set crs_coder_isa(const crs_coder *coder);

void crs_coder_run(const crs_coder *coder, uint32_t threads);

void crs_coder_free(crs_coder *coder);

#endif
