/* From a download to the one file in it that holds the data. */
#ifndef DATASETS_INPUT_UNPACK_H
#define DATASETS_INPUT_UNPACK_H

#include "datasets/input/content.h"

#define COMPRESSED_SUFFIXES "gz gzip bgz bz2 xz lzma lz zst zstd lz4 z"
#define PACKED_SUFFIXES COMPRESSED_SUFFIXES " tar tgz tbz tbz2 txz zip 7z rar"

/* Tells content that a reader takes as it is, even if it looks packed. */
typedef bool content_test(const file_content *content, const void *context);

/* Decompresses and extracts until the content is not packed, or `is_data`, if given, says so. */
bool content_unpack(file_content *content, content_test *is_data, const void *context,
                    error_info *error);

#endif
