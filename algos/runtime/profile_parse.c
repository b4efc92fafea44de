/* The lines of a profile. docs/tuning.md describes the format. */
#include "algos/runtime/profile_parse.h"

#include "algos/runtime/tuning/setting.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 4096 };

#define DIGITS "0123456789"
#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct {
    pb_profile *profile;
    pb_profile_fault *fault;
} reader;

bool profile_refuse(pb_profile_fault *fault, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fault->line = line;
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    return false;
}

#define REFUSE(reader, entry, ...) profile_refuse((reader)->fault, (entry)->line, __VA_ARGS__)

/* NaN unless it is a plain decimal. */
static double decimal(const char *text) {
    const char *digits = text + (*text == '-' || *text == '+');
    const char *end = digits + strspn(digits, DIGITS);
    end += *end == '.' ? 1 + strspn(end + 1, DIGITS) : 0;
    return *end || !strpbrk(digits, DIGITS) ? NAN : strtod(text, NULL);
}

static bool has_form(double value, pb_setting_form form) {
    if (form == PB_SETTING_REAL)
        return true;
    const uint64_t whole = (uint64_t)value;
    return (double)whole == value && (form != PB_SETTING_POWER_OF_TWO || count_bits(whole) == 1) &&
           (form != PB_SETTING_ODD || whole % 2 == 1);
}

static bool read_setting(const reader *reader, pb_profile_entry *entry, const setting *row) {
    static const char *const forms[] = {[PB_SETTING_WHOLE] = "a whole number",
                                        [PB_SETTING_POWER_OF_TWO] = "a power of two",
                                        [PB_SETTING_ODD] = "an odd number",
                                        [PB_SETTING_REAL] = "a number"};
    const pb_setting *about = &row->about;
    const double value = entry->number = decimal(entry->value);
    if (isnan(value))
        return REFUSE(reader, entry, "%s is '%.40s', which is not a plain decimal, as 4096 or 1.5",
                      entry->name, entry->value);
    if (value < about->least || value > about->most || !has_form(value, about->form))
        return REFUSE(reader, entry, "%s is %.40s, but must be %s from %.15g to %.15g", entry->name,
                      entry->value, forms[about->form], about->least, about->most);
    setting_store(row, &reader->profile->tuning, value);
    return true;
}

/* Whether the name is segsort.method.BACKEND.BYTES.SEGMENTS. No number starts with 0, so that a
 * cell has only one name. */
static bool names_cell(const char *name, map_cell *cell) {
    static const char *const backends[] = {[MAP_SEQ] = "seq", [MAP_OMP] = "omp", [MAP_OCL] = "ocl"};
    char backend[4];
    char numbers[2][20];
    if (sscanf(name, "segsort.method.%3[a-z].%19[0-9].%19[0-9]%c", backend, numbers[0], numbers[1],
               &(char){0}) != 3 ||
        *numbers[0] == '0' || *numbers[1] == '0')
        return false;
    *cell = (map_cell){.key_bytes = strtoull(numbers[0], NULL, 10),
                       .segments = strtoull(numbers[1], NULL, 10)};
    while (cell->backend < COUNT_OF(backends) && strcmp(backend, backends[cell->backend]) != 0)
        cell->backend++;
    return cell->backend < COUNT_OF(backends);
}

static bool read_cell(const reader *reader, const pb_profile_entry *entry, map_cell cell) {
    static const char *const methods[] = {
        [PB_SEGSORT_AUTO] = "seg-auto",     [PB_SEGSORT_FIX] = "seg-fix",
        [PB_SEGSORT_MERGE] = "seg-merge",   [PB_SEGSORT_RADIX] = "seg-radix",
        [PB_SEGSORT_BINNED] = "seg-binned", [PB_SEGSORT_LOOP] = "seg-loop"};
    for (; cell.method < COUNT_OF(methods); cell.method++) {
        if (strcasecmp(entry->value, methods[cell.method]) == 0) {
            reader->profile->cells[reader->profile->cell_count++] = cell;
            return true;
        }
    }
    return REFUSE(reader, entry,
                  "%s is '%.40s', but must be seg-auto, seg-fix, seg-merge, seg-radix, seg-binned "
                  "or seg-loop",
                  entry->name, entry->value);
}

static bool read_value(const reader *reader, pb_profile_entry *entry) {
    const setting *row = setting_named(entry->name);
    map_cell cell;
    entry->is_known = true;
    if (row)
        return read_setting(reader, entry, row);
    if (names_cell(entry->name, &cell))
        return read_cell(reader, entry, cell);
    if (strcmp(entry->name, "version") == 0)
        return decimal(entry->value) == 1 ||
               REFUSE(reader, entry, "the version is '%.40s', and this release reads version 1",
                      entry->value);
    entry->is_known = strcmp(entry->name, "cpu") == 0 || strcmp(entry->name, "device") == 0;
    return !entry->is_known || *entry->value ||
           REFUSE(reader, entry, "%s has no value", entry->name);
}

static bool add_entry(const reader *reader, pb_profile_entry entry) {
    pb_profile *profile = reader->profile;
    if (profile->entry_count == MAX_ENTRIES)
        return REFUSE(reader, &entry, "a profile has at most %d settings", MAX_ENTRIES);
    if (!read_value(reader, &entry))
        return false;
    const pb_profile_entry *earlier = entry.is_known ? profile_entry(profile, entry.name) : NULL;
    if (earlier && earlier->number != entry.number && strcasecmp(earlier->value, entry.value) != 0)
        return REFUSE(reader, &entry, "%s has another value on line %u; remove one of the two",
                      entry.name, earlier->line);
    profile->entries[profile->entry_count++] = entry;
    return true;
}

static char *trimmed(char *text) {
    text += strspn(text, " ");
    for (char *end = strchr(text, '\0'); end > text && end[-1] == ' '; end--)
        end[-1] = '\0';
    return text;
}

/* Puts the name in lower case, and says whether it can be one. */
static bool settle_name(char *name) {
    for (char *letter = name; *letter; letter++) {
        if ((uint8_t)*letter <= ' ' || (uint8_t)*letter > '~')
            return false;
        if (*letter >= 'A' && *letter <= 'Z')
            *letter = (char)(*letter - 'A' + 'a');
    }
    return *name != '\0';
}

static bool read_line(const reader *reader, char *text, size_t bytes, uint32_t line) {
    for (size_t i = 0; i < bytes; i++) {
        if (text[i] == '\t')
            text[i] = ' ';
        if ((uint8_t)text[i] < ' ')
            return profile_refuse(reader->fault, line, "this is not text: it has the byte 0x%02X",
                                  (uint8_t)text[i]);
    }
    for (char *space = text; (space = strstr(space, NO_BREAK_SPACE));)
        memset(space, ' ', strlen(NO_BREAK_SPACE));
    text[strcspn(text, "#")] = '\0';
    if (!*trimmed(text))
        return true;
    char *equals = strchr(text, '=');
    if (equals)
        *equals = '\0';
    char *name = trimmed(text);
    if (!equals || !settle_name(name))
        return profile_refuse(reader->fault, line,
                              "this is neither `name = value` nor a # comment");
    return add_entry(reader, (pb_profile_entry){name, trimmed(equals + 1), NAN, line, false});
}

/* The text has a zero after its bytes. */
static bool read_lines(const reader *reader, char *text, size_t bytes) {
    uint32_t line = 1;
    for (size_t start = 0, end = 0; start < bytes; start = ++end, line++) {
        while (end < bytes && text[end] != '\n' && text[end] != '\r')
            end++;
        const bool is_crlf = text[end] == '\r' && text[end + 1] == '\n';
        text[end] = '\0';
        if (!read_line(reader, text + start, end - start, line))
            return false;
        end += is_crlf;
    }
    return profile_entry(reader->profile, "version") ||
           profile_refuse(reader->fault, 1, "a profile needs the line `version = 1`");
}

pb_status profile_parse(const char *text, size_t bytes, pb_profile **profile,
                        pb_profile_fault *fault) {
    size_t room = 1;
    for (size_t i = 0; i < bytes && room < MAX_ENTRIES; i++)
        room += text[i] == '=';
    pb_profile *made =
        calloc(1, sizeof *made + room * (sizeof(pb_profile_entry) + sizeof(map_cell)) + bytes + 1);
    if (!made)
        return PB_ERROR_MEMORY;
    *made = (pb_profile){PROFILE_LAYOUT, 1, *machine_tuning(),
                         .entries = (pb_profile_entry *)(made + 1)};
    made->cells = (map_cell *)(made->entries + room);
    if (!read_lines(&(reader){made, fault}, memcpy(made->cells + room, text, bytes), bytes)) {
        free(made);
        return PB_ERROR_PROFILE;
    }
    *profile = made;
    return PB_OK;
}
