#include "cli/families/builtin.h"

#include "datasets/file.h"
#include "datasets/random.h"
#include "datasets/support/clock.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTE = 0xC5 };
/* Enough for the cache to settle on what it keeps. */
#define STREAM_ATTEMPTS ((size_t)12)
#define SMALLEST_PILOT_BYTES (64 * KIB)

pbench_status job_error(pbench_job *job, const pb_error *error) {
    return (error->kind == ERROR_CAPACITY ? pbench_skip : pbench_fail)(job, error->message);
}

void *job_start_task(pbench_job *job, size_t state_bytes) {
    ocl_task *task = job->state = array_new(1, state_bytes);
    *task = ocl_task_start(job_device(job));
    return task;
}

pbench_status job_task_status(pbench_job *job) {
    const ocl_task *task = job->state;
    job->build_ns = task->build_ns;
    return task->failed ? job_error(job, &task->error) : PBENCH_OK;
}

void job_release_task(pbench_job *job) {
    ocl_task_release(job->state);
    free(job->state);
}

void poison_against(uint8_t *restrict output, const uint8_t *restrict expected, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        output[i] = (uint8_t)~expected[i];
}

void guard_set(uint8_t *guard, size_t bytes) {
    memset(guard, GUARD_BYTE, bytes);
}

bool guard_intact(const uint8_t *guard, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (guard[i] != GUARD_BYTE)
            return false;
    }
    return true;
}

bool bytes_match(const uint8_t *found, const uint8_t *expected, size_t bytes, pb_error *error) {
    if (memcmp(found, expected, bytes) == 0)
        return true;
    size_t at = 0;
    while (found[at] == expected[at])
        at++;
    return FAIL(error, ERROR_WRONG, "byte %zu is 0x%02X, not 0x%02X", at, found[at], expected[at]);
}

void *make_bytes(const cJSON *params, const input_source *source, pb_error *error) {
    const size_t size = json_integer(params, "size");
    uint8_t *bytes = buffer_new(size, error);
    if (bytes && !source->path)
        random_bytes(bytes, size, source->seed);
    if (bytes && source->path && !file_read(source->path, bytes, size, error)) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

bool shrink_size(cJSON *params) {
    const size_t size = json_integer(params, "size");
    json_set_integer(params, "size", size / 4);
    return size > SMALLEST_PILOT_BYTES;
}

bool job_should_stream(pbench_job *job, size_t footprint,
                       void (*run)(const pbench_job *job, bool stream)) {
    const size_t cache = cpu_last_cache_bytes();
    if (footprint < cache / 4 || footprint > 2 * cache)
        return cpu_should_stream(footprint);
    double fastest[2] = {INFINITY, INFINITY};
    for (size_t attempt = 0; attempt < 2 * STREAM_ATTEMPTS; attempt++) {
        const bool stream = attempt >= STREAM_ATTEMPTS;
        const uint64_t start = clock_ns();
        run(job, stream);
        fastest[stream] = fmin(fastest[stream], clock_ns_since(start));
    }
    return fastest[true] < fastest[false];
}

void say_once(const char *format, ...) {
    static char last[1024];
    va_list arguments;
    va_start(arguments, format);
    char *text = text_flatten(text_from_list(format, arguments));
    va_end(arguments);
    if (strncmp(text, last, sizeof last - 1) != 0)
        fprintf(stderr, "pbench: %s\n", text);
    snprintf(last, sizeof last, "%s", text);
    free(text);
}
