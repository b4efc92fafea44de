/* The built-in matrices. */
#ifndef ALGOS_CRS_CAUCHY_H
#define ALGOS_CRS_CAUCHY_H

#include "algos/runtime/base.h"

/* Writes m rows of k coefficients. */
void crs_fill_cauchy(uint8_t *parity, pb_crs_matrix kind, uint32_t k, uint32_t m);

#endif
