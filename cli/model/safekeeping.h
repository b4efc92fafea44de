/* The one rule for files of results, so that no command loses what a user has measured or written.
 */
#ifndef CLI_MODEL_SAFEKEEPING_H
#define CLI_MODEL_SAFEKEEPING_H

#include "cli/base/output.h"

/* The "format" of each kind of file that holds results. */
#define RESULTS_FORMAT "pbench-results"
#define GATE_FORMAT "pbench-gate"
#define MAP_FORMAT "pbench-map"
#define PROFILE_FORMAT "profile" /* which is not JSON */

/* Makes an open output this process's own, for a file of that format. It fails with ERROR_INPUT if
 * another process has claimed it, or if it holds anything else. Earlier results there are kept as
 * FILE.old once the output is written. */
bool output_claim(output *output, const char *format, error_info *error);

/* For an output of any other kind: fails with ERROR_INPUT if it holds results. */
bool output_spares_results(const output *output, error_info *error);

/* Ends the process's claims. exit() does this too. */
void output_release_claims(void);

#endif
