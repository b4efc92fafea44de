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


def series(script):
    """A figure's legend, with each series' (x, y) points."""
    text = Path(script).read_text()
    legend, data = (text.split(f"${name} << END\n")[1].split("END\n")[0] for name in ("LEGEND", "DATA"))
    points = [[tuple(map(float, row.split()[:2])) for row in block.splitlines() if row] for block in data.split("\n\n\n")]
    return dict(zip((line[1:] for line in legend.splitlines()), points))
