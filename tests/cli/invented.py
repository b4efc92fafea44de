"""Result files with times that a test chooses."""

import json
from pathlib import Path

from harness import parse, pbench


def plan(options):
    return parse(pbench(f"run {options} --dry-run -o -").stdout)


def give_time(case, ns, spread=0.0):
    samples = [ns * (1 - spread), ns, ns * (1 + spread)] if spread else [ns]
    case.update(status="ok", samples_ns=samples, median_ns=ns, ci_ns=[samples[0], samples[-1]], prepare_ns=0)
    case.update(throughput=case["params"].get("size", 1) / ns * 1e9, unit="B/s")
    case.pop("reason", None)


def invent(options, time_of, name="results.json", spread=0.01, labels=None):
    """`time_of` gets each case's algo, backend, threads and params, as keywords."""
    document = plan(options)
    for case in document["cases"]:
        give_time(case, time_of(algo=case["algo"], backend=case["backend"], threads=case["threads"], **case["params"]), spread)
    document["complete"] = True
    if labels:
        document["runs"][0]["labels"] = labels
    Path(name).write_text(json.dumps(document))
    return document


def on_machine(name, options, time_of, cpu="Test CPU", host=None, model=1, label=True, **more):
    """Writes NAME.json. `model` is the CPU's, or None for a file from before that was recorded."""
    document = invent(options, time_of, f"{name}.json", **more)
    run = document["runs"][0]
    run["machine"] = {"host": host or name, "cpu": cpu, **({} if model is None else {"cpu_family": 25, "cpu_model": model, "cpu_stepping": 0})}
    if label:
        run["labels"] = {**run.get("labels", {}), "machine": name}
    Path(f"{name}.json").write_text(json.dumps(document))
    return document


def block(script, name):
    """The lines of one of a script's data blocks."""
    return Path(script).read_text().split(f"${name} << END\n")[1].split("END\n")[0].split("\n")[:-1]


def words(script, name):
    return [line[1:] for line in block(script, name)]


def panels(script):
    """Each panel's title, with each of its series' (x, y) points."""
    data = "\n".join(block(script, "DATA")).split("\n\n\n")
    points = [[tuple(map(float, row.split()[:2])) for row in rows.splitlines() if row] for rows in data]
    labels = [words(script, "LEGEND")[int(line.split()[0]) - 1] for line in block(script, "LINES")]
    spans = [range(int(line.split()[2]) - 1, int(line.split()[3])) for line in block(script, "PANELS")]
    return [(title, {labels[i]: points[i] for i in span}) for title, span in zip(words(script, "PANEL_NAMES"), spans)]


def series(script):
    """The series of a figure that has one panel."""
    ((_, lines),) = panels(script)
    return lines
