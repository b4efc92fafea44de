#include "datasets/input/unpack.h"

#include "datasets/input/archives.h"
#include "datasets/support/text.h"

#include <stdlib.h>

enum { MAX_LAYERS = 8, MAX_LISTED_MEMBERS = 12 };

/* In rising order of the claim to be the data. */
typedef enum { MEMBER_HIDDEN, MEMBER_METADATA, MEMBER_DATA, MEMBER_MAIN } member_role;

static slice last_component(slice path) {
    const char *slash = memrchr(path.begin, '/', slice_length(path));
    return (slice){slash ? slash + 1 : path.begin, path.end};
}

static bool is_metadata(slice name) {
    const slice stem = {name.begin, name.begin + strcspn(name.begin, ".")};
    const char *dot = strrchr(name.begin, '.');
    /* KONECT keeps attributes in meta.*, ent.* and rel.*. */
    return slice_starts(name, "readme") || slice_ends(stem, "readme") ||
           slice_ends(name, ".readme") || slice_starts(name, "license-") ||
           slice_is_among(stem, "read_me read-me license licence licenses copying copyright notice "
                                "citation authors changelog manifest meta metadata ent rel "
                                "datapackage dataset-metadata checksums md5sums sha256sums") ||
           (dot && slice_is_among(slice_of(dot + 1), "md rst html htm pdf bib cff png jpg gif svg "
                                                     "md5 sha1 sha256 json yaml yml xml"));
}

static member_role role_of(const char *path) {
    const slice name = last_component(slice_of(path));
    if (*name.begin == '.' || strstr(path, "__MACOSX/") ||
        slice_is_among(name, "thumbs.db desktop.ini"))
        return MEMBER_HIDDEN;
    /* SuiteSparse puts coordinates and right-hand sides beside NAME/NAME.mtx. */
    if (name.begin > path && slice_ends(name, ".mtx") &&
        slices_equal(last_component((slice){path, name.begin - 1}),
                     (slice){name.begin, name.end - strlen(".mtx")}))
        return MEMBER_MAIN;
    return is_metadata(name) ? MEMBER_METADATA : MEMBER_DATA;
}

/* Several formats are zip archives underneath. */
static const char *document_kind(const member_list *members) {
    for (size_t i = 0; i < members->count; i++) {
        const slice name = slice_of(members->names[i]);
        if (slice_starts(name, "xl/workbook."))
            return "an Excel spreadsheet (xlsx); save the sheet as CSV";
        if (slice_is(name, "META-INF/manifest.xml"))
            return "an OpenDocument spreadsheet (ods); save the sheet as CSV";
        if (slice_is(name, "word/document.xml"))
            return "a Word document; save it as plain text";
        if (slice_ends(name, "/data.pkl") && members->count > 1)
            return "a PyTorch file; save the data with NumPy or as text";
    }
    return NULL;
}

static bool choose_member(const member_list *members, size_t *chosen, error_info *error) {
    const char *kind = document_kind(members);
    if (kind)
        return FAIL(error, ERROR_INPUT, "this is %s", kind);
    member_role best = MEMBER_METADATA;
    for (size_t i = 0; i < members->count; i++) {
        const member_role role = role_of(members->names[i]);
        best = role > best ? role : best;
    }
    char *names = NULL;
    size_t candidates = 0;
    for (size_t i = 0; i < members->count; i++) {
        if (role_of(members->names[i]) != best)
            continue;
        *chosen = i;
        if (++candidates <= MAX_LISTED_MEMBERS)
            text_join(&names, ", ", members->names[i]);
    }
    if (candidates == 0)
        error_set(error, ERROR_INPUT, "the %s archive is empty", members->format);
    else if (best == MEMBER_METADATA)
        error_set(error, ERROR_INPUT,
                  "the %s archive holds only read-me, metadata, JSON or XML files: %s",
                  members->format, names);
    else if (candidates > 1)
        error_set(error, ERROR_INPUT,
                  "the %s archive holds %zu files that could be the input; unpack one of %s%s",
                  members->format, candidates, names, candidates > MAX_LISTED_MEMBERS ? ", …" : "");
    free(names);
    return candidates == 1 && best != MEMBER_METADATA;
}

static bool extract_data(file_content *content, bool *was_archive, error_info *error) {
    member_list members;
    size_t chosen = 0;
    bool ok = members_list(&members, content, error);
    *was_archive = ok && members.format;
    if (*was_archive)
        ok = choose_member(&members, &chosen, error) &&
             member_extract(content, content, chosen, error);
    if (*was_archive && ok) {
        free(content->name);
        content->name = text_new("%s", members.names[chosen]);
        text_join(&content->packing, ", ", members.format);
        text_append(&content->packing, " member %s", content->name);
    }
    members_free(&members);
    return ok;
}

static void drop_compressed_suffix(file_content *content) {
    while (content_has_suffix(content, COMPRESSED_SUFFIXES))
        *strrchr(content->name, '.') = '\0';
}

bool content_unpack(file_content *content, content_test *is_data, const void *context,
                    error_info *error) {
    for (size_t layer = 0; layer < MAX_LAYERS; layer++) {
        bool was_packed = false;
        if (is_data && is_data(content, context))
            return true;
        if (!content_decompress(content, &was_packed, error))
            return false;
        /* Also if it was not compressed: browsers decompress a download and keep its name. */
        drop_compressed_suffix(content);
        if (!was_packed && !extract_data(content, &was_packed, error))
            return false;
        if (!was_packed)
            return true;
    }
    return FAIL(error, ERROR_INPUT, "it is packed more than the limit of %d times", MAX_LAYERS - 1);
}
