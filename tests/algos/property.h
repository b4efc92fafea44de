/* Seeded property tests for the CPU algorithms. They need no library, so emulators can run them.
 *
 * A test program takes a tier's name, a number of rounds and, if it is not to be 1, a seed. */
#ifndef TESTS_ALGOS_PROPERTY_H
#define TESTS_ALGOS_PROPERTY_H

#include <pbench/algos.h>

/* Each test program defines this. `isa` has the PB_ISA_ bits that it may use. */
void check_properties(uint32_t isa, uint32_t rounds);

uint64_t next_random(void);

/* From `low` to `high`, both included. */
size_t random_between(size_t low, size_t high);

/* Names the case that a failure will report. */
void describe_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same for the text of its profile, which is not copied. */
void describe_profile(const char *text);

_Noreturn void fail_case(const char *condition, const char *file, int line);
#define EXPECT(condition) ((condition) ? (void)0 : fail_case(#condition, __FILE__, __LINE__))

/* Starts `misalignment` bytes past a cache line. Sanitizers catch any access past its end, and
 * guarded_free() any write just outside it. */
void *guarded_new(size_t bytes, size_t misalignment);
void guarded_free(void *buffer, size_t bytes);

#endif
