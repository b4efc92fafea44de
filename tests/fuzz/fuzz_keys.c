#include "tests/fuzz/fuzz.h"

#include "datasets/key_file.h"

#include <stdlib.h>

void fuzz_text(uint8_t choice, const char *text) {
    const key_format format = {(key_type)(choice % 6), (header_rule)(choice / 6 % 3),
                               choice / 18 % 2};
    key_list list;
    if (keys_parse(&list, text, format, &(pb_error){0}) && format.segmented &&
        list.offsets[list.segments] != list.count)
        abort();
    keys_free(&list);
}
