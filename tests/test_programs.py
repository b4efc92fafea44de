"""The C test programs: on every tier that the host has, under sanitizers, and on emulated CPUs."""

import json
import platform
import subprocess

import pytest
from harness import BUILD, EXHAUSTIVE, FULL, OCLGRIND, ROOT, SUPPORT, need_oclgrind, pbench, run_ok

ALGORITHM_TESTS = sorted(path.stem for path in (ROOT / "tests/algos").glob("test_*.c"))
UNIT_TESTS = sorted(path.stem for path in (ROOT / "tests/unit").glob("test_*.c"))
TIERS = ["scalar", "neon", "avx2", "avx2-gfni", "avx512", "avx512-gfni"]
TIER_ABSENT = 77
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")


def execute(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=3000)


@pytest.mark.parametrize("name", UNIT_TESTS)
def test_unit(name):
    done = execute(BUILD / "sanitize/tests/unit" / name)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("build, rounds", [(".", 40), ("sanitize", 8)])
@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", ALGORITHM_TESTS)
def test_tier(name, tier, build, rounds):
    done = execute(BUILD / build / "tests/algos" / name, tier, str(rounds * (20 if EXHAUSTIVE else 2 if FULL else 1)))
    if done.returncode == TIER_ABSENT:
        assert tier not in ("scalar", json.loads(pbench("devices --json").stdout)["isa"])
        pytest.skip(f"this CPU has no {tier}")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", ALGORITHM_TESTS)
def test_neon_under_qemu(name):
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
    done = execute(*qemu, BUILD / "arm/tests/algos" / name, "neon", "60" if EXHAUSTIVE else "6")
    assert done.returncode == 0, done.stderr


@on_x86
@pytest.mark.parametrize("cpu, tier", [("qemu64", "scalar"), ("Haswell", "avx2")])
def test_one_binary_picks_each_cpus_tier(cpu, tier):
    cases = run_ok("--algo all --backend seq --sizes 4K --segments 9 --scales 9 --roots 2", prefix=["qemu-x86_64", "-cpu", cpu])
    assert {case["isa"] for case in cases} | {"scalar"} == {"scalar", tier}


def test_oclgrind_reports_a_planted_race():
    need_oclgrind()
    done = execute(*OCLGRIND, SUPPORT / "oclgrind_canary")
    assert done.returncode == 0 and "data race" in done.stderr
