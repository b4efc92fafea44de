#include "cli/families/crs/crs.h"

#include "cli/families/copy/copy.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

double crs_traffic(const cJSON *params) {
    const cJSON *lost = json_get(params, "lost");
    return 1 +
           (lost ? cJSON_GetArraySize(lost) : json_number(params, "m")) / json_number(params, "k");
}

/* Whether labels name the packet, which they do if the results have several. */
static bool *shows_packet(const figure *figure) {
    size_t a = 0;
    while (strcmp(crs_axes[a].key, "packet") != 0)
        a++;
    return &figure->shown[a];
}

/* Cases that differ only in their packet share this. */
static char *contender_key(const result *item) {
    const char *id = json_text(item->record, "id");
    const char *packet = strstr(id, "/packet=");
    const char *rest = packet ? strchrnul(packet + 1, '/') : "";
    return text_new("%.*s%s %u", (int)(packet ? (size_t)(packet - id) : strlen(id)), id, rest,
                    item->repeat);
}

/* The XOR coders like very different packets, so one size for both would flatter one of them. */
static void fill_at_best_packets(figure *figure, void (*fill)(struct figure *figure)) {
    const result **best = array_new(figure->count, sizeof(result *));
    size_t count = 0;
    lookup places = {0};
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        char *key = contender_key(item);
        void **slot = lookup_slot(&places, key);
        free(key);
        *slot = *slot ? *slot : &best[count++];
        const result **place = *slot;
        if (!*place || result_throughput(item) > result_throughput(*place))
            *place = item;
    }
    lookup_free(&places, NULL);
    struct figure thinned = *figure;
    thinned.results = best;
    thinned.count = count;
    if (count < figure->count) {
        text_append(&thinned.chart.subtitle, "; XOR coders at their best packets");
        *shows_packet(&thinned) = false;
    }
    fill(&thinned);
    figure->chart = thinned.chart;
    free(best);
}

static void fill_transfers(figure *figure) {
    fill_at_best_packets(figure, figure_fill_with_transfers);
}

static bool has_packets(const result *item) {
    return json_get(item->params, "packet");
}

static void fill_packets(figure *figure) {
    if (*shows_packet(figure))
        figure_fill_throughput(figure);
}

static void fill_under_ceiling(figure *figure) {
    fill_at_best_packets(figure, figure_fill_throughput);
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
         .fill = fill_transfers},
        {.name = "packets",
         .title = "the XOR form by packet size",
         BY_SIZE,
         .by_backend = true,
         .wanted = has_packets,
         .fill = fill_packets},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        draw_figures(canvas, &crs_family, &kinds[i]);
}
