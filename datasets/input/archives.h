/* Compressed files and archives, through libarchive. */
#ifndef DATASETS_INPUT_ARCHIVES_H
#define DATASETS_INPUT_ARCHIVES_H

#include "datasets/input/content.h"

/* The regular files in an archive. */
typedef struct {
    const char *format; /* such as "zip"; NULL if the content is no archive */
    char **names;
    size_t count;
} member_list;

/* Whether the content starts as compressed data or an archive does. */
bool content_looks_packed(const file_content *content);

/* Replaces the content with what it holds if it is compressed, and says whether it was. */
bool content_decompress(file_content *content, bool *was_compressed, error_info *error);

/* Free the list either way. */
bool members_list(member_list *members, const file_content *content, error_info *error);
void members_free(member_list *members);

/* Gives `member` the bytes of the list's member number `index`. It may be `content` itself. */
bool member_extract(file_content *member, const file_content *content, size_t index,
                    error_info *error);

#endif
