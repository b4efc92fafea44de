"""Several input files, and samples and shuffles of a file."""

from pathlib import Path

import numpy as np
import pytest
from harness import QUICK, SUPPORT, pbench, refused, run, run_ok
from input_files import keys, save, segments

KEYS = [key * 7919 % 10007 for key in range(10007)]
ROWS = [list(range(100 * row, 100 * row + row % 23)) for row in range(500)]
RADIX = "--algo radix --backend seq"


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def test_each_file_is_a_point():
    Path("old").mkdir()
    save("a.txt", "3\n1\n"), save("b.txt", "5\n4\n6\n"), save("old/b.txt", "1\n")
    for files in "a.txt b.txt old/b.txt", "a.txt --input b.txt --input old/b.txt --input a.txt":
        found = [(case["params"]["input"], case["params"]["count"]) for case in run_ok(f"{RADIX} --input {files}")]
        assert found == [("a.txt", 2), ("b.txt", 3), ("old/b.txt", 1)]
    assert [case["params"]["size"] for case in run_ok("--algo crs-gf --backend seq --input a.txt -", input="123")] == [4, 3]
    assert "missing.txt" in refused(f"run {RADIX} --input a.txt missing.txt")
    assert "would replace" in refused(f"run {RADIX} --input a.txt b.txt -o b.txt")


def test_resume_notices_a_change_in_any_file():
    line = f"run {QUICK} {RADIX} --input {save('a.txt', '3')} {save('b.txt', '4')} -o out.json"
    pbench(line)
    save("a.txt", "5")
    assert "input_digest" in refused(f"{line} --resume")


@pytest.mark.parametrize("kind", ["u32", "f64"])
def test_a_sample_keeps_the_order_and_covers_the_file(kind):
    save("k.txt", lines(KEYS))
    sample = keys("k.txt", f"--type {kind} --take 1000")[1]
    places = [KEYS.index(key) for key in sample]
    assert len(sample) == 1000 and places == sorted(set(places)) and abs(np.mean(places) - len(KEYS) / 2) < 300
    assert keys("k.txt", f"--type {kind} --take 1000")[1] == sample != keys("k.txt", f"--type {kind} --take 1000 --seed 2")[1]
    assert keys("k.txt", f"--type {kind} --take {len(KEYS)}")[1] == KEYS


def test_a_shuffle_keeps_the_keys_and_needs_no_warning():
    _, shuffled, said = keys(save("k.txt", lines(range(1000))), "--shuffle")
    assert sorted(shuffled) == list(range(1000)) and abs(np.corrcoef(shuffled, range(1000))[0, 1]) < 0.15
    assert "branch predictor" not in said


def test_samples_sweep_the_size():
    done = pbench(f"run {RADIX} --input {save('k.txt', lines(KEYS))} --take 1K..64K:4 --shuffle --dry-run")
    assert done.stdout.split() == [f"radix/seq/size={size}/type=u32/payload=keys/order=shuffled/input=k.txt" for size in ("4K", "16K")]
    assert "has 10007 keys, so larger samples are left out" in done.stderr
    assert "larger than the file" in refused(f"run {RADIX} --input k.txt --take 1M")
    for option in "--take 5", "--shuffle":
        assert "only with --input" in refused(f"run {RADIX} {option}")


def test_a_sample_of_segments_holds_whole_ones():
    save("s.txt", lines(" ".join(map(str, row)) for row in ROWS))
    sample = segments("s.txt", "--take 1000")
    flat = [key for row in sample for key in row]
    assert len(flat) == 1000 and flat == sorted(set(flat)) and sum(row not in ROWS for row in sample) <= 1
    assert segments("s.txt", f"--take {sum(map(len, ROWS))}") == ROWS
    shuffled = segments("s.txt", "--shuffle")
    assert [sorted(row) for row in shuffled] == ROWS != shuffled


def test_a_replayed_output_is_caught_when_the_inputs_hold_the_same_keys():
    save("k.txt", lines(KEYS))
    for options in "--input k.txt --shuffle", f"--input k.txt --take {len(KEYS)}", "--counts 1000 --dist two-dup":
        cases = run(f"--plugin {SUPPORT}/mistakes.so --algo right-sort,replays-sort {options}", status=3)
        assert [case["status"] for case in cases] == ["ok", "wrong"]


def test_samples_with_special_floats_and_values():
    save("f.txt", lines(["nan", "-0", "1.5", "-inf", "0"] * 200))
    run_ok("--algo radix,radix-lsd,bitonic --backend seq --input f.txt --type f32 --payload keys,pairs --take 1,7,1000 --shuffle --reps 4")
