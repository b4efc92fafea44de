#include "cli/measure/lookup.h"

#include "datasets/support/memory.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *key;
    void *value;
} entry;

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const entry *)a)->key, ((const entry *)b)->key);
}

static void free_entry(entry *item) {
    free(item->key);
    free(item);
}

void **lookup_slot(lookup *map, const char *key) {
    entry *fresh = array_new(1, sizeof *fresh);
    fresh->key = must(strdup(key));
    entry *found = *(entry **)must(tsearch(fresh, &map->tree, compare_keys));
    if (found != fresh)
        free_entry(fresh);
    return &found->value;
}

void *lookup_find(const lookup *map, const char *key) {
    entry *const *found = tfind(&(entry){(char *)key, NULL}, &map->tree, compare_keys);
    return found ? (*found)->value : NULL;
}

void lookup_free(lookup *map, void (*free_value)(void *value)) {
    while (map->tree) {
        entry *root = *(entry **)map->tree;
        tdelete(root, &map->tree, compare_keys);
        if (free_value)
            free_value(root->value);
        free_entry(root);
    }
}
