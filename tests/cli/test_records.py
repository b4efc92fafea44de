"""Labels, plug-ins' hashes, event counters and each kernel's time."""

import shutil

import pytest
from harness import QUICK, SUPPORT, parse, pbench, refused, run_ok

COUNTED = f"run {QUICK} --plugin {SUPPORT}/counted.so --algo touches --threads 3 --sizes 1000 --counters -o -"
HARDWARE = ["cycles", "instructions", "cache_misses", "branch_misses"]


def test_labels_are_kept_with_the_run_and_through_a_merge():
    done = pbench(f"""run {QUICK} --algo copy --backend seq --sizes 1K --label a=1 --label 'b c="x"=y,z' --label e= --label a=2 -o run.json""")
    assert "--label a was given twice" in done.stderr
    assert parse(pbench("merge run.json -o -").stdout)["runs"][0]["labels"] == {"a": "2", "b c": '"x"=y,z', "e": ""}
    for label in "a", "=1":
        assert "KEY=VALUE" in refused(f"run --algo copy --label {label}")


def test_a_plug_in_s_hash_follows_its_content_and_not_its_name():
    def hashes():
        return [case.get("plugin_hash") for case in run_ok("--plugin mine.so --algo example,crs-gf --backend seq --sizes 1K")]

    shutil.copy(SUPPORT / "example.so", "mine.so")
    first, built_in = hashes()
    assert built_in is None and first == run_ok(f"--plugin {SUPPORT}/example.so --sizes 1K")[0]["plugin_hash"]
    with open("mine.so", "ab") as file:
        file.write(b"1")
    assert hashes()[0] != first


def counted(**env):
    done = pbench(COUNTED, env=env)
    return [case.get("counters", {}) for case in parse(done.stdout)["cases"]], done.stderr


def test_counters_cover_every_thread_of_run_and_nothing_else():
    (one, three), said = counted()
    for name in [*HARDWARE, "page_faults"]:
        assert (name in one) != (name in said)
    if "page_faults" not in one:
        pytest.skip("perf_event is not allowed here")
    assert [one["page_faults"], three["page_faults"]] == pytest.approx([10 / 1000, 30 / 1000], rel=0.05)
    (one, _), said = counted(LD_PRELOAD=str(SUPPORT / "counted.so"))
    assert "--counters" not in said and [one[name] for name in HARDWARE] == pytest.approx([10 / 1000] * 4, rel=0.05)


def test_without_counters_the_run_says_so_and_goes_on():
    counts, said = counted(LD_PRELOAD=str(SUPPORT / "counted.so"), COUNTED_DENY="1")
    assert counts == [{}, {}] and "no hardware counters" in said and "perf_event_paranoid" in said


def test_a_search_is_counted_for_each_edge():
    if "page_faults" not in counted()[0][0]:
        pytest.skip("perf_event is not allowed here")
    cases = run_ok(f"--plugin {SUPPORT}/counted.so --algo touches-graph --graph grid --scales 6,8 --roots 3 --counters")
    faults = [case["counters"]["page_faults"] * case["graph"]["edges"] for case in cases]
    assert faults == pytest.approx([10, 10], rel=0.05)


def test_opencl_cases_give_each_kernel_s_time():
    example, radix = run_ok(f"--plugin {SUPPORT}/example_opencl.so --algo odd-even,radix-lsd --backend ocl --counts 100000 --reps 3")
    assert [(kernel["name"], kernel["launches"]) for kernel in example["kernels"]] == [("exchange", 17 * 18 / 2)]
    assert len({kernel["name"] for kernel in radix["kernels"]}) == len(radix["kernels"]) > 1
    for case in example, radix:
        assert sum(kernel["ns"] for kernel in case["kernels"]) == pytest.approx(case["ocl"]["kernel_ns"])
