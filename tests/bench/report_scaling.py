"""Times each command that reads results, on 4,000 and on 40,000 invented cases.

Usage: report_scaling.py PBENCH [COMMAND]...
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COUNTS = (4_000, 40_000)
# Each sweep gives this many cases for each size. More sizes make longer lines, but no more figures.
SWEEPS = {"--algo copy,crs-gf,crs-xor": 6, "--algo radix,bitonic": 4, "--algo seg-fix,seg-merge,seg-loop --segments 1..4K:8": 30}
COMMANDS = {
    "report": "report {0} -o {1}/page.html",
    "recommend": "recommend {0} -o {1}/map.json",
    "plot": "plot {0} -o {1}/figures",
    "compare": "compare {0} {0}",
    "merge": "merge {0} -o {1}/merged.json",
    "export": "export {0} --format csv -o {1}/cases.csv",
}


def invent(pbench: str, count: int, path: Path) -> None:
    sizes = ",".join(str(4096 * i) for i in range(1, count // sum(SWEEPS.values()) + 1))
    options = f"--sizes {sizes} --backend seq,omp --dry-run -o -"
    plans = [json.loads(subprocess.check_output([pbench, "run", *f"{sweep} {options}".split()])) for sweep in SWEEPS]
    cases = [case for plan in plans for case in plan["cases"]]
    noise = random.Random(1)
    for case in cases:
        size = case["params"]["size"]
        samples = sorted(size * noise.uniform(1, 1.1) for _ in range(5))
        case.update(status="ok", samples_ns=samples, median_ns=samples[2], ci_ns=[samples[0], samples[-1]])
        case.update(prepare_ns=0, throughput=size / samples[2] * 1e9, unit="B/s")
    path.write_text(json.dumps({**plans[0], "complete": True, "cases": cases}))


def seconds(pbench: str, line: str) -> float:
    start = time.perf_counter()
    subprocess.run([pbench, *line.split()], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    pbench = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{count}.json") for count in COUNTS]
        for count, path in zip(COUNTS, files):
            invent(pbench, count, path)
        for name in sys.argv[2:] or COMMANDS:
            few, many = (seconds(pbench, COMMANDS[name].format(path, folder)) for path in files)
            print(f"{name:10} {few:6.2f} s {many:7.2f} s {many / few:5.1f}×", flush=True)


if __name__ == "__main__":
    main()
