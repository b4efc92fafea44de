"""What release 0.1.0 made, and what was written for it, keeps working. Its fixtures never change."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
from harness import QUICK, ROOT, SANITIZED, parse, pbench, run, run_ok

RELEASED = ROOT / "tests/fixtures/released"
RESULTS = ROOT / "tests/fixtures/results-v1.json"
MAP = ROOT / "tests/fixtures/map-v1.json"
# Each is a line of options, and then the ids that the release listed for them.
SWEEPS = [block.splitlines() for block in (RELEASED / "case-ids.txt").read_text().split("$ ")[1:]]
READERS = ["plot {} -o figures", "report {} -o page.html", "compare {0} {0}", "export {} --format csv", "merge {} -o out.json", "recommend {}"]


def build_plug_in(name, include=RELEASED / "include"):
    """From a copy of the source, so that it does not find the header that stands beside it."""
    shutil.copy(RELEASED / name, ".")
    subprocess.run(["cc", "-O2", "-fopenmp", "-shared", "-fPIC", f"-I{include}", name, "-lOpenCL", "-o", "old.so"], check=True)


@pytest.mark.parametrize("include", [RELEASED, RELEASED / "include"], ids=["first header", "latest header"])
def test_a_plug_in_built_on_a_released_header(include):
    build_plug_in("plugin.c", include)
    sweep = "--sizes 1000 --op encode,decode --payload keys,pairs --segments 7 --lengths random --scales 7 --roots 3"
    cases = run_ok(f"--plugin old.so --algo old-copy,old-crs,old-sort,old-segsort,old-bfs {sweep}")
    assert [case["family"] for case in cases] == ["copy", "crs", "crs", "sort", "sort", "segsort", "segsort", "bfs"]
    assert {case["library"] for case in cases} == {"old 1.0"} and (cases[0]["backend"], cases[0]["isa"]) == ("omp", "old")
    assert [case["reason"] for case in run("--plugin old.so --algo old-sort --sizes 1K --type f64", status=1)] == ["only u32"]


@pytest.mark.parametrize("name, options, backends", [("family.c", "--algo scan", ["seq", "omp"]), ("device_plugin.c", "", ["ocl"])])
def test_the_released_examples(name, options, backends):
    build_plug_in(name)
    assert [case["backend"] for case in run_ok(f"--plugin old.so {options} --counts 1000")] == backends


@pytest.mark.parametrize("options, ids", [(lines[0], lines[1:]) for lines in SWEEPS], ids=[lines[0] for lines in SWEEPS])
def test_case_ids_stay(options, ids):
    Path("keys.txt").write_text("3\n1\n2\n")
    Path("segments.txt").write_text("3 1\n2\n")
    Path("graph.el").write_text("0 1\n1 2\n")
    assert ids and set(ids) <= set(pbench(f"run {options} --dry-run").stdout.splitlines())


@pytest.mark.parametrize("reader", READERS)
def test_a_released_result_file_opens_in_every_command(reader):
    assert pbench(reader.format(RESULTS), **SANITIZED).stdout


def test_a_released_result_file_opens_whole():
    assert parse(pbench(f"merge {RESULTS} -o -").stdout) == parse(RESULTS.read_text())


def test_a_released_map_picks_as_it_did():
    document = json.loads(MAP.read_text())
    cell = document["maps"][0]["cells"][0]
    (case,) = run_ok(f"--algo seg-auto --backend seq --sizes {cell['size']} --segments {cell['segments']} --map {MAP}")
    assert (case["picked_by"], case["pick"]) == ("map", cell["pick"])


def test_new_results_follow_the_released_schema():
    sweep = "--algo copy,crs-xor,radix,seg-auto,bfs-hybrid --sizes 1K --segments 2 --scales 6 --roots 1"
    document = json.loads(pbench(f"run {QUICK} {sweep} -o -").stdout)
    jsonschema.validate(document, json.loads((RELEASED / "schema.json").read_text()))
    assert {case["backend"] for case in document["cases"] if case["status"] == "ok"} == {"seq", "omp", "ocl"}


def test_the_csv_export_only_gains_columns_at_its_end():
    old = list(csv.reader((RELEASED / "export.csv").open(newline="")))
    new = list(csv.reader(io.StringIO(pbench(f"export {RESULTS} --format csv").stdout)))
    assert [row[: len(old[0])] for row in new[: len(old)]] == old
