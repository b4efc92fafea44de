"""Checks that includes run one way, cli -> datasets -> the library's public headers, without cycles.

A source file and its header count as one module, so a cycle may also pass through a .c file.
Usage: check_layers.py [ROOT]
"""

import graphlib
import posixpath
import re
import sys
from pathlib import Path

PUBLIC = "algos/include/pbench/"
PLUGIN_HEADER = "cli/plugins/pbench.h"
SUFFIXES = {".c", ".h", ".cc", ".cu"}
# What the files under a folder may include from this tree. The first folder that matches counts.
ALLOWED = {
    PUBLIC: (PUBLIC,),
    "algos/": ("algos/",),
    "datasets/": ("datasets/", PUBLIC),
    "cli/plugins/builtin/": ("cli/plugins/builtin/", PLUGIN_HEADER, PUBLIC),
    "cli/plugins/peers/": ("cli/plugins/peers/", PLUGIN_HEADER),
    "cli/": ("cli/", "datasets/", PUBLIC),
}


def read_includes(root: Path) -> dict[str, list[str]]:
    """The files of the tree that each source file includes, however it spells them."""
    layers = [root / layer for layer in ("algos", "datasets", "cli")]
    paths = [path for layer in layers for path in layer.rglob("*") if path.suffix in SUFFIXES]
    includes = {}
    for path in sorted(paths):
        name = path.relative_to(root).as_posix()
        spellings = re.findall(r'^\s*#\s*include\s*["<]([^">]+)', path.read_text(), re.MULTILINE)
        folders = [posixpath.dirname(name), "", "algos/include", "cli/plugins"]
        places = [[posixpath.normpath(posixpath.join(f, s)) for f in folders] for s in spellings]
        found = [next((place for place in tried if (root / place).is_file()), None) for tried in places]
        includes[name] = [place for place in found if place]
    return includes


def layer_faults(includes: dict[str, list[str]]) -> list[str]:
    faults = []
    for name, included in includes.items():
        allowed = next(prefixes for folder, prefixes in ALLOWED.items() if name.startswith(folder))
        faults += [f"{name} may not include {other}" for other in included if not other.startswith(allowed)]
    return faults


def cycle_faults(includes: dict[str, list[str]]) -> list[str]:
    needs: dict[str, set[str]] = {}
    for name, included in includes.items():
        module = posixpath.splitext(name)[0]
        needs.setdefault(module, set()).update({posixpath.splitext(other)[0] for other in included} - {module})
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        return ["include cycle: " + " -> ".join(reversed(error.args[1]))]
    return []


def main() -> int:
    includes = read_includes(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
    faults = layer_faults(includes) + cycle_faults(includes)
    print(*faults, f"layers: {len(includes)} files, {len(faults)} faults", sep="\n")
    return 1 if faults or not includes else 0


if __name__ == "__main__":
    sys.exit(main())
