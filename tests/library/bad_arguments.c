/* Each bad argument gets its own status, and leaves the caller's buffers alone. */
#include "tests/library/expect.h"

#include <pbench/algos.h>

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

static uint32_t keys[] = {3, 1, 2}, values[] = {0, 1, 2};

static void check_sorts(void) {
    EXPECT(pb_sort(PB_U32, NULL, NULL, 0, NULL) == PB_OK);
    EXPECT(pb_sort(PB_U32, NULL, NULL, 3, NULL) == PB_ERROR_NULL);
    EXPECT(pb_sort((pb_type)6, keys, NULL, 3, NULL) == PB_ERROR_TYPE);
    EXPECT(pb_sort((pb_type)-1, keys, NULL, 3, NULL) == PB_ERROR_TYPE);
    EXPECT(pb_sort(PB_U32, keys, NULL, SIZE_MAX, NULL) == PB_ERROR_TOO_LARGE);
    const pb_options bad[] = {
        {.threads = UINT32_MAX}, {.sort = 99},  {.segsort = 99}, {.bfs = 99},
        {.matrix = 3},           {.packet = 4}, {.stores = 3},   {.reserved = {1}},
        {.reserved = {0, 1}},    {.order = 4}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        EXPECT(pb_sort(PB_U32, keys, NULL, 3, &bad[i]) == PB_ERROR_OPTIONS);

    EXPECT(pb_segsort(PB_U32, NULL, NULL, NULL, 0, NULL) == PB_OK);
    EXPECT(pb_segsort(PB_U32, keys, NULL, NULL, 1, NULL) == PB_ERROR_NULL);
    const uint64_t offsets[][3] = {{1, 2, 3}, {0, 4, 3}, {0, UINT64_MAX, 3}};
    for (size_t i = 0; i < 3; i++)
        EXPECT(pb_segsort(PB_U32, keys, NULL, offsets[i], 2, NULL) == PB_ERROR_OFFSETS);
    EXPECT(pb_segsort(PB_U32, keys, NULL, (uint64_t[]){0, 1UL << 40}, 1, NULL) ==
           PB_ERROR_TOO_LARGE);

    pb_sort_plan *plan = NULL;
    EXPECT(pb_sort_plan_new(PB_U32, 3, 3, NULL, &plan) == PB_ERROR_TYPE && !plan);
    EXPECT(pb_sort_plan_new(PB_U32, PB_KEYS_ONLY, 3, NULL, NULL) == PB_ERROR_NULL);
    EXPECT(pb_sort_run(NULL, keys, NULL, 3, NULL, 0) == PB_ERROR_NULL);
    EXPECT(pb_sort_plan_new(PB_U32, PB_PAIRS_APART, 2, NULL, &plan) == PB_OK);
    EXPECT(pb_sort_run(plan, keys, values, 3, NULL, 0) == PB_ERROR_PLAN);
    EXPECT(pb_sort_run(plan, keys, NULL, 2, NULL, 0) == PB_ERROR_NULL);
    EXPECT(pb_sort_run(plan, keys, values, 2, (char[1]){0}, 1) == PB_ERROR_BUFFER);
    pb_sort_plan_free(plan);
    EXPECT(keys[0] == 3 && keys[1] == 1 && values[0] == 0);
}

static void check_coders(void) {
    pb_crs *coder = NULL;
    const uint32_t codes[][2] = {{0, 1}, {1, 0}, {200, 57}, {UINT32_MAX, 2}};
    for (size_t i = 0; i < 4; i++)
        EXPECT(pb_crs_new(codes[i][0], codes[i][1], NULL, &coder) == PB_ERROR_CODE && !coder);
    EXPECT(pb_crs_new(1, 2, NULL, NULL) == PB_ERROR_NULL);
    EXPECT(pb_crs_new(1, 2, &(pb_options){.packet = 8}, &coder) == PB_OK);

    uint8_t stripe[3][64] = {{1}};
    uint8_t *shards[] = {stripe[0], stripe[1], stripe[2]};
    const uint8_t *data[] = {stripe[0]};
    EXPECT(pb_crs_encode(NULL, data, shards + 1, 64) == PB_ERROR_NULL);
    EXPECT(pb_crs_encode(coder, NULL, shards + 1, 64) == PB_ERROR_NULL);
    EXPECT(pb_crs_encode(coder, data, (uint8_t *[]){stripe[1], NULL}, 64) == PB_ERROR_NULL);
    EXPECT(pb_crs_encode(coder, data, shards + 1, 63) == PB_ERROR_SHARD_SIZE);
    EXPECT(pb_crs_decode(coder, shards, NULL, 0, 64) == PB_OK);
    EXPECT(pb_crs_decode(coder, shards, NULL, 1, 64) == PB_ERROR_NULL);
    EXPECT(pb_crs_decode(coder, shards, (uint8_t[]){3}, 1, 64) == PB_ERROR_SHARD);
    EXPECT(pb_crs_decode(coder, shards, (uint8_t[]){1, 1}, 2, 64) == PB_ERROR_SHARD);
    EXPECT(pb_crs_decode(coder, shards, (uint8_t[]){0, 1, 2}, 3, 64) == PB_ERROR_SHARD);
    EXPECT(pb_crs_update(coder, 1, NULL, stripe[0], shards + 1, 64) == PB_ERROR_SHARD);
    EXPECT(pb_crs_update(coder, 0, stripe[0], NULL, shards + 1, 64) == PB_ERROR_NULL);
    EXPECT(pb_copy(stripe[1], NULL, 64, NULL) == PB_ERROR_NULL);
    EXPECT(stripe[0][0] == 1 && stripe[1][0] == 0 && stripe[2][0] == 0);
    pb_crs_free(coder);
    pb_crs_free(NULL);
}

static void check_searches(void) {
    const uint32_t offsets[] = {0, 1, 1};
    const uint32_t targets[] = {1};
    const pb_graph graph = {2, offsets, .targets = targets};
    uint32_t parents[] = {7, 7};
    EXPECT(pb_bfs(NULL, 0, parents, NULL) == PB_ERROR_NULL);
    EXPECT(pb_bfs(&graph, 0, NULL, NULL) == PB_ERROR_NULL);
    EXPECT(pb_bfs(&graph, 2, parents, NULL) == PB_ERROR_ROOT);
    EXPECT(pb_bfs(&(pb_graph){.offsets = offsets}, 0, parents, NULL) == PB_ERROR_ROOT);
    EXPECT(pb_bfs(&graph, 0, parents, &(pb_options){.bfs = PB_BFS_HYBRID}) == PB_ERROR_UNSUPPORTED);
    EXPECT(pb_bfs(&(pb_graph){2, .offsets = offsets}, 0, parents, NULL) == PB_ERROR_NULL);
    EXPECT(pb_bfs(&(pb_graph){2, (uint32_t[]){0, 1, 0}, .targets = targets}, 0, parents, NULL) ==
           PB_ERROR_OFFSETS);
    EXPECT(pb_bfs(&(pb_graph){2, offsets, targets, (uint32_t[]){0, 0, 0}, targets}, 0, parents,
                  NULL) == PB_ERROR_GRAPH);
    EXPECT(pb_graph_check(&graph) == PB_OK);
    EXPECT(pb_graph_check(&(pb_graph){2, offsets, .targets = (uint32_t[]){2}}) == PB_ERROR_GRAPH);
    EXPECT(pb_graph_check(&(pb_graph){2, offsets, targets, offsets, targets}) == PB_ERROR_GRAPH);
    EXPECT(parents[0] == 7 && parents[1] == 7);
}

static void check_lack_of_memory(void) {
    const size_t count = (size_t)1 << 28;
    uint32_t *many = mmap(NULL, count * sizeof *many, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    const rlim_t limit = count * sizeof *many * 3 / 2;
    EXPECT(many != MAP_FAILED && setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}) == 0);
    many[0] = 1;
    const pb_options needs_scratch = {.sort = PB_SORT_RADIX_LSD};
    EXPECT(pb_sort(PB_U32, many, NULL, count, &needs_scratch) == PB_ERROR_MEMORY && many[0] == 1);
}

int main(void) {
    for (pb_status status = PB_OK; status <= PB_ERROR_DEVICE; status++)
        EXPECT(strcmp(pb_status_message(status), pb_status_message(status + 1)) != 0);
    EXPECT(strcmp(pb_status_message((pb_status)-1), "unknown status") == 0);
    EXPECT(strcmp(pb_version(), PB_VERSION) == 0);
    check_sorts();
    check_coders();
    check_searches();
    check_lack_of_memory();
}
