/* What built-in implementations share when they fill in the plug-in interface. */
#ifndef CLI_FAMILIES_BUILTIN_H
#define CLI_FAMILIES_BUILTIN_H

#include "cli/measure/trial.h"

/* A skip for ERROR_CAPACITY, and otherwise a failure. */
pbench_status job_error(pbench_job *job, const pb_error *error);

/* Gives an `ocl` job a zeroed state whose first member is its ocl_task, and starts that task. */
void *job_start_task(pbench_job *job, size_t state_bytes) __attribute__((returns_nonnull));

/* What every hook of such a job returns. */
pbench_status job_task_status(pbench_job *job);

void job_release_task(pbench_job *job);

/* Sets `output` to the complement of `expected`, so that every byte left unwritten is wrong. */
void poison_against(uint8_t *restrict output, const uint8_t *restrict expected, size_t bytes);

/* Bytes that follow a buffer, to show a write past its end. */
void guard_set(uint8_t *guard, size_t bytes);
bool guard_intact(const uint8_t *guard, size_t bytes);

/* Fails with ERROR_WRONG, naming the first byte that differs. */
bool bytes_match(const uint8_t *found, const uint8_t *expected, size_t bytes, pb_error *error);

/* The `size` bytes of an --input file, or else random ones. Free them. */
void *make_bytes(const cJSON *params, const input_source *source, pb_error *error);

/* A `shrink` that quarters `size`. */
bool shrink_size(cJSON *params);

/* Whether a host job that touches `footprint` bytes should write around the caches. Near the last
 * cache's size that depends on its other users, so `run` is tried both ways. */
bool job_should_stream(pbench_job *job, size_t footprint,
                       void (*run)(const pbench_job *job, bool stream));

/* Tells the user how their file was read, once however often it is. */
void say_once(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
