/* Random samples of a file's keys. A sample of segments holds whole ones, so that their lengths
 * stay like the file's, but for one that is thinned to make the count exact. */
#ifndef DATASETS_KEY_SAMPLE_H
#define DATASETS_KEY_SAMPLE_H

#include "datasets/key_formats/key_list.h"

/* The segments in a sample of `count` keys, which is at most the file's. No seed changes it. */
size_t sample_segments(const key_list *file, size_t count);

/* Fills `count` keys, and one offset more than the sample has segments. The keys keep the file's
 * order, unless they are shuffled, each within its segment. */
void sample_keys(const key_list *file, size_t count, bool shuffle, uint64_t seed, void *keys,
                 uint64_t *offsets);

#endif
