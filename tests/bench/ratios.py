"""Measures the rows of docs/performance.md, and writes them into it."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from tables import TUNED, Rows, cpu_name, record
from targets import AVX2, FAMILIES, Search, Sweep

CASE_OPTIONS = ("threads=", "packet=", "matrix=")
EXIT_WRONG_OUTPUT = 3
SAMPLING = "--threads 2 --max-time 0.1 --skip-over 0"


@cache
def measure(build: Path, options: str) -> list[dict[str, Any]]:
    output = build / "bench" / (re.sub(r"\W+", "-", options).strip("-")[:200] + ".json")
    output.parent.mkdir(exist_ok=True)
    command = [str(build / "pbench"), "run", *SAMPLING.split(), *shlex.split(options), "--quiet", "-o", str(output)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, EXIT_WRONG_OUTPUT):
        sys.exit(done.stderr)
    cases = list(json.loads(output.read_text())["cases"])
    for case in cases:
        if case["status"] in ("wrong", "error"):
            print(f"{case['id']} has no time: {case['reason']}", file=sys.stderr)
            if "plugin" not in case:  # a peer's fault costs only its point
                sys.exit(EXIT_WRONG_OUTPUT)
    return cases


def fastest(build: Path, sweep: Sweep, names: list[str]) -> dict[tuple[str, ...], float]:
    """The best throughput at each point."""
    best: dict[tuple[str, ...], float] = {}
    for case in measure(build, sweep.options):
        named = f"{case['algo']} {case['backend']}" in names
        if named and case["status"] == "ok" and re.search(sweep.where, case["id"]):
            point = tuple(part for part in case["id"].split("/")[2:] if not part.startswith(CASE_OPTIONS))
            best[point] = max(best.get(point, 0), case["throughput"])
    return best


def run_sweep(build: Path, sweep: Sweep) -> Rows:
    peer = fastest(build, sweep, [sweep.peer])
    ratios = {point: rate / peer[point] for point, rate in fastest(build, sweep, sweep.ours).items() if point in peer}
    worst = min(ratios, key=ratios.__getitem__)
    print(f"{sweep.title}: {geometric_mean(ratios.values()):.2f}, and {ratios[worst]:.2f} at {'/'.join(worst)}", flush=True)
    return {sweep.title: [round(geometric_mean(ratios.values()), 2), round(ratios[worst], 2)]}


def run_search(build: Path, search: Search) -> Rows:
    command = [str(build / "cliffs"), search.kind, "--points", str(search.points), "--seconds", "600"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    print(done.stdout, flush=True)
    if done.returncode:
        sys.exit(done.returncode)
    rows = re.findall(r"^\| (.*) \| \d+ \| ([\d.]+) \| ([\d.]+) \| [\d.]+ \| \d+ \|$", done.stdout, re.MULTILINE)
    return {title: [float(mean), float(least)] for title, mean, least in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("families", nargs="*", help=f"of {', '.join(FAMILIES)}")
    parser.add_argument("--cpu", default="", help="the column's name")
    parser.add_argument("--gapbs", default="", help="a plug-in with the algorithm gapbs")
    parser.add_argument("--profile", default="", help="measures the sweeps under it, for a column of their own")
    given = parser.parse_args()
    cpu = given.cpu or cpu_name()
    if not cpu or not set(given.families) <= set(FAMILIES):
        parser.error("name the CPU, and only families that exist")
    has_wider = re.search(r"\b(avx512f|gfni)\b", Path("/proc/cpuinfo").read_text())
    for family in given.families or FAMILIES:
        rows: Rows = {}
        for row in FAMILIES[family].rows:
            if isinstance(row, Search):
                rows |= {} if given.profile else run_search(given.build, row)
            elif ("gapbs" not in row.peer or given.gapbs) and (has_wider or AVX2 not in row.options):
                files = {"--plugin": given.gapbs * ("gapbs" in row.peer), "--profile": given.profile}
                more = shlex.join(word for option in files.items() if option[1] for word in option)
                rows |= run_sweep(given.build, row._replace(options=f"{row.options} {more}"))
        record(Path.cwd(), family, cpu + TUNED * bool(given.profile), rows)


if __name__ == "__main__":
    main()
