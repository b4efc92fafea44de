"""Stands in for the programs that the manual's commands call, so that those take moments and stay on this machine.

Usage: stand_in.py PROGRAM ARGUMENT...
"""

import gzip
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = os.environ.get("MANUAL_BUILD")
PBENCH = os.environ.get("MANUAL_PBENCH")
QUICK = ["--reps", "2", "--max-time", "0", "--skip-over", "0.02"]
LARGEST_BYTES, LARGEST_SCALE = 4 << 20, 12
MATRIX = b"%%MatrixMarket matrix coordinate pattern symmetric\n4 4 3\n2 1\n3 2\n4 3\n"


def call(*command, **how):
    return subprocess.run(command, **how).returncode


def provide(name):
    """Makes up a file that the reader is taken to have."""
    path = Path(name)
    if path.exists() or not re.fullmatch(r"[\w./*-]+(\.(json|so|csv|mtx|mtx\.gz)|/pbench)", name):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if name.endswith(".json"):
        call(PBENCH, "run", *QUICK, *"--algo radix,radix-lsd --backend seq --counts 1K,4K --quiet -o".split(), name, capture_output=True)
    elif name.endswith(".so"):
        shutil.copy(f"{BUILD}/tests/support/example.so", path)
    elif name.endswith("/pbench"):
        path.symlink_to(PBENCH)
    elif name.endswith(".csv"):
        path.write_text("order,price\n1,2.5\n2,0.5\n")
    else:
        path.write_bytes(gzip.compress(MATRIX) if name.endswith(".gz") else MATRIX)


def smaller_sweep(arguments, ids):
    """Options that override the large parts of a sweep."""
    units = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}
    sizes = [int(number) * units[unit] for number, unit in re.findall(r"/(?:shard_size|size|count)=(\d+)([KMG]?)", ids)]
    options = ["--scales", "6,7"] * any(int(scale) > LARGEST_SCALE for scale in re.findall(r"/scale=(\d+)", ids))
    if "/input=" not in ids and max(sizes, default=0) > LARGEST_BYTES:
        options += [next((name for name in ("--counts", "--shard-size") if name in arguments), "--sizes"), "4K,16K"]
        options += ["--segments", "1,64"] * ("/segments=" in ids)
    return options


def run(arguments):
    """The command must be right as it is written. Then it runs on less input."""
    if "-" in arguments or "--dry-run" in arguments:
        return call(PBENCH, *arguments, *QUICK)
    listed = subprocess.run([PBENCH, *arguments, "--dry-run"], capture_output=True, text=True)
    if "is not built" in listed.stderr:
        return 0
    smaller = smaller_sweep(arguments, listed.stdout) if listed.returncode == 0 else []
    # Building kernels takes long, so only a command that asks for a device gets one.
    wants_device = any(word.startswith(("ocl", "--device", "--shape")) for word in arguments)
    return call(PBENCH, *arguments, *QUICK, *smaller, env={**os.environ, **({} if wants_device else {"OCL_ICD_VENDORS": "/nonexistent"})})


def pbench(arguments):
    for before, word in zip(arguments, arguments[1:]):
        if before not in ("-o", "--output", "--summary"):
            provide(word)
    command = arguments[0] if arguments else ""
    if command == "run":
        return run(arguments)
    if command == "gate":  # Status 4 is a slowdown, which noise can give.
        status = call(PBENCH, *arguments, *"--backend seq --sizes 4K --max-time 0".split())
        return 0 if status == 4 else status
    if command == "tune":
        return call(PBENCH, *arguments, "--budget", "1")
    return call(PBENCH, *arguments, *["--algo", "copy"] * (command == "selftest" and "--plugin" not in arguments))


def make(arguments):
    """Installs for real. Other goals take minutes, so they and their variables need only exist."""
    real = [shutil.which("make", path=os.defpath), "-s", "-C", ROOT, f"BUILD={BUILD}", f"PEER_FOLDER={BUILD}/tests/peers"]
    rules = subprocess.run([*real, "-p", "-q", "FORCE"], capture_output=True, text=True).stdout
    for word in (word for word in arguments if not word.startswith("-")):
        name, equals, _ = word.partition("=")
        if not re.search(rf"\$\({name}\)|^{name} :?=" if equals else rf"^{name}:", rules, re.MULTILINE):
            sys.exit(f"make knows no {name}")
    prefixes = [word for word in arguments if word.startswith(("PREFIX=~", f"PREFIX={Path.home()}"))]
    return call(*real, "-o", "all", "install", *(prefixes or [f"DESTDIR={Path.home()}/root"])) if "install" in arguments else 0


def parallel(arguments):
    """Without the other machines."""
    local = [word for before, word in zip(["", *arguments], arguments) if not {before, word} & {"-S", "--sshlogin", "--return"}]
    return call(shutil.which("parallel", path=os.defpath), "--will-cite", *local)


def needs_the_network(_):
    return 0


PROGRAMS = {"pbench": pbench, "make": make, "parallel": parallel, **dict.fromkeys("micromamba sudo apt-get pip ssh scp sbatch srun".split(), needs_the_network)}

if __name__ == "__main__":
    sys.exit(PROGRAMS[sys.argv[1]](sys.argv[2:]))
