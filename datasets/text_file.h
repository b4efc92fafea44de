#ifndef DATASETS_TEXT_FILE_H
#define DATASETS_TEXT_FILE_H

#include "datasets/support/error.h"

/* The whole of a text file or pipe, compressed or not, without its byte-order mark. Free it. NULL
 * with a message that names the file if it cannot be read, holds zero bytes or exceeds `max_bytes`.
 */
char *text_file_read(const char *path, size_t max_bytes, error_info *error);

#endif
