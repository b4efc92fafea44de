#include "cli/commands/gate/summary.h"

#include "cli/base/json.h"
#include "cli/base/units.h"
#include "cli/commands/gate/identity.h"
#include "cli/model/safekeeping.h"
#include "cli/report/grid.h"

#include <math.h>

typedef struct {
    const comparison *gate;
    const error_info *failure;
    /* With one program on both sides, the smallest slowdowns that would show; otherwise NaN. */
    double typical_percent, noisiest_percent;
} outcome;

static bool has_ratio(const gate_case *item) {
    return !item->cause && item->test.log_ratios.count > 0;
}

static summary ratio_of(const gate_case *item) {
    const summary shift = paired_estimate(&item->test.log_ratios);
    return (summary){exp(shift.median), exp(shift.low), exp(shift.high)};
}

static double median(const sample_list *samples) {
    return summarise(samples).median;
}

static void estimate_detectable(outcome *outcome) {
    const comparison *gate = outcome->gate;
    sample_list slowdowns = {0};
    FOR_EACH_REF (item, gate->cases) {
        const sample_list *log_ratios = &item->test.log_ratios;
        if (log_ratios->count >= PAIRED_FIRST_LOOK) {
            const double percent = 100 * paired_detectable(log_ratios);
            APPEND(slowdowns, percent);
            outcome->noisiest_percent = fmax(outcome->noisiest_percent, percent);
        }
    }
    outcome->typical_percent = median(&slowdowns);
}

static void add_case_json(cJSON *json, const gate_case *item, double threshold) {
    json_set_text(json, "id", item->id);
    json_set_text(json, "verdict", gate_verdict_names[item->verdict]);
    json_set_text(json, "cause", item->cause);
    if (!has_ratio(item))
        return;
    const summary ratio = ratio_of(item);
    json_set_number(json, "ratio", ratio.median);
    json_set(json, "interval", cJSON_CreateDoubleArray((double[]){ratio.low, ratio.high}, 2));
    json_set_integer(json, "pairs", item->test.pairs);
    json_set_number(json, "base_ns", median(&item->run_ns[BASE]));
    json_set_number(json, "new_ns", median(&item->run_ns[NEW]));
    json_set_number(json, "base_prepare_ns", median(&item->prepare_ns[BASE]));
    json_set_number(json, "new_prepare_ns", median(&item->prepare_ns[NEW]));
    cJSON_AddBoolToObject(json, "prepare_slower", prepares_slower(item, threshold));
}

static cJSON *outcome_json(const outcome *outcome) {
    const comparison *gate = outcome->gate;
    cJSON *document = cJSON_CreateObject();
    json_set_text(document, "format", GATE_FORMAT);
    json_set_integer(document, "version", 1);
    cJSON_AddBoolToObject(document, "passed", !outcome->failure);
    json_set_text(document, "cause", outcome->failure ? outcome->failure->message : NULL);
    json_set_number(document, "threshold_percent", 100 * gate->threshold);
    for (const side *side = gate->sides; side < gate->sides + SIDE_COUNT; side++) {
        cJSON *json = cJSON_Parse(side->run_json ? side->run_json : "{}");
        json_set_text(json, "path", side->path);
        json_set(document, side->role, json);
    }
    if (!isnan(outcome->typical_percent)) {
        cJSON *json = cJSON_AddObjectToObject(document, "detectable_percent");
        json_set_number(json, "typical", outcome->typical_percent);
        json_set_number(json, "noisiest", outcome->noisiest_percent);
    }
    cJSON *cases = cJSON_AddArrayToObject(document, "cases");
    FOR_EACH_REF (item, gate->cases)
        add_case_json(json_add_object(cases), item, gate->threshold);
    return document;
}

static void add_row(grid *grid, const gate_case *item) {
    const bool fails = item->verdict == GATE_SLOWER || item->verdict >= GATE_LOST;
    GRID_CELLS(grid, item->id, gate_verdict_names[item->verdict]);
    grid_stress(grid, fails);
    if (has_ratio(item)) {
        const summary ratio = ratio_of(item);
        GRID_CELLS(grid, format_time(median(&item->run_ns[BASE])),
                   format_time(median(&item->run_ns[NEW])), interned("%.3f", ratio.median),
                   interned("%.3f to %.3f", ratio.low, ratio.high),
                   interned("%zu", item->test.pairs));
    } else if (item->cause) {
        grid_add(grid, CELL_REST, "%s", item->cause);
    }
    grid_end_row(grid);
}

static void print_for_comment(const grid *grid, FILE *stream) {
    grid_print_markdown(grid, markdown_text, stream);
}

static text_list warnings_of(const comparison *gate) {
    text_list lines = {0};
    for (size_t which = BASE; which <= NEW; which++) {
        FOR_EACH (warning, gate->sides[which].warnings) {
            const bool both = WHERE(other, gate->sides[1 - which].warnings, other == warning).count;
            if (!both || which == BASE)
                APPEND(lines, interned("%s: %s",
                                       both            ? "Both sides say"
                                       : which == BASE ? "The base says"
                                                       : "The new side says",
                                       warning));
        }
    }
    return lines;
}

static void print_findings(FILE *stream, const outcome *outcome, bool markdown) {
    const comparison *gate = outcome->gate;
    void (*print)(const grid *, FILE *) = markdown ? print_for_comment : grid_print;
    grid times = grid_new("case|verdict|>base|>new|>new ÷ base|>98% interval|>pairs");
    grid preparations = grid_new("case|>base prepare|>new prepare");
    FOR_EACH_REF (item, gate->cases) {
        add_row(&times, item);
        if (has_ratio(item) && prepares_slower(item, gate->threshold))
            GRID_ROW(&preparations, item->id, format_time(median(&item->prepare_ns[BASE])),
                     format_time(median(&item->prepare_ns[NEW])));
    }
    print(&times, stream);
    if (gate->profile) {
        fputs("\nBoth sides were given the profile ", stream);
        const char *ending = interned("%s.", gate->profile);
        if (markdown)
            markdown_text(stream, ending);
        print_line(stream, "%s", markdown ? "" : ending);
    }
    if (grid_has_rows(&preparations))
        fputs("\nWarning: prepare is slower in these cases, and the times above leave it out.\n\n",
              stream);
    print(&preparations, stream);
    if (!isnan(outcome->typical_percent))
        fprintf(stream,
                "\nBoth sides are the same program. The smallest slowdown that this runner can "
                "detect is about %.1f%% in a typical case, and %.1f%% in the noisiest.\n",
                outcome->typical_percent, outcome->noisiest_percent);
}

static bool write_markdown(output *output, const outcome *outcome, error_info *error) {
    draft *draft = draft_new();
    FILE *stream = draft->stream;
    fprintf(stream, "## pbench gate: %s\n\n", outcome->failure ? "failed" : "passed");
    markdown_text(stream, outcome->failure ? outcome->failure->message : "No confirmed slowdown");
    fprintf(stream, ". The threshold is %g%%.\n\n", 100 * outcome->gate->threshold);
    FOR_EACH (warning, warnings_of(outcome->gate)) {
        markdown_text(stream, warning);
        fputs("\n\n", stream);
    }
    print_findings(stream, outcome, true);
    return output_write(output, draft, error);
}

bool summary_publish(const comparison *gate, const error_info *failure, output *json,
                     output *markdown, error_info *error) {
    outcome outcome = {gate, failure, NAN, NAN};
    if (sides_are_identical(&gate->sides[BASE], &gate->sides[NEW]))
        estimate_detectable(&outcome);
    FILE *stream = json->stream == stdout || markdown->stream == stdout ? stderr : stdout;
    FOR_EACH (warning, warnings_of(gate))
        print_line(stderr, "pbench: %s", warning);
    print_findings(stream, &outcome, false);
    if (!failure)
        fprintf(stream, "\nPassed: no confirmed slowdown above %g%%.\n", 100 * gate->threshold);

    return (!json->path || output_write_json(json, outcome_json(&outcome), error)) &&
           (!markdown->path || write_markdown(markdown, &outcome, error));
}
