/* Keeps the library's own arithmetic from the caller's floating-point flags, traps and modes. */
#ifndef ALGOS_RUNTIME_FLOAT_STATE_H
#define ALGOS_RUNTIME_FLOAT_STATE_H

#include "algos/runtime/base.h"

/* Each thread has its own state. The arithmetic belongs in a function that is never inlined, or the
 * compiler may move it past either of these. */
#if defined(__x86_64__)

#include <xmmintrin.h>

/* <fenv.h> would save the x87 unit too, which takes as long as sorting a hundred keys. Writing
 * the register is slow too, and seldom needed. */
typedef uint32_t float_state;

ALWAYS_INLINE float_state float_state_hold(void) {
    const float_state callers = _mm_getcsr();
    if ((callers & ~(uint32_t)_MM_EXCEPT_MASK) != _MM_MASK_MASK)
        _mm_setcsr(_MM_MASK_MASK);
    return callers;
}

ALWAYS_INLINE void float_state_restore(const float_state *callers) {
    if (_mm_getcsr() != *callers)
        _mm_setcsr(*callers);
}

#else

#include <fenv.h>

typedef fenv_t float_state;

ALWAYS_INLINE float_state float_state_hold(void) {
    float_state callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    return callers;
}

ALWAYS_INLINE void float_state_restore(const float_state *callers) {
    fesetenv(callers);
}

#endif

#endif
