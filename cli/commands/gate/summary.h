/* What the gate found: as a table, as Markdown and as JSON. */
#ifndef CLI_COMMANDS_GATE_SUMMARY_H
#define CLI_COMMANDS_GATE_SUMMARY_H

#include "cli/commands/gate/comparison.h"

/* `failure` is NULL if the gate passed. Outputs without a path are left out. */
bool summary_publish(const comparison *gate, const error_info *failure, output *json,
                     output *markdown, error_info *error);

#endif
