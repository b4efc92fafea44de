#include "cli/commands/help.h"

#include "cli/report/grid.h"
#include "datasets/support/text.h"

#include <stdlib.h>

void print_axes(const family *family) {
    for (const axis *axis = family->axes; axis < family->axes + family->axis_count; axis++) {
        const char *value = axis->value_name ? axis->value_name : "NAME,…";
        char *usage = text_new("--%s %s", axis->option, axis->kind == AXIS_SWITCH ? "" : value);
        char *words = NULL;
        for (const char *const *word = axis->words; axis->kind == AXIS_WORD && *word; word++)
            text_join(&words, ", ", *word);
        printf("  %s%*s %s%s%s", usage, 22 - (int)text_letters(usage), "", axis->help,
               words ? ": " : "", words ? words : "");
        printf(axis->fallback ? " (%s)\n" : "\n", axis->fallback);
        free(words);
        free(usage);
    }
}

void print_command_help(const command *command) {
    printf("pbench %s: %s\n\nUsage: pbench %s %s\n\nOptions, with defaults in brackets:\n",
           command->name, command->summary, command->name, command->usage);
    grid grid = {0};
    for (const command_option *option = command->options; option->name; option++) {
        const char letter[] = {'-', option->letter, ',', ' ', '\0'};
        grid_add(&grid, CELL_LEFT, "  %s--%s %s", option->letter ? letter : "", option->name,
                 option->value_name ? option->value_name : "");
        grid_add(&grid, CELL_REST, "%s", option->help);
        grid_end_row(&grid);
    }
    grid_print(&grid, stdout);
    for (const family *const *family = families;
         command->takes_axes && !command->borrows && *family; family++) {
        printf("\nFor %s:\n", (*family)->name);
        print_axes(*family);
        for (const preset *preset = (*family)->extras.presets; preset && preset->name; preset++)
            printf("  --preset %-13s --algo %s %s\n", preset->name, preset->algorithms,
                   preset->options);
    }
    printf("\nExamples:\n%s", command->examples);
}
