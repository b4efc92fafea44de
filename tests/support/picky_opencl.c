/* Preloaded between pbench and OpenCL, it makes a device whose speed and faults depend on the size
 * of a work-group. The tuner's decisions can then be tested without close timings.
 *
 *   PICKY="256=8 64=2 32=crash"   what happens at each size; any other size takes 8 ms
 *
 * A number is the milliseconds that a launch takes. The words are `crash`, `hang`, `wrong`, which
 * launches nothing, `unbuilt`, and `noisy`, which takes from 2 to 32 ms. `2/20` takes the second
 * time if a launch has at least PICKY_LARGE work-items, or once ./log has the text PICKY_AFTER. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static const char *behaviour(size_t group_size) {
    for (const char *rule = getenv("PICKY"); rule; rule = strchr(rule + 1, ' ')) {
        char *end = NULL;
        if (strtoul(rule, &end, 10) == group_size)
            return end + 1;
    }
    return "8";
}

static bool is(const char *rule, const char *word) {
    return strncmp(rule, word, strlen(word)) == 0;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    static const char definition[] = "#define GROUP_SIZE ";
    const char *size = strstr(strings[0], definition);
    const bool fails =
        size && is(behaviour(strtoul(size + strlen(definition), NULL, 10)), "unbuilt");
    return REAL(clCreateProgramWithSource)(
        context, count, fails ? &(const char *){"nonsense"} : strings, lengths, errcode_ret);
}

static bool is_in_log(const char *wanted) {
    static char text[1 << 16];
    FILE *log = wanted ? fopen("log", "re") : NULL;
    if (!log)
        return false;
    text[fread(text, 1, sizeof text - 1, log)] = '\0';
    fclose(log);
    return strstr(text, wanted) != NULL;
}

static uint32_t milliseconds(const char *rule, size_t items) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    if (is(rule, "noisy"))
        return 2U << (state >> 24) % 5;
    char *end = NULL;
    const uint64_t usual = strtoul(rule, &end, 10);
    const char *large = getenv("PICKY_LARGE");
    const bool is_second =
        (large && items >= strtoul(large, NULL, 10)) || is_in_log(getenv("PICKY_AFTER"));
    return (uint32_t)(*end == '/' && is_second ? strtoul(end + 1, NULL, 10) : usual);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    const char *rule = behaviour(local_work_size[0]);
    if (is(rule, "crash"))
        abort();
    while (is(rule, "hang"))
        pause();
    if (is(rule, "wrong"))
        return CL_SUCCESS;
    usleep(1000 * milliseconds(rule, global_work_size[0]));
    return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}
