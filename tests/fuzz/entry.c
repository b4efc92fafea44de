#include "tests/fuzz/fuzz.h"

#include "cli/families/registry.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    registry_init();
    file_content content = {.name = text_new("input"), .file_size = size - 1};
    content_replace(&content, memcpy(array_new(size, 1), data + 1, size - 1), size - 1);
    if (fuzz_content)
        fuzz_content(data[0], &content);
    else
        fuzz_text(data[0], content.bytes);
    content_free(&content);
    return 0;
}
