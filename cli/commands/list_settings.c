#include "cli/commands/list_settings.h"

#include "cli/base/json.h"
#include "cli/base/values.h"
#include "cli/report/grid.h"

#include <pbench/algos.h>

/* By the bits of pb_setting.reach. */
static const char *const reach_names[] = {"one-thread", "threads", "cpu-shape", "gpu-shape"};

static const struct {
    const char *name, *in_range;
} forms[] = {[PB_SETTING_WHOLE] = {"whole", ""},
             [PB_SETTING_POWER_OF_TWO] = {"power-of-two", "powers of two"},
             [PB_SETTING_ODD] = {"odd", "odd"},
             [PB_SETTING_REAL] = {"real", "with fractions"}};

/* As a profile would have it. A real setting is a float, whose further digits mean nothing. */
static const char *number_text(const pb_setting *setting, double value) {
    return interned(setting->form == PB_SETTING_REAL ? "%.7g" : "%.0f", value);
}

void list_settings_as_text(void) {
    grid grid = grid_new("name|>default here|range");
    grid_add_title(&grid, CELL_REST, "meaning");
    const pb_setting *setting = NULL;
    for (size_t i = 0; (setting = pb_setting_at(i)); i++) {
        const char *range = joined(number_text(setting, setting->least), " to ",
                                   number_text(setting, setting->most));
        GRID_ROW(&grid, setting->name, number_text(setting, pb_setting_default(i, NULL)),
                 joined(range, ", ", forms[setting->form].in_range),
                 setting->default_rule
                     ? interned("%s. The default is %s.", setting->meaning, setting->default_rule)
                     : interned("%s.", setting->meaning));
    }
    grid_print(&grid, stdout);
}

static void add_setting(cJSON *json, const pb_setting *setting, double usual) {
    text_list families = {0};
    list_add_parts(&families, setting->families, ",");
    json_set_text(json, "name", setting->name);
    json_set_text(json, "meaning", setting->meaning);
    json_set(json, "families", cJSON_CreateStringArray(families.items, (int)families.count));
    cJSON *reach = cJSON_AddArrayToObject(json, "reach");
    for (size_t bit = 0; bit < COUNT_OF(reach_names); bit++) {
        if (setting->reach >> bit & 1)
            cJSON_AddItemToArray(reach, cJSON_CreateString(reach_names[bit]));
    }
    json_set_text(json, "form", forms[setting->form].name);
    json_set_number(json, "least", setting->least);
    json_set_number(json, "most", setting->most);
    json_set(json, "default", cJSON_CreateRaw(number_text(setting, usual)));
    json_set_text(json, "default_rule", setting->default_rule);
    json_set_text(json, "job", setting->job);
}

void list_settings_as_json(void) {
    cJSON *document = cJSON_CreateObject();
    cJSON *settings = cJSON_AddArrayToObject(document, "settings");
    for (size_t i = 0; pb_setting_at(i); i++)
        add_setting(json_add_object(settings), pb_setting_at(i), pb_setting_default(i, NULL));
    json_print(document, stdout);
}
