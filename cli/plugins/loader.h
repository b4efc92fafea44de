/* Opens plug-ins. They stay loaded until the program ends. */
#ifndef CLI_PLUGINS_LOADER_H
#define CLI_PLUGINS_LOADER_H

#include "cli/plugins/pbench.h"
#include "datasets/support/error.h"

/* The same file always gives the same pointer. */
const pbench_plugin *plugin_open(const char *path, pb_error *error);

/* Implementation number `index`, with fields that are newer than the plug-in left at zero. */
bool plugin_impl(const pbench_plugin *plugin, uint32_t index, pbench_impl *impl, pb_error *error);

/* Where the peer plug-in NAME.so lies beside this program, to be freed; NULL if it is not built. */
char *plugin_find_peer(const char *name);

#endif
