"""A plug-in's own family gets what a built-in one gets."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import QUICK, ROOT, SANITIZED, SUPPORT, pbench, refused, run, run_ok

SOURCE = (ROOT / "cli/plugins/example_family.c").read_text()
SCAN = f"--plugin {SUPPORT}/example_family.so"
RUN = "scan_range(job->own, 0, job->own->axes[COUNT], 0);"
CHECK = "    const uint32_t *sums = scan->output;"


def edited(*changes, name="mine.so"):
    source = SOURCE
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in source
        source = source.replace(old, new)
    subprocess.run(["cc", "-fopenmp", "-shared", "-fPIC", f"-I{ROOT}/cli/plugins", "-xc", "-", "-o", name], input=source, text=True, check=True)
    return f"--plugin {name}"


def test_the_example_is_short_and_right():
    assert len(SOURCE.splitlines()) <= 100
    cases = run_ok(f"--values words,bits {SCAN} --counts 0,1000 --threads 3 --dump dump", **SANITIZED)
    assert [case["id"] for case in cases[2:4]] == ["scan-sums/seq/count=1000/values=words", "scan-sums/omp/count=1000/values=words/threads=3"]
    assert cases[7]["params"] == {"count": 1000, "values": "bits"} and cases[7]["unit"] == "items/s"
    assert cases[7]["throughput"] == pytest.approx(1000e9 / cases[7]["median_ns"])
    values, sums = (np.fromfile(f"dump/7/{name}.bin", np.uint32) for name in ("in", "out"))
    assert set(values) == {0, 1} and np.array_equal(np.cumsum(values), sums)


def test_it_is_listed_and_self_tested():
    assert "--values NAME,…" in pbench(f"run --help {SCAN}").stdout
    assert json.loads(pbench(f"list --json {SCAN}").stdout)["families"][-1]["name"] == "scan"
    small = "1K..16M:4", "1K"
    assert "30 cases passed" in pbench(f"selftest {edited(*small)}").stdout
    assert "wrong: scan-sums/omp/count=1/" in pbench(f"selftest {edited(*small, '* (thread + 1) / threads', '/ threads * (thread + 1)')}", status=3).stdout


def test_its_results_open_without_it():
    table = pbench(f"run {QUICK} {SCAN} --counts 1K..4K --values words,bits -o scan.json").stdout
    assert "scan-sums" in table and pbench("merge scan.json -o merged.json", **SANITIZED).stdout == table
    assert "scan-sums/seq/count=1K" in pbench("compare scan.json merged.json").stdout
    assert "scan-sums" in pbench("export scan.json --format csv").stdout


def test_the_gate_takes_its_options():
    options = '"values", "values"', '"kinds", "values"', "1K..16M:4", "1K"
    edited(*options, name="old.so")
    edited(*options, RUN, f"for (int i = 0; i < 20; i++) {RUN}", name="new.so")
    assert "values=bits" in pbench("gate --base old.so --new new.so --kinds bits --backend seq", status=4).stderr


@pytest.mark.parametrize(
    "code, status, cause",
    [
        (f"static int runs; if (++runs != 6) {RUN}", "wrong", "a sum is not the one before it plus its value (repetition 6"),
        (f"static uint32_t first[64], runs; {RUN} if (!runs++) __builtin_memcpy(first, job->own->output, 256); __builtin_memcpy(job->own->output, first, 256);", "wrong", "replay"),
        (f"{RUN} ((char *)job->own->output)[256] = 0;", "wrong", "past the end of the output"),
        (f"{RUN} ((char *)job->own->input)[9] ^= 1;", "wrong", "the input, a const buffer"),
        ("__builtin_abort();", "error", "in `run`"),
    ],
)
def test_a_mistake_costs_only_its_case(code, status, cause):
    faulty, sound = run(f"{edited(RUN, code)} --counts 64 --reps 8", status=3 if status == "wrong" else 1)
    assert (faulty["status"], sound["status"]) == (status, "ok") and cause in faulty["reason"]


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (CHECK, f"{CHECK} if (scan->axes[COUNT] == 8) __builtin_abort();", "in the family's own hooks"),
        (CHECK, f"{CHECK} while (scan->axes[COUNT] == 8);", "no answer from the family's own hooks"),
        ("const uint32_t mask", "while (scan->axes[COUNT] == 8); const uint32_t mask", "no answer from the family's own hooks"),
        (CHECK, f"{CHECK} if (scan->axes[COUNT] == 8) return NULL;", "passes an output that nothing has written"),
        ("(double)scan->axes[COUNT]", "scan->axes[COUNT] - 8", "must set `work`"),
    ],
)
def test_a_mistake_in_the_family_costs_only_its_point(old, new, cause):
    faulty, sound = run(f"{edited(old, new)} --counts 8,9 --backend seq --timeout 2", status=1)
    assert (faulty["status"], sound["status"]) == ("error", "ok") and cause in faulty["reason"]


def test_a_family_may_skip_a_point_and_work_in_place():
    describe = "    return NULL;\n}\n\nstatic void generate"
    plugin = edited(describe, describe.replace("return NULL", 'scan->in_place = 1; return scan->axes[COUNT] % 2 ? "odd" : NULL'), "sum += ((const uint32_t *)scan->input)", "sum += ((const uint32_t *)scan->output)")
    cases = run(f"{plugin} --counts 100,101,8T --backend seq --reps 3")
    assert [(case["status"], case.get("reason")) for case in cases] == [("ok", None), ("skipped", "odd"), ("skipped", "it exceeds any memory")]


def test_inputs_that_never_change_get_a_warning():
    assert "ignores its seed" in pbench(f"run {QUICK} {edited('pbench_random(seed', 'pbench_random(1')} --counts 100 -o -").stderr


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ('.name = "scan",', '.name = "sort",', "'sort' is taken"),
        ('.name = "scan",', '.name = "../scan",', "must be made of letters"),
        (".check = check,", "", "lacks a describe, a generate or a check"),
        ('"1K..16M:4", NULL', "NULL, NULL", "lacks its default"),
        ('"words", "words,bits"', '"bytes", "words,bits"', "--values"),
        ('{"values", "values"', '{"seed", "values"', "--seed, which is taken"),
        ('{"values", "values"', '{"values", "count"', "'count' is taken"),
        ('"1K..16M:4", NULL', '"a", "a,b"', "first axis must be a number"),
    ],
)
def test_an_unsound_family_is_refused(old, new, cause):
    assert cause in refused(f"run {edited(old, new)}")


def test_two_plug_ins_may_bring_one_family():
    other = edited("scan-sums", "other")
    assert [case["algo"] for case in run_ok(f"{SCAN} {other} --algo scan --counts 9 --backend seq")] == ["scan-sums", "other"]
    assert "other axes" in refused(f"run {SCAN} {edited('scan-sums', 'other', 'words,bits', 'bits,words')}")
    assert "does not apply to scan" in refused(f"run {SCAN} --input {Path(__file__)}")


def test_an_axis_may_share_a_built_in_option():
    plugin = edited('{"values", "values"', '{"type", NULL')
    assert run_ok(f"{plugin} --counts 5 --type bits --backend seq")[0]["params"] == {"count": 5, "type": "bits"}


def test_count_is_still_short_for_counts():
    assert pbench("run --algo radix --backend seq --count 1K --dry-run").stdout.startswith("radix/seq/size=4K/")
