/* The user's answers to what a text file leaves open. */
#ifndef DATASETS_INPUT_TEXT_READING_H
#define DATASETS_INPUT_TEXT_READING_H

typedef enum { HEADER_AUTO, HEADER_YES, HEADER_NO } header_rule;
typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } decimal_mark;
typedef enum { DATES_AUTO, DATES_DMY, DATES_MDY } date_order;

typedef struct {
    header_rule header;
    decimal_mark decimal;
    date_order dates;
    const char *comments; /* what starts a comment, as line_is_comment() takes it; or NULL */
} text_reading;

#define USUAL_COMMENT_MARKS "#%//"

static inline const char *comment_marks(text_reading reading) {
    return reading.comments ? reading.comments : USUAL_COMMENT_MARKS;
}

#endif
