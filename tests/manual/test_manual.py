"""Runs the `sh` blocks of the README and of each page of the manual, in order, as a reader would.

A command that is meant to fail says so in a comment: "# exits with status 2". Messages that are shown right below a
block, in lines that start with "pbench: ", must be printed. stand_in.py keeps the commands quick.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import stand_in
from harness import BUILD, ROOT

PAGES = [path.relative_to(ROOT) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "```sh\n" in path.read_text()]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)


def put_programs_in(folder):
    folder.mkdir(parents=True)
    for name in stand_in.PROGRAMS:
        (folder / name).write_text(f'#!/bin/sh\nexec {sys.executable} -B -S {stand_in.__file__} {name} "$@"\n')
        (folder / name).chmod(0o755)


def make_up_a_project(page, script):
    """The reader's own repository, with a plug-in for it, the page's example saved, and pbench's sources and tarball."""
    for name, content in [("src/mine.c", "int mine;\n"), ("bench/plugin.c", (ROOT / "cli/plugins/example.c").read_text())]:
        Path(name).parent.mkdir()
        Path(name).write_text(content)
    subprocess.run("git init -q -b main && git add . && git -c user.name=a -c user.email=a@b commit -qm a && git update-ref refs/remotes/origin/main HEAD", shell=True, check=True)
    for name in re.findall(r" (\w+\.c)\b", script) if blocks(page, "c") else []:
        Path(name).write_text(blocks(page, "c")[0])
    Path("cli").symlink_to(ROOT / "cli")
    if "pbench-first-run" in script:
        put_programs_in(Path("../packed/bin"))
        shutil.copy(ROOT / "cli/packaging/pbench-first-run.sh", "../packed/bin/pbench-first-run")
        Path("../packed/bin/pbench-first-run").chmod(0o755)
        with tarfile.open("pbench-0.tar.gz", "w:gz") as tarball:
            tarball.add("../packed", "pbench-0")


def follow(page, prefix, home, monkeypatch):
    script = re.sub(r"^(.*\S) +# exits with status (\d).*$", r"status=0; \1 || status=$?; test $status = \2", "".join(blocks(page, "sh")), flags=re.MULTILINE)
    put_programs_in(home / "bin")
    (home / "project").mkdir()
    monkeypatch.chdir(home / "project")
    make_up_a_project(page, script)
    env = {
        **os.environ,
        "PATH": f"{home}/bin:{os.environ['PATH']}",
        "HOME": str(home),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),  # keeps the kernels that PoCL has built
        "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
        "SLURM_ARRAY_TASK_ID": "1",
        "MANUAL_BUILD": str(BUILD),
        "MANUAL_PBENCH": str(prefix / "bin/pbench"),
    }
    return subprocess.run(["bash", "-exo", "pipefail", "-c", script], env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=900)


@pytest.mark.parametrize("name", PAGES, ids=str)
def test_a_pages_commands(name, prefix, tmp_path, monkeypatch):
    page = (ROOT / name).read_text()
    done = follow(page, prefix, tmp_path, monkeypatch)
    assert done.returncode == 0, done.stderr[-2000:]
    shown = "".join(re.findall(r"^```\n\n```\n((?:pbench: .*\n)+)```$", page, re.MULTILINE)).splitlines()
    assert [line for line in shown if line not in done.stderr] == []


@pytest.mark.parametrize(
    "command",
    ["pbench run --algo radix --count 1K..", "pbench run --algo copy --sizes 1Q,1G", "make nonesuch", "make test FUL=1", "pbench list # exits with status 2"],
)
def test_a_wrong_command_is_noticed(command, prefix, tmp_path, monkeypatch):
    assert follow(f"```sh\n{command}\npbench list\n```\n", prefix, tmp_path, monkeypatch).returncode != 0
