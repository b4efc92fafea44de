"""Plug-ins that are written on pbench_opencl.h."""

from harness import QUICK, SPY, SUPPORT, parse, pbench, run, run_ok

HELPED = f"--plugin {SUPPORT}/example_family.so --plugin {SUPPORT}/helped_opencl.so"


def test_the_example_passes_the_self_test():
    verdict = pbench(f"selftest --plugin {SUPPORT}/example_opencl.so").stdout.splitlines()[-1]
    assert int(verdict.split()[0]) >= 20 and " 0 wrong, 0 failed" in verdict


def test_each_familys_arrays_are_moved_for_every_run():
    algorithms = ["helped-copy", "helped-crs", "helped-segsort", "helped-bfs", "helped-scan"]
    sweep = "--reps 3 --op encode,decode --payload pairs --segments 9 --lengths random --scales 7 --roots 3"
    cases = run_ok(f"{HELPED} --algo {','.join(algorithms[:4])} --sizes 1004 {sweep}") + run_ok(f"{HELPED} --algo helped-scan --counts 99 --reps 3")
    assert list(dict.fromkeys(case["algo"] for case in cases)) == algorithms
    assert all(case["ocl"]["build_ns"] > 0 and len(case["kernels"]) == 1 for case in cases)


def test_a_mistaken_launch_names_its_kernel():
    cases = run(f"{HELPED} --algo misnamed,short-of-arguments --sizes 64", status=1)
    assert [case["reason"] for case in cases] == [
        "absent: no kernel has that name, OpenCL error -46",
        "copy: the kernel takes another number of arguments, OpenCL error -52",
    ]


def test_failures_are_explained_and_leak_nothing():
    for fault, status, reason in [("SPY_FAIL_BUILD", "error", "planted_syntax_error"), ("SPY_FAIL_BUFFER", "skipped", "not enough device memory")]:
        done = pbench(f"run {QUICK} {HELPED} --algo helped-copy --sizes 64 -o -", status=1, env={**SPY, fault: "1"})
        (case,) = parse(done.stdout)["cases"]
        assert case["status"] == status and reason in case["reason"] and " 0 leaked" in done.stderr
