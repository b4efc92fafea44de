"""Runs the sweeps behind the speed targets, and prints their ratios as Markdown.

Usage: ratios.py BUILD_FOLDER [FAMILY]…
"""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from targets import TARGETS, Target

CASE_OPTIONS = ("threads=", "packet=", "matrix=")
EXIT_WRONG_OUTPUT = 3


@cache
def measure(build: Path, options: str) -> list[dict[str, Any]]:
    output = build / "bench" / (re.sub(r"\W+", "-", options).strip("-") + ".json")
    output.parent.mkdir(exist_ok=True)
    command = [str(build / "pbench"), "run", *options.split(), "--quiet", "-o", str(output)]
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


def fastest(build: Path, target: Target, names: list[str]) -> dict[tuple[str, ...], float]:
    """The best throughput at each point. A point's first part is its size."""
    best: dict[tuple[str, ...], float] = {}
    for case in measure(build, target.options):
        named = f"{case['algo']} {case['backend']}" in names
        if named and case["status"] == "ok" and re.search(target.where, case["id"]):
            point = tuple(part for part in case["id"].split("/")[2:] if not part.startswith(CASE_OPTIONS))
            best[point] = max(best.get(point, 0), case["throughput"])
    return best


def row(build: Path, target: Target) -> str:
    peer = fastest(build, target, [target.peer])
    ratios = {point: rate / peer[point] for point, rate in fastest(build, target, target.ours).items() if point in peer}
    by_size: dict[str, list[float]] = {}
    for point, ratio in ratios.items():
        size = next((part for part in point if part.startswith("segments=")), point[0])
        by_size.setdefault(size.split("=")[1], []).append(ratio)
    sizes = ", ".join(f"{size}: {geometric_mean(values):.2f}" for size, values in by_size.items())
    mean, least = geometric_mean(ratios.values()), min(ratios.values())
    return f"| {target.title} | {target.goal} | {mean:.2f} | {least:.2f} | {sizes} |"


def main() -> None:
    for family in sys.argv[2:] or TARGETS:
        print("\n| Ratio | Goal | Mean | Least | Mean by size |\n|---|---|---|---|---|")
        for target in TARGETS[family]:
            print(row(Path(sys.argv[1]), target), flush=True)


if __name__ == "__main__":
    main()
