"""Runs the built program as a user would."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("BUILD", "build")
# FULL=1 is what CI runs. FULL=2 adds every combination and many more random rounds.
FULL = bool(os.environ.get("FULL"))
EXHAUSTIVE = os.environ.get("FULL") == "2"
PBENCH = BUILD / "pbench"
SUPPORT = BUILD / "tests/support"
FAULTY = f"--plugin {SUPPORT}/faulty.so"
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "results/schema.json").read_text()))
NO_PLATFORM = {"OCL_ICD_VENDORS": "/nonexistent"}
SPY = {"LD_PRELOAD": str(SUPPORT / "opencl_spy.so")}
# One short sample, and no pilots: tests check outputs and never times.
QUICK = "--reps 1 --max-time 0 --skip-over 0"
OCLGRIND = shlex.split(
    "oclgrind --build-options -cl-opt-disable --data-races --uninitialized --check-api"
    " --local-mem-size 32768 --global-mem-size 1073741824 --compute-units 8"
)
SANITIZED = {
    "program": BUILD / "sanitize/pbench",
    "env": {"LSAN_OPTIONS": f"suppressions={ROOT}/tests/support/leaks.txt:print_suppressions=0"},
}


def peer(name):
    return f"--plugin {BUILD}/tests/peers/{name}.so"


def pbench(line, status=0, env=None, prefix=(), program=PBENCH, **options):
    done = subprocess.run(
        [*prefix, program, *shlex.split(line)],
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=3000 if FULL else 400,
        **options,
    )
    assert done.returncode == status, done.stderr[-3000:]
    return done


def make(*goals):
    """Packs what is built: `-o all` keeps it from being rebuilt under the other tests."""
    command = ["make", "-s", "-C", ROOT, "-o", "all", f"BUILD={BUILD}", f"PEER_FOLDER={BUILD}/tests/peers", *goals]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def parse(text):
    document = json.loads(text)
    SCHEMA.validate(document)
    return document


def run(line, **options):
    """The cases of a quick run."""
    return parse(pbench(f"run {QUICK} {line} --quiet -o -", **options).stdout)["cases"]


def run_ok(line, **options):
    cases = run(line, **options)
    assert cases and [case for case in cases if case["status"] != "ok"] == []
    return cases


def need_oclgrind():
    if not shutil.which("oclgrind"):
        pytest.skip("Oclgrind is not installed; some releases do not have it")


def run_under_oclgrind(line, group=256):
    """Oclgrind exits 0 whatever it finds, so any message is a failure. Small groups make small tiles."""
    need_oclgrind()
    done = pbench(f"run {QUICK} {line} --backend ocl --quiet -o -", prefix=[*OCLGRIND, "--max-wgsize", str(group)])
    assert [line for line in done.stderr.splitlines() if not line.startswith("pbench: ")][:30] == []
    cases = parse(done.stdout)["cases"]
    assert cases and {(case["status"], case["device"]) for case in cases} == {("ok", "Oclgrind Simulator")}
    return cases


def refused(line, **options):
    """The message of a command that exits 2 with nothing on standard output."""
    done = pbench(line, status=2, **options)
    assert done.stdout == ""
    return done.stderr
