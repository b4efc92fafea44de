/* A slot holds the input and then the output. The plug-in's check sees the original of the input,
 * so it cannot be misled by an implementation that edits its copy. */
#include "cli/families/own.h"

#include "cli/families/bytes.h"
#include "cli/families/reading.h"
#include "cli/plugins/loader.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Inputs add up to this much, which is beyond any branch predictor's memory. */
#define ROTATION_BYTES MIB
enum { MAX_INPUTS = 4096 };

/* The point's first case fills it, since only a case has loaded the plug-in. */
typedef struct {
    uint64_t seed;
    uint8_t *bytes;
    bool ready;
} own_input;

typedef struct {
    instance base;
    pbench_family hooks;
    pbench_own problem;
    const uint8_t *originals;
    size_t stride, output_at;
} own_instance;

static bool describe(instance *base, error_info *error) {
    own_instance *self = (own_instance *)base;
    pbench_own *problem = base->problem = &self->problem;
    for (size_t a = 0; a < base->family->axes.count; a++) {
        const axis *axis = &base->family->axes.items[a];
        problem->axes[a] = axis->words ? params_choice(base->point, axis->key, axis->words)
                                       : params_integer(base->point, axis->key);
    }
    if (!plugin_load_family(base->family->path, &self->hooks, error))
        return false;
    const char *obstacle = self->hooks.describe(problem);
    if (obstacle || max_size(problem->input_bytes, problem->output_bytes) > MAX_SIZE_BYTES)
        return FAIL(error, ERROR_CAPACITY, "%s", obstacle ? obstacle : "it exceeds any memory");
    if (!(problem->work > 0 || (problem->work == 0 && problem->input_bytes == 0)))
        return FAIL(error, ERROR_MACHINE, "the family's `describe` must set `work` above 0");
    if (problem->in_place && problem->output_bytes < problem->input_bytes)
        return FAIL(error, ERROR_MACHINE, "`in_place` needs an output as large as the input");
    instance_add_buffer(base, (slot_buffer){"the input", .bytes = problem->input_bytes});
    self->output_at = instance_add_buffer(
        base, (slot_buffer){"the output", problem->output_bytes, .written = true});
    self->stride = round_up(problem->input_bytes + 1, CACHE_LINE);
    base->inputs = min_size(max_size(ROTATION_BYTES / self->stride, 2), MAX_INPUTS);
    base->input_bytes = base->inputs * self->stride;
    base->work = base->cost = problem->work;
    base->uploads_inputs = true;
    return true;
}

static void *make_input(const params *point, void *file, uint64_t seed, error_info *error) {
    (void)point, (void)file, (void)error;
    return POOLED((own_input){.seed = seed});
}

static void free_input(void *input, const void *file) {
    (void)file;
    free(((own_input *)input)->bytes);
}

static const uint8_t *original(const own_instance *self, size_t input) {
    return self->originals + input * self->stride;
}

static const char *objection(const own_instance *self, size_t input, void *output) {
    pbench_own problem = self->problem;
    problem.input = original(self, input);
    problem.output = output;
    return self->hooks.check(&problem);
}

/* A check that passes an output which nothing has written would pass any implementation. */
static bool check_can_fail(const own_instance *self, error_info *error) {
    uint8_t *output = buffer_new(self->problem.output_bytes, error);
    bool fails = self->problem.input_bytes == 0;
    for (size_t input = 0; output && !fails && input < 2; input++) {
        bytes_poison(output, self->problem.output_bytes, &(repetition){NULL, input, .threads = 1});
        fails = objection(self, input, output);
    }
    const bool ok = output && (fails || FAIL(error, ERROR_MACHINE,
                                             "the family's `check` passes an output that nothing "
                                             "has written; it must return a reason for that"));
    free(output);
    return ok;
}

static bool bind(instance *base, void *shared, error_info *error) {
    own_instance *self = (own_instance *)base;
    own_input *input = shared;
    if (!input->bytes && !(input->bytes = buffer_new(base->input_bytes, error)))
        return false;
    self->originals = input->bytes;
    if (input->ready)
        return true;
    memset(input->bytes, 0, base->input_bytes);
    for (size_t i = 0; i < base->inputs; i++)
        self->hooks.generate(&self->problem, input->bytes + i * self->stride,
                             pbench_random(input->seed, i));
    if (self->problem.input_bytes &&
        memcmp(input->bytes, original(self, 1), base->input_bytes - self->stride) == 0)
        say_once("warning: %s's `generate` ignores its seed, so a replayed output would pass",
                 base->family->name);
    return input->ready = check_can_fail(self, error);
}

static void load(instance *base, const repetition *next) {
    own_instance *self = (own_instance *)base;
    pbench_own *problem = &self->problem;
    problem->input = memcpy(next->slot, original(self, next->input), problem->input_bytes);
    problem->output = next->slot + self->output_at;
    bytes_poison(problem->output, problem->output_bytes, next);
    if (problem->in_place)
        memcpy(problem->output, problem->input, problem->input_bytes);
}

static bool check(const instance *base, const repetition *done, error_info *error) {
    const own_instance *self = (const own_instance *)base;
    const char *reason = objection(self, done->input, self->problem.output);
    return !reason || FAIL(error, ERROR_WRONG, "%s", reason);
}

static bool check_input(const instance *base, const repetition *last, error_info *error) {
    const own_instance *self = (const own_instance *)base;
    return bytes_match(last->slot, original(self, last->input), self->problem.input_bytes, 1,
                       error) ||
           FAIL_WITHIN(error, "the input, a const buffer, was changed");
}

static bool dump(const instance *base, const repetition *last, const char *directory,
                 error_info *error) {
    const pbench_own *problem = base->problem;
    return file_write(directory, "in.bin", last->slot, problem->input_bytes, error) &&
           file_write(directory, "out.bin", problem->output, problem->output_bytes, error);
}

static axis_kind number_kind(const char *key) {
    return strcmp(key, "size") == 0 ? AXIS_BYTES : AXIS_COUNT;
}

/* Names go into ids, options and the names of figures' files. */
static bool check_name(const char *name, const char *what, error_info *error) {
    const char *const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return (name && *name && *name != '-' && !name[strspn(name, letters)]) ||
           FAIL(error, ERROR_INPUT, "%s, '%s', must be made of letters, digits, '-' and '_'", what,
                name ? name : "");
}

static bool is_free_key(const family *family, const char *key) {
    bool taken = IS_ONE_OF(key, "algo", "backend", "cache", "device", "input", "threads");
    FOR_EACH_REF (axis, family->axes)
        taken |= strcmp(axis->key, key) == 0;
    return !taken;
}

static bool read_axis(axis *own, pbench_axis declared, const family *family, error_info *error) {
    const char *key = declared.key ? declared.key : declared.option;
    *own = (axis){declared.option,
                  key,
                  declared.words ? NULL : "N,…",
                  declared.help ? declared.help : "",
                  declared.fallback,
                  .kind = declared.words ? AXIS_WORD : number_kind(key),
                  .allowed = {0, MAX_SIZE_BYTES}};
    if (!check_name(own->option, "an axis's option", error) ||
        !check_name(key, "an axis's key", error))
        return false;
    if (!is_free_key(family, key) || family_axis(family, own->option))
        return FAIL(error, ERROR_INPUT, "the axis '%s' is taken", key);
    if (!own->fallback)
        return FAIL(error, ERROR_INPUT, "--%s lacks its default values", own->option);
    text_list words = {0};
    bool ok = !declared.words || list_split(declared.words, &words, error);
    FOR_EACH (word, words)
        ok = ok && check_name(word, "an axis's word", error);
    APPEND(words, NULL);
    own->words = declared.words ? words.items : NULL;
    return ok && axis_parse(own, own->fallback, &(axis_values){0}, error);
}

const family *own_family_new(const pbench_family *declared, const char *path, error_info *error) {
    family *own = pool_new(1, sizeof *own);
    axis *axes = pool_new(PBENCH_MAX_AXES, sizeof *axes);
    *own = (family){declared->name,
                    declared->summary ? declared->summary : "",
                    declared->unit ? declared->unit : "items/s",
                    {axes, 0},
                    .instance_bytes = sizeof(own_instance),
                    .make_input = make_input,
                    .free_input = free_input,
                    .describe = describe,
                    .bind = bind,
                    .load = load,
                    .check = check,
                    .check_input = check_input,
                    .dump = dump,
                    .path = path};
    bool ok = check_name(own->name, "the family's name", error) &&
              ((declared->axes->option && !declared->axes->words) ||
               FAIL(error, ERROR_INPUT, "a family's first axis must be a number, its size"));
    for (size_t a = 0; ok && a < PBENCH_MAX_AXES && declared->axes[a].option; a++) {
        ok = read_axis(&axes[a], declared->axes[a], own, error);
        own->axes.count++;
    }
    return ok ? own : NULL;
}

/* Implementations see each axis by its place, and each word by its number. */
static const char *signature(const family *family) {
    const char *text = "";
    FOR_EACH_REF (axis, family->axes) {
        text = joined(text, " ", axis->key);
        for (const char *const *word = axis->words; word && *word; word++)
            text = joined(text, ",", *word);
    }
    return text;
}

bool own_families_agree(const family *a, const family *b) {
    return signature(a) == signature(b);
}

const family *own_family_of(const result *item) {
    family *own = pool_new(1, sizeof *own);
    axis *axes = pool_new(PBENCH_MAX_AXES, sizeof *axes);
    *own = (family){item->family, "", item->unit, .axes = {axes, 0}};
    for (size_t i = 0; i < item->params.count && own->axes.count < PBENCH_MAX_AXES; i++) {
        const param *value = &item->params.items[i];
        if (is_free_key(own, value->key))
            axes[own->axes.count++] =
                (axis){value->key, value->key,
                       .kind = value->type == PARAM_INTEGER ? number_kind(value->key) : AXIS_CUSTOM,
                       .allowed = {0, MAX_SIZE_BYTES}};
    }
    return own->axes.count && check_name(own->name, "", &(error_info){0}) ? own : NULL;
}
