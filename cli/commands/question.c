#include "cli/commands/question.h"

#include "cli/analysis/baseline.h"
#include "cli/analysis/filter.h"
#include "datasets/file.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

static bool read_key(const result_view *view, const arguments *arguments, const char *option,
                     const char **key, error_info *error) {
    const char *typed = argument(arguments, option);
    if (typed && !find_key(view->all, typed, key, error))
        return FAIL_WITHIN(error, "--%s", option);
    *key = intern(*key);
    return true;
}

bool read_question(result_view *view, const arguments *arguments, error_info *error) {
    result_set *set = pool_new(1, sizeof *set);
    if (!read_result_files(set, arguments->files, results_read, error))
        return false;
    *view = view_new(set, set->all);
    view->title = argument(arguments, "title");
    const char *baseline = argument(arguments, "baseline");
    return (view_filter(view, argument_list(arguments, "only"), error) ||
            FAIL_WITHIN(error, "--only")) &&
           read_key(view, arguments, "x", &view->x, error) &&
           read_key(view, arguments, "series", &view->series, error) &&
           (!view->x || view->x != view->series ||
            FAIL(error, ERROR_INPUT, "--x and --series must be different keys")) &&
           (!baseline || view_set_baseline(view, baseline, error) ||
            FAIL_WITHIN(error, "--baseline"));
}

bool check_studies_option(const arguments *arguments, error_info *error) {
    FOR_EACH (name,
              argument_given(arguments, "studies") ? KEYS("x", "series", "baseline") : NO_KEYS) {
        if (argument_given(arguments, name))
            return FAIL(error, ERROR_INPUT,
                        "--%s cannot go with --studies, which chooses its own figures", name);
    }
    return true;
}

bool is_from_preset(const result_set *set) {
    bool found = false;
    FOR_EACH (run, set->runs) {
        FOR_EACH (word, run->command)
            found |= starts_with(word, "--preset");
    }
    return found;
}

bool write_answer(const arguments *arguments, const char *const *formats,
                  void (*print)(const result_view *view, size_t format, FILE *stream),
                  error_info *error) {
    size_t format = 0;
    result_view view;
    output output;
    if (!argument_choice(arguments, "format", formats, &format, error) ||
        !open_output(&output, arguments, "output", NULL, error) ||
        !read_question(&view, arguments, error))
        return false;
    draft *draft = draft_new();
    print(&view, format, draft->stream);
    return output_write(&output, draft, error);
}

bool open_canvas(canvas *canvas, const arguments *arguments, error_info *error) {
    size_t format = IMAGE_SVG;
    size_t width = WIDTH_SCREEN;
    const bool ok = argument_choice(arguments, "format", image_format_names, &format, error) &&
                    argument_choice(arguments, "width", figure_width_names, &width, error);
    canvas->directory = argument(arguments, "output");
    canvas->format = (image_format)format;
    canvas->width = (figure_width)width;
    return ok && directory_create(canvas->directory, error);
}

bool read_threshold(const arguments *arguments, double *threshold, error_info *error) {
    const char *typed = argument(arguments, "threshold");
    char *end = NULL;
    *threshold = strtod(typed, &end) / 100;
    return ((!*end || strcmp(end, "%") == 0) && *threshold > 0 && *threshold <= 100) ||
           FAIL(error, ERROR_INPUT, "--threshold: '%s' is not a percentage above 0, up to 10000",
                typed);
}
