/* The parsers behind keys_parse(). */
#ifndef DATASETS_KEY_FORMATS_FORMATS_H
#define DATASETS_KEY_FORMATS_FORMATS_H

#include "datasets/input/content.h"
#include "datasets/key_formats/key_list.h"

typedef struct {
    const file_content *content;
    key_reading reading;
    key_list *list;
    char *notes; /* for the description, each after "; " */
} key_parser;

bool parse_key_text(key_parser *parser, error_info *error);
bool parse_pbbs_sequence(key_parser *parser, error_info *error);
bool parse_raw_keys(key_parser *parser, error_info *error);
bool parse_npy_keys(key_parser *parser, error_info *error);
bool parse_sosd_keys(key_parser *parser, error_info *error);

bool is_pbbs_sequence(line_reader lines);

/* The width of the keys if the content's size fits a SOSD file's count; otherwise 0. */
size_t sosd_key_bytes(const file_content *content);

/* Whether the keys after that count ascend, as SOSD's do. */
bool sosd_is_sorted(const file_content *content);

#endif
