"""Every family on machines that lack something: no crash, hang or lost result."""

import os
import resource
import subprocess
from pathlib import Path

import pytest
from harness import EXHAUSTIVE, NO_PLATFORM, QUICK, SPY, parse, pbench, run, run_ok

SMALL = "--algo all --sizes 12K --segments 40 --scales 8 --roots 2"
THREADED = "--algo crs,radix,radix-lsd,bitonic,insertion,shell,quick,segsort,bfs --backend omp --sizes 1M --segments 40 --scales 15 --roots 2"


def statuses(cases, on_device):
    return {case["status"] for case in cases if (case["backend"] == "ocl") == on_device}


def test_no_platform():
    cases = run(SMALL, env=NO_PLATFORM)
    assert statuses(cases, False) == {"ok"} and statuses(cases, True) == {"skipped"}


def test_no_kernel_builds():
    done = pbench(f"run {QUICK} {SMALL} --quiet -o -", status=1, env={**SPY, "SPY_FAIL_BUILD": "1"})
    cases = parse(done.stdout)["cases"]
    assert statuses(cases, False) == {"ok"} and statuses(cases, True) == {"error"} and " 0 leaked" in done.stderr


@pytest.mark.parametrize("period", range(2, 24) if EXHAUSTIVE else (5, 13))
def test_allocations_fail_here_and_there(period):
    done = pbench(f"run {QUICK} {SMALL} --backend ocl --quiet -o -", env={**SPY, "SPY_FAIL_BUFFER_EVERY": str(period)})
    assert statuses(parse(done.stdout)["cases"], True) == {"ok", "skipped"} and " 0 leaked" in done.stderr


def test_a_memory_cap():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)

    line = "--algo copy,crs,radix,bitonic,segsort,bfs --backend seq,omp --threads 2 --sizes 4K,512M --segments 9 --scales 6,24 --roots 2"
    for case in run(line, preexec_fn=cap, env={"OMP_NUM_THREADS": "2"}):
        small = case["params"].get("size") == 4096 or case["params"].get("scale") == 6
        assert case["status"] == "ok" if small else "memory" in case["reason"]


def test_one_thread_and_more_than_cores():
    assert {case["threads"] for case in run_ok(f"{THREADED} --threads 1,{4 * os.cpu_count() + 1}")} == {1, 4 * os.cpu_count() + 1}


@pytest.mark.parametrize("env", [{"OMP_PROC_BIND": "true"}, {"OMP_NUM_THREADS": "1"}, {"OMP_MAX_ACTIVE_LEVELS": "0"}])
def test_openmp_settings(env):
    assert run_ok(SMALL, env=env) and run_ok(f"{THREADED} --threads 3", env=env)


def test_an_nvidia_library_with_no_icd_file_is_explained():
    subprocess.run(["cc", "-shared", "-xc", "/dev/null", "-o", "libnvidia-opencl.so.1"], check=True)
    text = pbench("devices", env={**NO_PLATFORM, "LD_LIBRARY_PATH": str(Path.cwd())}).stdout
    assert "echo libnvidia-opencl.so.1 >~/.icd/nvidia.icd" in text and "export OCL_ICD_VENDORS=~/.icd/\n" in text
