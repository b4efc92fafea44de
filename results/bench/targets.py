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

TARGETS = {
    "crs": [
        Target("`crs-gf` seq ÷ ISA-L", "mean 1.4, least 0.95", BYTE_WISE, ["crs-gf seq"], "isal seq"),
        Target("`crs-gf` omp ÷ ISA-L on the same threads", "1.2", BYTE_WISE, ["crs-gf omp"], "isal omp", r"size=\d+M"),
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
}
