"""Resuming, sharding and merging."""

import json
import resource
import subprocess
import time
from pathlib import Path

import pytest
from harness import PBENCH, QUICK, SANITIZED, parse, pbench, refused

SWEEP = f"run {QUICK} --algo crs --backend seq,omp --sizes 1K..16K --quiet"


def read(name):
    return parse(Path(name).read_text())


def ids(document):
    return [case["id"] for case in document["cases"]]


def interrupt(keep):
    pbench(f"{SWEEP} -o out.json --resume")
    whole = read("out.json")
    Path("out.json").write_text(json.dumps({**whole, "complete": False, "cases": whole["cases"][:keep], "later": 1}))
    return whole


def test_resume_runs_only_what_is_missing():
    whole = interrupt(7)
    pbench(f"{SWEEP} -o out.json --resume --dump dump", **SANITIZED)
    resumed = read("out.json")
    assert resumed["complete"] and ids(resumed) == ids(whole) and resumed["cases"][:7] == whole["cases"][:7]
    assert [case["run"] for case in resumed["cases"]] == [0] * 7 + [1] * 13 and resumed["later"] == 1
    assert sorted(int(path.name) for path in Path("dump").iterdir()) == list(range(7, 20))
    before = Path("out.json").stat().st_mtime_ns
    pbench(f"{SWEEP} -o out.json --resume")
    assert Path("out.json").stat().st_mtime_ns == before


@pytest.mark.parametrize(
    "options, edit, cause",
    [("--sizes 1K..8K", None, "another sweep"), ("--seed 2", None, "seed"), ("--reps 2", None, "reps"), ("--threads 7", None, "another sweep"),
     ("", ('"host": "', '"host": "other'), "another machine"), ("", ('"cases"', ""), "not JSON")],
)
def test_resume_refuses_another_file_without_touching_it(options, edit, cause):
    interrupt(3)
    text = Path("out.json").read_text().replace(*edit or ("", ""))
    Path("out.json").write_text(text)
    assert cause in refused(f"{SWEEP} {options} -o out.json --resume") and Path("out.json").read_text() == text


def test_resume_needs_a_file():
    assert "needs -o" in refused(f"{SWEEP} --resume") and "needs -o" in refused(f"{SWEEP} --resume -o -")


def test_a_killed_run_leaves_a_whole_file():
    line = "run --algo copy --backend seq --sizes 1K,2K,3K,4K,5K,6K,7K,8K --reps 200 --quiet -o out.json"
    with subprocess.Popen([PBENCH, *line.split()], stdout=subprocess.DEVNULL) as process:
        while not Path("out.json").exists():
            time.sleep(0.01)
        process.kill()
    saved = read("out.json")["cases"]
    pbench(f"{line} --resume")
    assert saved and read("out.json")["cases"][: len(saved)] == saved and len(read("out.json")["cases"]) == 8


def test_a_full_disk_leaves_the_last_file_whole():
    interrupt(1)
    before = Path("out.json").read_text()
    limit = (len(before) + 100,) * 2
    pbench(f"{SWEEP} -o out.json --resume", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert Path("out.json").read_text() == before and [path.name for path in Path().iterdir()] == ["out.json"]


@pytest.mark.parametrize("count", [3, 7])
def test_shards_cover_the_plan_once_through_gnu_parallel(count):
    job = f"{PBENCH} {SWEEP} --shard {{}}/{count} -o shard-{{}}.json"
    subprocess.run(["parallel", job, ":::", *map(str, range(1, count + 1))], check=True, capture_output=True)
    names = [f"shard-{index}.json" for index in range(1, count + 1)]
    sizes = [{case["params"]["size"] for case in read(name)["cases"]} for name in names]
    assert sum(map(len, sizes)) == 5
    assert f"shard 1/{count} is missing" in pbench(f"merge {' '.join(names[1:])} -o all.json").stderr
    assert not read("all.json")["complete"]
    pbench(f"merge all.json {names[0]} {names[1]} -o all.json", **SANITIZED)
    merged = read("all.json")
    assert merged["complete"] and sorted(ids(merged)) == sorted(pbench(f"{SWEEP} --dry-run").stdout.split())
    assert all(case["params"]["size"] in sizes[merged["runs"][case["run"]]["settings"]["shard"] - 1] for case in merged["cases"])


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/0", "a/b"])
def test_bad_shards(shard):
    assert "I/N" in refused(f"{SWEEP} --shard {shard}")


def test_merged_machines_stay_apart():
    pbench(f"{SWEEP} -o a.json")
    other = read("a.json")
    other["runs"][0]["machine"]["host"] = "elsewhere"
    Path("b.json").write_text(json.dumps(other))
    table = pbench("merge a.json b.json -o both.json").stdout
    assert table.count("crs, code 10+4") == 2 and "(elsewhere)" in table
    images = pbench("plot both.json -o figures").stdout.split()
    assert images and all("(elsewhere)" in Path(image).read_text() for image in images)
    assert len(json.loads(pbench("export both.json --format bencher").stdout)) == 40
