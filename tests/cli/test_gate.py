"""The gate. Real slowdowns here are fivefold, and close calls come from a scripted stand-in."""

import json
import platform
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import PBENCH, ROOT, SANITIZED, pbench, refused

# A threshold that no noise reaches.
OPTIONS = "--sizes 4K --max-time 0.002 --threshold 100 --quiet -o gate.json --summary gate.md"
STAND_IN = """#!/usr/bin/python3 -S
import json, sys
document, times = json.load(open("template.json")), {times}
calls = open("calls", "a+")
calls.write("{name} " + " ".join(sys.argv[1:]) + "\\n")
calls.seek(0)
turn = sum(line.startswith("{name}") for line in calls)
wanted = [word for word in times if word in sys.argv] or times
document["cases"] = [dict(document["cases"][0], id=key, median_ns=times[key][turn % len(times[key])]) for key in wanted]
print("a wrapper's own line")
print(json.dumps(document))
"""
THIN = """#include "pbench.h"
void work(const pbench_copy *copy);
static pbench_status run(pbench_job *job) { work(job->copy); return PBENCH_OK; }
static const pbench_impl impls[] = {{"thin", "copy", .run = run}};
PBENCH_PLUGIN(impls, NULL);
"""
WRAPPED = """#include "pbench.h"
void work(const pbench_copy *copy) {
    for (size_t i = 0; i < PASSES * copy->size; i++)
        ((volatile uint8_t *)copy->to)[i % copy->size] = copy->from[i % copy->size];
}
"""
# Leaves a process behind in a session of its own, and then hangs.
HANGING = "#!/bin/sh\nsetsid sleep 600 &\necho $! $$ >pids.new\nmv pids.new pids\nexec sleep 600\n"


def compile_text(source, *flags):
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT}/cli/plugins", "-xc", "-", *flags], input=source, text=True, check=True)


def thin_pair(passes, rpath="$ORIGIN"):
    """The same thin plug-in in two folders, each beside its own build of the library that it wraps."""
    for folder, count in zip(("old", "new"), passes):
        Path(folder).mkdir()
        compile_text(WRAPPED, f"-DPASSES={count}", "-o", f"{folder}/libwork.so")
    compile_text(THIN, "-Lnew", "-lwork", f"-Wl,--enable-new-dtags,-rpath,{rpath}", "-o", "new/thin.so")
    shutil.copy("new/thin.so", "old")
    return f"gate --base old/thin.so --new new/thin.so {OPTIONS}"


def script(name, text):
    Path(name).write_text(text)
    Path(name).chmod(0o755)
    return name


def survivors():
    return [pid for pid in Path("pids").read_text().split() if Path("/proc", pid).exists()]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def subject(name, *flags):
    source = ROOT / "tests/bench/gate_subject.c"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT}/cli/plugins", *flags, source, "-o", name], check=True)
    return name


def stand_in(name, times):
    pbench("run --algo copy --backend seq --sizes 1K --reps 1 -o template.json")
    return script(name, STAND_IN.format(name=name, times=times))


def verdicts():
    return {case["id"].split("/")[0]: case["verdict"] for case in json.loads(Path("gate.json").read_text())["cases"]}


def test_a_slower_plug_in_fails():
    done = pbench(f"gate --base {subject('a.so')} --new {subject('b.so', '-DSLOWER=900')} {OPTIONS}", status=4)
    assert [name for name, verdict in verdicts().items() if verdict == "slower"] == ["case3"]
    assert "case3/seq" in done.stderr and "| **slower** |" in Path("gate.md").read_text()


def test_one_program_on_both_sides_gives_the_smallest_detectable_slowdown():
    done = pbench(f"gate --base {PBENCH} --new {PBENCH} --algo copy --backend seq {OPTIONS}")
    assert "smallest slowdown" in done.stdout and json.loads(Path("gate.json").read_text())["detectable_percent"]["typical"] > 0


@pytest.mark.parametrize("fault, status, cause", [(1, 3, "byte 0"), (2, 1, "new side crashed"), (2, 1, "case3/seq"), (3, 4, "planted skip"), (4, 4, "no such case"), (5, 4, "planted error")])
def test_faults_fail_with_their_cause(fault, status, cause):
    done = pbench(f"gate --base {subject('a.so')} --new {subject('b.so', f'-DFAULT={fault}')} {OPTIONS}", status=status)
    assert cause in done.stderr and cause in json.loads(Path("gate.json").read_text())["cause"]
    assert "failed" in Path("gate.md").read_text()


@pytest.mark.parametrize("options", ["", "--algo case0,case3"])
def test_a_new_case_is_only_reported(options):
    pbench(f"gate --base {subject('a.so', '-DFAULT=4')} --new {subject('b.so')} {options} {OPTIONS}")
    assert verdicts()["case3"] == "new"


@pytest.mark.parametrize("fault, cause", [(2, "base side crashed"), (5, "planted error")])
def test_an_error_on_the_base_side_is_no_new_case(fault, cause):
    done = pbench(f"gate --base {subject('a.so', f'-DFAULT={fault}')} --new {subject('b.so')} --algo case0,case3 {OPTIONS}", status=1)
    assert verdicts()["case3"] == "error" and cause in done.stderr


def test_only_the_sides_own_code_is_compared():
    sides = f"gate --base {subject('a.so')} --new {subject('b.so')} {OPTIONS}"
    assert "both sides would run the same code" in refused(f"{sides} --algo crs-gf --backend seq")
    assert "left out copy" in pbench(f"{sides} --algo copy --backend seq").stderr
    assert len(verdicts()) == 10 and "copy" not in verdicts()
    shutil.copy(PBENCH, "other")
    assert "the same code" in refused(f"gate --base other --new {PBENCH} --plugin a.so --algo case0 {OPTIONS}")


@pytest.mark.parametrize("passes, status", [((1, 1), 0), ((2, 1), 0), ((1, 20), 4)])
def test_thin_plug_ins_are_the_same_program_only_if_their_libraries_are(passes, status):
    assert ("same program" in pbench(thin_pair(passes), status=status).stdout) == (passes == (1, 1))


def test_a_side_that_loads_the_other_s_library_is_refused():
    line = thin_pair((1, 20), rpath=Path("new").absolute())
    assert "old/libwork.so never runs" in refused(line)
    assert "new/libwork.so never runs" in refused(line, env={"LD_LIBRARY_PATH": "old"})
    Path("old/libwork.so").unlink()
    assert "the base side loads the new side's" in refused(line)


def test_a_plug_in_that_hangs_times_out():
    done = pbench(f"gate --base {subject('a.so')} --new {subject('b.so', '-DFAULT=6')} --algo case3 --timeout 5 {OPTIONS}", status=1)
    assert "the new side timed out" in done.stderr and "failed" in Path("gate.md").read_text()


def test_a_side_that_times_out_leaves_no_process():
    done = pbench(f"gate --base {script('hang', HANGING)} --new {PBENCH} --algo copy --timeout 3", status=1, **SANITIZED)
    assert "the base side timed out" in done.stderr and survivors() == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_gate_that_is_killed_leaves_no_process(number):
    gate = subprocess.Popen([PBENCH, "gate", "--base", script("hang", HANGING), "--new", PBENCH])
    assert wait_until(Path("pids").exists) and len(survivors()) == 2
    gate.send_signal(number)
    assert gate.wait() == -number and wait_until(lambda: not survivors())


def test_a_slowdown_that_moved_into_prepare_is_reported():
    done = pbench(f"gate --base {subject('a.so')} --new {subject('b.so', '-DFAULT=7')} --algo case0,case3 {OPTIONS}")
    assert [case["prepare_slower"] for case in json.loads(Path("gate.json").read_text())["cases"]] == [False, True]
    for text in (done.stdout, Path("gate.md").read_text()):
        assert "case3" in text.split("prepare is slower")[1] and "case0" not in text.split("prepare is slower")[1]


def test_only_undecided_cases_are_sampled_further_and_in_pairs():
    base = stand_in("base", {"steady": [100], "quick": [100], "wild|<b>": [100]})
    new = stand_in("new", {"steady": [101], "quick": [50], "wild|<b>": [20, 600, 30, 500]})
    line = f"gate --base {base} --new {new} --algo copy --quiet -o gate.json --summary gate.md"
    pbench(f"{line} --strict", status=5, **SANITIZED)
    assert verdicts() == {"steady": "same", "quick": "faster", "wild|<b>": "inconclusive"}
    calls = Path("calls").read_text().splitlines()[2:]
    assert len(calls) == 80 and all("--skip-over 0" in call for call in calls) and sum("steady" in call for call in calls) == 20
    pairs = {(first.split()[0], second.split()[0]) for first, second in zip(calls[::2], calls[1::2])}
    assert pairs == {("base", "new"), ("new", "base")} and "wild&#124;&#60;b&#62;" in Path("gate.md").read_text()
    assert "Passed" in pbench(line).stdout


def test_the_default_suite_covers_every_family():
    script("side", f'#!/bin/sh\nexec {PBENCH} "$@" --dry-run\n')
    assert "nothing was compared" in pbench("gate --base side --new side -o gate.json", status=1).stderr
    algorithms = json.loads(pbench("list --json").stdout)["algorithms"]
    assert {one["family"] for one in algorithms if one["name"] in verdicts()} == {one["family"] for one in algorithms}


def test_bad_usage():
    sides = f"--base {PBENCH} --new {PBENCH}"
    assert "--new is missing" in refused(f"gate --base {PBENCH}")
    assert "both plug-ins" in refused(f"gate --base {PBENCH} --new {subject('a.so')}")
    assert "percentage" in refused(f"gate {sides} --threshold much")
    assert "did you mean 'crs'" in refused(f"gate {sides} --algo crz")
    assert "--sizes" in refused(f"gate {sides} --algo crs --sizes big")


def test_the_sides_warnings_are_passed_on():
    lacking = "avx2" if platform.machine() == "aarch64" else "neon"
    done = pbench(f"gate --base {PBENCH} --new {PBENCH} --algo copy --backend seq --sizes 4K --reps 1 --threshold 9000 --isa {lacking} --summary gate.md")
    assert done.stderr.count(f"Both sides say: this CPU lacks {lacking}") == 1 and f"lacks {lacking}" in Path("gate.md").read_text()
