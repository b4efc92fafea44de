"""Checks the tree's layers. Usage: check_layers.py [ROOT]

Includes run one way: down the folders of cli, then to datasets, then to the library's public headers.
They form no cycle. A source file and its header count as one module, so a cycle may pass through a .c file.
No folder below cli/families, but for the plug-ins, names a family, its algorithms or its keys.
"""

import graphlib
import posixpath
import re
import sys
from pathlib import Path

PUBLIC = "algos/include/pbench/"
PLUGIN_HEADER = "cli/plugins/pbench.h"
SUFFIXES = {".c", ".h", ".cc", ".cu"}
# The folders of cli, from the top down.
LAYERS = ["commands", "families", "report", "analysis", "measure", "machine", "model", "plugins", "base"]
FOLDERS = [f"cli/{layer}/" for layer in LAYERS]
KNOWS_NO_FAMILY = tuple(folder for folder in FOLDERS[FOLDERS.index("cli/families/") + 1 :] if "plugins" not in folder)
# How families and built-in rows declare their names.
DECLARED_NAME = re.compile(r'(?:\.key = |\.name = |\.family = |params_set_\w+\((?:found|point|value), )"(\w[\w-]*)"')
# Where a family's key is the same word as something else.
HOMONYMS = {"cli/base/json_codec.c": {"format"}, "cli/model/safekeeping.c": {"format"}, "cli/base/units.c": {"k", "m"}}
# What the files under a folder may include from this tree. The first folder that matches counts.
ALLOWED = {
    PUBLIC: (PUBLIC,),
    "algos/": ("algos/",),
    "datasets/": ("datasets/", PUBLIC),
    "cli/plugins/builtin/": ("cli/plugins/builtin/", PLUGIN_HEADER, PUBLIC),
    "cli/plugins/peers/": ("cli/plugins/peers/", PLUGIN_HEADER),
    **{folder: (*FOLDERS[level:], "datasets/", PUBLIC) for level, folder in enumerate(FOLDERS)},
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
        if name.startswith("cli/") and name.count("/") > 1 and not name.startswith(tuple(FOLDERS)):
            faults.append(f"{name} is in none of the layers")
    return faults


def name_faults(root: Path, names: list[str]) -> list[str]:
    declaring = [name for name in names if name.startswith(("cli/families/", "cli/plugins/builtin/"))]
    owned = {word for name in declaring for word in DECLARED_NAME.findall((root / name).read_text())}
    faults = []
    for name in names:
        code = re.sub(r"/\*.*?\*/", "", (root / name).read_text(), flags=re.DOTALL)
        used = set(re.findall(r'"([\w-]+)"', code)) if name.startswith(KNOWS_NO_FAMILY) else set()
        used -= HOMONYMS.get(name, set())
        faults += [f'{name} names "{word}", which belongs to a family' for word in sorted(used & owned)]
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
    root = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    includes = read_includes(root)
    faults = layer_faults(includes) + cycle_faults(includes) + name_faults(root, list(includes))
    print(*faults, f"layers: {len(includes)} files, {len(faults)} faults", sep="\n")
    return 1 if faults or not includes else 0


if __name__ == "__main__":
    sys.exit(main())
