/* What the gate found, as JSON, and from that as a table and as Markdown. */
#ifndef CLI_COMMANDS_GATE_ACCOUNT_H
#define CLI_COMMANDS_GATE_ACCOUNT_H

#include "cli/commands/gate/contest.h"

#include <stdio.h>

/* `failure` is NULL if the gate passed. */
cJSON *account_build(const contest *contest, const pb_error *failure);

void account_print(const cJSON *account, FILE *stream);
char *account_markdown(const cJSON *account);

#endif
