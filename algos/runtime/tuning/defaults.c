#include "algos/runtime/tuning.h"

#include "algos/runtime/float_state.h"
#include "algos/runtime/tuning/setting.h"

#include <pthread.h>
#include <stdatomic.h>

static tuning machine;

static void fill_tuning(void) {
    machine.caches = read_cache_sizes();
    const float_state callers = float_state_hold();
    settings_reset(&machine);
    float_state_restore(&callers);
}

const tuning *machine_tuning(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static atomic_bool is_filled; /* spares a sort of a few keys the call */
    if (!atomic_load_explicit(&is_filled, memory_order_acquire)) {
        pthread_once(&once, fill_tuning);
        atomic_store_explicit(&is_filled, true, memory_order_release);
    }
    return &machine;
}
