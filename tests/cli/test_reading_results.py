"""compare, export, and what every command that reads results has in common."""

import csv
import io
import json
import subprocess
from pathlib import Path

import jsonschema
import pytest
from harness import ROOT, SANITIZED, parse, pbench, refused

FIXTURE = ROOT / "tests/fixtures/results-v1.json"
READERS = ["plot {} -o figures", "report {} -o page.html", "compare {0} {0}", "export {} --format csv", "merge {} -o out.json", "recommend {}"]
TIMED = [case for case in json.loads(FIXTURE.read_text())["cases"] if case["status"] == "ok"]
NUMBER = {"type": "number"}


def edited(name, change):
    document = json.loads(FIXTURE.read_text())
    change(document)
    Path(name).write_text(json.dumps(document))
    return name


def test_merge_keeps_unknown_fields():
    def annotate(document):
        document["project"] = {"tags": ["a", None]}
        document["runs"][0]["machine"]["rack"] = 7
        document["cases"][0].update(extra=[{"a": [1.5]}], more={"b": False})
        document["cases"][0]["params"]["later"] = [300, "x"]

    annotated = json.loads(Path(edited("mine.json", annotate)).read_text())
    merged = parse(pbench(f"merge {FIXTURE} mine.json mine.json -o -", **SANITIZED).stdout)
    assert merged["project"] == annotated["project"] and merged["runs"][-1:] == annotated["runs"][:1]
    assert {**annotated["cases"][0], "run": len(merged["runs"]) - 1} in merged["cases"]


@pytest.mark.parametrize("reader", READERS)
def test_bad_files(reader):
    Path("cut.json").write_text(FIXTURE.read_text()[:3000])
    Path("other.json").write_text('{"benchmarks": []}')
    edited("newer.json", lambda document: document.update(version=2))
    edited("mistyped.json", lambda document: document["cases"][1].update(median_ns="fast"))
    for name, cause in [("cut", "cut short"), ("other", "not a pbench"), ("newer", "newer pbench"), ("mistyped", 'cases[1]: "median_ns"')]:
        assert cause in refused(reader.format(f"{name}.json"))


def test_a_re_saved_file_reads_the_same():
    document = json.loads(FIXTURE.read_text())
    document["cases"][0]["unknown"] = {"field": [1]}
    Path("saved.json").write_bytes(b"\xef\xbb\xbf" + json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n").encode())
    for reader in ("export {} --format csv", "export {} --format gbench", "recommend {}", "merge {} -o out.json"):
        assert pbench(reader.format("saved.json")).stdout == pbench(reader.format(FIXTURE)).stdout


def test_100000_cases():
    """Quadratic work would outlast the time limit."""

    def multiply(document):
        case = document["cases"][0]
        document["cases"] = [{**case, "id": str(size), "params": {"size": size}} for size in range(1, 100001)]

    edited("many.json", multiply)
    assert pbench("compare many.json many.json").stdout.count(" 1.000") == 100001
    assert len(json.loads(pbench("export many.json --format bencher").stdout)) == 100000
    assert pbench("merge many.json -o out.json").stdout.count("copy") == 100001


def test_a_map_of_20000_scattered_cells():
    """Each scenario gets its nearest cell's pick, and no table of sizes by segment counts is made."""

    def scatter(offset):
        def change(document):
            case = next(case for case in document["cases"] if case["algo"] == "seg-fix" and case["status"] == "ok")
            document["cases"] = [
                {**case, "id": f"{algo}/{i}", "algo": algo, "params": {"size": 10 * i + offset, "segments": 10 * i}, "median_ns": 1 + (i + turn) % 2 + offset}
                for i in range(1, 20001)
                for turn, algo in enumerate(("seg-fix", "seg-loop"))
            ]

        return edited(f"{offset}.json", change)

    text = pbench(f"recommend {scatter(0)} --evaluate {scatter(1)}").stdout
    assert "In all, 20000 scenarios: best pick 100.0%" in text and len(text) < 1 << 20


def test_compare():
    def change(document):
        document["runs"][0]["machine"]["cpu"] = "Another"
        document["runs"][0]["build"]["compiler"] = "other"
        document["cases"] = document["cases"][:3]
        document["cases"][0]["median_ns"] *= 8
        document["cases"][1]["median_ns"] /= 2
        document["cases"][2]["id"] = "fresh"

    text = pbench(f"compare {FIXTURE} {edited('new.json', change)}").stdout
    assert "8.000" in text and "geometric mean of 2 time ratios is 2.000" in text and "only advise" in text
    assert text.count("only in the new file") == 1 and "only in the old file" in text
    assert "machines differ" in text and "builds differ" in text and "Warning" not in pbench(f"compare {FIXTURE} {FIXTURE}").stdout


def test_csv_keeps_text_as_text():
    names = ["=1+1", "@SUM(A1)", "-2", "+3", "1-2", "007", 'a,"b"\nc', "11th Gen"]

    def rename(document):
        for case, name in zip(document["cases"], names):
            case["algo"] = name

    rows = list(csv.DictReader(io.StringIO(pbench(f"export {edited('named.json', rename)} --format csv").stdout)))
    assert [row["algo"] for row in rows[:8]] == [f"'{name}" for name in names[:6]] + names[6:]
    assert [float(row["median_ns"]) for row in rows if row["status"] == "ok"] == [case["median_ns"] for case in TIMED]
    assert {row["size"] for row in rows if row["family"] == "copy"} == {"4096"} and None not in rows[0]


def test_google_benchmark_s_own_tool_reads_the_export():
    """The one case that changes also gets more samples, which must not give it more weight."""

    def slow_down(document):
        document["cases"][0]["samples_ns"] = [2 * ns for ns in document["cases"][0]["samples_ns"]] * 50

    pbench(f"export {FIXTURE} --format gbench -o a.json")
    pbench(f"export {edited('slow.json', slow_down)} --format gbench -o b.json")
    command = ["/usr/bin/python3", "/usr/share/benchmark/compare.py", "--dump_to_json", "diff.json", "benchmarks", "a.json", "b.json"]
    subprocess.run(command, check=True, capture_output=True)
    changes = {row["name"]: row["measurements"][0]["time"] for row in json.loads(Path("diff.json").read_text())}
    assert [changes[case["id"]] for case in TIMED] == pytest.approx([1] + [0] * (len(TIMED) - 1))
    assert changes["OVERALL_GEOMEAN"] == pytest.approx(2 ** (1 / len(TIMED)) - 1)


def test_one_sample_has_no_interval_and_a_noisy_case_is_marked():
    def change(document):
        document["cases"] = [
            {**document["cases"][0], "id": name, "params": {"size": size}, "samples_ns": samples, "median_ns": 100, "ci_ns": [samples[0], samples[-1]]}
            for size, (name, samples) in enumerate({"single": [100], "steady": [99, 100, 101], "wild": [80, 100, 140]}.items(), 1)
        ]
        document["cases"][1].update(scratch_bytes=2048)
        document["cases"][2].update(scratch_bytes=4096, scratch_measured=True)

    name = edited("three.json", change)
    table = pbench(f"merge {name} -o out.json").stdout
    single, steady, wild = [line for line in table.splitlines() if " B  copy" in line]
    assert "±" not in single and "±1.0%" in steady and steady.endswith(" 2 KiB") and wild.endswith("~4 KiB  noisy")
    assert "1 of 3 cases are too noisy" in table and pbench(f"compare {name} {name}").stdout.count("noisy") == 1
    rows = list(csv.DictReader(io.StringIO(pbench(f"export {name} --format csv").stdout)))
    assert [(row["ci_low_ns"], row["scratch_bytes"], row["noisy"]) for row in rows] == [("", "", ""), ("99", "2048", "0"), ("80", "4096", "1")]
    github, bencher, gbench = (json.loads(pbench(f"export {name} --format {form}").stdout) for form in ("github", "bencher", "gbench"))
    assert [(row.get("range"), "noisy" in row["extra"]) for row in github] == [(None, False), ("± 1", False), ("± 30", True)]
    assert [len(one["latency"]) for one in bencher.values()] == [1, 3, 3]
    assert [row.get("label") for row in gbench["benchmarks"]] == [None, None, "noisy"]
    pbench(f"plot {name} -o figures")
    points = Path("figures/copy-throughput.gp").read_text().split("$DATA << END\n")[1].split("END")[0].strip().splitlines()
    assert [row.split()[-1] for row in points] == ["0", "0", "1"]
    assert "Rings mark noisy cases" in Path("figures/copy-throughput.svg").read_text()


def test_bencher_metric_format():
    metric = {"type": "object", "required": ["value"], "properties": dict.fromkeys(("value", "lower_value", "upper_value"), NUMBER), "additionalProperties": False}
    exported = json.loads(pbench(f"export {FIXTURE} --format bencher").stdout)
    jsonschema.validate(exported, {"type": "object", "additionalProperties": {"type": "object", "additionalProperties": metric}})
    assert {name: one["latency"]["value"] for name, one in exported.items()} == {case["id"]: case["median_ns"] for case in TIMED}


def test_github_action_benchmark_s_custom_format():
    fields = {**dict.fromkeys(("name", "unit", "range", "extra"), {"type": "string"}), "value": NUMBER}
    exported = json.loads(pbench(f"export {FIXTURE} --format github").stdout)
    jsonschema.validate(exported, {"type": "array", "items": {"required": ["name", "unit", "value"], "properties": fields, "additionalProperties": False}})
    assert [(row["name"], row["value"]) for row in exported] == [(case["id"], case["median_ns"]) for case in TIMED]
