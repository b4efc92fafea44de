/* Keys from files and pipes, packed or not. */
#ifndef DATASETS_KEY_FILE_H
#define DATASETS_KEY_FILE_H

#include "datasets/input/content.h"
#include "datasets/key_formats/key_list.h"

/* Errors name the file, the line and the token. Free the list either way. */
bool keys_read(key_list *list, const char *path, key_reading reading, error_info *error);

/* The same for content that is already open. It may unpack the content. */
bool keys_parse(key_list *list, file_content *content, key_reading reading, error_info *error);

void keys_free(key_list *list);

#endif
