/* Sizes are empty, tiny, and just past each kind of tile. Every further key type or code costs a
 * compilation, so the steps share few of them. */
#include "cli/commands/selftest_steps.h"

#include "datasets/random.h"

static void write_float(FILE *file, uint64_t index) {
    static const char *const specials[] = {"nan", "-nan",  "inf",    "-inf",  "0",
                                           "-0",  "1e-42", "-1e-42", "3.4e38"};
    const uint64_t random = random_at(1, index);
    if (random % 2)
        fputs(specials[random / 2 % COUNT_OF(specials)], file);
    else
        fprintf(file, "%g", (double)(int32_t)(random >> 32) / 1000);
}

static void write_floats(FILE *file) {
    for (uint64_t i = 0; i < 4099; i++) {
        write_float(file, i);
        fputc('\n', file);
    }
}

/* Lengths on either side of each power of two. */
static void write_segments(FILE *file) {
    for (uint64_t segment = 0, index = 0; segment < 42; segment++) {
        for (uint64_t left = ((uint64_t)1 << segment / 3) + segment % 3 - 1; left > 0; left--) {
            write_float(file, index++);
            fputc(' ', file);
        }
        fputc('\n', file);
    }
}

/* From vertex 0: a star, whose leaves lead one way into a clique, which ends in a path. */
static void write_graph(FILE *file) {
    enum { LEAVES = 3000, CLIQUE = 70, PATH = 300 };
    fputs("0 0\n99999 0\n", file);
    for (uint32_t leaf = 1; leaf <= LEAVES; leaf++)
        fprintf(file, "0 %u\n%u %u\n", leaf, leaf, LEAVES + 1 + leaf % 7);
    for (uint32_t arc = 0; arc < CLIQUE * CLIQUE; arc++)
        fprintf(file, "%u %u\n", LEAVES + 1 + arc / CLIQUE, LEAVES + 1 + arc % CLIQUE);
    for (uint32_t vertex = LEAVES + CLIQUE; vertex < LEAVES + CLIQUE + PATH; vertex++)
        fprintf(file, "%u %u\n", vertex, vertex + 1);
}

const selftest_step selftest_steps[] = {
    {"copy", .options = "--sizes 1,63,4097,1000001"},
    {"crs", .options = "--code 10+4 --op encode,decode --sizes 1,70001,1000001"},
    {"crs", .options = "--code 1+1,20+9 --packet 8 --sizes 1,70001"},
    {"crs", .options = "--code 10+4 --op encode,update --shard-size 1,4K,5001 --stripes 7"},
    {"crs", .options = "--code 10+4,9+3 --op verify --shard-size 1,4K,70001 --stripes 1,7",
     .host_only = true},
    {"sort", .options = "--counts 0,1,2,255,2049,3841 --dist uniform,reversed,equal"},
    {"sort", "--counts 300001 --dist uniform,zipf",
     .algorithms = "radix,radix-lsd,bitonic,insertion,shell,quick"},
    {"sort",
     "--type u32,i32,f32,u64,i64,f64 --payload keys,pairs --counts 3841 --dist uniform,few-unique",
     .plugins_only = true},
    {"sort", "--type f32,f64", .write_input = write_floats, .plugins_only = true},
    {"sort", "--type f32 --payload pairs", .write_input = write_floats},
    {"sort", "--type f64 --payload pairs", "radix-lsd,bitonic", .write_input = write_floats},
    {"sort", "--type f32 --stable", "radix", .write_input = write_floats},
    {"sort", "--stable --counts 255,3841,300001 --dist few-unique,zipf", .algorithms = "radix"},
    {"segsort", "--stable --counts 70001 --segments 50,9000 --lengths powerlaw --dist zipf",
     .algorithms = "seg-auto"},
    {"segsort",
     .options = "--counts 0,1,30,70001 --segments 1,50 --lengths equal,powerlaw --key-bits 12,32"},
    {"segsort", "--type f32 --payload pairs", .write_input = write_segments},
    {"bfs", .options = "--graph kron,uniform,road --scales 1,5,13 --roots 2"},
    {"bfs", "--root 0", .write_input = write_graph},
    {"bfs", "--roots 3 --undirected", .write_input = write_graph},
    {0}};
