#include "cli/families/reading.h"

#include "datasets/support/text.h"

#include <ctype.h>
#include <string.h>

const char *const header_rule_names[] = {"auto", "yes", "no", NULL};
const char *const decimal_mark_names[] = {"point", "comma", NULL};
const char *const date_order_names[] = {"dmy", "mdy", NULL};

static bool is_silent;

static uint32_t choice_if_typed(const params *typed, const char *key, const char *const *names) {
    return params_find(typed, key) ? 1 + (uint32_t)params_choice(typed, key, names) : 0;
}

bool text_reading_of(const params *typed, text_reading *reading, error_info *error) {
    const char *comments = params_find(typed, "comments") ? params_text(typed, "comments") : NULL;
    *reading = (text_reading){
        .header = (header_rule)params_choice(typed, "header", header_rule_names),
        .decimal = (decimal_mark)choice_if_typed(typed, "decimal", decimal_mark_names),
        .dates = (date_order)choice_if_typed(typed, "dates", date_order_names),
        .comments = comments && strcasecmp(comments, "none") == 0 ? "" : comments};
    for (const char *at = reading->comments; at && *at; at++) {
        if (!ispunct((uint8_t)*at) && !(isalpha((uint8_t)*at) && strlen(reading->comments) <= 2))
            return FAIL(error, ERROR_INPUT,
                        "--comments: '%s' is not none, or marks such as '#%%' or c", comments);
    }
    return true;
}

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
