"""Measures what `pbench tune` gains and loses, and writes the table of docs/performance.md.

default_rows.c puts the defaults beside the profile in one run. The cases are not the tuner's own.
"""

import argparse
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from tables import Rows, cpu_name, record

JOBS = {
    "copy": ["copy --sizes 200K,6M,96M"],
    "crs": [
        "crs-gf --code 6+3,14+4 --op encode,decode --sizes 96K,48M",
        "crs-gf --code 9+3 --op encode,update --shard-size 8K --stripes 200",
        "crs-xor --sizes 3M",
    ],
    "sort": [
        "radix --counts 5000,150K,2500K --type u32,f64",
        "radix --counts 700K --dist zipf,eight-dup,reversed --payload keys,pairs",
    ],
    "segsort": ["seg-auto --counts 1M --segments 64,1K,20K --lengths equal,random"],
    "bfs": ["bfs-direct,bfs-hybrid --graph kron,uniform,road --scales 16 --roots 8"],
}
CODER_JOBS = [
    "--code 17+3 --shard-size 4K --stripes 512",
    "--code 10+4 --shard-size 4K",
    "--code 6+3 --shard-size 1M --stripes 16",
    "--code 8+3 --op decode --lost 0 --shard-size 64K --stripes 128",
    "--code 10+4 --op update --shard-size 16K --stripes 256",
]
SEED = "--seed 7"
# The least of many noisy ratios is too low, so one below this is measured afresh.
DOUBTFUL = 0.97
REPEATS = 3


def pbench(build: Path, line: str) -> str:
    return subprocess.run([str(build / "pbench"), *line.split()], check=True, stdout=subprocess.PIPE, text=True).stdout


def tune(build: Path, name: str, options: str) -> Path:
    profile = build / "bench" / f"{name}.profile"
    profile.with_suffix(".txt").write_text(pbench(build, f"tune {options} --quiet -o {profile}"))
    return profile


def rates(build: Path, profile: Path, options: str, seconds: float = 0.15) -> dict[str, float]:
    line = f"run --plugin {build}/default_rows.so --profile {profile} {SEED} --max-time {seconds} {options} --quiet -o -"
    return {case["id"]: case["throughput"] for case in json.loads(pbench(build, line))["cases"]}


def afresh(build: Path, profile: Path, options: str, ours: str, other: str) -> float:
    runs = [rates(build, profile, f"{options} --case {ours} --case {other}", 0.3) for _ in range(REPEATS)]
    return median(run[ours] / run[other] for run in runs)


def over_defaults(build: Path, profile: Path, families: list[str], where: str, repeats: bool = True) -> dict[str, float]:
    ratios = {}
    for job in (job for family in families for job in JOBS[family]):
        names, axes = job.split(" ", 1)
        options = f"--algo {names},default-{names.replace(',', ',default-')} {axes} {where}"
        found = rates(build, profile, options)
        for case in (case for case in found if not case.startswith("default-")):
            ratios[case] = found[case] / found[f"default-{case}"]
            if repeats and ratios[case] < DOUBTFUL:
                ratios[case] = afresh(build, profile, options, case, f"default-{case}")
    return ratios


def row(title: str, ratios: dict[str, float]) -> Rows:
    worst = sorted(ratios, key=ratios.__getitem__)
    print(f"{title}: {geometric_mean(ratios.values()):.2f}", *(f"  {ratios[case]:.2f} {case}" for case in worst[:6]), sep="\n", flush=True)
    return {title: [round(geometric_mean(ratios.values()), 2), round(ratios[worst[0]], 2)]}


def scaled(setting: dict[str, Any], factor: float) -> str:
    value = setting["default"] * factor
    if setting["form"] != "real":
        value = int(value) | (setting["form"] == "odd")
    return f"{setting['name']} = {min(max(value, setting['least']), setting['most']):f}\n"


def recovery(build: Path) -> Rows:
    rows: Rows = {}
    settings = json.loads(pbench(build, "list --settings --json"))["settings"]
    for word, factor in (("large", 8), ("small", 1 / 8)):
        start = build / "bench" / f"too-{word}.profile"
        start.write_text("version = 1\n" + "".join(scaled(setting, factor) for setting in settings))
        rows |= row(f"Every setting 8 times too {word}", over_defaults(build, start, list(JOBS), "", repeats=False))
        tuned = tune(build, f"from-too-{word}", f"--profile {start} --budget 100")
        rows |= row(f"Tuned for 100 s from 8 times too {word}", over_defaults(build, tuned, list(JOBS), ""))
    return rows


def defaults(build: Path) -> Rows:
    return row("Tuned from the defaults", over_defaults(build, tune(build, "this", ""), list(JOBS), ""))


def coder(build: Path) -> Rows:
    """The best options are chosen in one run, and compared in others."""
    over_best, over_default = {}, {}
    for number, job in enumerate(CODER_JOBS):
        profile = tune(build, f"coder-{number}", f"--algo crs --backend seq {job} --budget 30")
        options = f"--algo crs --backend seq {job}"
        found = rates(build, profile, options, 0.1)
        ours = next(case for case in found if case.startswith("crs-gf/"))
        best = sorted((case for case in found if case.startswith("option-")), key=found.__getitem__)[-3:]
        over_best[ours] = min(afresh(build, profile, options, ours, other) for other in best)
        over_default[ours] = afresh(build, profile, options, ours, f"default-{ours}")
    return row("The coder, tuned for one job, on that job", over_default) | row("The same ÷ the best `prefetch` and `stores`", over_best)


def shape(build: Path) -> Rows:
    rows: Rows = {}
    where = "--backend ocl --shape gpu"
    for family in JOBS:
        profile = tune(build, f"shape-{family}", f"--algo {family} {where} --budget 150")
        rows |= row(f"`{family}` with `--shape gpu`, tuned for 150 s", over_defaults(build, profile, [family], where))
    return rows


PARTS: dict[str, Callable[[Path], Rows]] = {"recovery": recovery, "defaults": defaults, "coder": coder, "shape": shape}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--cpu", default="", help="the column's name")
    given = parser.parse_args()
    cpu = given.cpu or cpu_name()
    if not cpu or not set(given.parts) <= set(PARTS):
        parser.error("name the CPU, and only parts that exist")
    os.environ["POCL_AFFINITY"] = "1"  # or else its threads sometimes share a core, which hides a few percent
    (given.build / "bench").mkdir(exist_ok=True)
    for part in given.parts or PARTS:
        record(Path.cwd(), "tuning", cpu, PARTS[part](given.build))


if __name__ == "__main__":
    main()
