/* The built-in algorithms. Each file in this folder is a plug-in that is linked into the program:
 * it sees only the plug-in header and the library's public headers. */
#ifndef CLI_PLUGINS_BUILTIN_BUILTIN_H
#define CLI_PLUGINS_BUILTIN_BUILTIN_H

#include "cli/plugins/pbench.h"

/* In the order that they are listed in, then NULL. */
extern const pbench_plugin *const builtin_plugins[];

#endif
