/* A map from text to pointers. Zero-initialise it. */
#ifndef CLI_MEASURE_LOOKUP_H
#define CLI_MEASURE_LOOKUP_H

typedef struct {
    void *tree;
} lookup;

/* The place that holds the key's value, which starts as NULL. The key is copied. */
void **lookup_slot(lookup *map, const char *key) __attribute__((returns_nonnull));

/* The key's value, or NULL. */
void *lookup_find(const lookup *map, const char *key);

/* `free_value` may be NULL. */
void lookup_free(lookup *map, void (*free_value)(void *value));

#endif
