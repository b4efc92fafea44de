"""The rows of docs/performance.md. Each is a ratio of throughputs within one run."""

from typing import NamedTuple


class Sweep(NamedTuple):
    """`ours` and `peer` are "algorithm backend". Of several cases at one point, the fastest counts."""

    title: str
    options: str
    ours: list[str]
    peer: str
    where: str = ""  # a pattern that the ids must match


class Search(NamedTuple):
    """A cliff search, which names its own rows."""

    kind: str
    points: int


class Family(NamedTuple):
    sources: list[str]  # a change to any of these outdates every CPU's figures
    rows: list[Sweep | Search]


AVX2 = "--isa avx2-nogfni"  # rows with this are left out on a CPU that has nothing wider
SIZES = "--sizes 32K,1M,16M,256M"

CODES = "--code 10+4,6+3,4+2"
ONE_STRIPE = "--algo crs,isal --backend seq --sizes 32K..256M"
THREE_CODES = f"--algo crs-gf,isal --backend seq,omp {CODES} --op encode,decode,verify {SIZES}"
STRIPES = (
    "--algo crs-gf,isal --backend seq --code 4+2,6+3,8+3,9+3,10+4,17+3,20+10 --op encode,decode,update --lost 0"
    " --shard-size 4K,64K,1M --stripes 1,64"
)
STRIPE_JOBS = {"encode": "encoding stripes", "decode": "repairing one shard of each stripe", "update": "updating the parity of stripes"}


def beside_isal(case: str, options: str, where: str = "", ours: str = "crs-gf seq") -> Sweep:
    name, backend = ours.split()
    return Sweep(f"`{name}` ÷ ISA-L, {case}", options, [ours], f"isal {backend}", where)


CODING: list[Sweep | Search] = [
    beside_isal("encoding one 10+4 stripe", ONE_STRIPE),
    beside_isal("encoding one 10+4 stripe", ONE_STRIPE, ours="crs-xor seq"),
    beside_isal("three codes", THREE_CODES, "op=..code"),
    beside_isal("three codes, on two threads from 1 MB", THREE_CODES, r"size=\d+M.*op=..code", "crs-gf omp"),
    beside_isal("three codes, verifying", THREE_CODES, "op=verify"),
    beside_isal("three codes, held to AVX2", f"--algo crs-gf,isal --backend seq {CODES} --op encode,decode {SIZES} {AVX2}"),
    beside_isal("rebuilding shards 0, 3, 5 and 8 of 10+4", f"--algo crs-gf,isal --backend seq --op decode --lost 0,3,5,8 {SIZES}"),
    *(beside_isal(job, STRIPES, f"op={op}") for op, job in STRIPE_JOBS.items()),
    *(beside_isal(f"{job}, held to AVX2", f"{STRIPES} {AVX2}", f"op={op}") for op, job in STRIPE_JOBS.items()),
    Sweep(
        "The better `ocl` coder ÷ ISA-L on two threads, at 256 MB",
        f"--algo crs,isal --backend omp,ocl {CODES} --sizes 256M",
        ["crs-gf ocl", "crs-xor ocl"],
        "isal omp",
    ),
    Search("crs", 1000),
]

RADIX = "--algo radix,vqsort --backend seq"
BY_SIZE = f"{RADIX} --sizes 4K..256M:16"
SKEWED = (
    f"{RADIX} --counts 4M --type u32,u64,f32,f64 --dist"
    " mostly-zero,two-dup,eight-dup,exponential,zipf-hashed,few-hashed,composite,outliers,normal,unit"
)
OTHERS = f"{RADIX} {SIZES} --dist sorted,reversed,almost-sorted,few-unique,equal,zipf,gaussian"
STABLE = f"{RADIX} --stable --counts 1K..4M:64 --type u32,f32,u64 --dist uniform,zipf-hashed,mostly-zero,few-unique"
THREADED = "--algo radix,ips4o --backend seq,omp --counts 1M..16M:4 --dist uniform,zipf-hashed,mostly-zero"


def beside_vqsort(case: str, options: str, where: str = "") -> Sweep:
    return Sweep(f"`radix` ÷ vqsort, {case}", options, ["radix seq"], "vqsort seq", where)


SORTING: list[Sweep | Search] = [
    beside_vqsort("uniform integers", f"{BY_SIZE} --type u32,i32,u64,i64"),
    beside_vqsort("uniform floats", f"{BY_SIZE} --type f32,f64"),
    beside_vqsort("u32 pairs", f"{BY_SIZE} --payload pairs"),
    beside_vqsort("skewed keys", SKEWED),
    beside_vqsort("`few-unique`, `zipf` and `gaussian`", OTHERS, "few|zipf|gauss"),
    beside_vqsort("ordered and equal keys", OTHERS, "sorted|reversed|equal"),
    beside_vqsort("stable", STABLE),
    beside_vqsort("skewed keys, held to AVX2", f"{SKEWED} {AVX2}"),
    beside_vqsort("uniform keys, held to AVX2", f"{RADIX} {SIZES} --type u32,f32,u64 {AVX2}"),
    Sweep("`radix` ÷ ips4o, on two threads each", THREADED, ["radix omp"], "ips4o omp"),
    Sweep("`radix`, two threads ÷ one", THREADED, ["radix omp"], "radix seq"),
    Search("sort", 1000),
    Search("argsort", 250),
    Search("stable", 300),
    Search("threads", 350),
]

SEGMENTS = (
    "--algo seg-auto,seg-vqsort --counts 3M --segments 12,600,10000,150000,600000"
    " --lengths equal,random,powerlaw --payload keys,pairs"
)
ROWS = "--algo seg-auto,seg-vqsort --backend seq --counts 3840K --segments 1280K,960K,768K,320K,240K,192K"


def beside_seg_vqsort(case: str, options: str, backend: str = "seq") -> Sweep:
    return Sweep(f"`seg-auto` ÷ vqsort on each segment{case}", options, [f"seg-auto {backend}"], f"seg-vqsort {backend}")


SEGMENTED_SORTING: list[Sweep | Search] = [
    beside_seg_vqsort("", f"{SEGMENTS} --backend seq,omp"),
    beside_seg_vqsort(", on two threads each", f"{SEGMENTS} --backend seq,omp", "omp"),
    beside_seg_vqsort(", held to AVX2", f"{SEGMENTS} --backend seq {AVX2}"),
    beside_seg_vqsort(", rows of 3 to 20 keys", ROWS),
    Search("segsort", 200),
    Search("stable-segsort", 200),
]

KRONECKER = "--algo bfs-direct,bfs-hybrid,gapbs --backend seq --scales 18,20,22 --roots 16 --reps 1"
LATTICES = "--backend seq,omp --graph grid,mesh,road --scales 22 --roots 8 --reps 1"

SEARCHING: list[Sweep | Search] = [
    Sweep("`bfs-direct` ÷ GAPBS, Kronecker graphs", KRONECKER, ["bfs-direct seq"], "gapbs seq"),
    Sweep("`bfs-hybrid` ÷ GAPBS on those, after preprocessing", KRONECKER, ["bfs-hybrid seq"], "gapbs seq"),
    Sweep("`bfs-hybrid` ÷ GAPBS, lattices", f"--algo bfs-hybrid,gapbs {LATTICES}", ["bfs-hybrid seq"], "gapbs seq"),
    Sweep("`bfs-direct` on lattices, two threads ÷ one", f"--algo bfs-direct {LATTICES}", ["bfs-direct omp"], "bfs-direct seq"),
    Search("bfs", 350),
]

FAMILIES = {
    "crs": Family(["algos/crs", "kernels/crs", "algos/runtime/tuning/host_crs.c"], CODING),
    "sort": Family(["algos/sort", "algos/runtime/tuning/host_sort.c"], SORTING),
    "segsort": Family(["algos/segsort", "algos/sort", "algos/runtime/tuning/host_sort.c", "algos/runtime/tuning/host_segsort.c"], SEGMENTED_SORTING),
    "bfs": Family(["algos/bfs", "algos/runtime/tuning/host_bfs.c"], SEARCHING),
}

# tuning.py measures these rows.
TABLES = FAMILIES | {"tuning": Family(["algos", "kernels", "cli/commands/tune"], [])}

# The rows that the README repeats.
HEADLINES = [
    "`crs-gf` ÷ ISA-L, encoding one 10+4 stripe",
    "`crs-gf` ÷ ISA-L, repairing one shard of each stripe",
    "`crs-gf` ÷ ISA-L, updating the parity of stripes",
    "`radix` ÷ vqsort, uniform integers",
    "`radix` ÷ vqsort, skewed keys",
    "`pb_sort` ÷ vqsort, from 256 keys",
    "`pb_argsort` ÷ vqsort on packed positions",
    "`seg-auto` ÷ vqsort on each segment",
    "`bfs-direct` ÷ GAPBS, Kronecker graphs",
    "`bfs-hybrid` ÷ GAPBS on those, after preprocessing",
]
