"""The speed targets. Each is a ratio of throughputs within one run."""

from typing import NamedTuple


class Target(NamedTuple):
    """`ours` and `peer` are "algorithm backend". Of several cases at one point, the fastest counts."""

    title: str
    goal: str
    options: str
    ours: list[str]
    peer: str
    where: str = ""  # a pattern that the ids must match


SIZES = "--sizes 32K,1M,16M,256M"
CODES = "--code 10+4,6+3,4+2 --op encode,decode"
BYTE_WISE = f"--algo crs-gf,isal --backend seq,omp {CODES} {SIZES}"
AVX2 = "--isa avx2-nogfni"
ONE_STRIPE = "--algo crs,isal --backend seq --sizes 32K..256M"
STORAGE = (
    "--algo crs-gf,isal --backend seq --code 4+2,6+3,8+3,10+4,17+3,20+10 --op encode,decode,update --lost 0"
    " --shard-size 4K..1M:16,1M --stripes 1,512 --max-time 0.1"
)
STORAGE_JOBS = [
    ("encode", "encode", "mean 1.5, least 1.0"),
    ("repair of one shard", "decode", "mean 1.2, least 0.95"),
    ("update", "update", "mean 1.1, least 0.95"),
]

UNIFORM = "--algo radix,radix-lsd,vqsort --backend seq,ocl --sizes 32K,1M,16M"
RADIX = f"--algo radix,vqsort --backend seq {SIZES}"
OTHER_DISTRIBUTIONS = "sorted,reversed,almost-sorted,few-unique,equal,zipf,gaussian"
BY_SIZE = "--algo radix,vqsort --backend seq --sizes 4K..256M:16"
SKEWED = (
    "--algo radix,vqsort --backend seq --counts 4M --type u32,u64,f32,f64 --dist"
    " mostly-zero,two-dup,eight-dup,exponential,zipf-hashed,few-hashed,composite,outliers,normal,unit"
)
THREADED = "--algo radix,ips4o --backend seq,omp --counts 1K..16M:4 --dist uniform,zipf-hashed,mostly-zero"
KRONECKER = "--algo bfs-topdown,bfs-direct,bfs-hybrid,graphblas --scales 20 --roots 16"
LATTICES = "--algo bfs-direct --backend seq,omp --threads 2 --graph grid,mesh,road --scales 22 --roots 8 --reps 1"
SEGMENTS = (
    "--algo seg-auto,seg-vqsort --counts 3M --segments 12,600,10000,150000,600000"
    " --lengths equal,random,powerlaw --payload keys,pairs"
)
ROWS = "--algo seg-auto,seg-vqsort --backend seq --counts 3840K --segments 1280K,960K,768K,320K,240K,192K"


def against_vqsort(ours: str, case: str, goal: str, options: str, where: str = "") -> Target:
    name, backend = ours.split()
    return Target(f"`{name}` {backend}, {case}", goal, options, [ours], "vqsort seq", where)


TARGETS = {
    "crs": [
        *(
            Target(f"`crs-gf` ÷ ISA-L, stripes, {job}{held}", goal, f"{STORAGE} {isa}", ["crs-gf seq"], "isal seq", f"op={op}")
            for held, isa in [("", ""), (", both held to AVX2", AVX2)]
            for job, op, goal in STORAGE_JOBS
        ),
        Target("`crs-gf` seq ÷ ISA-L, 10+4 from 32K to 256M", "mean 1.5, least 1.0", ONE_STRIPE, ["crs-gf seq"], "isal seq"),
        Target("`crs-xor` seq ÷ ISA-L, 10+4 from 32K to 256M", "least 0.8", ONE_STRIPE, ["crs-xor seq"], "isal seq"),
        Target("`crs-gf` seq ÷ ISA-L", "mean 1.4, least 0.95", BYTE_WISE, ["crs-gf seq"], "isal seq"),
        Target("`crs-gf` omp ÷ ISA-L on the same threads", "1.2", BYTE_WISE, ["crs-gf omp"], "isal omp", r"size=\d+M"),
        Target(
            "`crs-gf` seq ÷ ISA-L, 10+4 decode of shards 0, 3, 5 and 8",
            "",
            f"--algo crs-gf,isal --backend seq --op decode --lost 0,3,5,8 {SIZES}",
            ["crs-gf seq"],
            "isal seq",
        ),
        Target(
            "`crs-gf` seq ÷ ISA-L, both held to AVX2",
            "1.0",
            f"--algo crs-gf,isal --backend seq {AVX2} {CODES} {SIZES}",
            ["crs-gf seq"],
            "isal seq",
        ),
        Target(
            "`crs-xor` seq ÷ Jerasure, best packets",
            "4",
            f"--algo crs-xor,jerasure --backend seq --op encode,decode --packet 64..16K:4 {SIZES}",
            ["crs-xor seq"],
            "jerasure seq",
        ),
        Target(
            "the better `ocl` coder ÷ ISA-L on all threads",
            "0.9",
            f"--algo crs,isal --backend omp,ocl {CODES} --sizes 256M",
            ["crs-gf ocl", "crs-xor ocl"],
            "isal omp",
        ),
    ],
    "sort": [
        against_vqsort("radix seq", "uniform integers", "mean 1.2, least 0.9", f"{BY_SIZE} --type u32,i32,u64,i64"),
        against_vqsort("radix seq", "uniform floats", "mean 1.05, least 0.85", f"{BY_SIZE} --type f32,f64"),
        against_vqsort("radix seq", "u32 pairs", "mean 1.4, least 0.95", f"{BY_SIZE} --payload pairs"),
        against_vqsort("radix seq", "skewed keys", "mean 1.1, least 0.85", SKEWED),
        against_vqsort("radix seq", "skewed keys, AVX2", "mean 1.4, least 0.9", f"{SKEWED} --isa avx2"),
        against_vqsort("radix seq", "uniform u32, AVX2", "", f"{RADIX} --isa avx2"),
        against_vqsort("radix seq", "uniform u64, AVX2", "", f"{RADIX} --isa avx2 --type u64"),
        against_vqsort("radix seq", "uniform f32, AVX2", "", f"{RADIX} --isa avx2 --type f32"),
        against_vqsort("radix seq", "u32 pairs, AVX2", "", f"{RADIX} --isa avx2 --payload pairs"),
        against_vqsort("radix seq", "ordered keys", "", f"{RADIX} --dist {OTHER_DISTRIBUTIONS}", "sorted|reversed|equal"),
        against_vqsort(
            "radix seq", "few-unique, zipf, gaussian", "", f"{RADIX} --dist {OTHER_DISTRIBUTIONS}", "few|zipf|gauss"
        ),
        Target("`radix` omp ÷ `radix` seq", "least 1", THREADED, ["radix omp"], "radix seq"),
        Target("`radix` omp ÷ `ips4o` omp, from 1M keys", "least 2", THREADED, ["radix omp"], "ips4o omp", r"size=(4|16|64)M"),
        against_vqsort("radix-lsd seq", "uniform u32", "0.55", UNIFORM),
        against_vqsort(
            "radix-lsd seq", "0, 1, 2 …", "no collapse", "--algo radix-lsd,vqsort --backend seq --sizes 16M --dist sorted --key-bits 22"
        ),
        against_vqsort("bitonic seq", "uniform u32", "0.7", "--algo bitonic,vqsort --backend seq --sizes 32K"),
        against_vqsort("radix ocl", "uniform u32", "mean 0.4", UNIFORM, r"size=\d+M"),
    ],
    "segsort": [
        Target("`seg-auto` seq ÷ `seg-vqsort`", "mean 1.6, least 0.95", f"{SEGMENTS} --backend seq", ["seg-auto seq"], "seg-vqsort seq"),
        Target("the same, AVX2", "", f"{SEGMENTS} --backend seq --isa avx2", ["seg-auto seq"], "seg-vqsort seq"),
        Target("the same, equal lengths of 3, 4, 5, 12, 16 and 20", "", ROWS, ["seg-auto seq"], "seg-vqsort seq"),
        Target("`seg-auto` omp ÷ `seg-vqsort` omp", "", f"{SEGMENTS} --backend omp", ["seg-auto omp"], "seg-vqsort omp"),
    ],
    "bfs": [
        Target("`bfs-hybrid` ÷ `bfs-topdown` on `ocl`", "3", KRONECKER, ["bfs-hybrid ocl"], "bfs-topdown ocl"),
        Target("`bfs-hybrid` seq ÷ GraphBLAS", "", KRONECKER, ["bfs-hybrid seq"], "graphblas seq"),
        Target("`bfs-hybrid` omp ÷ GraphBLAS", "", KRONECKER, ["bfs-hybrid omp"], "graphblas omp"),
        Target("`bfs-direct` seq ÷ GraphBLAS", "", KRONECKER, ["bfs-direct seq"], "graphblas seq"),
        Target("`bfs-direct` on grid, mesh and road, two threads ÷ one", "1.25", LATTICES, ["bfs-direct omp"], "bfs-direct seq"),
    ],
}
