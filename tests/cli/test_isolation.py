"""A case that ends or stalls its process costs only itself."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import PBENCH, QUICK, SUPPORT, parse, pbench, refused, run, run_ok

FATAL = f"--plugin {SUPPORT}/fatal.so"
CAUSES = {
    "exits": "called exit(0) in `run`",
    "divides": "division by zero) in `run`",
    "recurses": "stack overflow) in `run`",
    "strays": "bad address",
    "is-killed": "signal 9",
    "exits-in-accepts": "in `accepts`",
    "aborts-in-release": "in `release`",
}


def test_each_death_is_one_error_and_the_rest_still_take_turns():
    cases = run(f"{FATAL} --algo pool,{','.join(CAUSES)},chats --backend seq --sizes 1K --reps 6", status=1)
    assert [case["algo"] for case in cases] == ["pool", *CAUSES, "chats"]
    for case in cases:
        assert case["status"] == ("error" if case["algo"] in CAUSES else "ok"), case
        assert CAUSES.get(case["algo"], "") in case.get("reason", "")
    assert len(cases[0]["samples_ns"]) == len(cases[-1]["samples_ns"]) == 6


def test_a_driver_s_signal_handlers_do_not_hide_a_later_division_by_zero():
    line = f"{FATAL} --plugin {SUPPORT}/mistakes.so --algo divides-when-large,right-device-copy --sizes 1K,4K"
    assert [case["status"] for case in run(line, status=1)] == ["ok", "ok", "error", "ok"]


def test_a_hang_times_out():
    first, second, last = run(f"{FATAL} --algo hangs,hangs-in-prepare,pool --sizes 1K --timeout 1", status=1)
    assert first["reason"] == "no answer from `run` within --timeout 1 s" and "`prepare`" in second["reason"]
    assert (first["status"], last["status"]) == ("error", "ok")


def test_the_timeout_is_for_one_call_and_not_for_the_case():
    run_ok(f"--plugin {SUPPORT}/faulty.so --algo sleepy --code 1+1 --sizes 1M --reps 40 --timeout 2")


def test_a_failed_pilot_does_not_count_against_its_case():
    run_ok(f"{FATAL} --algo fails-when-small --sizes 1M --skip-over 10")


def test_built_in_code_is_not_blamed_for_a_plug_in_s_damage():
    cases = run(f"{FATAL} --algo plants-crash,radix --backend seq --sizes 8M --reps 20")
    assert [case["status"] for case in cases] == ["ok", "ok"]


def test_what_a_plug_in_prints_stays_out_of_the_json():
    done = pbench(f"run {QUICK} {FATAL} --algo chats --sizes 1K -o -")
    assert parse(done.stdout)["cases"][0]["status"] == "ok" and "chatter" in done.stderr and "loading" in done.stderr
    assert json.loads(pbench(f"list --json {FATAL}").stdout)["algorithms"]


def test_a_plug_in_that_crashes_as_it_loads_is_named():
    done = pbench(f"run {FATAL} --sizes 1K", status=1, env={"FATAL_ON_LOAD": "1"})
    assert "fatal.so: it died of signal 6 (Aborted) while loading" in done.stderr


def test_a_plug_in_that_hangs_as_it_loads_times_out():
    assert "past --timeout" in pbench(f"run {FATAL} --timeout 1", status=1, env={"FATAL_ON_LOAD": "hang"}).stderr


def test_a_closed_standard_error_does_no_harm():
    done = pbench(f"run {QUICK} {FATAL} --algo pool,exits --sizes 1K,2K -o -", status=1, preexec_fn=lambda: os.close(2))
    assert [case["status"] for case in parse(done.stdout)["cases"]] == ["ok", "error"] * 2


def test_a_file_is_read_once_however_many_workers_it_takes():
    edges = "".join(f"{v} {v * 7919 % 100003}\n" for v in range(100003))
    line = f"run {QUICK} --plugin {SUPPORT}/mistakes.so --algo edits-input-bfs,bfs-hybrid --backend seq,omp --roots 2,3"
    done = pbench(f"{line} --input /dev/stdin -o -", status=3, input=edges)
    assert [case["status"] for case in parse(done.stdout)["cases"]] == ["wrong", "ok", "ok"] * 2


def start_and_hang(*prefix):
    line = f"run {QUICK} {FATAL} --algo pool,hangs-later --sizes 1K --quiet -o out.json"
    process = subprocess.Popen([*prefix, PBENCH, *line.split()], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    worker = next(line.split()[-1] for line in process.stderr if line.startswith("hanging"))
    return process, Path(f"/proc/{worker}/stat")


def has_ended(stat):
    for _ in range(600):
        try:
            if stat.read_text().rpartition(")")[2].split()[0] == "Z":
                return True
        except (FileNotFoundError, ProcessLookupError):
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_program(number):
    process, worker = start_and_hang("env", "--default-signal=HUP")
    process.send_signal(number)
    process.communicate(timeout=120)
    assert has_ended(worker)
    if number != signal.SIGKILL:
        saved = parse(Path("out.json").read_text())
        assert process.returncode == 128 + number and not saved["complete"] and [case["algo"] for case in saved["cases"]] == ["pool"]


def test_nohup_is_obeyed():
    process, _ = start_and_hang("nohup")
    process.send_signal(signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(timeout=0.5)
    process.terminate()
    assert process.wait(timeout=120) == 143


def test_resume_keeps_a_crash_and_retries_a_case_that_lacked_memory():
    line = f"run {QUICK} {FATAL} --algo fails-when-large --sizes 1K,2K,4K -o out.json"
    pbench(line, status=1)
    document = json.loads(Path("out.json").read_text())
    first = document["cases"][0]
    document["cases"][0] = {key: first[key] for key in ("id", "run", "family", "algo", "backend", "threads", "params")}
    document["cases"][0].update(status="skipped", reason="needs 1 GiB of memory, and 1 MiB is available")
    Path("out.json").write_text(json.dumps(document))
    assert "[1/1]" in pbench(f"{line} --resume", status=1).stderr
    cases = parse(Path("out.json").read_text())["cases"]
    assert [(case["status"], case["run"]) for case in cases] == [("ok", 1), ("ok", 0), ("error", 0)]


def test_a_dry_run_never_replaces_results():
    line = f"run {QUICK} --algo copy --backend seq -o out.json --sizes"
    pbench(f"{line} 1K --dry-run")
    pbench(f"{line} 1K,2K --dry-run")
    assert len(parse(Path("out.json").read_text())["cases"]) == 2
    pbench(f"{line} 1K")
    before = Path("out.json").read_text()
    done = pbench(f"{line} 4K --dry-run")
    assert "size=4K" in done.stdout and "left as it is" in done.stderr and Path("out.json").read_text() == before
    assert "--dry-run" in refused(f"{line} 1K --dry-run --resume")


def test_scratch_memory_is_declared_or_else_measured():
    declared, measured, none = run_ok(f"{FATAL} --algo declares-scratch,uses-scratch,pool --sizes 1M")
    assert declared["scratch_bytes"] == 3 << 20 and not declared.get("scratch_measured")
    assert 44 << 20 < measured["scratch_bytes"] < 54 << 20 and measured["scratch_measured"] and none["scratch_bytes"] < 2 << 20


def test_a_bad_timeout_is_refused_though_a_good_one_follows():
    assert "'x' is not a number" in pbench("run --algo copy --dry-run --timeout x --timeout 3", status=2).stderr
