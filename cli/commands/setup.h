/* Turns the options of a sweep into its settings and its plan. */
#ifndef CLI_COMMANDS_SETUP_H
#define CLI_COMMANDS_SETUP_H

#include "cli/commands/command.h"
#include "cli/measure/trial.h"

typedef struct {
    run_settings settings;
    plan_request request;
    plan plan;
    error_info no_device;
} sweep_setup;

bool setup_sweep(sweep_setup *setup, const arguments *typed, error_info *error);

#endif
