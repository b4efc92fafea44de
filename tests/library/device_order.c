/* PB_STABLE and PB_DESCENDING on OpenCL, for every method and in both shapes, against qsort().
 * Each kind of item needs kernels of its own, so only FULL=1 goes through all of those below. */
#include "tests/library/expect.h"

#include <pbench/opencl.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEYS = 40000, FEW_KEYS = 2500, USUAL_KINDS = 2, BOTH = PB_STABLE | PB_DESCENDING };

typedef struct {
    pb_type type;
    bool pairs;
    uint32_t order;
} item_kind;

static const item_kind kinds[] = {
    {PB_F32, true, BOTH},          {PB_I64, false, BOTH},     {PB_F64, false, PB_STABLE},
    {PB_F32, false, BOTH},         {PB_U32, true, PB_STABLE}, {PB_I32, true, PB_DESCENDING},
    {PB_F64, true, BOTH},          {PB_U64, true, BOTH},      {PB_F64, false, PB_DESCENDING},
    {PB_F32, true, PB_DESCENDING},
};

/* Empty segments, some for each kind of kernel, and one that is longer than any tile. */
static const uint64_t lengths[] = {0, 1, 2, 7, 8, 9, 40, 47, 300, 0, 1024, 1025, 2049, 3000};
enum { SEGMENTS = sizeof lengths / sizeof *lengths + 1 };

static cl_context context;
static cl_command_queue queue;
static item_kind kind;
static uint64_t given[MOST_KEYS]; /* each key's bits */

static double as_float(uint64_t bits) {
    const union {
        uint64_t bits;
        double wide;
        float narrow;
    } key = {bits};
    return kind.type == PB_F64 ? key.wide : key.narrow;
}

static bool has_floats(void) {
    return kind.type == PB_F32 || kind.type == PB_F64;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(uint64_t a, uint64_t b) {
    const int direction = kind.order & PB_DESCENDING ? -1 : 1;
    if (!has_floats())
        return direction * (kind.type == PB_I32   ? COMPARE((int32_t)a, (int32_t)b)
                            : kind.type == PB_I64 ? COMPARE((int64_t)a, (int64_t)b)
                                                  : COMPARE(a, b));
    const double x = as_float(a);
    const double y = as_float(b);
    if (isnan(x) || isnan(y))
        return !isnan(y) - !isnan(x);
    return direction * (x != y ? COMPARE(x, y) : !signbit(x) - !signbit(y));
}

static int compare_positions(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    const int by_key = compare_keys(given[first], given[second]);
    return by_key ? by_key : COMPARE(first, second);
}

/* Many ties, among them the extremes, both zeros, both infinities, and NaNs of every sort. */
static uint64_t draw_key(uint64_t index) {
    uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9U;
    const bool wide = pb_type_bytes(kind.type) == 8;
    const uint64_t ones = wide ? UINT64_MAX : UINT32_MAX;
    const uint64_t sign = bits & (ones / 2 + 1);
    const uint64_t infinity = wide ? 0x7FF0000000000000U : 0x7F800000U;
    const uint64_t choices[] = {
        sign, sign | infinity, sign | ones / 2, bits | infinity, sign | bits >> 61, bits};
    return choices[(bits >> 40) % 6] & ones;
}

/* Values fall, so a sort that orders ties by their values is not stable. */
static uint32_t value_at(size_t position) {
    return UINT32_MAX - (uint32_t)position;
}

static void check_segment(const uint8_t *keys, const uint32_t *values, size_t begin, size_t end) {
    static uint32_t order[MOST_KEYS];
    static bool met[MOST_KEYS];
    const size_t width = pb_type_bytes(kind.type);
    for (size_t i = begin; i < end; i++) {
        order[i] = (uint32_t)i;
        met[i] = false;
    }
    qsort(order + begin, end - begin, sizeof *order, compare_positions);
    for (size_t i = begin; i < end; i++) {
        uint64_t key = 0;
        memcpy(&key, keys + i * width, width);
        EXPECT(compare_keys(key, given[order[i]]) == 0);
        if (kind.order & PB_STABLE)
            EXPECT(key == given[order[i]] && (!kind.pairs || values[i] == value_at(order[i])));
        if (!kind.pairs)
            continue;
        const size_t origin = UINT32_MAX - values[i];
        EXPECT(origin >= begin && origin < end && !met[origin] && given[origin] == key);
        met[origin] = true;
    }
}

static cl_mem buffer_of(void *host, size_t bytes) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, host, NULL);
    EXPECT(buffer);
    return buffer;
}

static void read_and_release(cl_mem buffer, void *host, size_t bytes) {
    EXPECT(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
    EXPECT(!clReleaseMemObject(buffer));
}

static void check_plan(pb_cl_plan *plan, size_t count, bool segmented) {
    static uint8_t keys[MOST_KEYS * sizeof(uint64_t)];
    static uint32_t values[MOST_KEYS];
    const size_t width = pb_type_bytes(kind.type);
    for (size_t i = 0; i < count; i++) {
        given[i] = draw_key(i);
        memcpy(keys + i * width, &given[i], width);
        values[i] = value_at(i);
    }
    uint64_t offsets[SEGMENTS + 1] = {[SEGMENTS] = count};
    for (size_t i = 1; segmented && i < SEGMENTS; i++)
        offsets[i] =
            offsets[i - 1] + lengths[i - 1] < count ? offsets[i - 1] + lengths[i - 1] : count;
    cl_mem on_keys = buffer_of(keys, count * width);
    cl_mem on_values = buffer_of(values, count * sizeof *values);
    cl_mem on_offsets = buffer_of(offsets, sizeof offsets);
    EXPECT(segmented
               ? !pb_cl_segsort(plan, on_keys, kind.pairs ? on_values : NULL, on_offsets, NULL)
               : !pb_cl_sort(plan, on_keys, kind.pairs ? on_values : NULL));
    read_and_release(on_keys, keys, count * width);
    read_and_release(on_values, values, count * sizeof *values);
    read_and_release(on_offsets, offsets, sizeof offsets);
    for (size_t i = 0; i < SEGMENTS; i++)
        check_segment(keys, values, offsets[i], offsets[i + 1]);
}

static void check_method(pb_cl *cl, pb_options options, bool segmented) {
    const pb_sort_method sort = options.sort;
    const bool is_unstable =
        sort == PB_SORT_BITONIC || sort == PB_SORT_SHELL || sort == PB_SORT_QUICK;
    const bool refuses = is_unstable && kind.order & PB_STABLE && (kind.pairs || has_floats());
    const size_t count = sort <= PB_SORT_BITONIC ? MOST_KEYS : FEW_KEYS;
    options.order = kind.order;
    pb_cl_plan *plan = NULL;
    const pb_status status =
        segmented ? pb_cl_segsort_new(cl, kind.type, kind.pairs, count, SEGMENTS, &options, &plan)
                  : pb_cl_sort_new(cl, kind.type, kind.pairs, count, &options, &plan);
    EXPECT(status == (refuses ? PB_ERROR_UNSUPPORTED : PB_OK) && !plan == refuses);
    if (plan)
        check_plan(plan, count, segmented);
    pb_cl_plan_free(plan);
}

static void check_shape(pb_cl_shape shape) {
    pb_cl *cl = NULL;
    EXPECT(!pb_cl_new(queue, &(pb_cl_options){.shape = shape}, &cl));
    for (pb_sort_method sort = PB_SORT_RADIX; sort <= PB_SORT_QUICK; sort++) {
        check_method(cl, (pb_options){.sort = sort}, false);
        check_method(cl, (pb_options){.sort = sort}, true);
    }
    for (pb_segsort_method method = PB_SEGSORT_FIX; method <= PB_SEGSORT_LOOP; method++)
        check_method(cl, (pb_options){.segsort = method}, true);
    pb_cl_plan *plan = NULL;
    EXPECT(pb_cl_sort_new(cl, PB_U32, false, 9, &(pb_options){.order = BOTH + 1}, &plan) ==
           PB_ERROR_OPTIONS);
    pb_cl_free(cl);
}

int main(void) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    EXPECT(!clGetPlatformIDs(1, &platform, NULL));
    EXPECT(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    const char *full = getenv("FULL");
    for (size_t i = 0; i < (full && *full ? sizeof kinds / sizeof *kinds : USUAL_KINDS); i++) {
        kind = kinds[i];
        check_shape(PB_SHAPE_CPU);
        if (i == 0 || (full && *full))
            check_shape(PB_SHAPE_GPU);
    }
}
