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

UNIFORM = f"--algo radix,radix-lsd,vqsort --backend seq,omp,ocl {SIZES}"
RADIX = f"--algo radix,vqsort --backend seq {SIZES}"
OTHER_DISTRIBUTIONS = "sorted,reversed,almost-sorted,few-unique,equal,zipf,gaussian"
KRONECKER = "--algo bfs-topdown,bfs-hybrid,graphblas --scales 20 --roots 16"
SEGMENTS = (
    "--algo seg-auto,seg-vqsort --backend seq,omp --counts 4M --segments 1K,16K,64K,256K,1M"
    " --lengths equal,random,powerlaw"
)


def against_vqsort(ours: str, case: str, goal: str, options: str, where: str = "") -> Target:
    name, backend = ours.split()
    return Target(f"`{name}` {backend}, {case}", goal, options, [ours], "vqsort seq", where)


TARGETS = {
    "crs": [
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
            f"--algo crs-gf,isal --backend seq --isa avx2-nogfni {CODES} {SIZES}",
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
        against_vqsort("radix seq", "uniform u32", "mean 1.15, least 0.95", UNIFORM),
        against_vqsort("radix seq", "u32 pairs", "1.4", f"{RADIX} --payload pairs"),
        against_vqsort("radix seq", "uniform u64", "1.0", f"{RADIX} --type u64"),
        against_vqsort("radix seq", "uniform f32", "1.0", f"{RADIX} --type f32"),
        against_vqsort("radix seq", "other distributions", "mean 1.0, least 0.6", f"{RADIX} --dist {OTHER_DISTRIBUTIONS}"),
        against_vqsort(
            "radix seq", "of those, the unordered ones", "", f"{RADIX} --dist {OTHER_DISTRIBUTIONS}", "few|zipf|gauss"
        ),
        against_vqsort("radix seq", "both held to AVX2", "", f"{RADIX} --isa avx2"),
        against_vqsort("radix omp", "all threads", "1.9", UNIFORM, "size=(16|256)M"),
        against_vqsort("radix-lsd seq", "uniform u32", "0.55", UNIFORM),
        against_vqsort(
            "radix-lsd seq", "0, 1, 2 …", "no collapse", "--algo radix-lsd,vqsort --backend seq --sizes 16M --dist sorted --key-bits 22"
        ),
        against_vqsort("bitonic seq", "uniform u32", "0.7", "--algo bitonic,vqsort --backend seq --sizes 32K"),
        against_vqsort("radix ocl", "uniform u32", "mean 0.4", UNIFORM, r"size=\d+M"),
    ],
    "segsort": [
        Target("`seg-auto` seq ÷ `seg-vqsort`", "mean 1.7, least 0.95", SEGMENTS, ["seg-auto seq"], "seg-vqsort seq"),
        Target(
            "the same, equal lengths of 16 and 4", "4", SEGMENTS, ["seg-auto seq"], "seg-vqsort seq", "(256K|1M)/lengths=equal"
        ),
        Target("`seg-auto` omp ÷ `seg-vqsort` omp", "1.5", SEGMENTS, ["seg-auto omp"], "seg-vqsort omp"),
    ],
    "bfs": [
        Target("`bfs-hybrid` ÷ `bfs-topdown` on `ocl`", "3", KRONECKER, ["bfs-hybrid ocl"], "bfs-topdown ocl"),
        Target("`bfs-hybrid` seq ÷ GraphBLAS", "", KRONECKER, ["bfs-hybrid seq"], "graphblas seq"),
        Target("`bfs-hybrid` omp ÷ GraphBLAS", "", KRONECKER, ["bfs-hybrid omp"], "graphblas omp"),
    ],
}
