#include "algos/sort/team.h"

#include <string.h>

key_range team_range(team team, key_range own) {
    if (team.size == 1)
        return own;
    if (team_has_work_for_me(team))
        memcpy(team_row(team, team.rank), &own, sizeof own);
    team_wait(team);
    key_range all = {UINT64_MAX, 0};
    for (uint32_t rank = 0; rank < team.size; rank++) {
        memcpy(&own, team_row(team, rank), sizeof own);
        all = (key_range){min_size(all.low, own.low), max_size(all.high, own.high)};
    }
    team_wait(team);
    return all;
}

void team_place(team team, uint32_t buckets, uint32_t *restrict counts, uint32_t *restrict ends) {
    if (team.size == 1) {
        counts_to_cursors(counts, buckets, 1, ends);
        return;
    }
    if (team_has_work_for_me(team))
        memcpy(team_row(team, team.rank), counts, buckets * sizeof *counts);
    team_wait(team);
    memset(ends, 0, buckets * sizeof *ends);
    for (uint32_t rank = 0; rank < team.size; rank++) {
        if (rank == team.rank)
            memcpy(counts, ends, buckets * sizeof *counts);
        const uint32_t *row = team_row(team, rank);
        for (size_t bucket = 0; bucket < buckets; bucket++)
            ends[bucket] += row[bucket];
    }
    for (size_t bucket = 1; bucket < buckets; bucket++) {
        counts[bucket] += ends[bucket - 1];
        ends[bucket] += ends[bucket - 1];
    }
    team_wait(team);
}
