/* A Cauchy matrix over consecutive points has many 2 × 2 blocks [a b; b a], which take three
 * products and not four, as in Karatsuba's method:
 *
 *     p0      = (a + b) x0 + b (x0 + x1)
 *     p0 + p1 =        (a + b) (x0 + x1)
 *
 * The same works for any block whose four elements sum to zero. So in a paired matrix, the second
 * column of a pair multiplies the sum of the two sources, the second row of a pair gives the sum of
 * the two targets, and the coefficient in a second row and a first column is zero. */
#ifndef ALGOS_CRS_PAIRS_H
#define ALGOS_CRS_PAIRS_H

#include "algos/runtime/base.h"

/* An order of a recipe's columns and rows. Pairs come first, and the two of a pair are adjacent. */
typedef struct {
    uint8_t columns[PB_CRS_MAX_SHARDS], rows[PB_CRS_MAX_SHARDS];
    uint32_t paired_columns, paired_rows; /* both even */
} crs_pairing;

/* The recipe's own order, with no pairs. */
void crs_no_pairs(crs_pairing *pairing, const pb_crs_recipe *recipe);

/* Looks for the order that saves the most products. */
void crs_find_pairs(crs_pairing *pairing, const pb_crs_recipe *recipe);

/* Element (r, j) of the matrix in that order, with the pairs that the pairing counts. */
uint8_t crs_paired_coefficient(const crs_pairing *pairing, const pb_crs_recipe *recipe, uint32_t r,
                               uint32_t j);

#endif
