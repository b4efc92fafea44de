/* Defines the methods named METHODS_NAME for one kind of item. */
#ifndef ALGOS_SORT_ITEMS_TABLE_H
#define ALGOS_SORT_ITEMS_TABLE_H

#include "algos/sort/items/classic_parallel.h"
#include "algos/sort/items/lsd.h"
#include "algos/sort/items/presorted.h"

static void sort_classic(const sorter *sorter, sort_method method, void *items, size_t count,
                         bool parallel_form) {
    static const struct {
        void (*textbook)(item *items, size_t count);
        void (*parallel)(const struct sorter *sorter, item *items, size_t count);
    } forms[SORT_METHOD_COUNT] = {
        [SORT_BUBBLE] = {bubble_sort, bubble_parallel},
        [SORT_INSERTION] = {insertion_sort, insertion_parallel},
        [SORT_SELECTION] = {selection_sort, selection_parallel},
        [SORT_SHELL] = {shell_sort, shell_parallel},
        [SORT_QUICK] = {quick_sort, quick_parallel},
    };
    if (parallel_form)
        forms[method].parallel(sorter, items, count);
    else
        forms[method].textbook(items, count);
    sorter_decode(sorter, items, count);
}

const item_methods METHODS_NAME = {
    .hybrid = sort_hybrid,
    .sort_bounded = sort_bounded,
    .radix_lsd = sort_radix_lsd,
    .classic = sort_classic,
    .sort_short = sort_short,
    .merge = merge,
};

#endif
