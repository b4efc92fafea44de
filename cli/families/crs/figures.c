#include "cli/families/crs/crs.h"

#include "cli/families/copy/copy.h"

double crs_traffic(const cJSON *params) {
    const cJSON *lost = json_get(params, "lost");
    return 1 +
           (lost ? cJSON_GetArraySize(lost) : json_number(params, "m")) / json_number(params, "k");
}

static void fill_under_ceiling(figure *figure) {
    figure_fill_throughput(figure);
    copy_add_ceiling(figure, crs_traffic(figure->results[0]->params));
}

#define BY_SIZE .script = "plots/throughput.gp", .x_key = "size", .x_label = "data size"

void crs_draw(canvas *canvas) {
    static const figure_kind kinds[] = {
        {.name = "throughput", .title = "throughput", BY_SIZE, .fill = fill_under_ceiling},
        {.name = "transfers",
         .title = "with and without transfers",
         BY_SIZE,
         .wanted = result_is_on_device,
         .fill = figure_fill_with_transfers},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        draw_figures(canvas, &crs_family, &kinds[i]);
}
