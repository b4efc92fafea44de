"""Keeps the measured figures, and writes them into the tables of the manual and the README.

results/performance.json has, for each family, a digest of its code and each CPU's rows.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from targets import HEADLINES, TABLES

Rows = dict[str, list[float]]  # the mean and the least, by title
TUNED = ", tuned"  # ends the name of a column that was measured under a profile


def cpu_name() -> str:
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    return " ".join(fields.get(name, "") for name in ("model name", "cpu family", "model")).strip()


def code_digest(root: Path, family: str) -> str:
    digest = hashlib.sha256()
    for source in (root / name for name in TABLES[family].sources):
        for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
            digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()[:16]


def table(columns: dict[str, Rows], titles: list[str]) -> str:
    def cell(rows: Rows, title: str) -> str:
        return ", ".join(f"{ratio:.2f}" for ratio in rows[title]) if title in rows else "not run"

    lines = [["Ratio", *columns], ["---"] * (1 + len(columns))]
    lines += [[title, *(cell(rows, title) for rows in columns.values())] for title in titles]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def put_table(page: Path, name: str, text: str) -> None:
    """Replaces the table that follows the page's marker of that name."""
    marker = f"<!-- make bench: {name} -->\n\n"
    updated, found = re.subn(re.escape(marker) + r"(\|.*\n)*", lambda _: marker + text, page.read_text())
    if found != 1:
        raise SystemExit(f"{page} should have one {marker.strip()}")
    page.write_text(updated)


def write_pages(root: Path, figures: dict[str, Any]) -> None:
    everything: dict[str, Rows] = {}
    for family, measured in figures.items():
        titles = list(dict.fromkeys(title for rows in measured["cpus"].values() for title in rows))
        put_table(root / "docs/performance.md", family, table(measured["cpus"], titles))
        for cpu, rows in measured["cpus"].items():
            if not cpu.endswith(TUNED):
                everything.setdefault(cpu, {}).update(rows)
    # The README has the defaults. It has no empty cells, so it leaves out a CPU that lacks any of its rows.
    titles = [title for title in HEADLINES if any(title in rows for rows in everything.values())]
    complete = {cpu: rows for cpu, rows in everything.items() if all(title in rows for title in titles)}
    if complete:
        put_table(root / "README.md", "headlines", table(complete, titles))


def record(root: Path, family: str, cpu: str, rows: Rows) -> None:
    """Adds this CPU's column. If the family's code has changed, the other columns go."""
    path = root / "results/performance.json"
    figures = json.loads(path.read_text()) if path.exists() else {}
    digest = code_digest(root, family)
    if figures.get(family, {}).get("code") != digest:
        figures[family] = {"code": digest, "cpus": {}}
    figures[family]["cpus"].setdefault(cpu, {}).update(rows)
    path.write_text(json.dumps(figures, indent=1, ensure_ascii=False) + "\n")
    write_pages(root, figures)
