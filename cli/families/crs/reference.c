#include "cli/families/crs/reference.h"

#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIELD_SIZE = 256,
    ORDER = 255,
    ROWS_PER_WORD = 8,
    CHUNK_BYTES = 2048,
    VERIFIED_SYMBOLS = 16
};
/* Below this, starting threads costs more than they save. */
#define PARALLEL_FROM_BYTES (64 * KIB)

typedef struct {
    uint8_t power[2 * ORDER], logarithm[FIELD_SIZE];
} field;

static field make_field(void) {
    field gf = {0};
    for (uint32_t exponent = 0, value = 1; exponent < ORDER; exponent++) {
        gf.power[exponent] = gf.power[exponent + ORDER] = (uint8_t)value;
        gf.logarithm[value] = (uint8_t)exponent;
        value = value * 2 >= FIELD_SIZE ? value * 2 ^ 0x11D : value * 2;
    }
    return gf;
}

static uint8_t times(const field *gf, size_t a, size_t b) {
    return a && b ? gf->power[gf->logarithm[a] + gf->logarithm[b]] : 0;
}

static uint8_t over(const field *gf, size_t a, size_t b) {
    return gf->power[gf->logarithm[a] + ORDER - gf->logarithm[b]];
}

/* The XORs that an element costs in the packet form. */
static size_t weight(const field *gf, size_t element) {
    size_t ones = 0;
    for (size_t bit = 0; bit < 8; bit++)
        ones += (size_t)__builtin_popcount(times(gf, element, (size_t)1 << bit));
    return ones;
}

static size_t row_weight(const field *gf, const uint8_t *row, size_t k, uint8_t divisor) {
    size_t ones = 0;
    for (size_t j = 0; j < k; j++)
        ones += weight(gf, over(gf, row[j], divisor));
    return ones;
}

static void improve(const field *gf, uint8_t *matrix, size_t k, size_t m) {
    for (size_t i = m; i-- > 0;) {
        for (size_t j = 0; j < k; j++)
            matrix[i * k + j] = over(gf, matrix[i * k + j], matrix[j]);
    }
    for (uint8_t *row = matrix + k; row < matrix + m * k; row += k) {
        uint8_t divisor = 1;
        for (size_t j = 0; j < k; j++) {
            if (row_weight(gf, row, k, row[j]) < row_weight(gf, row, k, divisor))
                divisor = row[j];
        }
        for (size_t j = 0; j < k; j++)
            row[j] = over(gf, row[j], divisor);
    }
}

/* With two parity shards, the good matrix has the elements in order of weight under a row of ones.
 */
static void rank_by_weight(const field *gf, uint8_t *row, size_t k) {
    for (size_t element = 1; element < FIELD_SIZE; element++) {
        size_t rank = 0;
        for (size_t other = 1; other < FIELD_SIZE; other++)
            rank +=
                weight(gf, other) * FIELD_SIZE + other < weight(gf, element) * FIELD_SIZE + element;
        if (rank < k)
            row[rank] = (uint8_t)element;
    }
}

static uint8_t *make_matrix(const field *gf, size_t k, size_t m, pbench_matrix kind) {
    uint8_t *matrix = array_new(m, k);
    for (size_t i = 0; i < m; i++) {
        for (size_t j = 0; j < k; j++)
            matrix[i * k + j] = over(gf, 1, kind == PBENCH_MATRIX_ISAL ? (k + i) ^ j : i ^ (m + j));
    }
    if (kind == PBENCH_MATRIX_GOOD)
        improve(gf, matrix, k, m);
    if (kind == PBENCH_MATRIX_GOOD && m == 2)
        rank_by_weight(gf, matrix + k, k);
    return matrix;
}

/* One look-up gives a byte's products with up to eight rows' coefficients. */
static void bytewise_rows(const field *gf, const pbench_crs *crs, const uint8_t *rows, size_t count,
                          uint8_t *parity) {
    const size_t length = crs->shard_size;
    uint64_t *products = array_new((size_t)crs->k * FIELD_SIZE, sizeof *products);
    for (size_t entry = 0; entry < (size_t)crs->k * FIELD_SIZE; entry++) {
        for (size_t r = 0; r < count; r++)
            products[entry] |=
                (uint64_t)times(gf, rows[r * crs->k + entry / FIELD_SIZE], entry % FIELD_SIZE)
                << 8 * r;
    }
#pragma omp parallel for if (length >= PARALLEL_FROM_BYTES)
    for (size_t start = 0; start < length; start += CHUNK_BYTES) {
        const size_t bytes = min_size(CHUNK_BYTES, length - start);
        uint64_t sums[CHUNK_BYTES] = {0};
        for (size_t j = 0; j < crs->k; j++) {
            const uint8_t *data = crs->shards[j] + start;
            for (size_t i = 0; i < bytes; i++)
                sums[i] ^= products[j * FIELD_SIZE + data[i]];
        }
        for (size_t r = 0; r < count; r++) {
            for (size_t i = 0; i < bytes; i++)
                parity[r * length + start + i] = (uint8_t)(sums[i] >> 8 * r);
        }
    }
    free(products);
}

static void add_packet(uint8_t *restrict sum, const uint8_t *restrict packet, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        sum[i] ^= packet[i];
}

/* Output packet r takes input packet c wherever bit r of coefficient * 2^c is set. */
static void packet_rows(const field *gf, const pbench_crs *crs, const uint8_t *matrix,
                        uint8_t *parity) {
    const size_t packet = crs->packet;
#pragma omp parallel for if (crs->shard_size >= PARALLEL_FROM_BYTES)
    for (size_t block = 0; block < crs->shard_size; block += 8 * packet) {
        for (size_t i = 0; i < crs->m; i++) {
            uint8_t *sums = memset(parity + i * crs->shard_size + block, 0, 8 * packet);
            for (size_t input = 0; input < (size_t)crs->k * 8; input++) {
                const uint8_t *data = crs->shards[input / 8] + block + input % 8 * packet;
                uint32_t rows = times(gf, matrix[i * crs->k + input / 8], (size_t)1 << input % 8);
                for (; rows; rows &= rows - 1)
                    add_packet(sums + (size_t)__builtin_ctz(rows) * packet, data, packet);
            }
        }
    }
}

void crs_reference_parity(const pbench_crs *problem, uint8_t *parity) {
    const field gf = make_field();
    uint8_t *matrix = make_matrix(&gf, problem->k, problem->m, problem->matrix);
    if (problem->packet)
        packet_rows(&gf, problem, matrix, parity);
    for (size_t row = 0; !problem->packet && row < problem->m; row += ROWS_PER_WORD)
        bytewise_rows(&gf, problem, matrix + row * problem->k,
                      min_size(ROWS_PER_WORD, problem->m - row),
                      parity + row * problem->shard_size);
    free(matrix);
}

/* Shift and add, with none of the tables above. */
static uint8_t slow_times(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (; b; b /= 2, a = a * 2 >= FIELD_SIZE ? a * 2 ^ 0x11D : a * 2)
        product ^= b % 2 ? a : 0;
    return (uint8_t)product;
}

/* In the packet layout, a symbol's bits lie at the same place in each of a block's eight packets.
 */
static uint8_t symbol_at(const pbench_crs *crs, size_t shard, size_t index) {
    if (!crs->packet)
        return crs->shards[shard][index];
    const size_t place = index % (8 * crs->packet);
    const uint8_t *first = crs->shards[shard] + (index - place) + place / 8;
    uint32_t symbol = 0;
    for (size_t bit = 0; bit < 8; bit++)
        symbol |= (first[bit * crs->packet] >> place % 8 & 1U) << bit;
    return (uint8_t)symbol;
}

bool crs_reference_verify(const pbench_crs *problem, error_info *error) {
    for (size_t sample = 0; sample <= VERIFIED_SYMBOLS; sample++) {
        const size_t index = (problem->shard_size - 1) * sample / VERIFIED_SYMBOLS;
        for (size_t r = 0; r < problem->target_count; r++) {
            uint8_t sum = symbol_at(problem, problem->targets[r], index);
            for (size_t j = 0; j < problem->k; j++)
                sum ^= slow_times(problem->coefficients[r * problem->k + j],
                                  symbol_at(problem, problem->sources[j], index));
            if (sum != 0)
                return FAIL(error, ERROR_MACHINE,
                            "the reference parity and the job's matrix disagree at symbol %zu",
                            index);
        }
    }
    return true;
}
