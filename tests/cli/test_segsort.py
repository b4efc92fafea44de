"""The segsort family and `pbench recommend`, end to end."""

import copy
import json
import random
from pathlib import Path

import numpy as np
import pytest
from harness import FULL, SANITIZED, pbench, peer, refused, run, run_ok, run_under_oclgrind

STRATEGIES = ["seg-fix", "seg-merge", "seg-radix", "seg-binned", "seg-loop"]


def dumped_segments(index, name="keys-out"):
    offsets = np.fromfile(f"dump/{index}/offsets.bin", "<u8").astype(int)
    return [part.tolist() for part in np.split(np.fromfile(f"dump/{index}/{name}.bin", "<u4"), offsets[1:-1])]


def write_segments(lengths, keys):
    draw = random.Random(1)
    Path("segments.txt").write_text("".join(" ".join(draw.choices(keys, k=length)) + "\n" for length in lengths))
    return "--input segments.txt"


def bin_edges(bits):
    return [0, *(2**bit + step for bit in range(bits + 1) for step in (-1, 0, 1)), 0]


def test_each_length_law():
    line = f"{peer('vqsort')} --algo segsort --backend seq,omp --counts 20000 --segments 100"
    cases = run_ok(f"{line} --lengths equal,random,powerlaw --dump dump")
    longest = {}
    for index, case in enumerate(cases):
        given = dumped_segments(index, "keys-in")
        assert len(given) == 100 and dumped_segments(index) == [sorted(segment) for segment in given]
        longest[case["params"]["lengths"]] = max(map(len, given))
    assert len(cases) == 42 and 200 == longest["equal"] < longest["random"] < longest["powerlaw"]


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
@pytest.mark.parametrize("kind, payload", [("u32", "keys"), ("f32", "pairs")] + [("i32", "pairs"), ("u32", "pairs")] * FULL)
def test_opencl_shapes(shape, kind, payload):
    line = f"--algo segsort --backend ocl --shape {shape} --type {kind} --payload {payload}"
    extremes = {"u32": ["0", "4294967295"], "i32": ["-2147483648", "2147483647"], "f32": ["-0", "-nan", "nan", "-inf", "0"]}[kind]
    cases = run_ok(f"{line} --counts 0,1,30,40001 --segments 1,50 --lengths powerlaw --key-bits 12")
    for keys in (extremes[:1], extremes[1:2], extremes * 99 + [str(key) for key in range(999)]):
        cases += run_ok(f"{line} {write_segments(bin_edges(12) + [20000, 3], keys)}")
    assert {case["ocl"]["shape"] for case in cases} == {shape}


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_under_oclgrind(shape):
    line = f"--shape {shape} --payload pairs"
    keys = ["0", "4294967295", *map(str, range(7, 99999, 997))]
    assert run_under_oclgrind(f"--algo seg-fix,seg-merge,seg-binned {line} {write_segments(bin_edges(6) + [400], keys)}", 16)
    assert run_under_oclgrind(f"--algo seg-radix,seg-loop {line} {write_segments([0, 1, 300, 2], keys)}", 16)
    assert run_under_oclgrind(f"--algo seg-fix,seg-merge,seg-binned {line} --counts 9 --segments 12 --key-bits 5")


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_fix_sort_says_when_it_widens(shape):
    cases = run_ok(f"--algo seg-fix --shape {shape} --counts 5000 --segments 256,257 --key-bits 24")
    assert [case["widened"] for case in cases] == [False] * 3 + [True] * 3


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
@pytest.mark.parametrize("kind, payload", [("f64", "pairs")] + [("u64", "keys")] * FULL)
def test_wide_keys_on_a_device(shape, kind, payload):
    line = f"--algo segsort --backend ocl --shape {shape} --type {kind} --payload {payload}"
    extremes = {"u64": ["0", str(2**64 - 1)], "f64": ["-0", "-nan", "nan", "-inf", "0"]}[kind]
    assert len(run_ok(f"{line} --counts 30,40001 --segments 1,50 --lengths powerlaw")) == 24
    assert run_ok(f"{line} {write_segments(bin_edges(11) + [9000, 3], extremes * 99 + [str(key) for key in range(999)])}")


def test_wide_keys_under_oclgrind():
    keys = ["0", str(2**64 - 1), *(str(7**power) for power in range(22))]
    assert run_under_oclgrind(f"--algo seg-fix,seg-binned --type u64 {write_segments([0, 1, 5, 150, 2], keys)}", 16)


@pytest.mark.parametrize(
    "text",
    ["3 1 2\n\n9\n5 4", "\ufeff3,1,2\r\n,,\r\n9,,\r\n5, 4,\r\n", "a\tb\tc\n3\t1\t2\n\n9\n 5  4 \n", '"3";"1";"2"\n\n9\n5;4\n',
     ",a,b,c\n0,3,1,2\n1,,,\n2,9,,\n3,5,4,\n", "\t0\t1\t2\n0\t3\t1\t2\n1\n2\t9\n3\t5\t4\n", '"a" "b" "c"\n"1" 3 1 2\n"2"\n"3" 9\n"4" 5 4\n',
     "3,1 2\n\n9\n5,4\n"],
)
def test_text_as_people_save_it(text):
    Path("segments.txt").write_bytes(text.encode())
    run_ok("--algo seg-auto --backend seq --input segments.txt --dump dump", **SANITIZED)
    assert dumped_segments(0) == [[1, 2, 3], [], [9], [4, 5]]


@pytest.mark.parametrize(
    "text, cause",
    [("1 2\n3 x 4\n", "line 2: 'x'"), ("x 2\n3\n", "line 1: 'x'"), ("1,,2\n", "line 1: a key is missing"),
     ("1,5;2,5\n", "decimal marks"), ("1,234\t5\n", "group digits"), ("NA\n1 2\n", "line 1: 'NA'"),
     ("\u22125\n1\n", "line 1: '\u22125'"), ("", "no segments")],
)
def test_malformed_text(text, cause):
    Path("segments.txt").write_text(text)
    assert cause in refused("run --algo segsort --input segments.txt")


def write_results(name, times, cpu="Model A"):
    """`times` maps (segments, lengths) to the five strategies' times."""
    document = json.loads(pbench("run --algo seg-fix --backend seq --sizes 1K --segments 1 --reps 1 -o -").stdout)
    document["runs"][0]["machine"]["cpu"] = cpu
    template, document["cases"] = document["cases"][0], []
    for (segments, lengths), row in times.items():
        for algo, ns in zip(STRATEGIES, row):
            case = copy.deepcopy(template)
            case["params"].update(segments=segments, lengths=lengths)
            document["cases"].append({**case, "id": f"{algo}/{segments}/{lengths}", "algo": algo, "median_ns": ns})
    Path(name).write_text(json.dumps(document))


TRAINING = {(4, "equal"): [10, 11, 30, 40, 50], (4, "random"): [20, 10, 30, 40, 50], (4096, "equal"): [9, 9, 2, 9, 9]}


def test_the_map_takes_the_lowest_mean_slowdown_and_is_scored_as_the_study_does():
    write_results("a.json", TRAINING)
    write_results("b.json", {(4, "equal"): [10, 20, 30, 40, 50], (2048, "equal"): [9, 9, 3, 9, 9]})
    own = pbench("recommend a.json -o map.json", **SANITIZED).stdout
    assert "best pick 66.7%, within 1.5× 100.0%, mean slowdown 1.033" in own and "same results" in own
    assert [cell["pick"] for cell in json.loads(Path("map.json").read_text())["maps"][0]["cells"]] == ["seg-merge", "seg-radix"]
    held_out = pbench("recommend a.json --evaluate b.json b.json").stdout
    assert "4 scenarios: best pick 50.0%, within 1.5× 50.0%, mean slowdown 1.500" in held_out and "other results" in held_out
    assert "same results" in pbench("recommend a.json --evaluate a.json").stdout


def test_several_machines_get_a_map_each_and_a_pooled_one():
    write_results("a.json", TRAINING)
    write_results("b.json", {(4, "equal"): [1, 9, 9, 9, 9]}, cpu="Model B")
    maps = json.loads(pbench("recommend a.json b.json -o -").stdout)["maps"]
    assert {one["device"]: one["cells"][0]["pick"] for one in maps} == {"Model A": "seg-merge", "Model B": "seg-fix", "any": "seg-fix"}


def test_seg_auto_follows_the_map_and_records_its_pick():
    write_results("a.json", TRAINING)
    pbench("recommend a.json -o map.json")
    cases = run_ok("--algo seg-auto --backend seq,omp --sizes 8K --segments 2,9000 --map map.json", **SANITIZED)
    assert [case["pick"] for case in cases] == ["seg-merge", "seg-binned", "seg-radix", "seg-binned"]
    assert cases[0]["picked_by"] == "map" and "built-in rule" in cases[1]["picked_by"]


def test_a_malformed_map_names_the_place():
    write_results("a.json", TRAINING)
    pbench("recommend a.json -o map.json")
    Path("map.json").write_text(Path("map.json").read_text().replace('"seg-radix",', '"seg-radish",'))
    assert "map.json: maps[0]: cells[1]: unknown pick 'seg-radish'" in refused("run --algo seg-auto --map map.json")
    assert "not a map" in refused("run --algo seg-auto --map a.json")
    assert "it is for seg-auto" in refused("run --algo seg-fix --map map.json")
    assert "would replace" in refused("recommend a.json -o a.json")


def test_results_without_strategies_are_refused():
    pbench("run --algo copy --backend seq --sizes 1K --reps 1 -o copy.json")
    assert "no segmented-sort strategies" in refused("recommend copy.json")
