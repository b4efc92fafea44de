"""Result files survive signals, full disks and being saved again by other tools."""

import gzip
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import FAULTY, NO_PLATFORM, PBENCH, QUICK, parse, pbench, refused

SMALL = f"run {QUICK} --algo copy --backend seq --sizes 1K..8K --quiet"


def measured(path):
    pbench(f"{SMALL} -o {path}")
    return Path(path).read_text()


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def start_and_hang(algos):
    line = f"run {QUICK} {FAULTY} --algo {algos} --code 1+1 --sizes 1K --quiet -o out.json"
    process = subprocess.Popen([PBENCH, *line.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert process.stderr.readline() == "hanging\n"
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_every_finished_case(number):
    process = start_and_hang("right,crs-gf,hang")
    process.send_signal(number)
    assert "right" in process.communicate(timeout=60)[0]
    assert process.returncode == 128 + number
    document = parse(Path("out.json").read_text())
    assert not document["complete"]
    assert [case["algo"] for case in document["cases"]][:2] == ["right", "crs-gf"]


def test_a_signal_before_the_first_result_leaves_the_old_file():
    old = measured("out.json")
    process = start_and_hang("hang")
    process.terminate()
    assert process.wait(timeout=60) == 143 and files() == {"out.json": old}


def test_results_are_saved_while_a_case_is_stuck():
    process = start_and_hang("right,hang")
    deadline = time.monotonic() + 120
    while not Path("out.json").exists() and time.monotonic() < deadline:
        time.sleep(0.1)
    process.kill()
    process.wait()
    assert [case["status"] for case in parse(Path("out.json").read_text())["cases"]] == ["ok"]


def test_a_failed_write_leaves_the_old_file_whole():
    old = measured("out.json")
    done = pbench(f"{SMALL} -o out.json", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert "cannot write" in done.stderr and "8 KiB" in done.stdout
    assert files() == {"out.json": old}
    assert "No space left" in pbench(f"{SMALL} -o /dev/full", status=1).stderr


def test_replacing_keeps_links_and_permissions():
    measured("real.json")
    Path("real.json").chmod(0o640)
    Path("link.json").symlink_to("real.json")
    pbench(f"{SMALL} -o link.json")
    assert Path("link.json").is_symlink() and Path("real.json").stat().st_mode & 0o777 == 0o640
    assert parse(Path("real.json").read_text())["complete"]


WRITERS = [SMALL, "merge ../given.json", f"gate --base {PBENCH} --new {PBENCH} --algo copy --backend seq --sizes 4K --reps 1 --threshold 9000"]


@pytest.fixture
def below_given_results(monkeypatch):
    measured("given.json")
    os.mkdir("work")
    monkeypatch.chdir("work")


@pytest.mark.parametrize("command", WRITERS)
def test_earlier_results_are_kept(command, below_given_results):
    Path("out.json").touch()
    for _ in range(3):
        before = Path("out.json").read_text()
        pbench(f"{command} -o out.json")
        assert files().get("out.json.old", "") == before and set(files()) <= {"out.json", "out.json.old"}


@pytest.mark.parametrize("command", [*WRITERS, f"{SMALL} --dry-run", "recommend ../given.json"])
@pytest.mark.parametrize("text", ["my notes", '{"format": "theirs"}', '{"format": "pbench-results", "cases": [{"id'])
def test_other_files_are_never_replaced(command, text, below_given_results):
    Path("notes").write_text(text)
    assert "notes would be lost" in refused(f"{command} -o notes") and files() == {"notes": text}


def test_a_foreign_file_is_not_taken_for_the_old_results():
    old = measured("out.json")
    Path("out.json.old").write_text("mine")
    assert "out.json.old would be lost" in refused(f"{SMALL} -o out.json")
    assert files() == {"out.json": old, "out.json.old": "mine"}


def test_a_run_that_measures_nothing_replaces_nothing():
    old = measured("out.json")
    done = pbench("run --algo copy --backend ocl -o out.json", status=1, env=NO_PLATFORM)
    assert "still has the earlier results" in done.stderr and files() == {"out.json": old}


@pytest.mark.parametrize("command", [SMALL, f"{SMALL} --resume", "merge ../given.json"])
def test_a_second_writer_is_refused_until_the_first_is_gone(command, below_given_results):
    first = start_and_hang("hang")
    assert "another pbench is writing" in refused(f"{command} -o ./out.json")
    first.kill()
    first.wait()
    pbench(f"{command} -o out.json")
    assert list(files()) == ["out.json"]


@pytest.mark.parametrize(
    "line",
    [f"{SMALL} -o --resume", f"{SMALL} --dump -o x", "run --algo crs --input --quiet", "run --plugin --quiet", "run --algo seg-auto --map --quiet",
     "gate --base a --new b --summary --strict", "gate --base --new b", "plot a.json -o --help", "recommend a.json --evaluate -o map"],
)
def test_an_option_is_no_path(line):
    assert "needs a path" in refused(line) and files() == {}


def test_a_path_may_start_with_dashes():
    pbench(f"{SMALL} -o ./--a")
    pbench(f"{SMALL} --output=--b")
    assert set(files()) == {"--a", "--b"}


def test_a_pipe_is_written_once():
    os.mkfifo("pipe")
    reader = subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE)
    pbench(f"{SMALL} -o pipe")
    assert len(parse(reader.communicate()[0])["cases"]) == 4 and Path("pipe").is_fifo()
    assert parse(pbench(f"{SMALL} -o /dev/stdout").stdout)["complete"]


def test_the_input_is_never_replaced():
    Path("data").write_text("precious")
    assert "would replace" in refused("run --algo crs --input data -o ./data")


def test_standard_input_is_never_replaced():
    Path("keys.txt").write_text("3\n1\n")
    with open("keys.txt") as keys:
        assert "would replace" in refused("run --algo radix --input - -o keys.txt", stdin=keys)
    assert Path("keys.txt").read_text() == "3\n1\n"


@pytest.mark.parametrize("command", ["table", "export", "report"])
def test_a_forgotten_output_name_costs_no_results(command):
    pbench(f"{SMALL} -o a.json")
    kept = Path("a.json").read_text()
    Path("b.json").write_text(kept)
    assert "would replace the result file a.json" in refused(f"{command} -o a.json b.json")
    assert Path("a.json").read_text() == kept


@pytest.mark.parametrize("option", ["-o", "--summary"])
def test_the_gate_replaces_no_sweep(option):
    old = measured("a.json")
    assert "a.json" in refused(f"gate --base {PBENCH} --new {PBENCH} {option} a.json") and files() == {"a.json": old}


def test_the_gate_s_two_outputs_need_two_files():
    assert "same file" in refused(f"gate --base {PBENCH} --new {PBENCH} --summary z -o z")


@pytest.mark.parametrize("command", ["table", "export", "compare a.json"])
def test_readers_say_that_a_run_did_not_finish(command):
    pbench(f"{SMALL} -o a.json")
    assert pbench(f"{command} a.json").stderr == ""
    Path("cut.json").write_text(json.dumps({**json.loads(Path("a.json").read_text()), "complete": False}))
    assert "cut.json is incomplete" in pbench(f"{command} cut.json").stderr


def test_a_name_that_is_not_utf8_still_gives_valid_json():
    name = os.fsdecode(b"caf\xe9.bin")
    Path(name).write_text("data")
    pbench(f"run {QUICK} --algo crs-gf --backend seq --input {name} -o out.json")
    assert parse(Path("out.json").read_bytes().decode())["cases"][0]["params"]["size"] == 4


def drawn(path):
    return pbench(f"plot {path} --format text -o figures").stdout


def test_a_file_saved_again_reads_the_same():
    pbench(f"{SMALL} -o out.json")
    document = {**json.loads(Path("out.json").read_text()), "unknown": [1]}
    text = json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n")
    Path("windows.json").write_bytes(text.encode("utf-8-sig"))
    Path("packed.json.gz").write_bytes(gzip.compress(text.encode()))
    assert drawn("windows.json") == drawn("packed.json.gz") == drawn("out.json")


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text + "junk", "not JSON"),
        (lambda text: "", "empty"),
        (lambda text: "[1]", "not a pbench result"),
        (lambda text: "\0".join(text), "UTF-16"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer pbench"),
        (lambda text: text.replace('"run":0', '"run":1'), "cases[0]"),
        (lambda text: text.replace('"median_ns":', '"median_ns":"x","_":'), '"median_ns" must be'),
        (lambda text: text.replace('"throughput":', '"throughput":1e999,"_":'), "finite"),
        (lambda text: text.replace('"status":"ok"', '"status":"OK"'), "status"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(spoil, cause):
    Path("bad.json").write_text(spoil(pbench(f"{SMALL} -o -").stdout))
    message = refused("plot bad.json -o figures")
    assert "bad.json" in message and cause in message
