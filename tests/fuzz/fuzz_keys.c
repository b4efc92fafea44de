#include "tests/fuzz/fuzz.h"

#include "datasets/key_file.h"

#include <stdlib.h>

void fuzz_content(uint8_t choice, file_content *content) {
    static const char *const columns[] = {NULL, "2", "a"};
    const key_reading reading = {
        .type = (pb_type)(choice % 6),
        .type_given = choice % 6 != PB_U32,
        .text = {.header = (header_rule)(choice / 6 % 3),
                 .decimal = choice >= 108 ? (decimal_mark)(choice % 3) : DECIMAL_AUTO},
        .skips_missing = choice >= 108,
        .segmented = choice / 18 % 2,
        .column = columns[choice / 36 % 3],
        .format = choice >= 216 ? KEYS_RAW : KEYS_DETECT};
    key_list list;
    if (keys_parse(&list, content, reading, &(error_info){0}) && reading.segmented &&
        list.offsets[list.segments] != list.count)
        abort();
    keys_free(&list);
}
