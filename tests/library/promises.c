/* What <pbench/algos.h> promises about buffers and threads, for a program that links the installed
 * library. Many threads with small stacks call at once and share their coders and plans. Every
 * buffer touches a page that faults, so even a read outside it is caught. */
#include "tests/library/expect.h"

#include <pbench/algos.h>

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { THREADS = 8, STACK_BYTES = 128 << 10, K = 10, M = 4, VERTICES = 20000, DEGREE = 6 };

typedef struct {
    uint64_t random;
    pb_options options;
    bool at_start; /* whether buffers follow the faulting page, or else end at it */
    size_t mapping_count;
    struct {
        void *start;
        size_t bytes;
    } mappings[K + M + 2];
} caller;

static pb_crs *shared_coder;
static pb_bfs_plan *shared_plan;
static pb_graph shared_graph;

static uint64_t draw(caller *self) {
    self->random = self->random * 6364136223846793005U + 1442695040888963407U;
    return self->random >> 32 | self->random << 32;
}

/* `slack` bytes lie between it and the page, to misalign it. */
static void *fenced(caller *self, size_t bytes, size_t slack) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t inner = (bytes + slack + page - 1) / page * page;
    uint8_t *start = mmap(NULL, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(start != MAP_FAILED && mprotect(start + page, inner, PROT_READ | PROT_WRITE) == 0);
    self->mappings[self->mapping_count].start = start;
    self->mappings[self->mapping_count++].bytes = inner + 2 * page;
    return start + page + (self->at_start ? slack : inner - bytes - slack);
}

static void unmap_all(caller *self) {
    for (; self->mapping_count > 0; self->mapping_count--)
        munmap(self->mappings[self->mapping_count - 1].start,
               self->mappings[self->mapping_count - 1].bytes);
    self->at_start = draw(self) % 4 == 0;
}

static uint64_t key_at(const uint8_t *keys, size_t index, size_t width) {
    uint64_t key = 0;
    memcpy(&key, keys + index * width, width);
    return key;
}

/* Keys of every magnitude make a radix sort recurse as deep as it can. */
static uint64_t make_key(size_t index, size_t width, bool skewed) {
    const uint64_t mixed = (index + 1) * 0x9E3779B97F4A7C15U >> (64 - 8 * width);
    return skewed ? mixed >> index % (8 * width) : mixed;
}

/* With `segments` 0, it is a plain sort. */
static void check_sort(caller *self, size_t count, size_t segments) {
    const size_t width = draw(self) % 2 ? 8 : 4;
    const pb_type type = width == 8 ? PB_U64 : PB_U32;
    const bool skewed = draw(self) % 2;
    const size_t slack = draw(self) % 4 ? 0 : draw(self) % 8;
    uint8_t *keys = fenced(self, count * width, slack);
    uint32_t *values = draw(self) % 2 ? fenced(self, count * sizeof *values, 0) : NULL;
    uint64_t *offsets = fenced(self, (segments + 2) * sizeof *offsets, 0);
    offsets += !self->at_start && segments > 0;
    const size_t parts = segments ? segments : 1;
    for (size_t i = 0; i <= parts; i++)
        offsets[i] = count * i * i / (parts * parts);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = make_key(i, width, skewed);
        memcpy(keys + i * width, &key, width);
        sum += key * key + key;
        if (values)
            values[i] = (uint32_t)i;
    }
    EXPECT((segments ? pb_segsort(type, keys, values, offsets, segments, &self->options)
                     : pb_sort(type, keys, values, count, &self->options)) == PB_OK);
    for (size_t part = 0; part < parts; part++) {
        for (size_t i = offsets[part]; i < offsets[part + 1]; i++) {
            const uint64_t key = key_at(keys, i, width);
            EXPECT(i == offsets[part] || key_at(keys, i - 1, width) <= key);
            EXPECT(!values || key == make_key(values[i], width, skewed));
            sum -= key * key + key;
        }
    }
    EXPECT(sum == 0);
    unmap_all(self);
}

static void check_coder(caller *self, const pb_crs *coder, size_t size) {
    uint8_t *shards[K + M];
    for (size_t shard = 0; shard < K + M; shard++) {
        shards[shard] = fenced(self, size, 0);
        for (size_t i = 0; i < size; i++)
            shards[shard][i] = (uint8_t)draw(self);
    }
    uint8_t *saved = fenced(self, size, 0);
    const uint8_t changed = (uint8_t)(draw(self) % K);
    EXPECT(pb_crs_encode(coder, (const uint8_t *const *)shards, shards + K, size) == PB_OK);
    for (size_t i = 0; i < size; i++)
        saved[i] = (uint8_t)draw(self);
    EXPECT(pb_crs_update(coder, changed, shards[changed], saved, shards + K, size) == PB_OK);
    /* The parity now describes the new shard, so a repair must bring that one back. */
    uint8_t lost[M] = {changed};
    for (size_t i = 1; i < M; i++)
        lost[i] = (uint8_t)((lost[i - 1] + 1 + draw(self) % 3) % (K + M));
    EXPECT(pb_crs_decode(coder, shards, lost, 1 + draw(self) % M, size) == PB_OK);
    EXPECT(memcmp(shards[changed], saved, size) == 0);
    EXPECT(pb_copy(saved, shards[K], size, &self->options) == PB_OK);
    EXPECT(memcmp(shards[K], saved, size) == 0);
    unmap_all(self);
}

/* Vertex v is joined to v + 1, v + 30 and v + 900, round a ring. */
static void make_graph(caller *self) {
    uint32_t *offsets = fenced(self, (VERTICES + 1) * sizeof *offsets, 0);
    uint32_t *targets = fenced(self, sizeof(uint32_t[VERTICES][DEGREE]), 0);
    const uint32_t steps[DEGREE] = {1, 30, 900, VERTICES - 900, VERTICES - 30, VERTICES - 1};
    for (uint32_t v = 0; v <= VERTICES; v++)
        offsets[v] = v * DEGREE;
    for (uint32_t arc = 0; arc < VERTICES * DEGREE; arc++)
        targets[arc] = (arc / DEGREE + steps[arc % DEGREE]) % VERTICES;
    shared_graph = (pb_graph){VERTICES, offsets, targets, offsets, targets};
}

static size_t depth_of(const uint32_t *parents, uint32_t vertex) {
    size_t depth = 0;
    for (; parents[vertex] != vertex; vertex = parents[vertex])
        EXPECT(parents[vertex] < VERTICES && ++depth < VERTICES);
    return depth;
}

static void check_search(caller *self) {
    const uint32_t root = (uint32_t)(draw(self) % VERTICES);
    uint32_t *planned = fenced(self, VERTICES * sizeof *planned, 0);
    uint32_t *direct = fenced(self, VERTICES * sizeof *direct, 0);
    const size_t bytes = pb_bfs_workspace(shared_plan);
    void *workspace = fenced(self, bytes, draw(self) % 2);
    EXPECT(pb_bfs_run(shared_plan, root, planned, workspace, bytes, NULL) == PB_OK);
    EXPECT(pb_bfs(&shared_graph, root, direct, &self->options) == PB_OK);
    EXPECT(depth_of(direct, root) == 0 && depth_of(direct, (root + 931) % VERTICES) == 3);
    for (uint32_t v = 0; v < VERTICES; v += 7)
        EXPECT(depth_of(planned, v) == depth_of(direct, v));
    unmap_all(self);
}

static bool method_exists(const pb_options *options) {
    return pb_sort(PB_U32, NULL, NULL, 0, options) == PB_OK;
}

static void *call_everything(void *argument) {
    caller *self = argument;
    pb_options *options = &self->options;
    for (size_t count = 0; count < 300; count++) {
        check_sort(self, count, 0);
        check_sort(self, count, 1 + draw(self) % 40);
    }
    for (options->sort = 0; method_exists(options); options->sort++) {
        const bool slow = options->sort >= PB_SORT_BUBBLE && options->sort <= PB_SORT_SELECTION;
        for (size_t round = 0; round < 4; round++)
            check_sort(self, draw(self) % (slow ? 3000 : 500000 >> 2 * round), 0);
    }
    options->sort = 0;
    for (options->segsort = 0; method_exists(options); options->segsort++) {
        for (size_t segments = 2; segments < 10000; segments *= 12)
            check_sort(self, draw(self) % 150000, segments);
    }
    options->segsort = 0;
    for (options->bfs = 0; method_exists(options); options->bfs++)
        check_search(self);
    options->bfs = 0;
    options->stores = PB_STORES_STREAMING;
    for (options->packet = 0; options->packet <= 72; options->packet += 24) {
        pb_crs *own = NULL;
        EXPECT(pb_crs_new(K, M, options, &own) == PB_OK);
        for (size_t units = 0; units < (options->packet ? 4 : 200); units++)
            check_coder(self, own, options->packet ? units * 8 * options->packet : units);
        pb_crs_free(own);
    }
    for (size_t round = 0; round < 200; round++)
        check_coder(self, shared_coder, 1 + draw(self) % 5000);
    return NULL;
}

int main(void) {
    static caller callers[THREADS + 1];
    make_graph(&callers[THREADS]);
    EXPECT(pb_crs_new(K, M, NULL, &shared_coder) == PB_OK);
    EXPECT(pb_bfs_plan_new(&shared_graph, NULL, &shared_plan) == PB_OK);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    /* A large guard, since a large frame would step over a single page. */
    EXPECT(pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
           pthread_attr_setguardsize(&attributes, 1 << 20) == 0);
    const uint32_t disabled[] = {0, 0, PB_ISA_AVX512 | PB_ISA_GFNI, UINT32_MAX};
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        callers[i] = (caller){i, .options = {i < 4 ? 1 : 3, .disabled_isa = disabled[i % 4]}};
        EXPECT(pthread_create(&threads[i], &attributes, call_everything, &callers[i]) == 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    pb_bfs_plan_free(shared_plan);
    pb_crs_free(shared_coder);
}
