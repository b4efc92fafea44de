"""Builds and runs programs against an installed copy."""

import os
import subprocess
from pathlib import Path

LIBRARIES = ["libpbench", "libpbench-opencl"]


def shell(line, prefix, **env):
    env = {**os.environ, "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", **env}
    done = subprocess.run(line, shell=True, env=env, capture_output=True, text=True, timeout=900)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def build_and_run(source, prefix, flags="", static="", **env):
    name = LIBRARIES["<pbench/opencl.h>" in Path(source).read_text()]
    shell(f"cc -O1 -Wall -Wextra {flags} {source} $(pkgconf {static} --cflags --libs {name})", prefix)
    return shell("./a.out", prefix, **env)
