/* Comes before every program. The host defines CPU_SHAPE, GROUP_SIZE, WARP_FORM and WARP_SIZE. */

#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")

#define LANE ((uint)get_local_id(0))
#define GROUP ((uint)get_group_id(0))
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)

/* A lone work-item needs no atomic. */
#define LOCAL_INCREMENT(counter) (GROUP_SIZE == 1 ? (*(counter))++ : atomic_inc(counter))

/* This work-item's indices below `count`, when each group takes `tile` of them. */
#define FOR_EACH_IN_TILE(i, tile, count)                                                           \
    for (uint i = GROUP * (tile) + LANE, i##_end = min((GROUP + 1) * (tile), count); i < i##_end;  \
         i += GROUP_SIZE)
/* One index for each work-item on a GPU, and a long run on a CPU. The host defines INDEX_TILE. */
#define FOR_EACH_INDEX(i, count) FOR_EACH_IN_TILE (i, INDEX_TILE, count)

/* OpenCL 1.2 has no streaming store and no relaxed load or store, and CPU drivers ignore its
 * prefetch(). Those drivers are built on Clang, whose own forms do work. */
#if CPU_SHAPE && defined(__clang__) && defined(__x86_64__)
#define STREAM(to, value) __builtin_nontemporal_store(value, to)
#define STREAM_END() __builtin_ia32_sfence()
#define PREFETCH(from) __builtin_prefetch((const void *)(size_t)(from))
#define MAY_STILL_BE(place, value) (__atomic_load_n(place, __ATOMIC_RELAXED) == (value))
#define POKE_OR_MIN(to, value) __atomic_store_n(to, value, __ATOMIC_RELAXED)
#else
#define STREAM(to, value) (*(to) = (value))
#define STREAM_END()
#define PREFETCH(from)
#define MAY_STILL_BE(place, value) true
#define POKE_OR_MIN(to, value) atomic_min(to, value)
#endif
