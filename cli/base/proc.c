#include "cli/base/proc.h"

#include "cli/base/lookup.h"
#include "datasets/support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *system_value(const char *path, const char *key) {
    FILE *file = fopen(path, "re");
    const char *found = NULL;
    for (char line[512]; file && !found && fgets(line, sizeof line, file);) {
        if (!starts_with(line, key))
            continue;
        const char *value = line + strlen(key) + strspn(line + strlen(key), " \t:=\"");
        found = interned("%.*s", (int)strcspn(value, "\"\n"), value);
    }
    if (file)
        fclose(file);
    return found;
}

size_t system_number(const char *directory, const char *name, const char *key, size_t otherwise) {
    const char *text = system_value(interned("%s/%s", directory, name), key);
    return text && isdigit((unsigned char)*text)
               ? strtoull(text, NULL, 10) * (strstr(text, "kB") ? KIB : 1)
               : otherwise;
}

size_t process_status(const char *key) {
    return system_number("/proc/self", "status", key, 0);
}

size_t process_threads(void) {
    return process_status("Threads:");
}

double thread_waited_ns(void) {
    char digits[24] = "0";
    FILE *file = fopen("/proc/thread-self/schedstat", "re");
    const bool ok = file && fscanf(file, "%*s %23s", digits) == 1;
    if (file)
        fclose(file);
    return ok ? strtod(digits, NULL) : 0;
}
