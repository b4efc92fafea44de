/* libpbench-opencl: the algorithms of <pbench/algos.h> on the caller's OpenCL queue and buffers.
 * SPDX-License-Identifier: MIT
 *
 *     cc program.c $(pkg-config --cflags --libs libpbench-opencl)
 *
 * A plan builds the kernels for one problem and owns the scratch buffers that they need. Running it
 * enqueues the work, so wait for the queue before reading the result. Some methods are steered by
 * the host and wait for the queue on the way, as each function says.
 *
 * A buffer may wrap host memory at any alignment. One that starts on a multiple of 64 bytes is
 * never copied, and any other may be, to device memory that the run allocates.
 *
 * A pb_cl and its plans serve one thread at a time. Give each thread a pb_cl of its own. Once a
 * run has failed on the device, its output is undefined and its plan can only be freed. */
#ifndef PBENCH_OPENCL_H
#define PBENCH_OPENCL_H

#include <pbench/algos.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Queues and plans ---- */

typedef struct pb_cl pb_cl;
typedef struct pb_cl_plan pb_cl_plan;

/* GPU kernels put many work-items on neighbouring data, and CPU kernels give each a long run. */
typedef enum { PB_SHAPE_AUTO, PB_SHAPE_GPU, PB_SHAPE_CPU } pb_cl_shape;

/* How neighbouring work-items of the GPU shape exchange values: by NVIDIA's own instructions, by
 * sub-groups, through local memory, which every device has, or by AMD's own instructions. Only in
 * the two makers' own forms does a work-group ever wait for another. */
typedef enum {
    PB_WARPS_AUTO,
    PB_WARPS_PTX,
    PB_WARPS_SUBGROUPS,
    PB_WARPS_LOCAL,
    PB_WARPS_AMDGCN
} pb_cl_warps;

/* Start from zeros, which mean what null options do. */
typedef struct {
    pb_cl_shape shape;
    /* For profiling: gives the event argument of each kernel launch. The caller owns the events. */
    cl_event *(*event)(void *context, cl_kernel kernel);
    void *event_context;
    pb_cl_warps warps; /* a form that the device lacks gives PB_ERROR_UNSUPPORTED */
} pb_cl_options;

/* Starts work on an in-order queue, and retains it. Kernels that have been built are kept until
 * pb_cl_free(), so later plans for the same kind of problem are quick to make. */
PB_API pb_status pb_cl_new(cl_command_queue queue, const pb_cl_options *options, pb_cl **cl);

/* Free its plans first. Work that is already enqueued is not disturbed by either call. */
PB_API void pb_cl_free(pb_cl *cl);
PB_API void pb_cl_plan_free(pb_cl_plan *plan);

/* Why the last failed call on `cl` or on one of its plans failed, with the driver's error code and
 * build log. The text lasts until the next call. */
PB_API const char *pb_cl_message(const pb_cl *cl);

/* The shape in use, which is never PB_SHAPE_AUTO unless `cl` is NULL. */
PB_API pb_cl_shape pb_cl_shape_of(const pb_cl *cl);

/* The form of warp operations in use. It is PB_WARPS_AUTO only in the CPU shape, which has none. */
PB_API pb_cl_warps pb_cl_warps_of(const pb_cl *cl);

/* The time that a plan's kernels took to compile, when they were first built. */
PB_API double pb_cl_build_ns(const pb_cl_plan *plan);

/* ---- Sorting ---- */

/* Plans sorts of exactly `count` keys, by options->sort. Pairs lie apart, in two buffers. Every
 * method honours PB_DESCENDING in options->order. With PB_STABLE, the bitonic, shell and quick
 * sorts give PB_ERROR_UNSUPPORTED, unless the keys are integers that have no values. */
PB_API pb_status pb_cl_sort_new(pb_cl *cl, pb_type type, bool pairs, size_t count,
                                const pb_options *options, pb_cl_plan **plan);

/* Sorts in place. `values` is NULL for keys alone. Only the bubble and quick sorts wait. */
PB_API pb_status pb_cl_sort(pb_cl_plan *plan, cl_mem keys, cl_mem values);

/* Plans sorts of exactly `count` keys in `segments` segments, by options->segsort. Planning the
 * binned method waits. Every method honours options->order, and PB_SORT_RADIX_LSD in options->sort
 * implies PB_STABLE. If another sort is named there, the loop method calls it and is the automatic
 * choice, while the other methods keep their own kernels. The loop refuses what pb_cl_sort_new()
 * would, and PB_SORT_IN_PLACE is always PB_ERROR_UNSUPPORTED. */
PB_API pb_status pb_cl_segsort_new(pb_cl *cl, pb_type type, bool pairs, size_t count,
                                   size_t segments, const pb_options *options, pb_cl_plan **plan);

/* `offsets` holds segments + 1 values of 64 bits, which rise from 0 to the count and are not
 * checked. `widened` is as for pb_segsort_run(). The binned and loop methods wait, and so does
 * the fix method for 32-bit keys. */
PB_API pb_status pb_cl_segsort(pb_cl_plan *plan, cl_mem keys, cl_mem values, cl_mem offsets,
                               bool *widened);

/* The method that PB_SEGSORT_AUTO stands for by default, and the one that these options get. */
PB_API pb_segsort_method pb_cl_segsort_pick(const pb_cl *cl, size_t count, size_t segments);
PB_API pb_segsort_method pb_cl_segsort_pick_with(const pb_cl *cl, pb_type type, size_t count,
                                                 size_t segments, const pb_options *options);

/* ---- Erasure coding ---- */

/* Plans the product that pb_crs_solve() found, for shards of `shard_size` bytes. The coefficients
 * are compiled into the kernel. It reads options->packet and options->stores. */
PB_API pb_status pb_cl_crs_new(pb_cl *cl, const pb_crs_recipe *recipe, size_t shard_size,
                               const pb_options *options, pb_cl_plan **plan);

/* Plans the patch of the parity after data shard `index` has changed. `encoder` is the recipe with
 * no lost shards. The XOR of the old and new bytes goes after the parity, as shard k + m. */
PB_API pb_status pb_cl_crs_update_new(pb_cl *cl, const pb_crs_recipe *encoder, uint32_t index,
                                      size_t shard_size, const pb_options *options,
                                      pb_cl_plan **plan);

/* Shard i starts at byte i * stride of `shards`. The stride is a multiple of 64, and every shard is
 * padded to such a multiple. A target's padding may be overwritten. It does not wait. */
PB_API pb_status pb_cl_crs(pb_cl_plan *plan, cl_mem shards, size_t stride);

/* The same for many stripes, in one launch. Stripe s starts at byte s * stripe_stride, which is a
 * multiple of 64 too, and no two overlap. */
PB_API pb_status pb_cl_crs_stripes(pb_cl_plan *plan, cl_mem shards, size_t stride, size_t stripes,
                                   size_t stripe_stride);

/* ---- Breadth-first search ---- */

/* The arrays of a pb_graph. Only PB_BFS_DIRECT and PB_BFS_HYBRID read the in-lists. */
typedef struct {
    cl_mem offsets, targets;
    cl_mem in_offsets, sources;
} pb_cl_graph;

/* Prepares a graph from the host's copy. For PB_BFS_HYBRID it uses options->threads, and waits. */
PB_API pb_status pb_cl_bfs_new(pb_cl *cl, const pb_graph *graph, const pb_options *options,
                               pb_cl_plan **plan);

/* Fills `parents` as pb_bfs() does, and waits for it. The search steers itself on the device, so it
 * usually waits only once. `observer` may be NULL. */
PB_API pb_status pb_cl_bfs(pb_cl_plan *plan, const pb_cl_graph *graph, uint32_t root,
                           cl_mem parents, const pb_bfs_observer *observer);

/* The same, but it fills `depths` as pb_bfs_depths() does. One plan serves both calls. */
PB_API pb_status pb_cl_bfs_depths(pb_cl_plan *plan, const pb_cl_graph *graph, uint32_t root,
                                  cl_mem depths, const pb_bfs_observer *observer);

/* ---- For benchmarks and other tools ---- */

/* Plans copies of `bytes`, a multiple of 64, between two buffers. Copying does not wait. */
PB_API pb_status pb_cl_copy_new(pb_cl *cl, size_t bytes, const pb_options *options,
                                pb_cl_plan **plan);
PB_API pb_status pb_cl_copy(pb_cl_plan *plan, cl_mem to, cl_mem from);

/* Makes a buffer in the queue's context, which the caller releases with clReleaseMemObject(). It
 * lies in the memory at `host`, unless that is NULL. */
PB_API pb_status pb_cl_buffer_new(pb_cl *cl, size_t bytes, void *host, cl_mem *buffer);

/* Turns the code of the caller's own OpenCL call into a status, with `action` in its message. */
PB_API pb_status pb_cl_check(pb_cl *cl, cl_int code, const char *action);

/* About how much device memory a plan would allocate; 0 if an argument is invalid. */
PB_API size_t pb_cl_sort_memory(pb_type type, bool pairs, size_t count, pb_sort_method method);
PB_API size_t pb_cl_segsort_memory(pb_type type, bool pairs, size_t count, size_t segments,
                                   pb_segsort_method method);
PB_API size_t pb_cl_bfs_memory(uint32_t vertices, size_t arcs, pb_bfs_method method);

#ifdef __cplusplus
}
#endif

#endif
