#include "cli/base/lookup.h"

#include "datasets/random.h"
#include "datasets/support/text.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

typedef struct lookup_pair {
    char *key; /* NULL where the table is vacant */
    uint64_t hash;
    void *value;
} pair;

static lookup texts;

void lookup_release(void) {
    texts = (lookup){0};
    pool_release();
}

/* The key's pair, or the vacant one that it would take. The capacity is a power of two. */
static pair *probe(const lookup *map, const char *key, uint64_t hash) {
    for (size_t at = random_mix(hash);; at++) {
        pair *next = &map->pairs[at & (map->capacity - 1)];
        if (!next->key || (next->hash == hash && strcmp(next->key, key) == 0))
            return next;
    }
}

static void grow(lookup *map) {
    const lookup old = *map;
    map->capacity = max_size(2 * old.capacity, FIRST_CAPACITY);
    map->pairs = pool_new(map->capacity, sizeof(pair));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.pairs[i].key)
            *probe(map, old.pairs[i].key, old.pairs[i].hash) = old.pairs[i];
    }
}

static pair *add(lookup *map, const char *key) {
    if (2 * map->count >= map->capacity)
        grow(map);
    const uint64_t hash = text_hash(key);
    pair *found = probe(map, key, hash);
    if (!found->key) {
        *found = (pair){memcpy(pool_new(strlen(key) + 1, 1), key, strlen(key) + 1), hash, NULL};
        map->count++;
    }
    return found;
}

void **lookup_entry(lookup *map, const char *key) {
    return &add(map, key)->value;
}

void *lookup_find(const lookup *map, const char *key) {
    return map->count ? probe(map, key, text_hash(key))->value : NULL;
}

bool lookup_is_new(lookup *map, const char *key) {
    const size_t before = map->count;
    add(map, key);
    return map->count > before;
}

void *lookup_default(lookup *map, const char *key, const void *value) {
    void **entry = lookup_entry(map, key);
    return *entry ? *entry : (*entry = (void *)value);
}

const char *intern(const char *text) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *copy = text ? add(&texts, text)->key : NULL;
    pthread_mutex_unlock(&lock);
    return copy;
}

const char *intern_owned(char *text) {
    const char *copy = intern(text);
    free(text);
    return copy;
}

const char *interned(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_from_list(format, arguments);
    va_end(arguments);
    return intern_owned(text);
}

const char *joined(const char *first, const char *separator, const char *second) {
    return interned("%s%s%s", first, *first && *second ? separator : "", second);
}

const char *counted(size_t count, const char *noun) {
    return interned("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

bool keys_have(text_list keys, const char *key) {
    FOR_EACH (known, keys) {
        if (key && strcmp(known, key) == 0)
            return true;
    }
    return false;
}

text_list keys_join(text_list first, text_list second, const char *except) {
    text_list keys = {0};
    for (size_t i = 0; i < first.count + second.count; i++) {
        const char *key = i < first.count ? first.items[i] : second.items[i - first.count];
        if (key && !IS_ONE_OF(except, key) && !keys_have(keys, key))
            APPEND(keys, key);
    }
    return keys;
}
