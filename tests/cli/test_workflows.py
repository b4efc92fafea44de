"""The workflows of docs/gate.md, run in the detached checkout that CI makes."""

import json
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest
from harness import BUILD, ROOT

PAGE = (ROOT / "docs/gate.md").read_text()
GATE, HISTORY = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
PLUGIN = """#include <pbench.h>
#include "mine.h"
static pbench_status run(pbench_job *job) {
    mine_copy(job->copy->to, job->copy->from, job->copy->size);
    return PBENCH_OK;
}
static const pbench_impl rows[] = {{.name = "mine", .family = "copy", .run = run}};
PBENCH_PLUGIN(rows, NULL);
"""
# It sleeps, so that its time does not depend on what else the machine is doing.
LIBRARY = """#include <string.h>
#include <unistd.h>
void mine_copy(void *to, const void *from, size_t bytes) { usleep(%d); memcpy(to, from, bytes); }
"""


def git(*words, folder="author"):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", *identity, *words], cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def push(microseconds, branch):
    Path("author/src/mine.c").write_text(LIBRARY % microseconds)
    git("add", ".")
    git("commit", "--allow-empty", "-m", "Change the library")
    git("push", "../origin.git", f"HEAD:refs/heads/{branch}")
    return git("rev-parse", "HEAD")


@pytest.fixture(autouse=True)
def repository(in_empty_folder):
    git("init", "--bare", "origin.git", folder=".")
    git("init", "author", folder=".")
    for name, text in ("bench/plugin.c", PLUGIN), ("src/mine.h", "#include <stddef.h>\nvoid mine_copy(void *, const void *, size_t);\n"):
        Path("author", name).parent.mkdir()
        Path("author", name).write_text(text)
    # The real make, on what is already built and installed.
    Path("tools").mkdir()
    Path("tools/make").write_text(f'#!/bin/sh\nexec {shutil.which("make")} -s -o all -o deps BUILD={BUILD} PEER_FOLDER=/nonexistent "$@"\n')
    Path("tools/make").chmod(0o755)


def commands(workflow):
    steps = re.findall(r"^        run: (\|\n(?:          .*\n)+|.*\n)", workflow, re.MULTILINE)
    assert len(steps) == workflow.count("run:")
    return [textwrap.dedent(step.removeprefix("|\n")) for step in steps]


def run_job(steps, commit, base=""):
    """Each step's exit status, on a fresh runner with no branch and no git identity."""
    runner = Path("runner").resolve()
    shutil.rmtree(runner, ignore_errors=True)
    checkout = runner / "work/mine"
    checkout.mkdir(parents=True)
    for words in ["init"], ["remote", "add", "origin", str(Path("origin.git").resolve())], ["fetch", "origin"], ["checkout", "--detach", commit]:
        git(*words, folder=checkout)
    (checkout / ".pbench").symlink_to(ROOT)
    files = {name: runner / name for name in ("GITHUB_PATH", "GITHUB_ENV", "GITHUB_STEP_SUMMARY")}
    for path in files.values():
        path.touch()
    statuses = []
    for step in steps:
        env = {key: value for key, value in os.environ.items() if not key.startswith(("GIT_", "MAKE", "MFLAGS"))}
        env.update(line.split("=", 1) for line in files["GITHUB_ENV"].read_text().splitlines())
        env.update({name: str(path) for name, path in files.items()}, HOME=str(runner))
        env["PATH"] = ":".join([*files["GITHUB_PATH"].read_text().split(), str(Path("tools").resolve()), env["PATH"]])
        script = step.replace("${{ github.event.pull_request.base.sha }}", base)
        statuses.append(subprocess.run(["bash", "-e", "-c", script], cwd=checkout, env=env).returncode)
    return statuses


def test_the_gates_workflow_fails_a_slower_library():
    base = push(100, "main")
    assert run_job(commands(GATE), push(8000, "slow"), base) == [0, 0, 4, 0]
    assert "pbench gate: failed" in Path("runner/GITHUB_STEP_SUMMARY").read_text()


def test_the_recipe_for_a_terminal_works_there_too():
    push(8000, "main")
    (recipe,) = re.findall(r"```sh\n(git worktree.*?)```", PAGE, re.DOTALL)
    assert run_job([commands(GATE)[0], recipe], push(100, "fast")) == [0, 0]
    assert "pbench gate: passed" in Path("runner/work/mine/gate.md").read_text()


def test_the_historys_workflow_keeps_each_run_and_fails_after_a_slowdown():
    assert run_job(commands(HISTORY), push(100, "main")) == [0] * 5
    # Five more runs, as if the library had then become a hundred times slower for the last two.
    git("clone", "--branch", "bench-history", "origin.git", "kept", folder=".")
    (first,) = Path("kept").glob("*.json")
    for number in range(1, 6):
        document = json.loads(first.read_text())
        for case in document["cases"]:
            case["median_ns"] = 2e7 if number > 3 else case["median_ns"]
        first.with_name(f"{first.stem}x{number}.json").write_text(json.dumps(document))
    git("add", ".", folder="kept")
    git("commit", "-m", "More runs", folder="kept")
    git("push", folder="kept")
    assert run_job(commands(HISTORY), push(20000, "main")) == [0, 0, 0, 0, 4]
    assert len(git("ls-tree", "--name-only", "bench-history", folder="origin.git").split()) == 7
