"""What a run records, and what it refuses to."""

import contextlib
import os
import pty
import resource
import statistics
import subprocess

import pytest
from harness import FAULTY, NO_PLATFORM, PBENCH, QUICK, SANITIZED, SUPPORT, parse, pbench, run, run_ok

SPY = {"LD_PRELOAD": str(SUPPORT / "opencl_spy.so")}


def test_a_result_has_what_repeating_it_needs():
    document = parse(pbench("run --algo crs-gf --sizes 40000 --reps 7 --seed 18446744073709551615 -o -").stdout)
    (first,) = document["runs"]
    assert document["complete"] and first["seed"] == "18446744073709551615"
    assert first["command"][:4] == ["pbench", "run", "--algo", "crs-gf"]
    assert first["build"]["compiler"] and first["machine"]["devices"][0]["driver"]
    for case in document["cases"]:
        assert len(case["samples_ns"]) == 7
        assert case["median_ns"] == statistics.median(case["samples_ns"])
        assert case["throughput"] == pytest.approx(40000 / case["median_ns"] * 1e9)
    times = document["cases"][2]["ocl"]
    parts = times["upload_ns"] + document["cases"][2]["median_ns"] + times["download_ns"]
    assert times["end_to_end_ns"] == pytest.approx(parts) and times["kernel_ns"] > 0 < times["build_ns"]


def test_three_samples_are_taken_however_short_the_budget():
    cases = parse(pbench("run --algo copy --sizes 1K --max-time 0 -o -").stdout)["cases"]
    assert [len(case["samples_ns"]) >= 3 for case in cases] == [True] * 3


def test_the_table_goes_to_standard_output_and_the_file_is_named():
    done = pbench("run --algo copy --sizes 32K --backend seq,omp --threads 2 --reps 3")
    (name,) = os.listdir("results")
    assert name in done.stderr and "[2/2] copy/omp/size=32K/threads=2" in done.stderr
    assert "\r" not in done.stderr
    heading, sequential, parallel = (line.removesuffix("noisy").removesuffix("note").rstrip() for line in done.stdout.splitlines() if "size" in line or "KiB" in line)
    assert "32 KiB" in sequential and "±" in sequential and parallel.count("×") == 2
    assert len(heading) == len(parallel)


def stderr_on_a_terminal(line):
    ours, theirs = pty.openpty()
    with open(ours, "rb", buffering=0) as terminal:
        with open(theirs, "wb") as stderr:
            subprocess.run([PBENCH, *line.split()], stderr=stderr, stdout=subprocess.DEVNULL, check=True, timeout=400)
        # A terminal passes on what was written with a delay, so one read may miss the end.
        # Linux marks the end with EIO.
        shown = b""
        with contextlib.suppress(OSError):
            while piece := terminal.read(4096):
                shown += piece
    return shown.decode()


def test_a_terminal_gets_one_line_with_the_time_left():
    shown = stderr_on_a_terminal(f"run {FAULTY} --algo sleepy --code 1+1 --sizes 4M,4097K --reps 1 --skip-over 0 -o out.json")
    assert "\r[1/2] " in shown and " left " in shown and shown.count("\n") == 1


@pytest.mark.parametrize(
    "algo, cause",
    [
        ("idle", "shard 1: byte 0"),
        ("last-bit", "shard 1: byte 999"),
        ("first-run-only", "shard 1: byte 0"),
        ("overrun", "past the end of shard 1"),
        ("wipes-input", "input shard 0"),
    ],
)
def test_a_wrong_output_gets_no_time_and_spoils_no_other_case(algo, cause):
    before, wrong, after = run(f"{FAULTY} --algo crs-gf,{algo},right --backend seq --code 1+1 --sizes 1000 --reps 4", status=3)
    assert (before["status"], wrong["status"], after["status"]) == ("ok", "wrong", "ok")
    assert cause in wrong["reason"] and not {"samples_ns", "median_ns", "throughput"} & wrong.keys()


def test_a_family_includes_plug_ins_and_checks_them():
    cases = run(f"{FAULTY} --algo copy --backend seq --sizes 100", status=3)
    assert [(case["algo"], case["status"]) for case in cases] == [("copy", "ok"), ("short-copy", "wrong")]


def test_skips_are_no_failure_unless_nothing_ran():
    line = f"{FAULTY} --code 1+1 --sizes 1K --algo"
    assert run(f"{line} refuse,right")[0]["reason"] == "not today"
    assert run(f"{line} refuse", status=1)[0]["status"] == "skipped"
    assert run(f"{line} fail,right", status=1)[0]["status"] == "error"


def test_a_case_predicted_to_be_slow_never_starts():
    small, large = run(f"{FAULTY} --algo sleepy --code 1+1 --sizes 1K,512M --skip-over 1")
    assert small["status"] == "ok" and "past --skip-over 1" in large["reason"]


def test_without_a_platform_the_cpu_still_runs():
    cases = run("--algo crs-gf --sizes 1K", env=NO_PLATFORM)
    assert [case["status"] for case in cases] == ["ok", "ok", "skipped"]
    assert "no OpenCL platform" in cases[2]["reason"]


def test_a_case_too_large_for_memory_is_skipped():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    cases = run("--algo crs-gf --backend seq --sizes 1K,1G,8T", preexec_fn=cap)
    assert [case["status"] for case in cases] == ["ok", "skipped", "skipped"]
    assert "of memory" in cases[1]["reason"]


def test_a_case_too_large_for_the_device_is_skipped():
    small, large = run("--algo copy --backend ocl --sizes 1K,600M", env={"POCL_MEMORY_LIMIT": "1"})
    assert small["status"] == "ok" and large["status"] == "skipped" and "device" in large["reason"]


def test_opencl_failures_cost_only_their_cases_and_leak_nothing():
    line = f"run {QUICK} --algo copy --sizes 1K,2K --quiet -o -"
    done = pbench(line, env={**SPY, "SPY_FAIL_BUFFER": "2"})
    assert [case["status"] for case in parse(done.stdout)["cases"]][2::3] == ["skipped", "ok"]
    assert " 0 leaked" in done.stderr
    done = pbench(line, status=1, env={**SPY, "SPY_FAIL_BUILD": "1"})
    cases = parse(done.stdout)["cases"]
    assert [case["status"] for case in cases] == ["ok", "ok", "error"] * 2
    assert "planted_syntax_error" in cases[2]["reason"] and " 0 leaked" in done.stderr


def test_every_opencl_object_is_released():
    assert " 0 leaked" in pbench(f"run {QUICK} --algo all --backend ocl --sizes 1K --segments 9 --scales 5 -o -", env=SPY).stderr


def test_cold_caches_are_part_of_the_id():
    cases = run_ok("--algo copy --sizes 1K --cache cold")
    assert all("/cache=cold" in case["id"] and case["batch"] == 1 for case in cases)


def test_a_whole_session_under_sanitizers():
    pbench("run --algo all --sizes 999,9K --segments 7 --scales 7 --roots 3 --threads 1,3 --max-time 0.002 --dump dump -o out.json", **SANITIZED)
    assert "throughput" in pbench("plot out.json -o figures", **SANITIZED).stdout
    assert "crs-gf" in pbench("list", **SANITIZED).stdout
