#ifndef CLI_COMMANDS_WORDS_H
#define CLI_COMMANDS_WORDS_H

#include "datasets/support/base.h"

/* Command-line words, which it owns. Zero-initialise it. */
typedef struct {
    char **words; /* then NULL */
    size_t count;
} word_list;

void words_add(word_list *list, const char *word);
void words_add_all(word_list *list, const word_list *more);
void words_add_split(word_list *list, const char *line); /* at its spaces */
void words_free(word_list *list);

#endif
