/* libpbench: sorting, segmented sorting, erasure coding and breadth-first search on the CPU.
 * SPDX-License-Identifier: MIT
 *
 *     cc program.c $(pkg-config --cflags --libs libpbench)
 *
 * The one-call forms come first. Plans follow, for programs that repeat a job and want to supply
 * its workspace. These rules hold for every function:
 *
 * - Buffers are the caller's. They may have any alignment and need no padding, and the library
 *   keeps no pointer to them unless the function says so. Buffers that are written must not
 *   overlap any other.
 * - Any number of threads may call at once, on stacks of 128 KiB. They may share coders and plans,
 *   but not workspaces or the buffers that are written.
 * - After a fork() in a process with several threads, calls on the thread that forked use only that
 *   one, because OpenMP's threads do not survive.
 * - Floating-point flags, traps and modes are left as they were, and do not affect the library.
 * - The library never prints or exits. A call that fails returns a status, and has then left the
 *   caller's buffers as they were. */
#ifndef PBENCH_ALGOS_H
#define PBENCH_ALGOS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PB_VERSION "0.1.0"
#define PB_API __attribute__((visibility("default")))

/* ---- Statuses and options ---- */

typedef enum {
    PB_OK,
    PB_ERROR_NULL,
    PB_ERROR_TYPE,
    PB_ERROR_OPTIONS,
    PB_ERROR_TOO_LARGE,
    PB_ERROR_OFFSETS,
    PB_ERROR_CODE,
    PB_ERROR_SHARD,
    PB_ERROR_SHARD_SIZE,
    PB_ERROR_GRAPH,
    PB_ERROR_ROOT,
    PB_ERROR_PLAN,
    PB_ERROR_BUFFER,
    PB_ERROR_UNSUPPORTED,
    PB_ERROR_MEMORY,
    PB_ERROR_QUEUE,
    PB_ERROR_DEVICE_LIMIT,
    PB_ERROR_DEVICE,
    PB_ERROR_PARITY,
    PB_ERROR_FILE,
    PB_ERROR_PROFILE,
} pb_status;

/* What a status means, as a static string. It is never NULL. */
PB_API const char *pb_status_message(pb_status status);

enum {
    PB_ISA_AVX2 = 1 << 0,   /* with BMI2 and POPCNT */
    PB_ISA_AVX512 = 1 << 1, /* F, BW, DQ and VL */
    PB_ISA_GFNI = 1 << 2,
    PB_ISA_NEON = 1 << 3,
};

typedef enum {
    PB_SORT_RADIX,     /* the fastest */
    PB_SORT_RADIX_LSD, /* always stable */
    PB_SORT_BITONIC,
    PB_SORT_BUBBLE, /* this and the next four are the textbook sorts, for comparison */
    PB_SORT_INSERTION,
    PB_SORT_SELECTION,
    PB_SORT_SHELL,
    PB_SORT_QUICK,
    /* PB_SORT_RADIX with no workspace and O(log n) stack, on one thread. Pairs that are apart go
     * through PB_SORT_BITONIC's network instead, which needs no workspace either. */
    PB_SORT_IN_PLACE,
} pb_sort_method;

typedef enum {
    PB_SEGSORT_AUTO,
    PB_SEGSORT_FIX,    /* put the segment's number above each key, and sort once */
    PB_SEGSORT_MERGE,  /* sort tiles, then merge where a segment crosses their boundaries */
    PB_SEGSORT_RADIX,  /* one thread or work-group radix-sorts each segment */
    PB_SEGSORT_BINNED, /* bin segments by length, with a kernel for each bin */
    PB_SEGSORT_LOOP,   /* one whole sort for each segment, in turn */
} pb_segsort_method;

typedef enum {
    PB_BFS_AUTO, /* direct for one search and hybrid for a plan, if the graph has in-lists */
    PB_BFS_TOPDOWN,
    PB_BFS_VIRTUAL_QUEUE, /* top-down, with a level's edges shared evenly among threads */
    PB_BFS_DIRECT,        /* that, and bottom-up while the frontier is large; needs in-lists */
    PB_BFS_HYBRID,        /* direct, with an index if the graph will use it; needs in-lists too */
} pb_bfs_method;

typedef enum {
    PB_MATRIX_ISAL,     /* ISA-L's gf_gen_cauchy1_matrix */
    PB_MATRIX_ORIGINAL, /* Jerasure's cauchy_original_coding_matrix */
    PB_MATRIX_GOOD,     /* Jerasure's cauchy_good_general_coding_matrix */
} pb_crs_matrix;

typedef enum {
    PB_STORES_AUTO,      /* streaming if the job is too large for the last cache */
    PB_STORES_CACHED,    /* for output that is read again soon */
    PB_STORES_STREAMING, /* around the caches, where the output is aligned to 64 bytes */
} pb_stores;

enum {
    PB_STABLE = 1 << 0,     /* equal keys keep their order, and so do NaNs */
    PB_DESCENDING = 1 << 1, /* the largest number first; NaNs are still last */
};

typedef struct pb_profile pb_profile;

/* Start from zeros, which mean what null options do: the best algorithm and instruction set, on
 * one thread. A function reads only the fields that concern it, and keeps no pointer to them. */
typedef struct {
    uint32_t threads;      /* the most OpenMP threads to use; 0 means 1 */
    uint32_t disabled_isa; /* PB_ISA_ bits that must not be used */
    pb_sort_method sort;
    uint32_t parallel_form; /* 1 to run a textbook sort's parallel form even on one thread */
    pb_segsort_method segsort;
    pb_bfs_method bfs;
    pb_crs_matrix matrix;
    /* With 0, each byte of a shard is a field element, as in ISA-L. Otherwise a shard is a series
     * of blocks of 8 packets, as in Jerasure, and this is a packet's bytes: a multiple of 8. */
    uint32_t packet;
    /* For these two, 0 leaves the choice to the profile, and by default to the library. */
    pb_stores stores; /* for encoding, decoding and copying; an update reads what it writes */
    /* How many bytes ahead the coder prefetches in each shard. With 0 it now and then times several
     * ways on the caller's own stripes, and uses the fastest. With 1 it fetches only the shards'
     * starts, and with -1 nothing. */
    int32_t prefetch;
    /* Settings in place of the defaults, or NULL. It is read during the call, or while a plan or
     * coder is made, and may be freed afterwards. */
    const pb_profile *profile;
    /* PB_STABLE | PB_DESCENDING. The default methods meet either need in the fastest way that they
     * have. A named one that cannot returns PB_ERROR_UNSUPPORTED. */
    uint32_t order;
    uint32_t reserved[3]; /* zeros */
} pb_options;

/* ---- Sorting ---- */

typedef enum { PB_U32, PB_I32, PB_F32, PB_U64, PB_I64, PB_F64 } pb_type;

static inline size_t pb_type_bytes(pb_type type) {
    return type >= PB_U64 ? 8 : 4;
}

/* The most keys, and the most segments, in one call. */
#define PB_SORT_MAX_COUNT (((size_t)1 << 32) - ((size_t)1 << 20))

/* Sorts `count` keys in place, ascending unless options->order says otherwise. Floats keep their
 * bits, with -0 below +0 and every NaN last. Unless `values` is NULL, values[i] moves with keys[i].
 * The call allocates and frees at most the workspace that pb_sort_workspace() would report: by
 * default 2.25 times the input, and 2.75 times for a stable sort of 64-bit keys with values. */
PB_API pb_status pb_sort(pb_type type, void *keys, uint32_t *values, size_t count,
                         const pb_options *options);

/* Writes the stable order of keys that it does not change: positions[i] is where the i-th key in
 * that order stands. It honours PB_DESCENDING, and does not read options->sort. The call allocates
 * up to 4.5 times the size of the keys, and nothing if they are in order. */
PB_API pb_status pb_argsort(pb_type type, const void *keys, uint32_t *positions, size_t count,
                            const pb_options *options);

/* Sorts each range [offsets[i], offsets[i + 1]) as pb_sort() would. There are segments + 1 offsets,
 * which start at 0 and never fall. options->segsort says how the work is divided. A method named in
 * options->sort then sorts every piece, and is as stable or as free of workspace as in pb_sort().
 */
PB_API pb_status pb_segsort(pb_type type, void *keys, uint32_t *values, const uint64_t *offsets,
                            size_t segments, const pb_options *options);

/* ---- Erasure coding: Cauchy Reed-Solomon over GF(2^8), with the polynomial 0x11D ---- */

typedef struct pb_crs pb_crs;

enum { PB_CRS_MAX_SHARDS = 256 };

/* Makes a coder for k data shards and m parity shards, both at least 1 and together at most
 * PB_CRS_MAX_SHARDS. By default its parity is ISA-L's. Release it with pb_crs_free(). */
PB_API pb_status pb_crs_new(uint32_t k, uint32_t m, const pb_options *options, pb_crs **coder);

/* Makes a coder for the caller's own matrix, which it copies. `rows` has m rows of k coefficients,
 * one row for each parity shard. It need not be MDS, and options->matrix is not read. */
PB_API pb_status pb_crs_from_matrix(uint32_t k, uint32_t m, const uint8_t *rows,
                                    const pb_options *options, pb_crs **coder);

/* Computes the m parity shards from the k data shards, and allocates nothing. With packets,
 * `shard_size` is a multiple of 8 packets, here and below. */
PB_API pb_status pb_crs_encode(const pb_crs *coder, const uint8_t *const *data,
                               uint8_t *const *parity, size_t shard_size);

/* Rebuilds shards from survivors that suffice, or returns PB_ERROR_SHARD if none do. `shards` has
 * the k data shards and then the m parity shards, and `lost` has up to m distinct positions in it,
 * in any order. A lost shard whose pointer is NULL is not rebuilt. It reads the first k survivors,
 * unless the matrix lets it read fewer. The coder keeps the tables for the sets of lost shards that
 * it has met, in up to 16 MiB. */
PB_API pb_status pb_crs_decode(const pb_crs *coder, uint8_t *const *shards, const uint8_t *lost,
                               size_t lost_count, size_t shard_size);

/* Patches the m parity shards after data shard number `index` has changed from `before` to `after`,
 * and allocates nothing. If `before` is NULL, `after` is the XOR of the two. */
PB_API pb_status pb_crs_update(const pb_crs *coder, uint32_t index, const uint8_t *before,
                               const uint8_t *after, uint8_t *const *parity, size_t shard_size);

/* Returns PB_OK if the parity among the k + m `shards` matches the data, and else PB_ERROR_PARITY.
 * Unless it is NULL, `damaged` gets the one shard that explains the mismatch, or -1. Only
 * naming that shard allocates. */
PB_API pb_status pb_crs_verify(const pb_crs *coder, const uint8_t *const *shards, size_t shard_size,
                               int32_t *damaged);

/* No call may still be using the coder. Like every free function here, it accepts NULL. */
PB_API void pb_crs_free(pb_crs *coder);

/* ---- Breadth-first search ---- */

#define PB_GRAPH_MAX_VERTICES ((size_t)1 << 31)
#define PB_GRAPH_MAX_ARCS (((size_t)1 << 32) - ((size_t)1 << 20))
#define PB_NO_PARENT UINT32_MAX

/* Vertex v has arcs to targets[offsets[v], offsets[v + 1]), and the in-lists likewise give the arcs
 * that enter it. The in-lists may be NULL, but searches are several times faster with them. For an
 * undirected graph, which has each edge both ways, pass `offsets` and `targets` again. */
typedef struct {
    uint32_t vertices;
    const uint32_t *offsets, *targets;
    const uint32_t *in_offsets, *sources;
} pb_graph;

/* Writes every vertex's parent in a breadth-first tree. The root is its own parent, and a vertex
 * that it does not reach gets PB_NO_PARENT. The call checks the offsets, but trusts the vertex
 * numbers in the lists, since reading them all would take longer than the search. */
PB_API pb_status pb_bfs(const pb_graph *graph, uint32_t root, uint32_t *parents,
                        const pb_options *options);

/* As pb_bfs(), but writes every vertex's distance from the root, or UINT32_MAX if it has none. */
PB_API pb_status pb_bfs_depths(const pb_graph *graph, uint32_t root, uint32_t *depths,
                               const pb_options *options);

/* Checks the offsets, that every list holds only vertices of the graph, and that the in-lists, if
 * any, have the arcs of the others in any order. For that it allocates 4 bytes for each vertex, and
 * room for a copy of the lists unless the in-lists ascend. */
PB_API pb_status pb_graph_check(const pb_graph *graph);

/* ---- Plans ----
 *
 * A plan never changes once it is made. Each run takes a workspace of at least the bytes that the
 * plan reports, at any alignment and with any contents. Given NULL, the run allocates its own. */

/* Memory that suits a long-lived workspace: on huge pages when it is large. Release it with free().
 * It is NULL if memory has run out. */
PB_API void *pb_workspace_new(size_t bytes);

typedef enum {
    PB_KEYS_ONLY,
    PB_PAIRS_APART,  /* `keys` and `values` are two arrays */
    PB_PAIRS_PACKED, /* `keys` has two words as wide as a key for each pair: value, then key */
} pb_layout;

typedef struct pb_sort_plan pb_sort_plan;

/* Plans sorts of up to `max_count` keys. Most methods work on packed pairs, so those spare a copy
 * and its workspace. PB_SORT_BITONIC works on pairs apart. */
PB_API pb_status pb_sort_plan_new(pb_type type, pb_layout layout, size_t max_count,
                                  const pb_options *options, pb_sort_plan **plan);
PB_API size_t pb_sort_workspace(const pb_sort_plan *plan);

/* `values` is NULL unless the layout is PB_PAIRS_APART. With a workspace, the run allocates only if
 * the keys or packed pairs are not aligned to their own size. */
PB_API pb_status pb_sort_run(const pb_sort_plan *plan, void *keys, uint32_t *values, size_t count,
                             void *workspace, size_t workspace_bytes);
PB_API void pb_sort_plan_free(pb_sort_plan *plan);

typedef struct pb_segsort_plan pb_segsort_plan;

/* Plans segmented sorts of up to `max_count` keys in all. */
PB_API pb_status pb_segsort_plan_new(pb_type type, pb_layout layout, size_t max_count,
                                     const pb_options *options, pb_segsort_plan **plan);
PB_API size_t pb_segsort_workspace(const pb_segsort_plan *plan);

/* As pb_sort_run(). Unlike pb_segsort(), it checks only the first and the last offset. Unless
 * `widened` is NULL, it is told whether PB_SEGSORT_FIX needed keys wider than the caller's. */
PB_API pb_status pb_segsort_run(const pb_segsort_plan *plan, void *keys, uint32_t *values,
                                const uint64_t *offsets, size_t segments, void *workspace,
                                size_t workspace_bytes, bool *widened);
PB_API void pb_segsort_plan_free(pb_segsort_plan *plan);

typedef struct pb_bfs_plan pb_bfs_plan;

/* `level` is called for each level of a search, on the thread that started the search. To count
 * exactly, a search that is observed keeps long runs of small levels on that thread. */
typedef struct {
    void (*level)(void *context, uint32_t bottom_up, uint64_t frontier, uint64_t edges_examined);
    void *context;
} pb_bfs_observer;

/* Prepares a graph for many searches. The graph's arrays must outlive the plan, unchanged. */
PB_API pb_status pb_bfs_plan_new(const pb_graph *graph, const pb_options *options,
                                 pb_bfs_plan **plan);
PB_API size_t pb_bfs_workspace(const pb_bfs_plan *plan);

/* As pb_bfs() and pb_bfs_depths(). `observer` may be NULL. */
PB_API pb_status pb_bfs_run(const pb_bfs_plan *plan, uint32_t root, uint32_t *parents,
                            void *workspace, size_t workspace_bytes,
                            const pb_bfs_observer *observer);
PB_API pb_status pb_bfs_run_depths(const pb_bfs_plan *plan, uint32_t root, uint32_t *depths,
                                   void *workspace, size_t workspace_bytes,
                                   const pb_bfs_observer *observer);
PB_API void pb_bfs_plan_free(pb_bfs_plan *plan);

/* The most bytes that a plan and one workspace take together; 0 if the options are invalid. */
PB_API size_t pb_bfs_memory(uint32_t vertices, const pb_options *options);

/* ---- Profiles ----
 *
 * A profile is a text file of settings, such as `pbench tune` writes. Settings change the speed and
 * never the answer. Those that it leaves out keep their defaults, and names that this release does
 * not know are passed over. Threads may share a profile. */

/* Returns PB_ERROR_FILE if the file cannot be read, and PB_ERROR_PROFILE if it is damaged, has an
 * unknown version or has a value out of range. It does not compare the profile's hardware with this
 * machine's. Release the profile with pb_profile_free(). */
PB_API pb_status pb_profile_load(const char *path, pb_profile **profile);
PB_API void pb_profile_free(pb_profile *profile);

typedef struct {
    uint32_t line; /* from 1; 0 if the fault is in no one line */
    char message[252];
} pb_profile_fault;

/* As pb_profile_load(), but after a failure `fault` says what is wrong, unless it is NULL. */
PB_API pb_status pb_profile_read(const char *path, pb_profile **profile, pb_profile_fault *fault);

/* The same for a file's contents, which need not end with a zero. */
PB_API pb_status pb_profile_parse(const char *text, size_t bytes, pb_profile **profile,
                                  pb_profile_fault *fault);

typedef struct {
    const char *name, *value;
    double number; /* the value, if it is a setting's number; otherwise NaN */
    uint32_t line;
    bool is_known;
} pb_profile_entry;

/* The profile's lines of `name = value`, in their order, or NULL past the last. `cpu` and `device`
 * are among them. An entry lasts as long as its profile. */
PB_API const pb_profile_entry *pb_profile_entry_at(const pb_profile *profile, size_t index);

/* ---- For benchmarks and other tools ---- */

typedef enum {
    PB_SETTING_WHOLE,
    PB_SETTING_POWER_OF_TWO,
    PB_SETTING_ODD,
    PB_SETTING_REAL,
} pb_setting_form;

enum { /* bits of pb_setting.reach */
       PB_ON_ONE_THREAD = 1 << 0,
       PB_ON_THREADS = 1 << 1,
       PB_ON_CPU_SHAPE = 1 << 2,
       PB_ON_GPU_SHAPE = 1 << 3,
};

typedef struct {
    const char *name, *meaning;
    const char *families; /* whose speed it changes, with commas between them; its own is first */
    uint32_t reach;       /* and where */
    pb_setting_form form;
    double least, most;
    const char *default_rule; /* in words, or NULL if the default is the same on every machine */
    const char *job;          /* the options of `pbench run` that show its effect */
} pb_setting;

/* Every setting, or NULL past the last. Within a family, those that matter most come first. */
PB_API const pb_setting *pb_setting_at(size_t index);

/* Its default on this machine, and on the OpenCL device of that name unless that is NULL. */
PB_API double pb_setting_default(size_t index, const char *device);

/* The method that a profile's map gives a segmented sort, or PB_SEGSORT_AUTO if it leaves that to
 * the built-in rule. `where` is one PB_ON_ bit. */
PB_API pb_segsort_method pb_profile_method(const pb_profile *profile, uint32_t where,
                                           size_t key_bytes, size_t segments);

/* Copies as fast as the CPU can, which is the ceiling for everything else. */
PB_API pb_status pb_copy(void *to, const void *from, size_t bytes, const pb_options *options);

/* Coding as a matrix product: shard targets[r] is the sum, over j < source_count, of
 * coefficients[r * source_count + j] times shard sources[j]. */
typedef struct {
    uint32_t source_count, target_count;
    uint8_t sources[PB_CRS_MAX_SHARDS], targets[PB_CRS_MAX_SHARDS];
    uint8_t coefficients[PB_CRS_MAX_SHARDS * PB_CRS_MAX_SHARDS / 4];
} pb_crs_recipe;

/* Finds the product that rebuilds the lost shards or, with none lost, the one that encodes. */
PB_API pb_status pb_crs_solve(uint32_t k, uint32_t m, pb_crs_matrix matrix, const uint8_t *lost,
                              size_t lost_count, pb_crs_recipe *recipe);

/* The same for a coder's matrix, so that a device can use it. Its sources are only the shards
 * that it needs, which may be fewer than k. */
PB_API pb_status pb_crs_recipe_of(const pb_crs *coder, const uint8_t *lost, size_t lost_count,
                                  pb_crs_recipe *recipe);

/* The PB_ISA_ bits that this CPU has, and those that a job uses. A null argument gives 0. */
PB_API uint32_t pb_cpu_isa(void);
PB_API uint32_t pb_sort_isa(const pb_sort_plan *plan);
PB_API uint32_t pb_segsort_isa(const pb_segsort_plan *plan);
PB_API uint32_t pb_crs_isa(const pb_crs *coder);
PB_API uint32_t pb_bfs_isa(const pb_bfs_plan *plan);
PB_API uint32_t pb_copy_isa(const pb_options *options);

/* The widest instruction set among such bits, such as "avx512-gfni" or "scalar". */
PB_API const char *pb_isa_name(uint32_t isa);

/* The method that a plan runs, which is never PB_SEGSORT_AUTO unless the plan is NULL. A profile
 * can give some runs another, and pb_segsort_pick() says which one such a job gets. */
PB_API pb_segsort_method pb_segsort_plan_method(const pb_segsort_plan *plan);
PB_API pb_segsort_method pb_segsort_pick(pb_type type, size_t count, size_t segments,
                                         const pb_options *options);

/* The data cache at level 1, 2 or 3 as one core sees it, or 0 if the system does not say. Level 0
 * gives the last cache, or else a typical size. */
PB_API size_t pb_cache_bytes(uint32_t level);

/* PB_VERSION of the library that is running. */
PB_API const char *pb_version(void);

#ifdef __cplusplus
}
#endif

#endif
