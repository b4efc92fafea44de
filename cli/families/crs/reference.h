/* The parity that a coder must produce, from the definitions. It shares nothing with the library.
 */
#ifndef CLI_FAMILIES_CRS_REFERENCE_H
#define CLI_FAMILIES_CRS_REFERENCE_H

#include "cli/plugins/pbench.h"
#include "datasets/support/error.h"

/* Reads the problem's k data shards, and writes m parity shards end to end. */
void crs_reference_parity(const pbench_crs *problem, uint8_t *parity);

/* That shards made so agree with the problem's coefficients, which come from other code, at
 * symbols from first to last. */
bool crs_reference_verify(const pbench_crs *problem, error_info *error);

#endif
