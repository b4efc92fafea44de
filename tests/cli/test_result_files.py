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
from harness import FAULTY, PBENCH, QUICK, parse, pbench, refused

SMALL = f"run {QUICK} --algo copy --backend seq --sizes 1K..8K --quiet"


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
    Path("out.json").write_text("old")
    process = start_and_hang("hang")
    process.terminate()
    assert process.wait(timeout=60) == 143 and Path("out.json").read_text() == "old"


def test_results_are_saved_while_a_case_is_stuck():
    process = start_and_hang("right,hang")
    deadline = time.monotonic() + 120
    while not Path("out.json").exists() and time.monotonic() < deadline:
        time.sleep(0.1)
    process.kill()
    process.wait()
    assert [case["status"] for case in parse(Path("out.json").read_text())["cases"]] == ["ok"]


def test_a_failed_write_leaves_the_old_file_whole():
    Path("out.json").write_text("old")
    done = pbench(f"{SMALL} -o out.json", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert "cannot write" in done.stderr and "8 KiB" in done.stdout
    assert os.listdir() == ["out.json"] and Path("out.json").read_text() == "old"
    assert "No space left" in pbench(f"{SMALL} -o /dev/full", status=1).stderr


def test_replacing_keeps_links_and_permissions():
    Path("real.json").write_text("old")
    Path("real.json").chmod(0o640)
    Path("link.json").symlink_to("real.json")
    pbench(f"{SMALL} -o link.json")
    assert Path("link.json").is_symlink() and Path("real.json").stat().st_mode & 0o777 == 0o640
    assert parse(Path("real.json").read_text())["complete"]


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


@pytest.mark.parametrize("command", ["table", "export", "report", "recommend"])
def test_a_forgotten_output_name_costs_no_results(command):
    pbench(f"{SMALL} -o a.json")
    kept = Path("a.json").read_text()
    Path("b.json").write_text(kept)
    assert "would replace the result file a.json" in refused(f"{command} -o a.json b.json")
    assert Path("a.json").read_text() == kept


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
