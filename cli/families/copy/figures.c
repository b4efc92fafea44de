#include "cli/families/guides.h"
#include "cli/families/registry.h"

static void add_transfer(figure *figure, const result *item, const char *note, double ns) {
    if (ns > 0)
        figure_add(figure, item, note, exact_point(0, result_rate_at(item, ns)));
}

static void fill_transfers(figure *figure) {
    FOR_EACH (item, figure->results) {
        add_transfer(figure, item, "upload", item->device_times.upload_ns);
        add_transfer(figure, item, "download", item->device_times.download_ns);
    }
}

static const figure_kind figures[] = {{"throughput", "Memory bandwidth", .x_key = "size"},
                                      {"transfers", "Transfers between host and device", "size",
                                       .wanted = result_has_transfers, .fill = fill_transfers},
                                      {0}};

static const key_wording wordings[] = {{"size", NULL, "%s", "bytes copied"}, {0}};

const family_guide copy_guide = {&copy_family, "Copying", wordings, .figures = figures};
