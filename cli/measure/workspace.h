/* The memory that holds the slots. Cases that take turns share it, and so share its cache sets.
 * Guard bytes fill all that lies between the buffers, and the pages around it cannot be touched. */
#ifndef CLI_MEASURE_WORKSPACE_H
#define CLI_MEASURE_WORKSPACE_H

#include "cli/model/family.h"

typedef struct {
    void *mapping;
    size_t mapped_bytes;
    uint8_t *first_slot;
    const instance *owner; /* whose guards and inputs it holds */
    size_t slots;          /* how many the owner uses */
} workspace;

/* For slots of `bytes` in all. Unmap it either way. */
bool workspace_map(workspace *workspace, size_t bytes, error_info *error);
void workspace_unmap(workspace *workspace);

/* Lays out the new owner's guards. */
void workspace_claim(workspace *workspace, const instance *owner, size_t slots);

/* Fails with ERROR_WRONG, naming the buffer that was overrun. */
bool workspace_check_guards(const workspace *workspace, error_info *error);

/* A hash of a few words from all over a slot's outputs. It is quick enough to take before a thread
 * that is still at work can finish. */
uint64_t workspace_sample_outputs(const workspace *workspace, const uint8_t *slot);

#endif
