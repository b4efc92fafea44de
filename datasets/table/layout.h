/* What is wanted of a table, and how it turns out to be laid out. */
#ifndef DATASETS_TABLE_LAYOUT_H
#define DATASETS_TABLE_LAYOUT_H

#include "datasets/table/rows.h"

enum { MAX_COUNT_LINES = 2 };

typedef enum {
    TABLE_OF_LISTS, /* each line is a list of any length */
    TABLE_OF_KEYS,  /* of which one column is taken */
    TABLE_OF_EDGES, /* of which two are */
} table_purpose;

typedef struct {
    table_purpose purpose;
    text_reading reading;
    slice chosen[2]; /* by name or number, as the user wrote them; empty if none were */
    /* Knows a header by its names, for tables of words. The rows below follow it. May be NULL. */
    bool (*is_header)(const table_row *row, size_t rows_below);
} table_request;

typedef struct {
    table_request request;
    char separator;
    table_row header;       /* the columns' names, which a comment may give; or empty */
    size_t header_line;     /* 0 unless the header is a row of its own */
    bool header_has_words;  /* so that a row which equals it is the header again */
    line_reader body;       /* just past any titles, header and units */
    size_t width;           /* of most rows */
    size_t full_width;      /* by the header, or else with the first row's empty last cells */
    uint32_t value_columns; /* a bit for each that holds numbers or dates */
    size_t index_columns;   /* the leading ones, which hold the row numbers of pandas or R */
    size_t unnamed;         /* 1 if the header has no name for the first of those */
    bool may_be_numbered;   /* the header is a name short, and the first column counts upwards */
    decimal_mark decimal;   /* that the first rows show */
    decimal_mark known_decimal;       /* the one given, or else shown between semicolons */
    uint64_t counts[MAX_COUNT_LINES]; /* that stand alone on lines above the edges */
} table_layout;

#endif
