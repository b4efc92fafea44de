"""`pbench tune`. Its decisions are tested on a device whose speed the test dictates."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import NO_PLATFORM, PBENCH, ROOT, SANITIZED, SUPPORT, pbench, refused, run_ok

GROUP = "ocl.copy.gpu_group_size"
COPY = "--algo copy --backend ocl --shape gpu --sizes 64K"
HOST = "--algo copy --backend seq --sizes 4K --budget 1"


def read(path="this.profile"):
    lines = [line for line in Path(path).read_text().splitlines() if line and not line.startswith("#")]
    return dict(line.split(" = ") for line in lines)


def settings():
    return json.loads(pbench("list --settings --json").stdout)["settings"]


def picky(rules, **more):
    return {"LD_PRELOAD": str(SUPPORT / "picky_opencl.so"), "PICKY": rules, **more}


def tune_on(rules, line=COPY, budget=60, status=0, **more):
    done = pbench(f"tune {line} --budget {budget} -o this.profile", env=picky(rules, **more), status=status)
    return int(read()[GROUP]), done


def test_it_walks_to_the_best_value_and_shows_the_gain():
    size, done = tune_on("256=16 128=10 64=3 32=12")
    assert size == 64
    assert re.search(r"^job +before +after +speed-up\ncopy/ocl/size=64K .* ([2-9]\.\d\d)×$", done.stdout, re.MULTILINE)
    assert re.search(rf"^{GROUP} +256 +64$", done.stdout, re.MULTILINE)
    assert f"kept {GROUP} = 64" in done.stderr
    assert "# The default is 256.\n" + GROUP in Path("this.profile").read_text()
    run_ok(f"{COPY} --profile this.profile")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("crash", "signal 6"), ("hang", "no answer"), ("wrong", "wrong output"), ("unbuilt", "building kernels")],
)
def test_a_candidate_that_fails_is_dropped_and_reported(fault, reason):
    size, done = tune_on(f"128={fault} 512=2", budget=30)
    assert size == 512
    assert re.search(rf"^Dropped {GROUP} = 128, on copy/ocl/size=64K: .*{reason}", done.stdout, re.MULTILINE)


def test_a_gain_on_one_job_does_not_excuse_a_loss_on_another():
    size, _ = tune_on("128=1/14 64=1/14", f"{COPY},1M", PICKY_LARGE="8192")
    assert size not in (64, 128)


def test_a_gain_must_hold_on_inputs_that_the_search_did_not_use():
    """The table's largest copy is 32M, so only the unseen one, a quarter larger, has so many work-items."""
    command = [PBENCH, *"tune --algo copy --backend ocl --shape gpu -o this.profile".split()]
    rules = picky("128=1/60", PICKY_LARGE=str((32 << 20) // 64 + 1))
    with subprocess.Popen(command, env={**os.environ, **rules}, stderr=subprocess.PIPE, text=True) as tuner:
        next(line for line in tuner.stderr if f"confirming {GROUP} = 128" in line)
        verdict = next(tuner.stderr)
        tuner.terminate()
    assert "not kept: it loses on copy/ocl/size=40M" in verdict and read()[GROUP] == "256"


def test_a_change_that_does_not_hold_at_the_end_is_taken_back():
    with open("log", "w") as log:
        env = {**os.environ, **picky("128=2/20", PICKY_AFTER="reviewing")}
        subprocess.run([PBENCH, "tune", *COPY.split(), "-o", "this.profile"], env=env, stderr=log, check=True)
    assert f"took back {GROUP} = 128" in Path("log").read_text() and read()[GROUP] == "256"


def test_noise_gives_the_defaults_and_says_so():
    size, done = tune_on("256=noisy 128=noisy 512=noisy 64=noisy")
    assert size == 256
    assert "too noisy" in done.stdout and "have their defaults" in done.stdout


@pytest.mark.parametrize(("rules", "kept"), [("32=30", 256), ("32=crash", 256), ("32=2", 32)])
def test_a_starting_profile_stays_only_if_it_holds_against_the_defaults(rules, kept):
    Path("start.profile").write_text(f"version = 1\n{GROUP} = 32\n")
    assert tune_on(rules, f"{COPY} --profile start.profile")[0] == kept


@pytest.mark.parametrize(("fault", "status"), [("wrong", 3), ("crash", 1)])
def test_a_job_that_fails_with_the_defaults_is_an_error(fault, status):
    size, done = tune_on(f"256={fault}", status=status)
    assert size == 256 and "copy/ocl/size=64K" in done.stderr.splitlines()[-1]


def test_it_keeps_to_the_budget_when_the_device_hangs():
    start = time.monotonic()
    assert tune_on("256=hang", budget=2)[0] == 256
    assert time.monotonic() - start < 12


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_leaves_the_changes_so_far(sent):
    command = [PBENCH, "tune", *COPY.split(), "-o", "this.profile"]
    with subprocess.Popen(command, env={**os.environ, **picky("128=2")}, stderr=subprocess.PIPE, text=True) as tuner:
        next(line for line in tuner.stderr if f"kept {GROUP}" in line)
        tuner.send_signal(sent)
        assert tuner.wait() == (130 if sent == signal.SIGINT else -sent)
    assert read()[GROUP] == "128"
    run_ok(f"{COPY} --profile this.profile")


def test_an_interruption_before_any_change_leaves_the_earlier_profile():
    Path("this.profile").write_text("version = 1\nsort.bin_bytes = 65536\n")
    with subprocess.Popen([PBENCH, "tune", *COPY.split(), "-o", "this.profile"], env={**os.environ, **picky("256=hang")}, stderr=subprocess.PIPE, text=True) as tuner:
        next(line for line in tuner.stderr if "measuring the noise" in line)
        tuner.terminate()
        assert "is as it was" in tuner.stderr.read()
    assert read() == {"version": "1", "sort.bin_bytes": "65536"} and not Path("this.profile.old").exists()


@pytest.mark.parametrize(
    ("line", "reaches"),
    [("--backend seq", {"one-thread"}), ("--threads 2,8", {"one-thread", "threads", "cpu-shape"}), ("--backend ocl --shape gpu", {"gpu-shape"})],
)
def test_a_profile_has_the_hardware_and_every_setting_that_was_chosen(line, reaches):
    done = pbench(f"tune {line} --budget 0.01 -o this.profile")
    profile = read()
    assert "warning" not in done.stderr
    assert profile.pop("version") == "1"
    assert re.search(r"family \d+ model \d+ stepping \d+", profile.pop("cpu"))
    assert ("driver" in profile.pop("device", "")) == ("seq" not in line)
    assert {name: float(value) for name, value in profile.items()} == pytest.approx(
        {setting["name"]: setting["default"] for setting in settings() if reaches & set(setting["reach"])}
    )


def test_every_settings_job_runs_where_the_setting_has_an_effect():
    backends = {"one-thread": "seq", "threads": "omp", "cpu-shape": "ocl", "gpu-shape": "ocl"}
    for job, backend in {(setting["job"], backends[place]) for setting in settings() for place in setting["reach"]}:
        assert pbench(f"run {job} --backend {backend} --dry-run", env=NO_PLATFORM).stdout


def test_the_manual_has_the_table_of_settings():
    written = subprocess.run([sys.executable, "-B", ROOT / ".ci/settings_page.py", PBENCH], check=True, capture_output=True, text=True)
    assert (ROOT / "docs/settings.md").read_text() == written.stdout, "run `make settings-page`"


@pytest.mark.parametrize(
    ("line", "job"),
    [
        ("--code 17+3 --shard-size 4K --stripes 8", "crs-gf/seq/size=68K/code=17+3/op=encode/stripes=8"),
        ("--algo crs --packet 128 --sizes 64K", "crs-xor/seq/size=64K"),
        ("--algo bitonic --counts 1K", "bitonic/seq/size=4K"),
        ("--algo sort --input keys.txt --payload keys,pairs", "input=keys.txt"),
        ("--algo segsort --input rows.txt", "seg-auto/seq"),
        ("--algo bfs --input graph.el", "input=graph.el"),
    ],
)
def test_it_tunes_for_the_users_own_job(line, job):
    Path("keys.txt").write_text("".join(f"{i * 7919 % 5003}\n" for i in range(5000)))
    Path("rows.txt").write_text("".join(" ".join(str(i * j % 97) for j in range(i % 40 + 1)) + "\n" for i in range(300)))
    Path("graph.el").write_text("".join(f"{i} {(i * step + 1) % 900}\n" for i in range(900) for step in (1, 7)))
    done = pbench(f"tune {line} --backend seq --budget 4 -o this.profile", **SANITIZED)
    rows = [row for row in done.stdout.splitlines() if "/seq/" in row]
    assert rows or "without a time" in done.stdout  # on a crowded machine
    assert all(job in row for row in rows) and not re.search("Dropped .*(wrong output|signal|exit)", done.stdout)
    run_ok(f"{'--algo crs' * ('--algo' not in line)} {line} --backend seq --profile this.profile")


def test_settings_that_are_not_tuned_are_carried_over_unless_from_other_hardware():
    Path("this.profile").write_text("version = 1\nsort.bin_bytes = 65536\nfrom.the.future = 3\n")
    pbench(f"tune {HOST} --profile this.profile -o this.profile")
    assert (read()["sort.bin_bytes"], read()["from.the.future"]) == ("65536", "3")
    assert "cpu" not in read("this.profile.old")
    Path("other.profile").write_text("version = 1\ncpu = Another\nsort.bin_bytes = 65536\n")
    assert "other hardware" in pbench(f"tune {HOST} --profile other.profile -o this.profile").stderr
    assert "sort.bin_bytes" not in read() and read()["cpu"] != "Another"


def test_a_map_goes_into_the_profile():
    cells = [{"size": 1 << 26, "segments": 64, "pick": "seg-merge"}, {"size": 4096, "segments": 8, "pick": "seg-fix"}]
    Path("map.json").write_text(json.dumps({"format": "pbench-map", "version": 1, "maps": [{"backend": "seq", "device": "any", "cells": cells}]}))
    pbench("tune --algo segsort --backend seq --map map.json --budget 0.01 -o this.profile")
    (case,) = run_ok("--algo seg-auto --backend seq --counts 1500 --segments 10 --profile this.profile")
    assert case["pick"] == "seg-fix"


def test_the_profile_can_go_to_standard_output():
    done = pbench(f"tune {HOST} --quiet -o -")
    Path("this.profile").write_text(done.stdout)
    assert read()["version"] == "1" and "speed-up" in done.stderr


def test_no_file_is_lost():
    Path("notes.txt").write_text("mine")
    assert "would be lost" in refused(f"tune {HOST} -o notes.txt")
    pbench(f"tune {HOST} -o this.profile")
    written = Path("this.profile").read_text()
    pbench("run --algo copy --backend seq --sizes 4K --reps 1 -o copy.json")
    for line in ("run --algo copy -o this.profile", "table copy.json -o this.profile", f"tune {HOST} -o copy.json"):
        refused(line)
    assert (Path("this.profile").read_text(), Path("notes.txt").read_text()) == (written, "mine")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--algo copy", "-o this.profile"),
        ("--budget 0 -o p", "--budget"),
        ("--algo sort --code 4+2 -o p", "applies to none"),
        ("--input keys.txt -o p", "--input"),
        ("--algo sort --counts 1..1M --type u32,u64,f32 --dist uniform,zipf,equal,sorted -o p", "the limit is 200"),
        ("--profile bad.profile -o p", "line 2"),
        ("--profile bad.profile -o bad.profile", "line 2"),
        ("--algo ISAL -o p", "no settings"),
    ],
)
def test_bad_usage_writes_nothing(line, message):
    Path("bad.profile").write_text("version = 1\nsort.bin_bytes = lots\n")
    assert message in refused(f"tune --backend seq {line}")
    assert not Path("p").exists()


def test_without_a_device_only_the_cpu_is_tuned():
    assert "only the CPU" in pbench("tune --algo copy --budget 0.01 -o this.profile", env=NO_PLATFORM).stderr
    assert "device" not in read()
    assert "nothing to tune" in pbench("tune --backend ocl -o p", env=NO_PLATFORM, status=1).stderr
