/* --preset: a study's sweep, as defaults under the options that were typed. */
#ifndef CLI_COMMANDS_PRESET_H
#define CLI_COMMANDS_PRESET_H

#include "cli/commands/command.h"

typedef struct {
    const preset *preset; /* NULL without --preset */
    const family *family;
    cJSON *options, *axes;
} preset_defaults;

/* Free it either way. */
bool preset_read(preset_defaults *defaults, const arguments *arguments, pb_error *error);

/* The preset's algorithms, and those of its peers that are built. Free it. */
char *preset_algorithms(const preset_defaults *defaults, registry *registry);

void preset_free(preset_defaults *defaults);

#endif
