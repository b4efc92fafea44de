#ifndef CLI_COMMANDS_HELP_H
#define CLI_COMMANDS_HELP_H

#include "cli/commands/command.h"

void print_command_help(const command *command);

/* A family's options, one per line. */
void print_axes(const family *family);

#endif
