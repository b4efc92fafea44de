/* The map of seg-auto in a profile. A cell gives the method for jobs near one size and segment
 * count.
 */
#ifndef CLI_COMMANDS_TUNE_CELLS_H
#define CLI_COMMANDS_TUNE_CELLS_H

#include "cli/commands/tune/tuner.h"

/* A knob for each cell that is worth choosing in this area. It adds their jobs to the area. */
knob_list cell_knobs(tuner *tuner, area *area);

/* Sets the cells of a map from `pbench recommend`, for the back ends that are being tuned. */
bool import_map(const tuner *tuner, const char *path, params *settings, error_info *error);

#endif
