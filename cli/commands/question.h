/* The options that choose among stored results. */
#ifndef CLI_COMMANDS_QUESTION_H
#define CLI_COMMANDS_QUESTION_H

#include "cli/commands/command.h"
#include "cli/report/canvas.h"

#define ONLY_OPTION                                                                                \
    {                                                                                              \
        "only", "KEY=VALUE", .help = "keep these cases, as in size=1M or algo=a,b; repeatable",    \
                             .repeatable = true                                                    \
    }
#define QUESTION_OPTIONS                                                                           \
    ONLY_OPTION, {"x", "KEY", .help = "the key to run along, such as size, dist or machine"},      \
        {"series", "KEY",                                                                          \
         .help = "the key whose values are the columns or lines, such as machine"},                \
    {                                                                                              \
        "baseline", "ALGO[/BACKEND]|KEY=VALUE",                                                    \
            .help = "show speed-ups over this, as in radix or machine=laptop"                      \
    }
#define TITLE_OPTION                                                                               \
    { "title", "TEXT", .help = "replace the title; an empty one removes it" }
#define OUTPUT_OPTION                                                                              \
    { "output", "FILE", "where to write, or - for standard output", "-", .letter = 'o' }
#define IMAGE_OPTIONS                                                                              \
    {"format", "NAME", "svg, png, pdf, or text for the terminal", .fallback = "svg"}, {            \
        "width", "single|double", .help = "size the figures for a paper's column or page"          \
    }

/* Reads the files, and applies whichever of those options were given. */
bool read_question(result_view *view, const arguments *arguments, error_info *error);

/* Answers it to -o, in the one of `formats` that --format names. */
bool write_answer(const arguments *arguments, const char *const *formats,
                  void (*print)(const result_view *view, size_t format, FILE *stream),
                  error_info *error);

/* Fails if --studies is given with an option that chooses other figures. */
bool check_studies_option(const arguments *arguments, error_info *error);

/* Whether a study's preset made any of the results. */
bool is_from_preset(const result_set *set);

/* Applies the image options, and makes the directory that -o names. */
bool open_canvas(canvas *canvas, const arguments *arguments, error_info *error);

/* --threshold as a fraction. */
bool read_threshold(const arguments *arguments, double *threshold, error_info *error);

#endif
