/* Profiles as a program meets them: they leave its process alone, and their maps pick methods. */
#include "tests/library/expect.h"

#include <pbench/algos.h>

#include <dlfcn.h>
#include <fenv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 20000, MOST_SEGMENTS = 64 };

static size_t files_opened, bytes_allocated;

static void note_opening(const char *path) {
    files_opened += strncmp(path, "/sys/", 5) != 0 && strncmp(path, "/proc/", 6) != 0;
}

/* These definitions come before the C library's. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FILE *fopen(const char *path, const char *mode) {
    note_opening(path);
    return ((__typeof__(&fopen))dlsym(RTLD_NEXT, "fopen"))(path, mode);
}

int open(const char *path, int flags, ...);
int open(const char *path, int flags, ...) {
    note_opening(path);
    return ((__typeof__(&open))dlsym(RTLD_NEXT, "open"))(path, flags);
}

void *malloc(size_t bytes) {
    bytes_allocated += bytes;
    return aligned_alloc(16, (bytes + 15) / 16 * 16);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static pb_profile *parsed(const char *text) {
    pb_profile *profile = NULL;
    EXPECT(pb_profile_parse(text, strlen(text), &profile, NULL) == PB_OK);
    return profile;
}

static uint32_t keys[COUNT];
static uint64_t offsets[MOST_SEGMENTS + 1];

/* The keys use all their bits, so the fix method, and no other, says that it has widened them. */
static void draw(size_t count, size_t segments) {
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (i + 1) * 2654435761U;
    for (size_t i = 0; i <= segments; i++)
        offsets[i] = count * i / segments;
}

static bool is_sorted(size_t segments) {
    bool sorted = true;
    for (size_t segment = 0; segment < segments; segment++) {
        for (size_t i = offsets[segment] + 1; i < offsets[segment + 1]; i++)
            sorted &= keys[i - 1] < keys[i];
    }
    return sorted;
}

static size_t bytes_to_sort(size_t count, size_t segments, pb_options options) {
    draw(count, segments);
    bytes_allocated = 0;
    EXPECT(pb_segsort(PB_U32, keys, NULL, offsets, segments, &options) == PB_OK &&
           is_sorted(segments));
    return bytes_allocated;
}

static void check_that_nothing_is_read_unasked(void) {
    bytes_to_sort(COUNT, 4, (pb_options){0});
    pb_profile_free(parsed("version = 1"));
    EXPECT(files_opened == 0);
    pb_profile *profile = NULL;
    EXPECT(pb_profile_load("absent", &profile) == PB_ERROR_FILE && files_opened == 1);
    EXPECT(pb_profile_load(NULL, &profile) == PB_ERROR_NULL &&
           pb_profile_load("absent", NULL) == PB_ERROR_NULL);
}

/* It comes first, so that the library finds its defaults under these conditions too. */
static void check_locale_and_floats(void) {
    EXPECT(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',');
    fesetround(FE_DOWNWARD);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_ALL_EXCEPT);
    const int traps = fegetexcept();
    pb_profile *profile = parsed("version = 1.0\ncopy.stream_from_bytes = 4095.99999999999999999\n"
                                 "segsort.method.seq.5000.7 = seg-fix");
    EXPECT(pb_segsort_pick(PB_U32, 1000, 9, &(pb_options){.profile = profile}) == PB_SEGSORT_FIX);
    const char *const refused[] = {"version = 1\ncopy.stream_from_bytes = 4096.1",
                                   "version = 1\ncopy.stream_from_bytes = 4096,0"};
    for (size_t i = 0; i < 2; i++)
        EXPECT(pb_profile_parse(refused[i], strlen(refused[i]), &(pb_profile *){NULL}, NULL) ==
               PB_ERROR_PROFILE);
    for (size_t i = 0; pb_setting_at(i); i++)
        pb_setting_default(i, "a device");
    EXPECT(fetestexcept(FE_ALL_EXCEPT) == 0 && fegetexcept() == traps &&
           fegetround() == FE_DOWNWARD);
    EXPECT(*localeconv()->decimal_point == ',');
    fesetenv(FE_DFL_ENV);
    EXPECT(pb_profile_entry_at(profile, 1)->number == 4096);
    pb_profile_free(profile);
}

static void check_the_reach_of_cells(void) {
    pb_profile *profile = parsed("version = 1\nsegsort.method.seq.4096.16 = seg-fix\n"
                                 "segsort.method.seq.1048576.16 = seg-merge\n"
                                 "segsort.method.seq.4194304.16 = seg-loop\n"
                                 "segsort.method.omp.4096.16 = seg-radix\n");
    const struct {
        size_t count, segments;
        pb_segsort_method method;
    } jobs[] = {{1024, 16, PB_SEGSORT_FIX},     {256, 4, PB_SEGSORT_FIX},
                {4096, 64, PB_SEGSORT_FIX},     {255, 16, PB_SEGSORT_BINNED},
                {4097, 16, PB_SEGSORT_BINNED},  {1024, 3, PB_SEGSORT_BINNED},
                {1024, 65, PB_SEGSORT_BINNED},  {0, 0, PB_SEGSORT_BINNED},
                {500000, 16, PB_SEGSORT_MERGE}, {550000, 16, PB_SEGSORT_LOOP}};
    pb_options options = {.profile = profile};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        EXPECT(pb_segsort_pick(PB_U32, jobs[i].count, jobs[i].segments, &options) ==
               jobs[i].method);
    EXPECT(pb_segsort_pick(PB_U64, 4096, 16, &options) == PB_SEGSORT_BINNED);
    options.threads = 2;
    EXPECT(pb_segsort_pick(PB_U32, 1024, 16, &options) == PB_SEGSORT_RADIX);
    options.segsort = PB_SEGSORT_LOOP;
    EXPECT(pb_segsort_pick(PB_U32, 1024, 16, &options) == PB_SEGSORT_LOOP);
    pb_profile_free(profile);
}

/* A method is known by the memory that it takes. */
static void check_one_call(void) {
    pb_profile *profile = parsed("version = 1\nsegsort.method.seq.16384.16 = seg-merge");
    const pb_options mapped = {.profile = profile};
    const pb_options merge = {.segsort = PB_SEGSORT_MERGE};
    EXPECT(bytes_to_sort(4096, 16, mapped) == bytes_to_sort(4096, 16, merge));
    EXPECT(bytes_to_sort(4096, 16, mapped) != bytes_to_sort(4096, 16, (pb_options){0}));
    EXPECT(bytes_to_sort(4096, 2, mapped) == bytes_to_sort(4096, 2, (pb_options){0}));
    pb_profile_free(profile);
}

static size_t workspace_of(pb_type type, pb_layout layout, pb_options options) {
    pb_segsort_plan *plan = NULL;
    EXPECT(pb_segsort_plan_new(type, layout, COUNT, &options, &plan) == PB_OK);
    const size_t bytes = pb_segsort_workspace(plan);
    pb_segsort_plan_free(plan);
    return bytes;
}

/* Returns how many of the methods need more than the usual one. */
static size_t check_workspace(pb_type type, pb_layout layout, const pb_profile *profile) {
    size_t larger = 0;
    for (pb_segsort_method method = PB_SEGSORT_FIX; method <= PB_SEGSORT_LOOP; method++) {
        const size_t bytes = workspace_of(type, layout, (pb_options){.segsort = method});
        EXPECT(workspace_of(type, layout, (pb_options){.profile = profile}) >= bytes);
        larger += bytes > workspace_of(type, layout, (pb_options){0});
    }
    return larger;
}

static void check_plans(void) {
    pb_profile *profile = parsed("version = 1\nsegsort.method.seq.80000.4 = seg-fix\n"
                                 "segsort.method.seq.400.4 = seg-merge\n"
                                 "segsort.method.seq.400.64 = seg-radix\n"
                                 "segsort.method.seq.4000.64 = seg-loop\n");
    size_t larger = 0;
    for (pb_type type = PB_U32; type <= PB_F64; type++) {
        for (pb_layout layout = PB_KEYS_ONLY; layout <= PB_PAIRS_PACKED; layout++)
            larger += check_workspace(type, layout, profile);
    }
    EXPECT(larger > 0);
    pb_segsort_plan *plan = NULL;
    EXPECT(pb_segsort_plan_new(PB_U32, PB_KEYS_ONLY, COUNT, &(pb_options){.profile = profile},
                               &plan) == PB_OK);
    pb_profile_free(profile);
    const size_t bytes = pb_segsort_workspace(plan);
    void *workspace = malloc(bytes);
    const size_t jobs[][2] = {{COUNT, 4}, {COUNT, 64}, {100, 4}, {100, 64}, {1000, 64}};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        bool widened = false;
        draw(jobs[i][0], jobs[i][1]);
        bytes_allocated = 0;
        EXPECT(pb_segsort_run(plan, keys, NULL, offsets, jobs[i][1], workspace, bytes, &widened) ==
               PB_OK);
        EXPECT(is_sorted(jobs[i][1]) && widened == (i == 0) && bytes_allocated == 0);
    }
    free(workspace);
    pb_segsort_plan_free(plan);
}

int main(void) {
    check_locale_and_floats();
    check_that_nothing_is_read_unasked();
    check_the_reach_of_cells();
    check_one_call();
    check_plans();
}
