/* Strings built on the heap. */
#ifndef DATASETS_SUPPORT_TEXT_H
#define DATASETS_SUPPORT_TEXT_H

#include "datasets/support/base.h"

#include <stdarg.h>
#include <stdio.h>

char *text_new(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

char *text_from_list(const char *format, va_list arguments) PRINTF_LIKE(1, 0)
    __attribute__((returns_nonnull));

/* Appends to *text, which may be NULL. */
void text_append(char **text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends `item`, after `separator` unless *text is NULL or empty. An empty item adds nothing. */
void text_join(char **text, const char *separator, const char *item);

/* A copy without the bytes that are not UTF-8, which JSON and SVG cannot hold. */
char *text_valid_utf8(const char *text) __attribute__((returns_nonnull));

/* Replaces control characters with spaces, so that the text stays on one line. Returns `text`. */
char *text_flatten(char *text);

/* The number of code points. */
size_t text_letters(const char *text);

/* FNV-1a. */
uint64_t text_hash(const char *text);

bool starts_with(const char *text, const char *start);

/* For qsort() on an array of strings. */
int text_compare(const void *a, const void *b);

/* Appends a word to a command line, quoted if a shell needs that. */
void text_add_shell_word(char **line, const char *word);

#endif
