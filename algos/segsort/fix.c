/* Fix sort. With b the bit length of the keys' range, a key becomes segment << b | key - least, so
 * one sort of the whole array leaves every key in its segment. A fixed key that outgrows 32 bits
 * widens to 64. One that outgrows 64 spills its lowest bits into the unused top of a pair's value,
 * and those settle the ties afterwards. */
#include "algos/segsort/strategies.h"
#include "algos/segsort/strategy.h"

/* Packed pairs are read as words here, and whole by the sort. */
typedef uint32_t __attribute__((may_alias)) narrow_word;
typedef uint64_t __attribute__((may_alias)) wide_word;

typedef struct {
    void *words;
    size_t stride; /* a key is the last of this many words */
    bool wide;
} word_array;

typedef struct {
    word_array given, fixed;
    uint64_t least;
    uint32_t bits, spilled;
} fixer;

ALWAYS_INLINE uint64_t word_at(word_array array, size_t index) {
    return array.wide ? ((wide_word *)array.words)[index] : ((narrow_word *)array.words)[index];
}

ALWAYS_INLINE void put_word(word_array array, size_t index, uint64_t value) {
    if (array.wide)
        ((wide_word *)array.words)[index] = value;
    else
        ((narrow_word *)array.words)[index] = (uint32_t)value;
}

ALWAYS_INLINE uint64_t low_bits(uint32_t count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

ALWAYS_INLINE void fix_share(fixer fix, segment_list list, span share) {
    const size_t from = fix.given.stride;
    const size_t to = fix.fixed.stride;
    for (size_t segment = segment_holding(list, share.begin); share.begin < share.end; segment++) {
        const size_t end = min_size(list.offsets[segment + 1], share.end);
        const uint64_t prefix = segment ? (uint64_t)segment << (fix.bits - fix.spilled) : 0;
        for (size_t i = share.begin; i < end; i++) {
            const uint64_t distance = word_at(fix.given, i * from + from - 1) - fix.least;
            const uint64_t value = from == 2 ? word_at(fix.given, 2 * i) : 0;
            if (to == 2)
                put_word(fix.fixed, 2 * i,
                         fix.spilled ? (distance & low_bits(fix.spilled)) << 32 | (uint32_t)value
                                     : value);
            put_word(fix.fixed, i * to + to - 1, prefix | distance >> fix.spilled);
        }
        share.begin = end;
    }
}

ALWAYS_INLINE void unfix_share(fixer fix, span share) {
    const size_t from = fix.fixed.stride;
    const size_t to = fix.given.stride;
    for (size_t i = share.begin; i < share.end; i++) {
        const uint64_t value = word_at(fix.fixed, i * from);
        const uint64_t distance = word_at(fix.fixed, i * from + from - 1) << fix.spilled |
                                  (fix.spilled ? value >> 32 : 0);
        if (to == 2)
            put_word(fix.given, 2 * i, fix.spilled ? (uint32_t)value : value);
        put_word(fix.given, i * to + to - 1, (distance & low_bits(fix.bits)) + fix.least);
    }
}

ALWAYS_INLINE void move_keys(fixer fix, segment_list list, span share, bool fixing) {
    fixing ? fix_share(fix, list, share) : unfix_share(fix, share);
}

ALWAYS_INLINE fixer with_layout(fixer fix, size_t stride, bool widens) {
    return (fixer){{fix.given.words, stride, false},
                   {widens ? fix.fixed.words : fix.given.words, stride, widens},
                   fix.least,
                   fix.bits,
                   0};
}

/* 32-bit keys get a copy of the loops for each layout, which the compiler can vectorise. */
static void move_share(fixer fix, segment_list list, span share, bool fixing) {
    if (fix.given.wide)
        move_keys(fix, list, share, fixing);
    else if (fix.given.stride == 1)
        fix.fixed.wide ? move_keys(with_layout(fix, 1, true), list, share, fixing)
                       : move_keys(with_layout(fix, 1, false), list, share, fixing);
    else
        fix.fixed.wide ? move_keys(with_layout(fix, 2, true), list, share, fixing)
                       : move_keys(with_layout(fix, 2, false), list, share, fixing);
}

static void swap_words(wide_word *pairs, size_t count) {
    for (wide_word *pair = pairs; pair < pairs + 2 * count; pair += 2) {
        const uint64_t value = pair[0];
        pair[0] = pair[1];
        pair[1] = value;
    }
}

static void settle_ties(const sorter *wide, wide_word *pairs, size_t count) {
    for (size_t first = 0, end = 1; end < count; first = end++) {
        while (end < count && pairs[2 * end + 1] == pairs[2 * first + 1])
            end++;
        if (end - first == 1)
            continue;
        swap_words(pairs + 2 * first, end - first);
        wide->methods->hybrid(wide, pairs + 2 * first, end - first);
        swap_words(pairs + 2 * first, end - first);
    }
}

bool seg_fix(const sorter *narrow, const sorter *wide, void *wide_items, segment_list list) {
    const size_t count = narrow->problem.count;
    const uint32_t key_bits = 8 * (uint32_t)pb_type_bytes(narrow->problem.type);
    const key_range range = sorter_range(narrow, list.items, count);
    const uint32_t bits = bit_length(range.high - range.low);
    const uint32_t fixed_bits = fixed_key_bits(bits, list.segments);
    const bool widens = fixed_bits > key_bits;
    const word_array given = {list.items, 1U + narrow->problem.pairs, key_bits == 64};
    const fixer fix = {given,
                       widens ? (word_array){wide_items, 1U + wide->problem.pairs, true} : given,
                       range.low, bits, fixed_bits > 64 ? fixed_bits - 64 : 0};
    const uint32_t parts = sorter_threads(narrow, count);
    FOR_EACH_SHARE(narrow, parts,
                   move_share(fix, list, span_share(count, CACHE_LINE, part, parts), true));
    /* Wide keys take nearly all the workspace, but leave the given ones' array idle. */
    const sorter chosen =
        widens ? sorter_borrowing(wide, count, list.items, count * packed_bytes(narrow->problem))
               : *narrow;
    chosen.methods->hybrid(&chosen, fix.fixed.words, count);
    if (fix.spilled)
        settle_ties(wide, wide_items, count);
    FOR_EACH_SHARE(narrow, parts,
                   move_share(fix, list, span_share(count, CACHE_LINE, part, parts), false));
    return widens;
}
