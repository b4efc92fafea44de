"""The forms that kernels take on other devices, which the spy library makes PoCL pose as."""

import subprocess
from pathlib import Path

import pytest
from harness import EXHAUSTIVE, OCLGRIND, QUICK, ROOT, SPY, SUPPORT, need_oclgrind, parse, pbench, refused, run, run_ok

NVIDIA, OLD_AMD, INTEL, ARM = ({**SPY, "SPY_GPU": vendor} for vendor in ("0x10DE", "0x1002", "0x8086", "0x13B5"))
AMD = {**OLD_AMD, "SPY_LOCAL_WARPS": "1"}  # without this, the compiler lacks AMD's built-ins
WARP_SOURCE = "".join((ROOT / f"kernels/common/{name}.cl").read_text() for name in ("prelude", "warp"))


def source_of_radix(options, env):
    Path("sources").mkdir()
    run(f"--algo radix --backend ocl --counts 9 {options}", status=1, env={**env, "SPY_SOURCES": "sources"})
    return "".join(path.read_text() for path in Path("sources").iterdir())


@pytest.mark.parametrize("simulated", [False, True])
def test_warp_operations(simulated):
    if simulated:
        need_oclgrind()
    done = subprocess.run([*OCLGRIND * simulated, SUPPORT / "warp_check"], input=WARP_SOURCE, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.endswith(": 0 wrong\n") and not (simulated and done.stderr)


@pytest.mark.parametrize("wave", [32, 64])
def test_amds_form_in_both_wave_widths(wave):
    source = f"#define WAVE {wave}\n" + (ROOT / "tests/support/amdgcn.cl").read_text() + WARP_SOURCE
    done = subprocess.run([SUPPORT / "warp_check", "amdgcn"], input=source, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "amdgcn: 0 wrong\n")


@pytest.mark.parametrize("env, form, looks_back", [(AMD, "amdgcn", True), (OLD_AMD, "local", False)])
def test_the_recorded_form_says_whether_groups_wait(env, form, looks_back):
    (case,) = run_ok("--algo radix --backend ocl --counts 9000", env=env)
    assert case["ocl"]["warps"] == form
    assert ("onesweep_pass" in [kernel["name"] for kernel in case["kernels"]]) == looks_back


def test_the_form_is_recorded():
    line = f"run {QUICK} --algo copy --backend ocl --sizes 4K --quiet -o -"
    forced = parse(pbench(f"{line} --warps local", env=NVIDIA).stdout)
    assert forced["cases"][0]["ocl"]["warps"] == forced["runs"][0]["settings"]["warps"] == "local"
    assert parse(pbench(line, env=NVIDIA).stdout)["cases"][0]["ocl"]["warps"] == "ptx"
    assert "warps" not in parse(pbench(f"{line} --shape cpu").stdout)["cases"][0]["ocl"]


def test_a_form_that_the_device_lacks():
    assert "lacks --warps ptx" in run("--algo copy --backend ocl --sizes 4K --warps ptx", status=1, env=ARM)[0]["reason"]
    assert "subgroups" in refused("run --algo copy --warps waves")


@pytest.mark.parametrize(
    "env, options, looks_back",
    [(NVIDIA, "", True), (AMD, "", True), (NVIDIA, "--warps local", False), (INTEL, "", False), (ARM, "", False), (SPY, "--shape gpu", False)],
)
def test_only_known_gpus_look_back(env, options, looks_back):
    assert ("onesweep_pass" in source_of_radix(options, env)) == looks_back


@pytest.mark.parametrize("kind, payload", [("f32", "pairs")] + [("u32", "keys"), ("i64", "pairs")] * EXHAUSTIVE)
def test_onesweep(kind, payload):
    line = f"--backend ocl --type {kind} --payload {payload} --dist uniform,equal,few-unique"
    run_ok(f"--algo radix-lsd {line} --counts 2,4096,4097,100001", env=AMD)
    run_ok(f"--algo seg-binned,seg-loop {line} --counts 100001 --segments 1,20 --lengths random", env=AMD)


@pytest.mark.parametrize("limit", [1, 12, 48, 128] if EXHAUSTIVE else [48])
def test_kernels_that_allow_only_small_groups(limit):
    algorithms = "all" if EXHAUSTIVE else "copy,crs-gf,radix,bitonic,seg-binned,bfs-hybrid"
    line = f"--algo {algorithms} --backend ocl --shape gpu --sizes 12K --segments 9 --lengths powerlaw --scales 8 --roots 2"
    run_ok(line, env={**SPY, "SPY_KERNEL_GROUP": str(limit)})


def test_seg_radix_runs_in_slices():
    env = {**SPY, "SPY_MAX_ITEMS": str(256 << 16)}
    run_ok("--algo seg-radix --backend ocl --shape gpu --counts 9000 --segments 70000 --lengths random", env=env)


def test_seg_auto_on_a_gpu():
    cases = run_ok("--algo seg-auto --backend ocl --shape gpu --counts 8000,80000 --segments 1,5,2000")
    assert [case["pick"] for case in cases] == ["seg-radix", "seg-loop", "seg-radix", "seg-binned", "seg-binned", "seg-binned"]
