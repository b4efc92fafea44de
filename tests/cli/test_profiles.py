"""`--profile` in the commands that measure, and the list of settings."""

import json
import subprocess
from pathlib import Path

import pytest
from harness import PBENCH, QUICK, SANITIZED, parse, pbench, refused, run_ok

SETTING = "copy.stream_from_bytes"
COPY = "--algo copy --backend seq --sizes 4K"
SEES_THE_PROFILE = """#include "pbench.h"
#include <pbench/algos.h>
static pbench_status accepts(pbench_job *job) {
    const pb_profile_entry *entry = pb_profile_entry_at(job->profile, 1);
    if (!entry)
        return pbench_skip(job, "none");
    uint32_t keys[] = {2, 1};
    const pb_status status = pb_sort(PB_U32, keys, NULL, 2, &(pb_options){.profile = job->profile});
    return pbench_skip(job, status == PB_OK && keys[0] == 1 ? entry->value : "refused");
}
static const pbench_impl impls[] = {{"seer", "copy", .accepts = accepts, .run = accepts}};
PBENCH_PLUGIN(impls, NULL);
"""


def write(*lines, name="a.profile"):
    Path(name).write_text("\n".join(["version = 1", *lines, ""]))
    return f"--profile {name}"


def measure(options, **settings):
    done = pbench(f"run {QUICK} {options} --quiet -o -", **settings)
    return parse(done.stdout), done.stderr


def test_a_run_keeps_the_settings_and_its_ids():
    cell = "segsort.method.seq.1024.4"
    tuned, messages = measure(f"{COPY} {write(f'{SETTING} = 1099511627776', f'{cell} = SEG-FIX')}")
    plain, _ = measure(COPY)
    assert tuned["runs"][0]["profile"] == {SETTING: 2**40, cell: "seg-fix"} and messages == ""
    assert tuned["runs"][0]["settings"]["profile_file"] == "a.profile"
    assert "profile" not in plain["runs"][0] and "profile_file" not in plain["runs"][0]["settings"]
    assert tuned["version"] == 1 and tuned["cases"][0]["id"] == plain["cases"][0]["id"]
    assert measure(f"{COPY} {write()}")[0]["runs"][0]["profile"] == {}


def test_the_listed_defaults_and_ranges_are_those_that_the_reader_takes():
    settings = json.loads(pbench("list --settings --json").stdout)["settings"]
    assert all(setting["reach"] and setting["families"] and setting["job"] and setting["meaning"] for setting in settings)
    rows = pbench("list --settings").stdout.splitlines()[1:]
    assert [(row.split()[0], float(row.split()[1])) for row in rows] == [(setting["name"], setting["default"]) for setting in settings]
    for field in ("default", "least", "most"):
        values = {setting["name"]: setting[field] for setting in settings}
        option = write(*(f"{name} = {value:.9f}" for name, value in values.items()))
        assert parse(pbench(f"run {COPY} {option} --dry-run -o -").stdout)["runs"][0]["profile"] == values
    assert SETTING in values


def test_unknown_names_are_passed_over_and_told_once():
    option = write("copy.stream_from_byte = 1", "verison = any text", f"{SETTING} = 7")
    document, messages = measure(f"--algo copy --backend seq,omp --sizes 4K,8K {option}", **SANITIZED)
    assert document["runs"][0]["profile"] == {SETTING: 7} and messages.count("\n") == 1
    assert f"copy.stream_from_byte (the nearest is {SETTING})" in messages and "verison (the nearest is version)" in messages
    _, messages = measure(f"{COPY} {write(*(f'future.{number} = 1' for number in range(1000)))}")
    assert "1000 names" in messages and len(messages) < 1000


@pytest.mark.parametrize("command", [f"run {COPY} -o out.json", f"run {COPY} --dry-run", "selftest --algo copy"])
def test_a_bad_profile_is_refused_with_its_line(command):
    assert f"a.profile, line 3: {SETTING} is -1, but must be" in refused(f"{command} {write('', f'{SETTING} = -1')}")
    assert "/dev/zero, line 1: the file goes on past" in refused(f"{command} --profile /dev/zero")
    assert "cannot read .: Is a directory" in refused(f"{command} --profile .")
    assert "cannot read absent: No such file" in refused(f"{command} --profile absent")
    assert not Path("out.json").exists()


@pytest.mark.parametrize("command", [f"run {QUICK} --sizes 4K -o out.json", "selftest"])
@pytest.mark.parametrize("kind, backend", [("cpu", "seq"), ("device", "ocl")])
def test_other_hardware_is_refused_until_its_line_is_removed(command, kind, backend):
    command = f"{command} --algo copy --backend {backend}"
    message = refused(f"{command} {write(f'{kind} = Other 9000', f'{SETTING} = 0')}")
    assert f"line 2: the profile is for the {kind} 'Other 9000'" in message
    here = message.split("this one is '")[1].split("'; ")[0]
    pbench(f"{command} {write(f'{kind} =  {here.upper()}  # typed again')}")
    pbench(f"{command} {write(f'{SETTING} = 0')}")


def test_a_device_line_does_not_matter_on_the_host():
    run_ok(f"{COPY} {write('device = Other 9000')}")


def test_the_self_test_reads_its_profile_once_and_shows_it():
    done = pbench("selftest --algo crs --backend seq --profile /dev/stdin", input=f"version = 1\n{SETTING} = 5\nnew = 1\n")
    assert json.loads(done.stdout.splitlines()[0].split(": ", 1)[1])["profile"] == {SETTING: 5}
    assert done.stdout.count("--algo") > 1 and done.stderr.count("passing over") == 1


@pytest.mark.parametrize("command", [f"run {COPY} -o", f"gate --base {PBENCH} --new {PBENCH} {COPY} -o", f"gate --base {PBENCH} --new {PBENCH} {COPY} --summary"])
def test_no_output_replaces_the_profile(command):
    option = write()
    Path("link").symlink_to("a.profile")
    for name in ("a.profile", "link"):
        assert "would replace the input file a.profile" in refused(f"{command} {name} {option}")
    assert Path("a.profile").read_text() == "version = 1\n"


def test_a_plug_in_can_hand_the_profile_to_the_installed_library(prefix):
    Path("seer.c").write_text(SEES_THE_PROFILE)
    subprocess.run(f"cc -shared -fPIC -I{prefix}/include seer.c -L{prefix}/lib -Wl,-rpath,{prefix}/lib -lpbench -o seer.so", shell=True, check=True)
    option = write(f"{SETTING} = 123")
    for given, seen in [(option, "123"), ("", "none")]:
        assert measure(f"--plugin ./seer.so --sizes 4K {given}", status=1)[0]["cases"][0]["reason"] == seen
    assert ": 123\n" in pbench(f"selftest --plugin ./seer.so {option}", status=1).stdout


@pytest.mark.parametrize("backend", ["seq", "omp", "ocl"])
def test_seg_auto_says_when_the_profile_chose(backend):
    sweep = f"--algo seg-auto --backend {backend} --threads 2 --counts 1K --segments 1,4,16,17,256,4K"
    usual = {case["params"]["segments"]: (case["pick"], case["picked_by"]) for case in run_ok(sweep)}
    other = "seq" if backend == "omp" else "omp"
    cells = {f"{backend}.4096.4": "seg-merge", f"{backend}.4096.256": usual[256][0], f"{backend}.4096.4096": "seg-auto", f"{other}.4096.17": "seg-loop"}
    option = write(*(f"segsort.method.{cell} = {method}" for cell, method in cells.items()))
    picks = {case["params"]["segments"]: (case["pick"], case["picked_by"]) for case in run_ok(f"{sweep} {option}")}
    assert picks == {**usual, **dict.fromkeys([1, 4, 16], ("seg-merge", "profile")), 256: (usual[256][0], "profile")}
    assert {by for _, by in usual.values()} == {"built-in rule"}


def test_a_map_comes_before_the_profile():
    Path("map.json").write_text(json.dumps({"format": "pbench-map", "version": 1, "maps": [{"backend": "seq", "device": "any", "cells": [{"size": 4096, "segments": 4, "pick": "seg-radix"}]}]}))
    (case,) = run_ok(f"--algo seg-auto --backend seq --counts 1K --segments 4 --map map.json {write('segsort.method.seq.4096.4 = seg-fix')}")
    assert (case["pick"], case["picked_by"]) == ("seg-radix", "map")


def interrupted(options):
    pbench(f"run {QUICK} --algo copy --backend seq --sizes 4K,8K {options} -o out.json")
    document = json.loads(Path("out.json").read_text())
    Path("out.json").write_text(json.dumps({**document, "complete": False, "cases": document["cases"][:1]}))
    return f"run {QUICK} --algo copy --backend seq --sizes 4K,8K -o out.json --resume --quiet"


def test_resuming_needs_the_same_settings():
    resume = interrupted(write(f"{SETTING} = 1"))
    before = Path("out.json").read_text()
    assert "and not default" in refused(resume)
    assert "its profile is tuned-" in refused(f"{resume} {write(f'{SETTING} = 2')}")
    assert Path("out.json").read_text() == before
    pbench(f"{resume} {write('# moved', f'{SETTING} = 1.0', name='b.profile')}")
    assert [run["profile"] for run in parse(Path("out.json").read_text())["runs"]] == [{SETTING: 1}] * 2
    assert "its profile is default" in refused(f"{interrupted('')} --profile a.profile")


def test_resuming_says_which_cases_get_new_labels():
    resume = interrupted("--label cc=gcc")
    messages = pbench(f"{resume} --label cc=clang").stderr
    assert "1 finished case stay as they were (cc=gcc); this command's (cc=clang) go on the 1 case still to run" in messages
    document = parse(Path("out.json").read_text())
    assert [document["runs"][case["run"]]["labels"]["cc"] for case in document["cases"]] == ["gcc", "clang"]
    assert "(cc=icc) go on nothing" in pbench(f"{resume} --label cc=icc").stderr
    assert "labels" not in pbench(f"{interrupted('--label cc=gcc')} --label cc=gcc").stderr


def test_the_gate_gives_both_sides_the_profile():
    gate = f"gate --base {PBENCH} --new {PBENCH} {COPY} --max-time 0.002 --threshold 400 --quiet"
    done = pbench(f"{gate} {write(f'{SETTING} = 9')} -o gate.json --summary gate.md")
    outcome = json.loads(Path("gate.json").read_text())
    assert outcome["base"]["profile"] == outcome["new"]["profile"] == {SETTING: 9}
    assert "given the profile a.profile" in done.stdout and "given the profile a" in Path("gate.md").read_text()
    assert "must be a plain file" in refused(f"{gate} --profile /dev/stdin", input="version = 1\n")
    assert "line 2: the profile is for the cpu" in refused(f"{gate} {write('cpu = Other')}")
