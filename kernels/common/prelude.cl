/* Comes before every program. The host defines CPU_SHAPE and GROUP_SIZE. */

#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")

/* OpenCL has no streaming store, and CPU drivers ignore its prefetch(). Those drivers are built on
 * Clang, whose own forms do work. */
#if CPU_SHAPE && defined(__clang__) && defined(__x86_64__)
#define STREAM(to, value) __builtin_nontemporal_store(value, to)
#define STREAM_END() __builtin_ia32_sfence()
#define PREFETCH(from) __builtin_prefetch((const void *)(size_t)(from))
#else
#define STREAM(to, value) (*(to) = (value))
#define STREAM_END()
#define PREFETCH(from)
#endif
