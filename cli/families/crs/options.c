#include "cli/families/crs/options.h"

#include "cli/families/bytes.h"

#include <inttypes.h>
#include <pbench/algos.h>

enum { MAX_STRIPES = 1 << 20 };

const preset crs_presets[] = {
    {"crs", "copy,crs", "--sizes 32K..256M --packet 64,4K --max-time 0.15", true},
    {"crs-full", "copy,crs",
     "--sizes 32K..256M --code 10+4,6+3,4+2 --op encode,decode --packet 64..16K:4", true},
    {"storage", "crs",
     "--backend seq --code 4+2,10+4 --op encode,decode,update --lost 0 --shard-size 4K..1M:4 "
     "--stripes 1,64 --packet 64,512 --max-time 0.1",
     true},
    {"storage-full", "crs",
     "--code 4+2,6+3,8+3,10+4,17+3,20+10 --op encode,decode,update --lost 0 --shard-size 4K..1M:4 "
     "--stripes 1,512 --packet 64,512",
     true},
    {0}};

static bool parse_code(const char *text, params *value, error_info *error) {
    char digits[2][16];
    uint64_t k = 0;
    uint64_t m = 0;
    if (sscanf(text, "%15[0-9] + %15[0-9] %c", digits[0], digits[1], &(char){0}) != 2 ||
        !parse_integer(digits[0], (bounds){0, UINT64_MAX}, &k, error) ||
        !parse_integer(digits[1], (bounds){0, UINT64_MAX}, &m, error))
        return FAIL(error, ERROR_INPUT, "'%s' is not data+parity shards, such as 10+4", text);
    if (k == 0 || m == 0)
        return FAIL(error, ERROR_INPUT, "'%s' needs at least one data and one parity shard", text);
    if (k + m > PB_CRS_MAX_SHARDS)
        return FAIL(error, ERROR_INPUT, "'%s' has %" PRIu64 " shards, and GF(2^8) allows %d", text,
                    k + m, PB_CRS_MAX_SHARDS);
    params_set_integer(value, "k", k);
    params_set_integer(value, "m", m);
    return true;
}

static const char *label_code(const params *point) {
    return interned("%" PRIu64 "+%" PRIu64, params_integer(point, "k"), params_integer(point, "m"));
}

static bool parse_lost(const char *text, params *value, error_info *error) {
    bool lost[PARAM_SET_LIMIT] = {false};
    text_list list;
    bool ok = list_split(text, &list, error);
    for (size_t i = 0; ok && i < list.count; i++) {
        uint64_t shard = 0;
        ok = parse_integer(list.items[i], (bounds){0, PB_CRS_MAX_SHARDS - 1}, &shard, error) &&
             (!lost[shard] || FAIL(error, ERROR_INPUT, "shard %" PRIu64 " is named twice", shard));
        if (ok)
            lost[shard] = true;
    }
    params_set_members(value, "lost", lost);
    return ok;
}

const axis crs_axes[CRS_AXIS_COUNT] = {
    SIZES_AXIS("data bytes, all k shards together"),
    {.option = "shard-size",
     .key = "shard_size",
     .value_name = "BYTES,…",
     .help = "the bytes in one shard, instead of --sizes",
     .kind = AXIS_BYTES,
     .allowed = {1, MAX_SIZE_BYTES},
     .generated = true,
     .replaces = "sizes"},
    {.option = "code",
     .key = "code",
     .value_name = "K+M,…",
     .help = "data and parity shards, at most 256 together",
     .fallback = "10+4",
     .kind = AXIS_CUSTOM,
     .parse = parse_code,
     .label = label_code},
    {.option = "op",
     .key = "op",
     .help = "what to time",
     .fallback = "encode",
     .kind = AXIS_WORD,
     .words = (const char *const[]){"encode", "decode", "update", "verify", NULL}},
    {.option = "lost",
     .key = "lost",
     .value_name = "N,…",
     .help = "the shards that decode rebuilds, from 0; repeatable (the first m data shards)",
     .kind = AXIS_TEXT,
     .repeatable = true,
     .parse = parse_lost,
     .unused = "applies only to --op decode"},
    {.option = "stripes",
     .key = "stripes",
     .value_name = "N,…",
     .help = "separate stripes to code in a repetition, one call each (1)",
     .implied = "1",
     .kind = AXIS_COUNT,
     .allowed = {1, MAX_STRIPES},
     .generated = true},
    {.option = "placement",
     .key = "placement",
     .help = "where shards start (packed with --shard-size or several stripes)",
     .implied = "staggered",
     .kind = AXIS_WORD,
     .words = (const char *const[]){"staggered", "packed", NULL}},
    {.option = "packet",
     .key = "packet",
     .value_name = "BYTES,…",
     .help = "packet size of the XOR form, a multiple of 8",
     .fallback = "64",
     .kind = AXIS_BYTES,
     .allowed = {8, 16 * MIB},
     .flags = PBENCH_PACKET_LAYOUT},
    {.option = "matrix",
     .key = "matrix",
     .help = "Jerasure's matrix, for the XOR form",
     .fallback = "good",
     .kind = AXIS_WORD,
     .words = (const char *const[]){"good", "original", NULL},
     .flags = PBENCH_PACKET_LAYOUT},
};

static bool settle_lost(params *point, size_t k, size_t m, error_info *error) {
    bool first_shards[PARAM_SET_LIMIT] = {false};
    for (size_t shard = 0; shard < min_size(k, m); shard++)
        first_shards[shard] = true;
    if (!params_find(point, "lost"))
        params_set_members(point, "lost", first_shards);
    uint8_t lost[PARAM_SET_LIMIT];
    const size_t count = param_members(params_find(point, "lost"), lost);
    if (lost[count - 1] >= k + m)
        return FAIL(error, ERROR_INPUT, "--lost: %zu+%zu has shards 0 to %zu, and no shard %d", k,
                    m, k + m - 1, lost[count - 1]);
    return count <= m ||
           FAIL(error, ERROR_INPUT, "--lost names %zu shards, and %zu+%zu can rebuild at most %zu",
                count, k, m, m);
}

bool crs_settle(params *point, const void *file, error_info *error) {
    (void)file;
    const size_t k = params_integer(point, "k");
    const size_t packet = params_integer(point, "packet");
    if (packet % 8)
        return FAIL(error, ERROR_INPUT, "--packet: %zu is not a multiple of 8", packet);
    const bool by_shard = !params_find(point, "size");
    const size_t stripes = crs_stripes(point);
    if (by_shard)
        params_set_integer(point, "size", k * params_integer(point, "shard_size"));
    if (params_integer(point, "size") > MAX_SIZE_BYTES / stripes)
        return FAIL(error, ERROR_INPUT, "the stripes would hold more than %s of data",
                    format_bytes(MAX_SIZE_BYTES));
    if (by_shard || stripes > 1) {
        params_set_integer(point, "stripes", stripes);
        params_set_text(point, "placement", params_find(point, "placement") ? NULL : "packed");
    }
    params_set_integer(
        point, "shard_size",
        round_up(divide_up(params_integer(point, "size"), k), packet ? 8 * packet : 1));
    if (params_is(point, "op", "decode"))
        return settle_lost(point, k, params_integer(point, "m"), error);
    params_remove(point, "lost");
    return true;
}
