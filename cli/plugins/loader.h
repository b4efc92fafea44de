/* Opens plug-ins. They stay loaded until the process ends, so only child processes do that. */
#ifndef CLI_PLUGINS_LOADER_H
#define CLI_PLUGINS_LOADER_H

#include "cli/plugins/pbench.h"
#include "datasets/support/error.h"

/* What a plug-in lists. The rows have no hooks, and their texts are interned. */
typedef struct {
    const char *path, *library;
    double timeout; /* in seconds, for loading it; 0 for none */
    pbench_impl *rows;
    uint32_t count;
    bool has_family;
    pbench_family family; /* its hooks mean nothing in this process */
} plugin_listing;

/* Asks a child process about the plug-in at the absolute `path`. */
bool plugin_list(plugin_listing *listing, error_info *error);

/* Loads one row into this process, with fields that are newer than the plug-in left at zero. */
bool plugin_load_row(const char *path, uint32_t row, pbench_impl *impl, error_info *error);

/* The same for its family. */
bool plugin_load_family(const char *path, pbench_family *family, error_info *error);

/* Where the peer plug-in NAME.so lies beside this program; NULL if it is not built. */
const char *plugin_find_peer(const char *name);

#endif
