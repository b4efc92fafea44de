"""`pbench run --stable`."""

import numpy as np
import pytest
from harness import SUPPORT, peer, run, run_ok

FEW_KEYS = "--dist few-unique --counts 5000"


def test_stable_implies_pairs_and_leaves_other_ids_alone():
    (plain,) = run_ok(f"--algo radix --backend seq {FEW_KEYS} --payload pairs")
    (stable,) = run_ok(f"--algo radix --backend seq {FEW_KEYS} --stable")
    assert stable["params"] == {**plain["params"], "stable": True}
    assert "stable" not in plain["id"] and stable["id"] != plain["id"]


@pytest.mark.parametrize("algorithm", ["radix", "seg-auto --segments 70 --lengths random"])
def test_every_back_end_gives_numpys_stable_order(algorithm):
    cases = run_ok(f"--algo {algorithm} {FEW_KEYS} --stable --dump dump")
    assert {case["backend"] for case in cases} == {"seq", "omp", "ocl"}
    for index in range(len(cases)):
        keys = np.fromfile(f"dump/{index}/keys-in.bin", "<u4")
        offsets = np.fromfile(f"dump/{index}/offsets.bin", "<u8") if "seg" in algorithm else [0, keys.size]
        segments = np.searchsorted(offsets, np.arange(keys.size, dtype="u8"), side="right")
        assert np.array_equal(np.fromfile(f"dump/{index}/values-out.bin", "<u4"), np.lexsort((keys, segments)))


def test_sorts_that_cannot_be_stable_are_skipped_with_the_reason():
    cases = run("--algo sort --backend seq --counts 300 --dist few-unique --stable")
    reasons = {case["algo"]: case.get("reason") for case in cases}
    assert reasons == {
        **dict.fromkeys(["radix", "radix-lsd", "bubble", "insertion"]),
        **dict.fromkeys(["bitonic", "selection", "shell", "quick"], "it is not a stable sort"),
    }


def test_the_check_demands_stable_order_only_when_asked():
    line = f"--plugin {SUPPORT}/faulty_sorts.so --algo never-stable --payload pairs {FEW_KEYS}"
    run_ok(line)
    (case,) = run(f"{line} --stable", status=3)
    assert case["status"] == "wrong" and "not stable" in case["reason"]


@pytest.mark.parametrize("plugin, algorithm", [("vqsort", "vqsort"), ("vqsort", "seg-vqsort --segments 70"), ("ips4o", "ips4o")])
def test_peers_take_part_with_every_type(plugin, algorithm):
    cases = run_ok(f"{peer(plugin)} --algo {algorithm} --backend seq {FEW_KEYS} --type u32,i32,f32,u64,i64,f64 --stable")
    assert len(cases) == 6
