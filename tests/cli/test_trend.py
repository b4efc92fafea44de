"""Histories: lasting steps are found, and noise is none."""

import json
import math
import random
from pathlib import Path

import pytest
from harness import SANITIZED, pbench
from invented import give_time, plan, series


def write_history(template, runs, time_of):
    """The runs stand in the file in a shuffled order, and run N has the commit cN."""
    order = random.Random(0).sample(range(runs), runs)
    first = template["runs"][0]
    document = {**template, "complete": True, "runs": [], "cases": []}
    for place, run in enumerate(order):
        started = f"2025-01-01T{run // 60:02}:{run % 60:02}:00Z"
        document["runs"].append({**first, "started": started, "build": {"commit": f"c{run}"}, "machine": {"host": f"job{run}", "cpu": "A"}})
        for number, case in enumerate(template["cases"]):
            document["cases"].append({**case, "run": place})
            give_time(document["cases"][-1], time_of(number, run))
    Path("history.json").write_text(json.dumps(document))


def copies(count):
    return plan(f"--algo copy --backend seq --sizes {','.join(str(size) for size in range(1, count + 1))}")


def steps(options="", **settings):
    return json.loads(pbench(f"trend history.json --json {options}", **settings).stdout)["steps"]


@pytest.mark.parametrize("runs", [16, 40])
def test_simulated_histories(runs):
    """Each has 50 cases with 2% to 5% noise, and the first case slows by 20% half way."""
    template, noise = copies(50), random.Random(runs)
    clean = found = 0
    for _ in range(20):
        deviations = [noise.uniform(0.02, 0.05) for _ in range(50)]
        write_history(template, runs, lambda case, run: 1000 * math.exp(noise.gauss(0, deviations[case])) * (1.2 if case == 0 and run >= runs // 2 else 1))
        reported = steps()
        planted = [step for step in reported if step["id"] == template["cases"][0]["id"]]
        clean += len(reported) == len(planted) <= 1
        found += any(abs(int(step["commit"][1:]) - runs // 2) <= 1 and 1.1 < step["ratio"] < 1.3 for step in planted)
    assert clean >= 19 and found >= 19


@pytest.mark.parametrize(
    "times, expected",
    [
        ([10] * 5 + [12] * 5 + [9] * 5, [("c5", 1.2), ("c10", 0.75)]),
        ([10] * 5 + [30, 30] + [10] * 5, []),
        ([10] * 10 + [20, 20], []),
        ([10] * 10 + [20] * 3, [("c10", 2)]),
        ([10] * 8 + [10.5] * 8, []),
        ([10] * 300 + [13] * 300, [("c300", 1.3)]),
        ([10], []),
    ],
)
def test_a_step_must_last_and_pass_the_threshold(times, expected):
    write_history(copies(1), len(times), lambda _, run: times[run])
    assert [(step["commit"], round(step["ratio"], 6)) for step in steps(**SANITIZED)] == expected


def test_a_label_names_the_commit_in_the_table_and_the_figure():
    write_history(copies(2), 8, lambda case, run: 100 if run < 4 or case else 105)
    document = json.loads(Path("history.json").read_text())
    for run in document["runs"]:
        run["labels"] = {"commit": f"mine-{run['build']['commit']}"}
    Path("history.json").write_text(json.dumps(document))
    assert "No case has a lasting step" in pbench("trend history.json").stdout
    assert "mine-c4" in pbench("trend history.json --threshold 3").stdout
    assert len(steps("--threshold 3 --only size=1 -o figures")) == 1
    (script,) = Path("figures").glob("*.gp")
    assert [y for _, y in series(script)["median"]] == [1e-7] * 4 + [1.05e-7] * 4
    assert "mine-c4" in script.with_suffix(".svg").read_text() and Path("figures/index.html").exists()


@pytest.mark.parametrize(
    "times, status",
    [([10] * 6 + [20] * 3, 4), ([10] * 6 + [20] * 5, 4), ([10] * 6 + [20] * 6, 0), ([20] * 6 + [10] * 3, 0), ([10] * 6 + [20] * 2, 0),
     ([10] * 6 + [20] * 3 + [10] * 3, 0)],
)
def test_strict_fails_on_a_recent_slowdown(times, status):
    write_history(copies(2), len(times), lambda case, run: times[run] if case else 10)
    done = pbench("trend history.json --strict --json", status=status)
    assert "steps" in json.loads(done.stdout) and ("1 case slowed down" in done.stderr and "commit c6" in done.stderr) == bool(status)
    pbench("trend history.json")


@pytest.mark.parametrize("models, count", [([None] * 6 + [1] * 6, 1), ([1] * 6 + [17] * 6, 0)])
def test_a_new_generation_is_no_step_and_an_upgrade_splits_no_history(models, count):
    write_history(copies(1), 12, lambda _, run: 10 if run < 6 else 20)
    document = json.loads(Path("history.json").read_text())
    for run in document["runs"]:
        model = models[int(run["build"]["commit"][1:])]
        run["machine"].update({"cpu_family": 25, "cpu_model": model, "cpu_stepping": 1} if model else {})
    Path("history.json").write_text(json.dumps(document))
    assert len(steps()) == count
