#include "cli/plugins/builtin/builtin.h"

extern const pbench_plugin builtin_copy, builtin_crs, builtin_sort, builtin_segsort, builtin_bfs;

const pbench_plugin *const builtin_plugins[] = {&builtin_copy,    &builtin_crs, &builtin_sort,
                                                &builtin_segsort, &builtin_bfs, NULL};
