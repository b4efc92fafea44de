"""An ordinary mistake in a plug-in gets no time, in any family, and the reason names it."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import QUICK, ROOT, SUPPORT, pbench, run, run_ok

MISTAKES = f"--plugin {SUPPORT}/mistakes.so"
# Small sorts share a timer and rotate through variants; large ones and a lone root have one input and its twin.
POINTS = {
    "copy": "--sizes 100,300K",
    "crs": "--code 1+1 --op encode,decode --sizes 1000",
    "sort": "--counts 40,270000",
    "segsort": "--counts 300,270000 --segments 7 --lengths random",
    "bfs": "--scales 7 --roots 1,5",
}
CAUSES = {
    "replays": "replay its first output",
    "slips": "the earlier ones were right",
    "dozes": "the earlier ones were right",
    "late": "still changing after `run` returned",
    "in-reset": "`reset` does the job",
    "aside-in-reset": "what `reset` saw",
    "in-device-reset": "`reset` or `download` does the job",
    "in-prepare": "`prepare` wrote the output",
    "aside-in-prepare": "one that `prepare` computed",
    "underruns": "before the start of",
    "overruns": "past the end of",
    "edits-input": "changed",
}


@pytest.mark.parametrize("family", POINTS)
def test_each_mistake_is_named_and_spoils_no_other_case(family):
    causes = {f"{name}-{family}": cause for name, cause in CAUSES.items()}
    causes.pop("edits-input-sort", None)
    honest = [f"right-{family}", f"right-device-{family}"]
    cases = run(f"{MISTAKES} --algo {','.join([*causes, *honest])} {POINTS[family]} --reps 8", status=3)
    assert len(cases) == 2 * (len(causes) + 2)
    for case in cases:
        if case["algo"] in honest:
            assert case["status"] == "ok", case
        else:
            assert case["status"] == "wrong" and causes[case["algo"]] in case["reason"] and "median_ns" not in case, case


@pytest.mark.parametrize("family", ["sort", "segsort"])
def test_a_device_sort_without_reset_is_wrong(family):
    for case in run(f"{MISTAKES} --algo no-reset-{family} {POINTS[family]}", status=3):
        assert "no `reset` hook" in case["reason"]


@pytest.mark.parametrize("family", ["copy", "crs", "bfs"])
def test_a_device_that_rewrites_its_whole_output_needs_no_reset(family):
    run_ok(f"{MISTAKES} --algo no-reset-{family} {POINTS[family]} --reps 3")


def test_the_coefficients_are_a_const_input_too():
    assert "coefficients" in run(f"{MISTAKES} --algo edits-matrix --code 1+1 --sizes 1K", status=3)[0]["reason"]


def test_every_repetition_of_a_batch_is_checked():
    for case in run(f"{MISTAKES} --algo slips-copy,dozes-crs,slips-sort --code 1+1 --sizes 64 --max-time 0.5", status=3):
        assert "repetition 5;" in case["reason"]


@pytest.mark.parametrize("dist", ["sorted", "reversed", "few-unique"])
def test_the_twin_of_a_large_input_has_another_answer(dist):
    right, replays = run(f"{MISTAKES} --algo right-sort,replays-sort --counts 270000 --dist {dist}", status=3)
    assert (right["status"], replays["status"]) == ("ok", "wrong")


@pytest.mark.parametrize("seed", range(4))
def test_a_permutation_from_prepare_does_not_sort_the_twin(seed):
    assert run(f"{MISTAKES} --algo orders-in-prepare-sort --counts 270000 --seed {seed}", status=3)[0]["status"] == "wrong"


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({".reset = upload,": ""}, "no `reset` hook"),
        ({"NDRangeKernel(opencl->queue": "NDRangeKernel(own(opencl)", "opencl->kernel_event(opencl, self->kernel)": "NULL", "return status_of(job, clEnqueueRead": "clFinish(own(job->opencl)); return status_of(job, clEnqueueRead"}, "still working after `run` returned"),
    ],
)
def test_mistakes_in_a_plug_in_that_calls_opencl_itself(changes, cause):
    own_queue = "static cl_command_queue own(const pbench_opencl *cl) { static cl_command_queue q; return q ? q : (q = clCreateCommandQueue(cl->context, cl->device, 0, NULL)); }\n"
    source = (ROOT / "tests/fixtures/released/device_plugin.c").read_text().replace("typedef struct", own_queue + "typedef struct")
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    subprocess.run(["cc", "-shared", "-fPIC", f"-I{ROOT}/cli/plugins", "-xc", "-", "-lOpenCL", "-o", "mine.so"], input=source, text=True, check=True)
    assert cause in run("--plugin mine.so --counts 300000", status=3)[0]["reason"]


def test_a_file_alternates_with_a_twin_and_a_small_one_gets_a_warning():
    for count, warns in (1000, True), (200000, False):
        keys = np.random.default_rng(1).integers(1, 2**32, count, np.uint32)
        keys.tofile("keys.bin")
        done = pbench(f"run {QUICK} {MISTAKES} --algo replays-sort,right-sort --input keys.bin --dump dump -o out.json", status=3)
        assert "wrong output in 1 of 2" in done.stderr and ("branch predictor" in done.stderr) == warns
        assert Path("dump/1/keys-in.bin").read_bytes() == keys.tobytes()


def test_the_self_test_takes_a_plug_in():
    assert pbench(f"selftest --plugin {SUPPORT}/example.so").stdout.endswith("10 cases passed, 0 of them on an OpenCL device; 0 wrong, 0 failed, 18 skipped\n")
    faulty = (ROOT / "cli/plugins/example.c").read_text().replace("i < crs.shard_size;", "i < crs.shard_size / 4 * 4;")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT}/cli/plugins", "-xc", "-", "-o", "tail.so"], input=faulty, text=True, check=True)
    assert "wrong: example/seq/size=1/" in pbench("selftest --plugin tail.so", status=3).stdout


def test_the_self_test_fails_if_nothing_ran():
    assert "every case was skipped" in pbench("selftest --backend ocl", status=1, env={"OCL_ICD_VENDORS": "/nonexistent"}).stderr
