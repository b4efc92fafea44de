/* The parity that a coder must produce, from the definitions. It shares nothing with algos/crs. */
#ifndef CLI_FAMILIES_CRS_REFERENCE_H
#define CLI_FAMILIES_CRS_REFERENCE_H

#include "cli/plugins/pbench.h"

/* Reads the problem's k data shards, and writes m parity shards end to end. */
void crs_reference_parity(const pbench_crs *problem, uint8_t *parity);

#endif
