"""The workarounds for OpenCL drivers: on Intel's, and under limits that the spy library imposes on PoCL."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import QUICK, ROOT, SPY, SUPPORT, pbench, run, run_ok

# Where conda-forge's intel-opencl-rt is installed. pbench's own libraries would bring in an older libstdc++ than it needs.
INTEL_PREFIX = os.environ.get("INTEL_OPENCL")
INTEL = {"OCL_ICD_VENDORS": f"{INTEL_PREFIX}/lib/intel-ocl-cpu/libintelocl.so", "LD_PRELOAD": f"{INTEL_PREFIX}/lib/libstdc++.so.6"}
on_intel = pytest.mark.skipif(not INTEL_PREFIX, reason="INTEL_OPENCL does not name a second driver")


@on_intel
def test_intels_sub_groups_have_the_width_that_was_asked_for():
    source = "".join((ROOT / f"kernels/common/{name}.cl").read_text() for name in ("prelude", "warp"))
    done = subprocess.run([SUPPORT / "warp_check"], input=source, capture_output=True, text=True, env={**os.environ, **INTEL})
    assert (done.returncode, done.stdout) == (0, "subgroups: 0 wrong\n")


@on_intel
@pytest.mark.parametrize("shape, form", [("gpu", "subgroups"), ("cpu", None)])
def test_intels_compiler(shape, form):
    """seg-fix finds the range of narrow keys, and the sorts hold fewer keys than elsewhere."""
    algorithms = "copy,crs,radix-lsd,bitonic,seg-fix,bfs-hybrid" + ",seg-binned" * (shape == "cpu")
    sweep = "--sizes 40K --key-bits 12 --segments 90 --lengths powerlaw --scales 8 --roots 2"
    cases = run_ok(f"--algo {algorithms} --backend ocl --shape {shape} {sweep}", env=INTEL)
    assert {case["ocl"].get("warps") for case in cases} == {form}
    assert "Intel(R) OpenCL" in pbench("devices", env=INTEL).stdout


def test_a_loop_of_sorts_keeps_the_queue_short():
    line = "--algo seg-loop --backend ocl --counts 9000 --segments 3000"
    run_ok(line, env={**SPY, "SPY_MAX_QUEUED": "1000"})
    assert run(line, status=1, env={**SPY, "SPY_MAX_QUEUED": "10"})[0]["status"] != "ok"


@pytest.mark.parametrize("code, baked", [("10+4", 1), ("64+32", 0)])
def test_only_a_small_code_becomes_straight_line_code(code, baked):
    Path("sources").mkdir()
    run(f"--algo crs-gf --backend ocl --code {code} --sizes 4K", status=1, env={**SPY, "SPY_SOURCES": "sources"})
    assert f"#define BAKED {baked}\n" in "".join(path.read_text() for path in Path("sources").iterdir())


def test_memory_that_runs_out_only_at_a_launch_skips_the_case():
    cases = run("--algo copy,radix,bfs-topdown --backend ocl --sizes 4K --scales 6 --roots 1", status=1, env={**SPY, "SPY_FAIL_LAUNCH": "1"})
    assert [case["status"] for case in cases] == ["skipped"] * 3


def test_shared_memory_is_unmapped_only_once_it_is_mapped():
    said = pbench(f"run {QUICK} --algo crs-gf --backend ocl --shape cpu --sizes 4K -o -", env=SPY).stderr
    assert int(re.search(r"(\d+) unmapped", said)[1]) > 0


def test_a_gpus_cache_is_emptied_though_its_driver_reports_a_small_one():
    said = pbench(f"run {QUICK} --algo copy --backend ocl --sizes 4K --cache cold -o -", env={**SPY, "SPY_GPU": "0x13B5"}).stderr
    assert int(re.search(r"largest buffer (\d+)", said)[1]) >= 256 << 20
