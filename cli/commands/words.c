#include "cli/commands/words.h"

#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

void words_add(word_list *list, const char *word) {
    list->words = must(reallocarray(list->words, list->count + 2, sizeof *list->words));
    list->words[list->count++] = must(strdup(word));
    list->words[list->count] = NULL;
}

void words_add_all(word_list *list, const word_list *more) {
    for (size_t i = 0; i < more->count; i++)
        words_add(list, more->words[i]);
}

void words_add_split(word_list *list, const char *line) {
    char *copy = must(strdup(line));
    for (char *rest = copy, *word = NULL; (word = strsep(&rest, " "));)
        words_add(list, word);
    free(copy);
}

void words_free(word_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->words[i]);
    free(list->words);
    *list = (word_list){0};
}
