#include "datasets/support/text.h"

#include "datasets/support/memory.h"

#include <ctype.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_from_list(const char *format, va_list arguments) {
    char *text = NULL;
    return must(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_new(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_from_list(format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *tail = text_from_list(format, arguments);
    va_end(arguments);
    const size_t length = *text ? strlen(*text) : 0;
    *text = must(realloc(*text, length + strlen(tail) + 1));
    memcpy(*text + length, tail, strlen(tail) + 1);
    free(tail);
}

void text_join(char **text, const char *separator, const char *item) {
    text_append(text, "%s%s", *text && **text && *item ? separator : "", item);
}

char *text_valid_utf8(const char *text) {
    size_t left = strlen(text);
    size_t room = left;
    char *valid = array_new(room + 1, 1);
    iconv_t converter = iconv_open("UTF-8//IGNORE", "UTF-8");
    iconv(converter, &(char *){(char *)text}, &left, &(char *){valid}, &room);
    iconv_close(converter);
    return valid;
}

char *text_flatten(char *text) {
    for (char *letter = text; *letter; letter++) {
        if ((uint8_t)*letter < ' ' || *letter == 0x7F)
            *letter = ' ';
    }
    return text;
}

size_t text_letters(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += ((uint8_t)*text & 0xC0) != 0x80;
    return count;
}

uint64_t text_hash(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x100000001B3U;
    return hash;
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

int text_compare(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void text_add_shell_word(char **line, const char *word) {
    bool plain = *word != '\0';
    for (const char *letter = word; *letter; letter++)
        plain &= isalnum((uint8_t)*letter) || strchr("+,-./:=_", *letter);
    text_append(line, "%s%s", *line && **line ? " " : "", plain ? "" : "'");
    for (size_t length; word[length = strcspn(word, "'")]; word += length + 1)
        text_append(line, "%.*s'\\''", (int)length, word);
    text_append(line, "%s%s", word, plain ? "" : "'");
}
