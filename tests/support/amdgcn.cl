/* What Clang's AMDGPU built-ins do in a wave of WAVE lanes, by AMD's manuals of the instruction
 * set. They go through the calling function's `memory`, which has a word for each work-item. */

#define WAVE_LANE ((uint)get_local_id(0) % WAVE)
#define WAVE_FIRST ((uint)get_local_id(0) - WAVE_LANE)
#define LANES_BELOW ((1UL << WAVE_LANE) - 1)

#define __builtin_amdgcn_mbcnt_lo(mask, sum) (popcount((mask) & (uint)LANES_BELOW) + (sum))
#define __builtin_amdgcn_mbcnt_hi(mask, sum) (popcount((mask) & (uint)(LANES_BELOW >> 32)) + (sum))
#define __builtin_amdgcn_fence(order, scope)
#define __builtin_amdgcn_wave_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define __builtin_amdgcn_uicmp(a, b, condition) wave_votes((condition) == 33 && (a) != (b), memory)
#define __builtin_amdgcn_ds_bpermute(address, own) wave_read((address) / 4 % WAVE, own, memory)

ulong wave_votes(bool vote, local uint *memory) {
    memory[get_local_id(0)] = vote;
    barrier(CLK_LOCAL_MEM_FENCE);
    ulong votes = 0;
    for (uint lane = 0; lane < WAVE; lane++)
        votes |= (ulong)memory[WAVE_FIRST + lane] << lane;
    barrier(CLK_LOCAL_MEM_FENCE);
    return votes;
}

uint wave_read(uint lane, uint own, local uint *memory) {
    memory[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint other = memory[WAVE_FIRST + lane];
    barrier(CLK_LOCAL_MEM_FENCE);
    return other;
}
