"""Counts the gate's false alarms and catches, in fresh jobs of ten cases.

Usage: gate_trials.py BUILD_FOLDER
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

JOBS = {0: 40, 20: 20}  # by the planted slowdown, in percent


def build_subject(build: Path, slower: int) -> Path:
    plugin = build / f"gate-subject-{slower}.so"
    source = Path(__file__).with_name("gate_subject.c")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-Icli/plugins", f"-DSLOWER={slower}", source, "-o", plugin], check=True)
    return plugin


def main() -> None:
    build = Path(sys.argv[1])
    base = build_subject(build, 0)
    for slower, jobs in JOBS.items():
        new = build_subject(build, slower)
        options = f"gate --base {base} --new {new} --sizes 16K --max-time 0.005 --quiet -o -"
        statuses: Counter[int] = Counter()
        verdicts: Counter[str] = Counter()
        for _ in range(jobs):
            done = subprocess.run([build / "pbench", *options.split()], capture_output=True, check=False)
            statuses[done.returncode] += 1
            for case in json.loads(done.stdout)["cases"]:
                planted = slower > 0 and case["id"].startswith("case3/")
                verdicts[f"{'planted' if planted else 'unchanged'} {case['verdict']}"] += 1
        print(f"{slower}% slower: {statuses[4]} of {jobs} jobs failed; cases: {dict(verdicts)}", flush=True)


if __name__ == "__main__":
    main()
