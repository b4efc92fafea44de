/* --preset: a study's sweep, as defaults under the options that were typed. */
#ifndef CLI_COMMANDS_PRESET_H
#define CLI_COMMANDS_PRESET_H

#include "cli/commands/command.h"

/* Gives the typed options, and then those of the preset that they do not overrule. */
bool preset_expand(arguments *all, const arguments *typed, error_info *error);

/* Appends those of these "--name value" pairs that the typed options do not overrule. */
void preset_add_options(arguments *all, const arguments *typed, const family *family,
                        const char *options);

/* The preset's algorithms, and those of its peers that are built; "" without one. */
const char *preset_algorithms(const arguments *arguments);

#endif
