#include "cli/plugins/builtin/builtin.h"

/* One row for each file, with the name that it gave to BUILTIN_PLUGIN(). */
#define FOR_EACH_BUILTIN(X)                                                                        \
    X(builtin_copy)                                                                                \
    X(builtin_crs)                                                                                 \
    X(builtin_sort)                                                                                \
    X(builtin_segsort)                                                                             \
    X(builtin_bfs)

#define DECLARE(plugin) extern const pbench_plugin plugin;
#define ADDRESS(plugin) &plugin,

FOR_EACH_BUILTIN(DECLARE)

const pbench_plugin *const builtin_plugins[] = {FOR_EACH_BUILTIN(ADDRESS) NULL};
