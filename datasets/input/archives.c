#include "datasets/input/archives.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* Real data seldom shrinks a hundredfold, and a small file that fills the memory shrinks a
 * thousandfold. The allowance is what takes a second or so to unpack. */
#define EXPANSION_ALLOWANCE (256 * MIB)
#define CHUNK_BYTES (256 * KIB)
enum { MAX_EXPANSION = 200, GZIP_TRAILER_BYTES = 8 };

typedef struct {
    char *bytes;
    size_t size, capacity;
} unpacked;

/* Only what libarchive does by itself: other filters would start programs. */
static struct archive *new_decompressor(void) {
    struct archive *reader = must(archive_read_new());
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_lzma(reader);
    archive_read_support_filter_lzip(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_filter_lz4(reader);
    archive_read_support_filter_compress(reader);
    archive_read_support_format_empty(reader);
    archive_read_support_format_raw(reader);
    return reader;
}

static struct archive *open_archive(const file_content *content) {
    struct archive *reader = must(archive_read_new());
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    if (archive_read_open_memory(reader, content->bytes, content->size) == ARCHIVE_OK)
        return reader;
    archive_read_free(reader);
    return NULL;
}

static bool damaged_by(const char *detail, error_info *error) {
    return FAIL(error, ERROR_INPUT, "its packed data is damaged or cut short (%s)",
                detail ? detail : "it ends early");
}

static bool damaged(struct archive *reader, error_info *error) {
    return damaged_by(archive_error_string(reader), error);
}

static bool within_limits(size_t size, size_t packed_size, error_info *error) {
    if (size > EXPANSION_ALLOWANCE + MAX_EXPANSION * packed_size)
        return FAIL(error, ERROR_INPUT,
                    "it expands past the limit of %zu MiB plus %d times its packed size; if that "
                    "is meant, unpack it first",
                    EXPANSION_ALLOWANCE / MIB, MAX_EXPANSION);
    return size <= file_memory_limit() ||
           FAIL(error, ERROR_INPUT, "it expands past the limit of %zu MiB, half of the memory",
                file_memory_limit() / MIB);
}

/* For one more chunk, and a zero after it. */
static bool make_room(unpacked *out, error_info *error) {
    if (out->capacity > out->size + CHUNK_BYTES)
        return true;
    out->capacity = 2 * (out->size + CHUNK_BYTES);
    char *larger = realloc(out->bytes, out->capacity);
    out->bytes = larger ? larger : out->bytes;
    return larger || FAIL(error, ERROR_CAPACITY, "out of memory after %zu MiB", out->size / MIB);
}

/* The limit follows the input used so far, so that a large file is refused as soon as a small. */
static bool read_entry(struct archive *reader, size_t file_size, unpacked *out, error_info *error) {
    const int64_t start = archive_filter_bytes(reader, -1);
    for (;;) {
        if (!make_room(out, error))
            return false;
        const la_ssize_t got = archive_read_data(reader, out->bytes + out->size, CHUNK_BYTES);
        if (got < 0)
            return damaged(reader, error);
        out->size += (size_t)got;
        out->bytes[out->size] = '\0';
        if (got == 0)
            return true;
        const size_t used = (size_t)(archive_filter_bytes(reader, -1) - start);
        if (!within_limits(out->size, min_size(used, file_size), error))
            return false;
    }
}

static bool trailer_matches(const char *trailer, const char *bytes, size_t size) {
    return little_endian_at(trailer + 4, 4) == (uint32_t)size &&
           little_endian_at(trailer, 4) == crc32_z(0, (const Bytef *)bytes, size);
}

/* libarchive does not check gzip's checksums, so damage could pass for other numbers. Where files
 * were joined, each part's trailer stands before the next one's signature. */
static bool gzip_is_intact(const file_content *packed, size_t used, unpacked out) {
    if (used < 2 * (size_t)GZIP_TRAILER_BYTES || used > packed->size)
        return false;
    const char *last = packed->bytes + used - GZIP_TRAILER_BYTES;
    size_t checked = 0;
    for (const char *part = packed->bytes + GZIP_TRAILER_BYTES;
         !trailer_matches(last, out.bytes + checked, out.size - checked); part++) {
        part = memmem(part, (size_t)(last - part), "\x1F\x8B\x08", 3);
        if (!part)
            return false;
        const size_t size = little_endian_at(part - 4, 4);
        if (size <= out.size - checked &&
            trailer_matches(part - GZIP_TRAILER_BYTES, out.bytes + checked, size))
            checked += size;
    }
    return true;
}

static size_t first_nonzero(const file_content *content, size_t at) {
    while (at < content->size && !content->bytes[at])
        at++;
    return at;
}

/* libarchive stops quietly where the next part of joined files is damaged. Zeros are padding. */
static bool check_intact(const file_content *packed, struct archive *reader, unpacked out,
                         error_info *error) {
    const size_t used = (size_t)archive_filter_bytes(reader, -1);
    const size_t further = first_nonzero(packed, used);
    if (further < packed->size)
        return FAIL(error, ERROR_INPUT,
                    "it is damaged: other data follows its packed data, at byte %zu", further);
    return archive_filter_code(reader, 0) != ARCHIVE_FILTER_GZIP ||
           archive_filter_count(reader) > 2 || gzip_is_intact(packed, used, out) ||
           FAIL(error, ERROR_INPUT, "its gzip data is damaged: it does not match its checksum");
}

static bool decompress(file_content *content, struct archive *reader, error_info *error) {
    struct archive_entry *entry = NULL;
    unpacked out = {array_new(1, 1), 0, 1};
    const int status = archive_read_next_header(reader, &entry);
    bool ok = status == ARCHIVE_EOF ||
              (status == ARCHIVE_OK ? read_entry(reader, content->file_size, &out, error)
                                    : damaged(reader, error));
    ok = ok && check_intact(content, reader, out, error);
    for (int filter = archive_filter_count(reader) - 2; filter >= 0; filter--)
        text_join(&content->packing, ", ", archive_filter_name(reader, filter));
    archive_read_close(reader);
    content_replace(content, out.bytes, out.size);
    return ok;
}

static bool zstd_failed(size_t code, error_info *error) {
    return ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation
               ? FAIL(error, ERROR_CAPACITY, "out of memory for its zstd window")
               : damaged_by(ZSTD_getErrorName(code), error);
}

/* libarchive cannot be told to allow the large windows of `zstd --long`. */
static bool decompress_zstd(file_content *content, error_info *error) {
    ZSTD_DCtx *context = must(ZSTD_createDCtx());
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    ZSTD_inBuffer in = {content->bytes, content->size, 0};
    unpacked out = {array_new(1, 1), 0, 1};
    bool ok = true;
    /* Zeros after a whole frame are padding. */
    for (size_t wanted = 1; ok && (wanted || first_nonzero(content, in.pos) < content->size);) {
        if (!(ok = make_room(&out, error)))
            break;
        ZSTD_outBuffer chunk = {out.bytes + out.size, CHUNK_BYTES, 0};
        wanted = ZSTD_decompressStream(context, &chunk, &in);
        out.size += chunk.pos;
        out.bytes[out.size] = '\0';
        ok = ZSTD_isError(wanted) ? zstd_failed(wanted, error)
             : wanted && in.pos == in.size && chunk.pos == 0
                 ? damaged_by(NULL, error)
                 : within_limits(out.size, min_size(in.pos, content->file_size), error);
    }
    ZSTD_freeDCtx(context);
    text_join(&content->packing, ", ", "zstd");
    content_replace(content, out.bytes, out.size);
    return ok;
}

static bool is_zstd(const file_content *content) {
    return content->size >= 4 && little_endian_at(content->bytes, 4) == ZSTD_MAGICNUMBER;
}

bool content_decompress(file_content *content, bool *was_compressed, error_info *error) {
    *was_compressed = is_zstd(content);
    if (*was_compressed)
        return decompress_zstd(content, error);
    struct archive *reader = new_decompressor();
    bool ok = archive_read_open_memory(reader, content->bytes, content->size) == ARCHIVE_OK ||
              damaged(reader, error);
    *was_compressed = ok && archive_filter_count(reader) > 1;
    if (*was_compressed)
        ok = decompress(content, reader, error);
    archive_read_free(reader);
    return ok;
}

/* Warnings are about names and attributes, not data. */
static int next_file(struct archive *reader, struct archive_entry **entry) {
    int status = ARCHIVE_OK;
    do {
        status = archive_read_next_header(reader, entry);
        status = status == ARCHIVE_WARN ? ARCHIVE_OK : status;
    } while (status == ARCHIVE_OK && archive_entry_filetype(*entry) != AE_IFREG);
    return status;
}

static const char *format_name(struct archive *reader) {
    const int format = archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK;
    return format == ARCHIVE_FORMAT_TAR    ? "tar"
           : format == ARCHIVE_FORMAT_ZIP  ? "zip"
           : format == ARCHIVE_FORMAT_7ZIP ? "7z"
                                           : "rar";
}

bool members_list(member_list *members, const file_content *content, error_info *error) {
    *members = (member_list){0};
    /* Any data that starts with zeros would pass for an empty tar archive. */
    struct archive *reader = *content->bytes ? open_archive(content) : NULL;
    if (!reader)
        return true;
    /* libarchive gives names in the locale's encoding, and drops those that it cannot hold. */
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(utf8);
    struct archive_entry *entry = NULL;
    int status = ARCHIVE_OK;
    while ((status = next_file(reader, &entry)) == ARCHIVE_OK) {
        const char *name = archive_entry_pathname(entry);
        members->names = array_grow(members->names, members->count, sizeof *members->names);
        members->names[members->count++] = text_new("%s", name ? name : "?");
    }
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    members->format = format_name(reader);
    const bool ok = status == ARCHIVE_EOF || damaged(reader, error);
    archive_read_free(reader);
    return ok;
}

void members_free(member_list *members) {
    for (size_t i = 0; i < members->count; i++)
        free(members->names[i]);
    free(members->names);
    *members = (member_list){0};
}

bool member_extract(file_content *member, const file_content *content, size_t index,
                    error_info *error) {
    struct archive *reader = must(open_archive(content));
    struct archive_entry *entry = NULL;
    unpacked out = {0};
    bool ok = true;
    size_t skipped = 0; /* a solid archive unpacks the members before this one too */
    for (size_t i = 0; ok && i <= index; i++) {
        skipped += i ? (size_t)archive_entry_size(entry) : 0;
        ok = next_file(reader, &entry) == ARCHIVE_OK || damaged(reader, error);
    }
    if (ok && archive_entry_is_encrypted(entry))
        ok = FAIL(error, ERROR_INPUT, "it is encrypted with a password; unpack it first");
    ok = ok &&
         within_limits(skipped + (size_t)archive_entry_size(entry), content->file_size, error) &&
         read_entry(reader, content->file_size, &out, error);
    archive_read_free(reader);
    if (ok)
        content_replace(member, out.bytes, out.size);
    else
        free(out.bytes);
    return ok;
}

bool content_looks_packed(const file_content *content) {
    struct archive *reader = new_decompressor();
    const bool compressed =
        archive_read_open_memory(reader, content->bytes, content->size) == ARCHIVE_OK &&
        archive_filter_count(reader) > 1;
    archive_read_free(reader);
    member_list members;
    members_list(&members, content, &(error_info){0});
    const bool is_archive = members.count > 0;
    members_free(&members);
    return compressed || is_archive || is_zstd(content);
}
