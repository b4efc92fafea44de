"""The tables that `make bench` writes."""

import json
import shutil
import sys
from pathlib import Path

from harness import ROOT

sys.path.append(str(ROOT / "tests/bench"))
import tables  # noqa: E402
import targets  # noqa: E402

PAGES = ["README.md", "docs/performance.md"]


def copy_of_the_tree():
    for name in [*PAGES, "results/performance.json", "algos/runtime/tuning/host_bfs.c", "algos/bfs/plan.c"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, name)
    return Path.cwd()


def test_the_pages_show_the_recorded_figures():
    root = copy_of_the_tree()
    tables.write_pages(root, json.loads((ROOT / "results/performance.json").read_text()))
    assert [(root / name).read_text() for name in PAGES] == [(ROOT / name).read_text() for name in PAGES]
    assert all(f"| {title} |" in (ROOT / "README.md").read_text() for title in targets.HEADLINES)


def test_a_change_of_code_drops_the_other_cpus():
    root = copy_of_the_tree()
    page = root / "docs/performance.md"
    tables.record(root, "bfs", "First", {"A row": [2, 1]})
    tables.record(root, "bfs", "Second", {"A row": [3, 1.5]})
    assert "| A row | 2.00, 1.00 | 3.00, 1.50 |" in page.read_text()
    (root / "algos/bfs/plan.c").write_text("changed")
    tables.record(root, "bfs", "Second", {"A row": [4, 2]})
    assert "| A row | 4.00, 2.00 |" in page.read_text() and "First" not in page.read_text()
