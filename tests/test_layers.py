"""The layering check finds faults that are planted among the program's folders."""

import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT

TREE = {"cli/base/pool.h": "", "cli/report/grid.h": "", "cli/families/sort/options.c": '{.key = "dist"}'}


@pytest.mark.parametrize(
    "name, text, fault",
    [
        ("cli/report/table.c", '#include "cli/base/pool.h"', None),
        ("cli/analysis/view.c", '#include "cli/report/grid.h"', "may not include"),
        ("cli/misc/odd.c", "", "none of the layers"),
        ("cli/model/result.c", 'find(point, "dist");', "belongs to a family"),
        ("cli/model/result.c", '/* such as "dist" */', None),
        ("cli/commands/gate.c", 'find(point, "dist");', None),
    ],
)
def test_planted_faults(name, text, fault):
    for path, content in {**TREE, name: text}.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(content + "\n")
    done = subprocess.run([sys.executable, ROOT / ".ci/check_layers.py"], capture_output=True, text=True)
    assert done.returncode == bool(fault) and (fault or "0 faults") in done.stdout
