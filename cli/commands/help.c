#include "cli/commands/help.h"

#include "cli/report/grid.h"
#include "datasets/support/text.h"

static const char *with_default(const char *help, const char *fallback) {
    return fallback ? interned("%s (%s)", help, fallback) : help;
}

void print_axes(const family *family) {
    FOR_EACH_REF (axis, family->axes) {
        const char *value = axis->value_name ? axis->value_name : "NAME,…";
        const char *usage =
            interned("--%s %s", axis->option, axis->kind == AXIS_SWITCH ? "" : value);
        const char *words = "";
        for (const char *const *word = axis->words; axis->kind == AXIS_WORD && *word; word++)
            words = joined(words, ", ", *word);
        printf("  %s%*s %s\n", usage, 22 - (int)text_letters(usage), "",
               with_default(joined(axis->help, ": ", words), axis->fallback));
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
        grid_add(&grid, CELL_REST, "%s", with_default(option->help, option->fallback));
        grid_end_row(&grid);
    }
    grid_print(&grid, stdout);
    FOR_EACH (family, command->takes_axes && !command->borrows ? families : (family_list){0}) {
        printf("\nFor %s:\n", family->name);
        print_axes(family);
        for (const preset *preset = command_option_named(command, "preset") ? family->extras.presets
                                                                            : NULL;
             preset && preset->name; preset++)
            printf("  --preset %-13s --algo %s %s\n", preset->name, preset->algorithms,
                   preset->options);
    }
    printf("\nExamples:\n%s", command->examples);
}
