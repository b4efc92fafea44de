"""Cells that would pass for data, and are not."""

from pathlib import Path

import pytest
from harness import pbench, refused, run_ok

KEYS = "--algo radix --backend seq --input table.csv"
EDGES = "--algo bfs-topdown --backend seq --roots 1 --input"


@pytest.mark.parametrize(
    "text, flags, cause",
    [
        ("name,views\na,900\nb,1.2M\nc,750\n", "--column views --type f64", "only 1 of its 3 keys"),
        ("views\n5k\n3k\n2M\n7M\n", "--header yes", "'5k'"),
        ("name;n\na;10\nb;20\nc;5\nd;7\nSumme;42\n", "--column n", "totals"),
        ("name,n\na,0.1\nb,0.2\nc,5\nd,7\n,12.3\n", "--column n --type f32", "totals"),
        ("firm,n\nShell,10\nBP,25\nTotal,17\n", "--column n", "--header yes"),
        ("firm,n\nShell,10\nBP,25\nTotal,35\n", "--column n --header yes", "is a row of totals"),
    ],
)
def test_keys_that_are_refused(text, flags, cause):
    Path("table.csv").write_text(text)
    assert cause in refused(f"run {KEYS} {flags}")


@pytest.mark.parametrize(
    "text, flags, count",
    [
        ("firm,n\nShell,10\nBP,25\nTotal,17\n", "--header yes", 3),
        ("name,n\na,1\nb,2\nc,3\n", "", 3),
        ("id,n\n1,1\n2,1\n3,2\n4,4\n5,8\n", "", 5),
        ("name,n\na,$5.00\nb,$(12.00)\nc,7.00\n", "--type f64", 3),
    ],
)
def test_keys_that_are_read(text, flags, count):
    Path("table.csv").write_text(text)
    assert run_ok(f"{KEYS} --column n {flags}")[0]["params"]["count"] == count


def test_rs_missing_vertex_is_not_a_name():
    Path("r.csv").write_text('"","from","to"\n"1","a","b"\n"2","a",NA\n"3","c",NA\n')
    assert "missing vertex" in refused(f"run {EDGES} r.csv")
    Path("codes.csv").write_text("from,to\nZA,NA\nNA,BW\n")
    assert "'NA', read as a vertex" in pbench(f"run {EDGES} codes.csv --reps 1 --max-time 0 -o out.json").stderr


def test_further_targets_are_not_dropped():
    Path("net.sif").write_text("A pp B\nB pp C E F\nA pd D\n")
    assert "several targets" in refused(f"run {EDGES} net.sif --columns 1,3")
