/* The pbench plug-in interface. SPDX-License-Identifier: MIT
 *
 * A plug-in is a shared object that lists its implementations with PBENCH_PLUGIN(). It needs this
 * header and no library:
 *
 *     cc -O2 -shared -fPIC example.c -o example.so
 *     pbench run --plugin ./example.so --algo crs
 *
 * pbench makes the input, owns the buffers and does the timing. The input changes from run to run,
 * and every output is checked. A plug-in is loaded in child processes, perhaps several times in a
 * sweep, and what it prints goes to standard error. Structs only ever grow at their ends, so a
 * plug-in keeps working with later releases. */
#ifndef PBENCH_H
#define PBENCH_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PBENCH_ABI_VERSION 1

/* ---- Problems: one per family. Every buffer starts on a 64-byte boundary. ---- */

/* Family "copy". Both buffers may be used up to the next multiple of 64 bytes. */
typedef struct {
    const uint8_t *from;
    uint8_t *to;
    size_t size;
} pbench_copy;

typedef enum {
    PBENCH_MATRIX_ISAL,     /* byte-wise layout: ISA-L's gf_gen_cauchy1_matrix */
    PBENCH_MATRIX_ORIGINAL, /* packet layout: Jerasure's cauchy_original_coding_matrix */
    PBENCH_MATRIX_GOOD,     /* packet layout: Jerasure's cauchy_good_general_coding_matrix */
} pbench_matrix;

/* Family "crs": Cauchy Reed-Solomon coding over GF(2^8), polynomial 0x11D. Fill the target shards
 * and leave the others as they are. A target may be overwritten up to the next multiple of 64. */
typedef struct {
    uint32_t k, m;
    uint8_t *const *shards; /* k data shards, then m parity shards, `stride` bytes apart */
    size_t shard_size, stride;
    size_t packet; /* 0 in the byte-wise layout */
    pbench_matrix matrix;
    uint32_t lost_count; /* 0 to encode; otherwise the targets are the lost shards */

    /* The job as a matrix product, so that one loop can serve for encoding and decoding:
     * shards[targets[r]] = sum over j < k of coefficients[r * k + j] * shards[sources[j]]. */
    uint32_t target_count;
    const uint8_t *targets, *sources, *coefficients;

    /* Do the job on each of `stripes` stripes. Stripe s is the `stripe_shards` pointers from
     * shards[s * stripe_shards] on. Without PBENCH_STRIPES, there is only ever one. */
    size_t stripes;
    uint32_t stripe_shards;
    /* Only with PBENCH_UPDATES: if `update` is 1, data shard `changed` has been rewritten, and a
     * further shard, number k + m, holds the XOR of its old and new bytes. Patch the parity:
     * shards[k + r] += coefficients[r * k + changed] * shards[k + m]. */
    uint32_t update, changed;

    /* Only with PBENCH_VERIFIES: if `verify` is 1, write no shard. The product is the one that
     * encodes. Set mismatches[s] to 0 if stripe s has that product in its targets, and else to 1.
     */
    uint32_t verify;
    uint8_t *mismatches;
} pbench_crs;

typedef enum { PBENCH_U32, PBENCH_I32, PBENCH_F32, PBENCH_U64, PBENCH_I64, PBENCH_F64 } pbench_type;

enum { /* bits of pbench_sort.specials */
       PBENCH_HAS_NAN = 1 << 0,
       PBENCH_HAS_NEGATIVE_ZERO = 1 << 1,
       PBENCH_HAS_INFINITY = 1 << 2,
};

/* Families "sort" and "segsort": sort in place, ascending, with -0 before +0 and every NaN last.
 * On the host, the pointers may differ from run to run; on a device they stay put. */
typedef struct {
    pbench_type type;
    uint32_t key_bytes;
    uint32_t pairs;    /* 1 if each key has a 32-bit value, which moves with it */
    uint32_t specials; /* what the float keys include; known from `prepare` on */
    size_t count;
    /* With PBENCH_PACKED_PAIRS, `keys` holds each pair as two words of `key_bytes`, the value and
     * then the key. `values` is NULL then, and for keys alone. */
    void *keys;
    uint32_t *values;

    /* segsort only: sort each [offsets[i], offsets[i + 1]). Segments may be empty. */
    size_t segments;
    const uint64_t *offsets;
    const char *suggested; /* with PBENCH_TAKES_MAP, the algorithm that --map picks, or NULL */

    /* 1 under --stable, which only rows with PBENCH_STABLE or PBENCH_STABLE_IF_ASKED get. Pairs
     * with equal keys must then keep their order. The second kind of row gets them apart, even with
     * PBENCH_PACKED_PAIRS, so that packing them is timed. */
    uint32_t stable;
} pbench_sort;

#define PBENCH_NO_PARENT UINT32_MAX

/* Family "bfs": write every vertex's parent in a breadth-first tree from `root`. The root is its
 * own parent, and a vertex that it does not reach has PBENCH_NO_PARENT. The graph stays the same
 * from `prepare` on, so what is derived from it may be kept; the root changes from run to run. */
typedef struct {
    uint32_t vertices;
    uint32_t directed; /* 0 if every edge is there both ways */
    size_t arcs;       /* before `prepare`, an upper bound */
    /* Vertex v has arcs to targets[offsets[v], offsets[v + 1]), ascending and distinct. */
    const uint32_t *offsets, *targets;
    const uint32_t *in_offsets, *sources; /* likewise, the arcs that enter it */
    uint32_t root;
    uint32_t *parents;

    /* NULL but in one untimed search, which may call it with `trace` for each level. */
    void (*report_level)(void *trace, uint32_t bottom_up, uint64_t frontier,
                         uint64_t edges_examined);
    void *trace;
} pbench_bfs;

/* ---- A family of your own, as in example_family.c ---- */

#define PBENCH_MAX_AXES 8

/* One of the family's options. Its values are whole numbers, unless it has words. */
typedef struct {
    const char *option; /* "counts" gives --counts */
    const char *key;    /* its name in ids and results, or NULL for the option's; "size" is bytes */
    const char *help;
    const char *fallback; /* the default sweep, as it would be typed: "1K..16M:4" */
    const char *words;    /* such as "dense,sparse", whose values are 0 and 1; or NULL */
} pbench_axis;

/* The problem of such a family. Lay several arrays out one after another in a buffer. */
typedef struct {
    uint64_t axes[PBENCH_MAX_AXES]; /* the point: each axis's value */

    /* The family's `describe` sets these. */
    size_t input_bytes, output_bytes;
    double work;       /* of one run, in the family's unit */
    uint32_t in_place; /* 1 if the output starts as a copy of the input, and not as poison */

    const void *input;
    void *output;
} pbench_own;

/* Only `summary` and `unit` are optional. The hooks are untimed. */
typedef struct {
    const char *name, *summary;
    const char *unit;                  /* of throughput, such as "items/s" or "B/s" */
    pbench_axis axes[PBENCH_MAX_AXES]; /* the first is the size, which figures run along */

    /* Returns NULL, or the reason to skip this point. */
    const char *(*describe)(pbench_own *problem);
    /* Fills `input_bytes`. Different seeds must give inputs with different outputs. */
    void (*generate)(const pbench_own *problem, void *input, uint64_t seed);
    /* Returns NULL if the output is right for the input, and otherwise what is wrong. It follows
     * every run, so keep it quick, and it must bear any garbage in the output. */
    const char *(*check)(const pbench_own *problem);
} pbench_family;

typedef struct {
    uint32_t family_bytes;
    const pbench_family *family;
} pbench_family_row;

extern __attribute__((visibility("default"))) const pbench_family_row pbench_family_entry;

/* A plug-in may have one of these, beside its PBENCH_PLUGIN(). */
#define PBENCH_FAMILY(family)                                                                      \
    const pbench_family_row pbench_family_entry = {sizeof(pbench_family), &(family)}

/* Random bits for `generate`, by SplitMix64. */
static inline uint64_t pbench_random(uint64_t seed, uint64_t index) {
    uint64_t x = seed + (index + 1) * 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

/* ---- One case, as an implementation sees it ---- */

enum { /* bits of pbench_job.isa */
       PBENCH_ISA_AVX2 = 1 << 0,
       PBENCH_ISA_AVX512 = 1 << 1,
       PBENCH_ISA_GFNI = 1 << 2,
       PBENCH_ISA_NEON = 1 << 3,
};

/* The handles are a cl_context, a cl_command_queue (in order) and a cl_device_id. */
struct _cl_kernel;
typedef struct pbench_opencl {
    struct _cl_context *context;
    struct _cl_command_queue *queue;
    struct _cl_device_id *device;
    uint32_t cpu_shape; /* 1 if kernels shaped for a CPU are wanted */
    /* Pass event(opencl) as each launch's event argument to have kernel time recorded. */
    struct _cl_event **(*event)(const struct pbench_opencl *opencl);
    struct pb_cl *library; /* libpbench-opencl on this queue, for code linked into the program */
    /* The same as `event`, but the time is also listed under the cl_kernel's name. */
    struct _cl_event **(*kernel_event)(const struct pbench_opencl *opencl,
                                       struct _cl_kernel *kernel);
} pbench_opencl;

typedef enum { PBENCH_WIDENED_UNKNOWN, PBENCH_WIDENED_NO, PBENCH_WIDENED_YES } pbench_widened;

typedef struct {
    union { /* the member named after the implementation's family */
        const void *problem;
        const pbench_copy *copy;
        const pbench_crs *crs;
        const pbench_sort *sort, *segsort;
        const pbench_bfs *bfs;
        const pbench_own *own; /* for a plug-in's family */
    };
    uint32_t threads;            /* how many to use on PBENCH_OMP; otherwise 1 */
    uint32_t isa;                /* the instruction sets that the CPU has and --isa allows */
    const pbench_opencl *opencl; /* on PBENCH_OCL only */
    uint32_t variant;            /* the implementation's own */

    /* The implementation may set these. */
    void *state;
    const char *tier; /* the instruction set that it uses, for the result file */
    double build_ns;  /* the time that its kernels took to compile */
    char message[1024];
    const char *pick;       /* the algorithm that it has chosen to run, if it chooses one */
    pbench_widened widened; /* segsort: whether the last run needed wider keys */

    /* Set by pbench: --profile, to pass on in libpbench's pb_options; or NULL. */
    const struct pb_profile *profile;
} pbench_job;

typedef enum {
    PBENCH_OK,
    PBENCH_SKIP, /* this case is beyond the implementation or the machine; not a failure */
    PBENCH_FAIL,
} pbench_status;

static inline pbench_status pbench_skip(pbench_job *job, const char *reason) {
    snprintf(job->message, sizeof job->message, "%s", reason);
    return PBENCH_SKIP;
}

static inline pbench_status pbench_fail(pbench_job *job, const char *reason) {
    pbench_skip(job, reason);
    return PBENCH_FAIL;
}

/* ---- Implementations ---- */

typedef enum { PBENCH_SEQ, PBENCH_OMP, PBENCH_OCL, PBENCH_CUDA } pbench_backend;

enum {                                   /* bits of pbench_impl.flags */
       PBENCH_PACKET_LAYOUT = 1 << 0,    /* crs: blocks of 8 packets, not byte-wise parity */
       PBENCH_PACKED_PAIRS = 1 << 1,     /* sorts: see pbench_sort.keys */
       PBENCH_STABLE = 1 << 2,           /* sorts: equal keys keep their order, which is checked */
       PBENCH_TAKES_MAP = 1 << 3,        /* segsort: see pbench_sort.suggested */
       PBENCH_STRIPES = 1 << 8,          /* crs: see pbench_crs.stripes */
       PBENCH_UPDATES = 1 << 9,          /* crs: see pbench_crs.update */
       PBENCH_VERIFIES = 1 << 10,        /* crs: see pbench_crs.verify */
       PBENCH_STABLE_IF_ASKED = 1 << 11, /* sorts: see pbench_sort.stable */
};

typedef pbench_status (*pbench_hook)(pbench_job *job);

/* One algorithm on one back end. Only `name`, `family` and `run` are required. */
typedef struct {
    const char *name; /* without commas or slashes */
    const char *family;
    const char *summary;
    pbench_backend backend;
    uint32_t flags;

    /* These two see the problem's sizes, before its buffers exist. */
    pbench_hook accepts;
    size_t (*memory)(const pbench_job *job); /* its scratch bytes, on its device if any */

    /* Untimed: allocate and build tables. Other implementations use the same buffers between runs,
     * so keep nothing derived from their contents. */
    pbench_hook prepare;
    /* Untimed, before each run: pbench has just poisoned or restored the host buffers that `run`
     * writes. On a device, copy them over, and a segsort's offsets too. On the host there is no
     * need for it, and it sees another input than `run` will. */
    pbench_hook reset;
    /* Timed: the whole job, every time. It returns only when all its threads are done. */
    pbench_hook run;
    /* Follows every call of `prepare`, even one that failed. */
    void (*release)(pbench_job *job);

    /* Devices only. `upload` copies the inputs over, and `download` copies each run's output back.
     * Every hook may just enqueue its work: pbench then calls `finish`, inside the timer. On
     * PBENCH_OCL it calls clFinish() too, so there `finish` is optional. */
    pbench_hook upload, download, finish;

    uint32_t variant; /* handed to the hooks, so that several rows can share them */

    /* A number that grows as the running time does, so that --skip-over can foresee a slow case.
     * It is called after `accepts`. Without it, the family's usual growth is assumed. */
    double (*cost)(const pbench_job *job);
} pbench_impl;

typedef struct {
    uint32_t abi_version;
    uint32_t impl_bytes, impl_count;
    const pbench_impl *impls;
    const char *(*library)(void); /* name and version of the code behind it, or NULL */
} pbench_plugin;

extern __attribute__((visibility("default"))) const pbench_plugin pbench_plugin_entry;

#define PBENCH_PLUGIN(impls, library)                                                              \
    const pbench_plugin pbench_plugin_entry = {PBENCH_ABI_VERSION, sizeof(pbench_impl),            \
                                               sizeof(impls) / sizeof((impls)[0]), impls, library}

#ifdef __cplusplus
}
#endif

#endif
