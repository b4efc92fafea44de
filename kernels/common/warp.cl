/* Operations on a warp: WARP_SIZE neighbouring work-items, at most 32. The host picks WARP_FORM.
 *
 * The local form has barriers in it, so all the work-items of a *group* must make the same calls.
 * Every call takes the scratch that the kernel has declared with WARP_MEMORY(name). */

#define WARP_PTX 1
#define WARP_SUBGROUPS 2
#define WARP_LOCAL 3
#define WARP_AMDGCN 4

#define WARPS (GROUP_SIZE / WARP_SIZE)
#define WARP (LANE / WARP_SIZE)
#define WARP_LANE (LANE % WARP_SIZE)

/* The width of the digits that warp_match() compares: at most 12 bits. */
#ifdef DIGIT_BITS
#define MATCH_BITS DIGIT_BITS
#else
#define MATCH_BITS 8
#endif
#define MATCH_NIBBLES ((MATCH_BITS + 3) / 4)
#define MATCH_LISTS (MATCH_NIBBLES > 2 ? 48 : 32)

#define WARP_WORDS (WARP_FORM == WARP_LOCAL ? MATCH_LISTS * WARPS : 1)
#define WARP_MEMORY(name) local uint name[WARP_WORDS]

/* warp_sync()                    orders the warp's accesses to local memory
 * warp_ballot(vote, memory)      has a bit for each lane whose vote is true
 * warp_shuffle(own, lane, ...)   is `own` of that lane
 * warp_scan(own, memory)         is the sum of `own` up to and including this lane
 * warp_match(digit, memory)      has a bit for each lane with the same digit */

#if WARP_FORM == WARP_PTX

INLINE void warp_sync(void) {
    __asm__ volatile("bar.warp.sync -1;" : : : "memory");
}

INLINE uint warp_ballot(bool vote, local uint *memory) {
    uint votes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                     : "=r"(votes)
                     : "r"((uint)vote));
    return votes;
}

INLINE uint warp_shuffle(uint own, uint lane, local uint *memory) {
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(own) : "r"(lane));
    return own;
}

INLINE uint warp_scan(uint own, local uint *memory) {
    UNROLL
    for (uint distance = 1; distance < WARP_SIZE; distance *= 2)
        __asm__ volatile("{ .reg .pred exists; .reg .u32 lower;"
                         "  shfl.sync.up.b32 lower|exists, %0, %1, 0, -1;"
                         "  @exists add.u32 %0, %0, lower; }"
                         : "+r"(own)
                         : "r"(distance));
    return own;
}

/* The lanes whose `bit` is zero if this lane's is, and else the others. In one block, the vote and
 * its complement share a predicate. */
INLINE uint warp_agreeing(uint bit, local uint *memory) {
    uint lanes;
    __asm__ volatile("{ .reg .pred set; setp.ne.u32 set, %1, 0;"
                     "  vote.sync.ballot.b32 %0, set, -1; @!set not.b32 %0, %0; }"
                     : "=r"(lanes)
                     : "r"(bit));
    return lanes;
}

#elif WARP_FORM == WARP_SUBGROUPS

/* Intel's compilers choose a width for each kernel unless told, and the host asks for 16. AMD's
 * width is the device's own, and may hold two warps of 32. */
#if WARP_SIZE == 16
#undef KERNEL
#define KERNEL                                                                                     \
    kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1),                                  \
                          intel_reqd_sub_group_size(WARP_SIZE))) void
#endif

#define WARP_START (get_sub_group_local_id() & -WARP_SIZE)

INLINE void warp_sync(void) {
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE uint warp_ballot(bool vote, local uint *memory) {
    const uint4 votes = sub_group_ballot(vote);
    return (WARP_START ? votes.y : votes.x) & UINT_MAX >> (32 - WARP_SIZE);
}

INLINE uint warp_shuffle(uint own, uint lane, local uint *memory) {
    return sub_group_shuffle(own, WARP_START + lane);
}

INLINE uint warp_scan(uint own, local uint *memory) {
    const uint sum = sub_group_scan_inclusive_add(own);
    return sum - warp_shuffle(sum - own, 0, memory);
}

#elif WARP_FORM == WARP_AMDGCN

/* A wave has 32 lanes, or 64 and so two warps. The driver picks the width when it compiles, so the
 * same code serves both. */
#define WARP_START                                                                                 \
    (__builtin_amdgcn_mbcnt_hi(UINT_MAX, __builtin_amdgcn_mbcnt_lo(UINT_MAX, 0)) & 32)
#define NOT_EQUAL 33 /* LLVM's number for that comparison */

/* A wave runs in step, so this only keeps the compiler from moving accesses. */
INLINE void warp_sync(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

INLINE uint warp_ballot(bool vote, local uint *memory) {
    const uint2 votes = as_uint2((ulong)__builtin_amdgcn_uicmp(vote, 0, NOT_EQUAL));
    return WARP_START ? votes.y : votes.x;
}

INLINE uint warp_shuffle(uint own, uint lane, local uint *memory) {
    return __builtin_amdgcn_ds_bpermute(4 * (WARP_START + lane), own);
}

INLINE uint warp_scan(uint own, local uint *memory) {
    UNROLL
    for (uint distance = 1; distance < WARP_SIZE; distance *= 2) {
        const uint lower = warp_shuffle(own, (LANE - distance) % WARP_SIZE, memory);
        own += WARP_LANE >= distance ? lower : 0;
    }
    return own;
}

#else

INLINE void warp_sync(void) {
    SYNC();
}

INLINE uint warp_ballot(bool vote, local uint *memory) {
    if (WARP_LANE == 0)
        memory[WARP] = 0;
    SYNC();
    if (vote)
        atomic_or(&memory[WARP], 1U << WARP_LANE);
    SYNC();
    const uint votes = memory[WARP];
    SYNC();
    return votes;
}

INLINE uint warp_shuffle(uint own, uint lane, local uint *memory) {
    memory[LANE] = own;
    SYNC();
    const uint other = memory[WARP * WARP_SIZE + lane];
    SYNC();
    return other;
}

INLINE uint warp_scan(uint own, local uint *memory) {
    memory[LANE] = own;
    SYNC();
    for (uint lane = 0; lane < WARP_SIZE; lane++)
        own += lane < WARP_LANE ? memory[WARP * WARP_SIZE + lane] : 0;
    SYNC();
    return own;
}

/* For each nibble of its digit, a lane signs one of 16 lists. */
#define LIST_OF_NIBBLE(i) lists[16 * (i) + (digit >> 4 * (i)) % 16]

INLINE uint warp_match(uint digit, local uint *memory) {
    local uint *lists = memory + MATCH_LISTS * WARP;
    for (uint i = 0; i < MATCH_LISTS; i += WARP_SIZE) {
        if (MATCH_LISTS % WARP_SIZE == 0 || i + WARP_LANE < MATCH_LISTS)
            lists[i + WARP_LANE] = 0;
    }
    SYNC();
    UNROLL
    for (uint i = 0; i < MATCH_NIBBLES; i++)
        atomic_or(&LIST_OF_NIBBLE(i), 1U << WARP_LANE);
    SYNC();
    uint lanes = UINT_MAX;
    UNROLL
    for (uint i = 0; i < MATCH_NIBBLES; i++)
        lanes &= LIST_OF_NIBBLE(i);
    SYNC();
    return lanes;
}

#endif

#if WARP_FORM == WARP_SUBGROUPS || WARP_FORM == WARP_AMDGCN

INLINE uint warp_agreeing(uint bit, local uint *memory) {
    return warp_ballot(bit, memory) ^ (bit ? 0 : UINT_MAX >> (32 - WARP_SIZE));
}

#endif

#if WARP_FORM != WARP_LOCAL

/* PTX has a match instruction from sm_70 on, but it takes longer the more digits differ. */
INLINE uint warp_match(uint digit, local uint *memory) {
    uint lanes = UINT_MAX;
    UNROLL
    for (uint bit = 0; bit < MATCH_BITS; bit++)
        lanes &= warp_agreeing(digit & 1U << bit, memory);
    return lanes;
}

#endif

/* How many of `lanes` come before this one. */
INLINE uint warp_rank(uint lanes) {
    return popcount(lanes & ((1U << WARP_LANE) - 1));
}
