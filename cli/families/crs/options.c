#include "cli/families/crs/crs.h"

#include "datasets/file.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool parse_code(const char *text, cJSON *params, pb_error *error) {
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
    json_set_integer(params, "k", k);
    json_set_integer(params, "m", m);
    return true;
}

static bool parse_codes(const char *text, cJSON *choices, pb_error *error) {
    item_list list;
    bool ok = list_split(text, &list, error);
    for (size_t i = 0; ok && i < list.count; i++)
        ok = parse_code(list.items[i], json_add_object(choices), error);
    list_free(&list);
    return ok;
}

static char *label_code(const cJSON *params) {
    return text_new("%" PRIu64 "+%" PRIu64, json_integer(params, "k"), json_integer(params, "m"));
}

static bool parse_lost(const char *text, cJSON *choices, pb_error *error) {
    bool lost[PB_CRS_MAX_SHARDS] = {false};
    item_list list;
    bool ok = list_split(text, &list, error);
    for (size_t i = 0; ok && i < list.count; i++) {
        uint64_t shard = 0;
        ok = parse_integer(list.items[i], (bounds){0, PB_CRS_MAX_SHARDS - 1}, &shard, error) &&
             (!lost[shard] || FAIL(error, ERROR_INPUT, "shard %" PRIu64 " is named twice", shard));
        if (ok)
            lost[shard] = true;
    }
    list_free(&list);
    cJSON *shards = cJSON_AddArrayToObject(json_add_object(choices), "lost");
    for (uint32_t shard = 0; shard < PB_CRS_MAX_SHARDS; shard++) {
        if (lost[shard])
            cJSON_AddItemToArray(shards, cJSON_CreateNumber(shard));
    }
    return ok;
}

/* Runs are shortened, as in 0-3+12, which keeps ids short and free of commas. */
static char *label_lost(const cJSON *params) {
    char *label = text_new("%s", "");
    const cJSON *lost = json_get(params, "lost");
    for (const cJSON *first = lost ? lost->child : NULL; first;) {
        const cJSON *last = first;
        while (last->next && last->next->valuedouble == last->valuedouble + 1)
            last = last->next;
        text_append(&label, "%s%d", *label ? "+" : "", first->valueint);
        if (last != first)
            text_append(&label, "-%d", last->valueint);
        first = last->next;
    }
    return label;
}

const axis crs_axes[CRS_AXIS_COUNT] = {
    {.option = "sizes",
     .key = "size",
     .value_name = "BYTES,…",
     .help = "data bytes, all k shards together",
     .fallback = "32K..256M",
     .kind = AXIS_BYTES,
     .allowed = {1, MAX_SIZE_BYTES},
     .generated = true},
    {.option = "code",
     .key = "code",
     .value_name = "K+M,…",
     .help = "data and parity shards, at most 256 together",
     .fallback = "10+4",
     .kind = AXIS_CUSTOM,
     .parse = parse_codes,
     .label = label_code},
    {.option = "op",
     .key = "op",
     .help = "what to time",
     .fallback = "encode",
     .kind = AXIS_WORD,
     .words = (const char *const[]){"encode", "decode", NULL}},
    {.option = "lost",
     .key = "lost",
     .value_name = "N,…",
     .help = "the shards that decode rebuilds, from 0 (the first m data shards)",
     .kind = AXIS_CUSTOM,
     .parse = parse_lost,
     .label = label_lost},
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

bool crs_inspect_file(const char *path, cJSON *params, pb_error *error) {
    size_t bytes = 0;
    if (!file_size(path, &bytes, error))
        return false;
    json_set_integer(params, "size", bytes);
    return bytes > 0 || FAIL(error, ERROR_INPUT, "%s is empty: there is nothing to encode", path);
}

bool crs_check_options(const cJSON *typed, pb_error *error) {
    return !json_get(typed, "lost") || strcasestr(json_text(typed, "op"), "decode") ||
           FAIL(error, ERROR_INPUT, "--lost applies only to --op decode");
}

static bool settle_lost(cJSON *params, uint64_t k, uint64_t m, pb_error *error) {
    cJSON *lost = json_get(params, "lost");
    if (!lost) {
        lost = cJSON_AddArrayToObject(params, "lost");
        for (uint32_t shard = 0; shard < min_size(k, m); shard++)
            cJSON_AddItemToArray(lost, cJSON_CreateNumber(shard));
    }
    const int32_t count = cJSON_GetArraySize(lost);
    const int32_t last = cJSON_GetArrayItem(lost, count - 1)->valueint;
    if ((uint64_t)last >= k + m)
        return FAIL(error, ERROR_INPUT,
                    "--lost: %" PRIu64 "+%" PRIu64 " has shards 0 to %" PRIu64 ", and no shard %d",
                    k, m, k + m - 1, last);
    return (uint64_t)count <= m ||
           FAIL(error, ERROR_INPUT,
                "--lost names %d shards, and %" PRIu64 "+%" PRIu64 " can rebuild at most %" PRIu64,
                count, k, m, m);
}

bool crs_finish_params(cJSON *params, pb_error *error) {
    const uint64_t k = json_integer(params, "k");
    const uint64_t packet = json_integer(params, "packet");
    if (packet % 8)
        return FAIL(error, ERROR_INPUT, "--packet: %" PRIu64 " is not a multiple of 8", packet);
    json_set_integer(params, "shard_size",
                     round_up(divide_up(json_integer(params, "size"), k), packet ? 8 * packet : 1));
    if (json_is(params, "op", "decode"))
        return settle_lost(params, k, json_integer(params, "m"), error);
    cJSON_DeleteItemFromObjectCaseSensitive(params, "lost");
    return true;
}
