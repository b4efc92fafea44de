/* Keys and values lie in two arrays, and keys keep their own encoding there. An item is one key,
 * mapped to unsigned order, with its value.
 *
 * The host defines KEY_BITS, PAIRS, STABLE and the key map of algos/sort/keys.h. It also defines
 * TILE for kernels that work on tiles, and DIGIT_BITS for the radix sorts. */

#if KEY_BITS == 32
typedef uint word;
#else
typedef ulong word;
#endif
#define WORD_MAX (~(word)0)

#define ITEMS(name) global word *name##_keys, global uint *name##_values
#define PASS(name) name##_keys, name##_values

/* These take vectors too. */
#define FLIP(key, negative)                                                                        \
    ((key) ^ ((word)KEY_SIGN | (-((negative) >> (KEY_BITS - 1)) & (word)KEY_MAGNITUDE)))
#define ENCODE(key) ((FLIP(key, key) ^ (word)KEY_REVERSAL) - (word)KEY_ROTATION)
#define UNROTATED(key) (((key) + (word)KEY_ROTATION) ^ (word)KEY_REVERSAL)
#define DECODE(key) FLIP(UNROTATED(key), ~UNROTATED(key))

INLINE word encode(word key) {
    return ENCODE(key);
}

INLINE word decode(word key) {
    return DECODE(key);
}

#define HAS_NANS (KEY_ROTATION != 0)
#define FIRST_NAN ((word)(KEY_LARGEST + HAS_NANS))

INLINE bool is_nan(word encoded) {
    return encoded > (word)KEY_LARGEST;
}

/* What an encoded key is compared as. To a stable sort, all NaNs are one key. */
INLINE word compared(word encoded) {
    return STABLE && is_nan(encoded) ? WORD_MAX : encoded;
}

#ifdef DIGIT_BITS
#define DIGITS (1 << DIGIT_BITS)
#define PASSES ((KEY_BITS + DIGIT_BITS - 1) / DIGIT_BITS)

INLINE uint digit_of(word key, uint shift) {
    return (uint)(compared(encode(key)) >> shift) & (DIGITS - 1);
}
#endif

/* item_before() compares values too, so that padding with ITEM_MAX sorts after every other item. */
#if !PAIRS
typedef word item;
#define ITEM_MAX WORD_MAX
#define item_make(key, value) (key)
#define item_key(item) (item)
#define item_value(item) 0
#define item_before(a, b) ((a) < (b))
#elif KEY_BITS == 32
typedef ulong item;
#define ITEM_MAX ULONG_MAX
#define item_make(key, value) ((ulong)(key) << 32 | (value))
#define item_key(item) ((uint)((item) >> 32))
#define item_value(item) ((uint)(item))
#define item_before(a, b) ((a) < (b))
#else
typedef ulong2 item;
#define ITEM_MAX ((item)(ULONG_MAX))
#define item_make(key, value) ((item)((ulong)(value), key))
#define item_key(item) ((item).y)
#define item_value(item) ((uint)(item).x)
#define item_before(a, b) (((a).y < (b).y) | (((a).y == (b).y) & ((a).x < (b).x)))
#endif

INLINE item load_item(ITEMS(from), uint at) {
    return item_make(encode(from_keys[at]), from_values[at]);
}

INLINE void store_item(ITEMS(to), uint at, item next) {
    to_keys[at] = decode(item_key(next));
    if (PAIRS)
        to_values[at] = item_value(next);
}

/* The whole group copies the items [begin, end). */
INLINE void copy_items(ITEMS(from), ITEMS(to), uint begin, uint end) {
    for (uint at = begin + LANE; at < end; at += GROUP_SIZE)
        store_item(PASS(to), at, load_item(PASS(from), at));
}

/* Moves an item back among those before it that are `gap` apart, no further than `first`. */
INLINE void insert(ITEMS(data), uint at, uint first, uint gap) {
    const item next = load_item(PASS(data), at);
    for (; at - first >= gap && compared(item_key(next)) < compared(encode(data_keys[at - gap]));
         at -= gap)
        store_item(PASS(data), at, load_item(PASS(data), at - gap));
    store_item(PASS(data), at, next);
}
