#include "datasets/graph/ids.h"

#include "datasets/input/numbers.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Handles of texts follow those of small numbers, and all must fit in 32 bits. */
#define MAX_SMALL_LIMIT ((size_t)1 << 30)
enum { FIRST_BUCKETS = 1024 };

const char *vertex_name(const vertex_names *names, uint32_t vertex,
                        char digits[VERTEX_NAME_DIGITS]) {
    if (names->texts && vertex >= names->numbered)
        return names->texts + names->starts[vertex - names->numbered];
    snprintf(digits, VERTEX_NAME_DIGITS, "%u", names->numbers ? names->numbers[vertex] : vertex);
    return digits;
}

static bool find_id(const vertex_names *names, uint32_t vertices, const char *name,
                    uint32_t *vertex) {
    const char *end = name;
    uint64_t number = 0;
    const bool is_number = scan_number(&end, &number) && !*end;
    if (!names->numbers) {
        *vertex = (uint32_t)number;
        return is_number && number < vertices;
    }
    for (*vertex = 0; *vertex < vertices; ++*vertex) {
        if (*vertex < names->numbered
                ? is_number && names->numbers[*vertex] == number
                : strcmp(names->texts + names->starts[*vertex - names->numbered], name) == 0)
            return true;
    }
    return false;
}

bool vertex_named(const vertex_names *names, uint32_t vertices, const char *name,
                  uint32_t *vertex) {
    if (find_id(names, vertices, name, vertex))
        return true;
    line_reader lines = {.next = names->labels ? names->labels : ""};
    for (slice label; line_next(&lines, &label);) {
        const slice number = field_next(&label, " ");
        if (slices_equal(label, slice_of(name))) {
            char digits[VERTEX_NAME_DIGITS];
            snprintf(digits, sizeof digits, "%.*s", SLICE_TEXT(number));
            return find_id(names, vertices, digits, vertex);
        }
    }
    return false;
}

void vertex_names_free(vertex_names *names) {
    free(names->labels);
    free(names->numbers);
    free(names->texts);
    free(names->starts);
    *names = (vertex_names){0};
}

static void give_up(edge_collector *collector, error_kind kind, const char *why) {
    if (!collector->failed)
        error_set(&collector->failure, kind, "%s", why);
    collector->failed = true;
}

/* Keeps the old block if there is no larger one. */
static void *enlarge(edge_collector *collector, void *block, size_t count, size_t item_bytes) {
    void *larger = collector->failed ? NULL : reallocarray(block, max_size(count, 1), item_bytes);
    if (!larger)
        give_up(collector, ERROR_CAPACITY, "out of memory");
    return larger ? larger : block;
}

void collector_start(edge_collector *collector, size_t small_limit) {
    small_limit = round_up(min_size(small_limit + 1, MAX_SMALL_LIMIT), 64);
    *collector = (edge_collector){.small_limit = (uint32_t)small_limit,
                                  .used = array_new(small_limit / 64, sizeof(uint64_t)),
                                  .buckets = array_new(FIRST_BUCKETS, sizeof(id_bucket)),
                                  .bucket_count = FIRST_BUCKETS};
}

void collector_grow(edge_collector *collector) {
    edge_list *list = &collector->list;
    list->edges = enlarge(collector, list->edges, 2 * list->count, sizeof(edge));
}

static id_bucket bucket_for(const char *text, size_t length, size_t start) {
    if (length > sizeof(uint64_t))
        return (id_bucket){start, .hash = (uint32_t)(random_mix(text_hash(text)) % UINT32_MAX) + 1};
    id_bucket bucket = {0};
    for (size_t i = 0; i < length; i++)
        bucket.key = bucket.key << 8 | (uint8_t)text[i];
    return bucket;
}

/* Without a text, it finds a vacant one. */
static id_bucket *find_bucket(const edge_collector *collector, id_bucket wanted, const char *text) {
    for (size_t at = wanted.hash ? wanted.hash : random_mix(wanted.key);; at++) {
        id_bucket *bucket = &collector->buckets[at & (collector->bucket_count - 1)];
        if (!bucket->number ||
            (text && bucket->hash == wanted.hash &&
             (wanted.hash ? strcmp(collector->names.texts + bucket->key, text) == 0
                          : bucket->key == wanted.key)))
            return bucket;
    }
}

static void rehash(edge_collector *collector) {
    id_bucket *old = collector->buckets;
    const size_t count = collector->bucket_count;
    id_bucket *larger = buffer_new(2 * count * sizeof *old, &(error_info){0});
    if (!larger) {
        give_up(collector, ERROR_CAPACITY, "out of memory");
        return;
    }
    collector->buckets = memset(larger, 0, 2 * count * sizeof *old);
    collector->bucket_count *= 2;
    for (size_t i = 0; i < count; i++) {
        if (old[i].number)
            *find_bucket(collector, old[i], NULL) = old[i];
    }
    free(old);
}

/* The id is spelled out after the known texts, and stays there if it is new. */
uint32_t collector_text(edge_collector *collector, const char *prefix, slice id) {
    vertex_names *names = &collector->names;
    const size_t length = strlen(prefix) + (size_t)(id.end - id.begin);
    if (names->text_bytes + length + 1 > collector->text_capacity) {
        collector->text_capacity = 2 * (names->text_bytes + length + 1);
        names->texts = enlarge(collector, names->texts, collector->text_capacity, 1);
    }
    if (names->text_count >= MAX_SMALL_LIMIT)
        give_up(collector, ERROR_INPUT,
                "it has more than the limit of 2^30 distinct large or textual ids");
    if (collector->failed)
        return 0;
    char *text = names->texts + names->text_bytes;
    *(char *)mempcpy(stpcpy(text, prefix), id.begin, (size_t)(id.end - id.begin)) = '\0';
    const id_bucket wanted = bucket_for(text, length, names->text_bytes);
    id_bucket *bucket = find_bucket(collector, wanted, text);
    if (bucket->number)
        return collector->small_limit + bucket->number - 1;
    if ((names->text_count & (names->text_count - 1)) == 0)
        names->starts = enlarge(collector, names->starts, 2 * names->text_count, sizeof(size_t));
    if (collector->failed)
        return 0;
    names->starts[names->text_count++] = names->text_bytes;
    names->text_bytes += length + 1;
    *bucket = (id_bucket){wanted.key, (uint32_t)names->text_count, wanted.hash};
    if (4 * names->text_count > 3 * collector->bucket_count)
        rehash(collector);
    return collector->small_limit + (uint32_t)names->text_count - 1;
}

bool collector_has_text(const edge_collector *collector, slice id) {
    char *text = must(strndup(id.begin, slice_length(id)));
    const bool known = find_bucket(collector, bucket_for(text, strlen(text), 0), text)->number;
    free(text);
    return known;
}

uint32_t collector_large(edge_collector *collector, uint64_t id) {
    char digits[24];
    char *first = digits + sizeof digits;
    for (; id; id /= 10)
        *--first = (char)('0' + id % 10);
    return collector_text(collector, "", (slice){first, digits + sizeof digits});
}

static uint32_t vertex_of(const edge_collector *collector, const uint32_t *ranks, uint32_t handle) {
    if (handle >= collector->small_limit)
        return (uint32_t)collector->names.numbered + (handle - collector->small_limit);
    const uint64_t below = collector->used[handle / 64] & (((uint64_t)1 << handle % 64) - 1);
    return ranks[handle / 64] + (uint32_t)count_bits(below);
}

static void renumber(edge_collector *collector, const uint32_t *ranks) {
    vertex_names *names = &collector->names;
    for (size_t word = 0, next = 0; word < collector->small_limit / 64; word++) {
        for (uint64_t bits = collector->used[word]; bits; bits &= bits - 1)
            names->numbers[next++] = (uint32_t)(64 * word) + lowest_bit(bits);
    }
    edge *edges = collector->list.edges;
#pragma omp parallel for if (collector->list.count > UINT16_MAX)
    for (size_t i = 0; i < collector->list.count; i++)
        edges[i] = (edge){vertex_of(collector, ranks, edges[i].from),
                          vertex_of(collector, ranks, edges[i].to)};
    collector->list.vertices = (uint32_t)(names->numbered + names->text_count);
}

bool collector_finish(edge_collector *collector, error_info *error) {
    vertex_names *names = &collector->names;
    uint32_t *ranks = array_new(collector->small_limit / 64, sizeof *ranks);
    for (size_t word = 0; word < collector->small_limit / 64; word++) {
        ranks[word] = (uint32_t)names->numbered;
        names->numbered += count_bits(collector->used[word]);
    }
    names->numbers = enlarge(collector, NULL, names->numbered, sizeof(uint32_t));
    if (collector->failed)
        *error = collector->failure;
    else
        renumber(collector, ranks);
    free(ranks);
    free(collector->used);
    free(collector->buckets);
    return !collector->failed;
}
