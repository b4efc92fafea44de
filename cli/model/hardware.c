#include "cli/model/hardware.h"

#include <math.h>

/* The kernel, the memory and the number of CPUs are no part of it, since they change on one
 * machine. The instruction set and the caches are all that older files have to go by. */
#define CPU_FACTS(X)                                                                               \
    X(text, cpu)                                                                                   \
    X(text, architecture)                                                                          \
    X(text, isa)                                                                                   \
    X(number, generation.family)                                                                   \
    X(number, generation.model)                                                                    \
    X(number, generation.stepping) X(size, caches.l1d) X(size, caches.l2) X(size, caches.l3)

static bool text_is_known(const char *text) {
    return text && *text;
}

static bool number_is_known(double number) {
    return !isnan(number);
}

static bool size_is_known(uint64_t size) {
    return size > 0;
}

bool cpus_agree(const machine_info *a, const machine_info *b) {
    bool agree = true;
    /* Texts are interned, so == compares them too. */
#define COMPARE(kind, fact)                                                                        \
    agree &= !kind##_is_known(a->fact) || !kind##_is_known(b->fact) || a->fact == b->fact;
    CPU_FACTS(COMPARE)
    return agree;
}

void cpu_learn(machine_info *known, const machine_info *other) {
#define LEARN(kind, fact) known->fact = kind##_is_known(known->fact) ? known->fact : other->fact;
    CPU_FACTS(LEARN)
}

static const char *named_number(const char *name, double number) {
    return isnan(number) ? "" : interned("%s %.0f", name, number);
}

const char *generation_text(cpu_generation generation) {
    return joined(joined(named_number("family", generation.family), " ",
                         named_number("model", generation.model)),
                  " ", named_number("stepping", generation.stepping));
}
