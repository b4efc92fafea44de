/* `pbench list --settings`: the library's table of settings. */
#ifndef CLI_COMMANDS_LIST_SETTINGS_H
#define CLI_COMMANDS_LIST_SETTINGS_H

void list_settings_as_text(void);
void list_settings_as_json(void);

#endif
