/* Defines the methods named METHODS_NAME for one kind of item. */
#ifndef ALGOS_SORT_ITEMS_TABLE_INL_H
#define ALGOS_SORT_ITEMS_TABLE_INL_H

#include "algos/sort/items/classic_parallel-inl.h"
#include "algos/sort/items/entry-inl.h"
#include "algos/sort/items/lsd-inl.h"
#include "algos/sort/items/nans-inl.h"

static void sort_classic(const sorter *sorter, void *items, size_t count) {
    static const struct {
        void (*textbook)(item *items, size_t count);
        void (*parallel)(const struct sorter *sorter, item *items, size_t count);
    } forms[] = {
        [PB_SORT_BUBBLE] = {bubble_sort, bubble_parallel},
        [PB_SORT_INSERTION] = {insertion_sort, insertion_parallel},
        [PB_SORT_SELECTION] = {selection_sort, selection_parallel},
        [PB_SORT_SHELL] = {shell_sort, shell_parallel},
        [PB_SORT_QUICK] = {quick_sort, quick_parallel},
    };
    if (sorter->parallel_form)
        forms[sorter->method].parallel(sorter, items, count);
    else
        forms[sorter->method].textbook(items, count);
    sorter_decode(sorter, items, count);
}

const item_methods METHODS_NAME = {
    .tiny = sort_tiny_unencoded,
    .set_nans_aside = set_nans_aside,
    .stable_segments = PAIRS ? sort_segments_stably : NULL,
    .hybrid = sort_hybrid,
    .sort_bounded = sort_bounded,
    .radix_lsd = sort_radix_lsd,
    .classic = sort_classic,
    .sort_short = sort_short,
    .merge = merge,
};

#endif
