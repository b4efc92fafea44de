/* Fix sort. With b the bit length of the keys' range, a key becomes segment << b | key - least, so
 * one sort of the whole array leaves every key in its segment. */
#include "algos/segsort/strategies.h"
#include "algos/segsort/strategy.h"

/* Packed pairs are read as words here, and whole by the sort. */
typedef uint32_t __attribute__((may_alias)) word;
typedef uint64_t __attribute__((may_alias)) wide_word;

typedef struct {
    word *narrow;
    wide_word *wide; /* NULL if the keys fit */
    uint32_t least, bits;
} fixer;

/* A key is the last of `stride` words. */
ALWAYS_INLINE void fix_words(fixer fix, size_t stride, segment_list list, span share) {
    for (size_t segment = segment_holding(list, share.begin); share.begin < share.end; segment++) {
        const size_t end = min_size(list.offsets[segment + 1], share.end);
        const uint64_t change = ((uint64_t)segment << fix.bits) - fix.least;
        for (size_t i = share.begin * stride; !fix.wide && i < end * stride; i += stride)
            fix.narrow[i + stride - 1] += (uint32_t)change;
        for (size_t i = share.begin * stride; fix.wide && i < end * stride; i += stride) {
            fix.wide[i] = fix.narrow[i];
            fix.wide[i + stride - 1] = fix.narrow[i + stride - 1] + change;
        }
        share.begin = end;
    }
}

ALWAYS_INLINE void unfix_words(fixer fix, size_t stride, span share) {
    const uint32_t mask = (uint32_t)(((uint64_t)1 << fix.bits) - 1);
    for (size_t i = share.begin * stride; !fix.wide && i < share.end * stride; i += stride)
        fix.narrow[i + stride - 1] = (fix.narrow[i + stride - 1] & mask) + fix.least;
    for (size_t i = share.begin * stride; fix.wide && i < share.end * stride; i += stride) {
        fix.narrow[i] = (uint32_t)fix.wide[i];
        fix.narrow[i + stride - 1] = ((uint32_t)fix.wide[i + stride - 1] & mask) + fix.least;
    }
}

bool seg_fix(const sorter *narrow, const sorter *wide, void *wide_items, segment_list list) {
    const size_t count = narrow->problem.count;
    const bool pairs = narrow->problem.pairs;
    const key_range range = sorter_survey(narrow, list.items, count);
    const uint32_t bits = bit_length(range.high - range.low);
    const bool widens = fixed_key_bits(bits, list.segments) > 32;
    const fixer fix = {list.items, widens ? wide_items : NULL, (uint32_t)range.low, bits};
    const uint32_t parts = sorter_threads(narrow, count);

    FOR_EACH_PART(parts, {
        const span share = span_share(count, CACHE_LINE, part, parts);
        pairs ? fix_words(fix, 2, list, share) : fix_words(fix, 1, list, share);
    });
    const sorter *chosen = widens ? wide : narrow;
    chosen->methods->radix(chosen, widens ? wide_items : list.items, count);
    FOR_EACH_PART(parts, {
        const span share = span_share(count, CACHE_LINE, part, parts);
        pairs ? unfix_words(fix, 2, share) : unfix_words(fix, 1, share);
    });
    return widens;
}
