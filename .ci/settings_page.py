"""Prints docs/settings.md from the library's table of settings. Usage: settings_page.py PBENCH"""

import json
import subprocess
import sys
from itertools import groupby
from typing import Any

INTRODUCTION = """# Settings

These are the numbers that a [profile](tuning.md) can set. They change the library's speed, and never its answers. Within each table, those that matter most come first.
`pbench list --settings` gives the defaults on your machine, and with `--json`, the job that shows each setting's effect.

K, M, G and T stand for powers of 1,024 on this page. In a profile, write the number out.
Of the OpenCL settings, those with `gpu_` or `cpu_` in their names concern only that [shape](gpu.md#kernels) of the kernels. The library holds them to what the device allows.
`make settings-page` writes this page from the table in `algos/runtime/tuning`.
"""
FORMS = {"whole": "", "power-of-two": ", powers of 2", "odd": ", odd", "real": ", fractions too"}


def number(value: float) -> str:
    for power, unit in ((40, "T"), (30, "G"), (20, "M"), (10, "K")):
        if value and value % (1 << power) == 0:
            return f"{int(value) >> power}{unit}"
    return f"{value:.10g}"


def heading(setting: dict[str, Any]) -> str:
    return f"`{setting['families'][0]}` on {'OpenCL devices' if setting['name'].startswith('ocl.') else 'the CPU'}"


def main() -> None:
    listed = subprocess.run([sys.argv[1], "list", "--settings", "--json"], check=True, capture_output=True, text=True)
    print(INTRODUCTION, end="")
    for title, settings in groupby(json.loads(listed.stdout)["settings"], heading):
        print(f"\n## {title}\n\n| Setting | Default | Range | Meaning |\n|---|---|---|---|")
        for setting in settings:
            default = setting.get("default_rule") or number(setting["default"])
            span = f"{number(setting['least'])} to {number(setting['most'])}{FORMS[setting['form']]}"
            print(f"| `{setting['name']}` | {default} | {span} | {setting['meaning']} |")


if __name__ == "__main__":
    main()
