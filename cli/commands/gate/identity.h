/* Which code the two sides really ran, going by the libraries that they loaded. */
#ifndef CLI_COMMANDS_GATE_IDENTITY_H
#define CLI_COMMANDS_GATE_IDENTITY_H

#include "cli/commands/gate/side.h"

/* Whether the sides' files, and all the libraries that they loaded, are the same bytes. */
bool sides_are_identical(const side *a, const side *b);

/* Fails with ERROR_INPUT if both sides loaded one library where each should have had its own.
 * `shared` names the files that are meant for both. */
bool sides_ran_own_libraries(const side *a, const side *b, text_list shared, error_info *error);

#endif
