#include "cli/families/reading.h"

#include "datasets/support/text.h"

const char *const header_rule_names[] = {"auto", "yes", "no", NULL};

static bool is_silent;

void say_nothing(void) {
    is_silent = true;
}

void say_once(const char *format, ...) {
    static lookup said;
    va_list arguments;
    va_start(arguments, format);
    const char *text = intern_owned(text_flatten(text_from_list(format, arguments)));
    va_end(arguments);
    if (lookup_is_new(&said, text) && !is_silent)
        fprintf(stderr, "pbench: %s\n", text);
}
