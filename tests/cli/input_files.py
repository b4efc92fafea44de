"""Gives pbench a file, and returns what it read."""

from pathlib import Path

import numpy as np
from harness import QUICK, SANITIZED, parse, pbench, refused

DTYPES = {"u32": "<u4", "i32": "<i4", "f32": "<f4", "u64": "<u8", "i64": "<i8", "f64": "<f8"}


def save(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read(algo, path, options, **how):
    done = pbench(f"run {QUICK} --algo {algo} --backend seq --input {path} {options} --dump dump --quiet -o -", **SANITIZED, **how)
    return parse(done.stdout)["cases"][0], done.stderr


def search(path, options, **how):
    """The graph's counts, each reached vertex's depth, and what pbench said."""
    case, said = read("bfs-hybrid", path, options, **how)
    rows = (line.split("\t") for line in Path("dump/0/tree.tsv").read_text().splitlines())
    return case["graph"], {vertex: int(depth) for vertex, depth, _ in rows}, said


def keys(path, options="", **how):
    """The keys' type, the keys, and what pbench said."""
    case, said = read("radix", path, options, **how)
    kind = case["params"]["type"]
    return kind, np.fromfile("dump/0/keys-in.bin", DTYPES[kind]).tolist(), said


def segments(path, options=""):
    read("seg-auto", path, options)
    flat, offsets = np.fromfile("dump/0/keys-in.bin", "<u4").tolist(), np.fromfile("dump/0/offsets.bin", "<u8").tolist()
    return [flat[begin:end] for begin, end in zip(offsets, offsets[1:])]


def refusal(algo, path, options="", **how):
    return refused(f"run --algo {algo} --input {path} {options}", **SANITIZED, **how)
