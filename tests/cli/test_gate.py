"""The gate. Real slowdowns here are fivefold, and close calls come from a scripted stand-in."""

import json
import subprocess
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


def subject(name, *flags):
    source = ROOT / "results/bench/gate_subject.c"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT}/cli/plugins", *flags, source, "-o", name], check=True)
    return name


def stand_in(name, times):
    pbench("run --algo copy --backend seq --sizes 1K --reps 1 -o template.json")
    Path(name).write_text(STAND_IN.format(name=name, times=times))
    Path(name).chmod(0o755)
    return name


def verdicts():
    return {case["id"].split("/")[0]: case["verdict"] for case in json.loads(Path("gate.json").read_text())["cases"]}


def test_a_slower_plug_in_fails():
    done = pbench(f"gate --base {subject('a.so')} --new {subject('b.so', '-DSLOWER=900')} {OPTIONS}", status=4)
    assert [name for name, verdict in verdicts().items() if verdict == "slower"] == ["case3"]
    assert "case3/seq" in done.stderr and "| **slower** |" in Path("gate.md").read_text()


def test_one_program_on_both_sides_gives_the_smallest_detectable_slowdown():
    done = pbench(f"gate --base {PBENCH} --new {PBENCH} --algo copy --backend seq {OPTIONS}")
    assert "smallest slowdown" in done.stdout and json.loads(Path("gate.json").read_text())["detectable_percent"]["typical"] > 0


@pytest.mark.parametrize("fault, status, cause", [(1, 3, "byte 0"), (2, 1, "new side crashed"), (2, 1, "the last case begun was case"), (3, 4, "planted skip"), (4, 4, "no such case")])
def test_faults_fail_with_their_cause(fault, status, cause):
    done = pbench(f"gate --base {subject('a.so')} --new {subject('b.so', f'-DFAULT={fault}')} {OPTIONS}", status=status)
    assert cause in done.stderr and cause in json.loads(Path("gate.json").read_text())["cause"]
    assert "failed" in Path("gate.md").read_text()


@pytest.mark.parametrize("options", ["", "--algo case0,case3"])
def test_a_new_case_is_only_reported(options):
    pbench(f"gate --base {subject('a.so', '-DFAULT=4')} --new {subject('b.so')} {options} {OPTIONS}")
    assert verdicts()["case3"] == "new"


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
    Path("side").write_text(f'#!/bin/sh\necho "$@" >>calls\nexec {PBENCH} "$@" --dry-run\n')
    Path("side").chmod(0o755)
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
