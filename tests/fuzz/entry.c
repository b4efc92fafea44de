#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = size ? strndup((const char *)data + 1, size - 1) : NULL;
    if (text)
        fuzz_text(data[0], text);
    free(text);
    return 0;
}
