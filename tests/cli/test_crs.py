"""The crs family end to end."""

import random
from pathlib import Path

import pytest
from harness import FULL, SUPPORT, peer, refused, run_ok, run_under_oclgrind


def shards(index):
    return [path.read_bytes() for path in sorted(Path(f"dump/{index}").glob("shard-*.bin"))]


def assert_each_point_has_one_answer(cases):
    answers = {}
    for index, case in enumerate(cases):
        assert answers.setdefault(str(case["params"]), shards(index)) == shards(index), case["id"]
    assert len(answers) < len(cases)


def test_known_parity():
    """With the identity as data, the parity shards are the rows of the matrix."""
    Path("identity").write_bytes(bytes(i == j for i in range(4) for j in range(4)))
    run_ok("--algo crs-gf --code 4+2 --input identity --dump dump")
    assert [shards(index)[4:] for index in range(3)] == [[bytes([71, 167, 122, 186]), bytes([167, 71, 186, 122])]] * 3


def test_a_file_is_split_in_order_and_padded_with_zeros():
    data = random.Random(1).randbytes(10001)
    Path("data").write_bytes(data)
    cases = run_ok("--algo crs --code 6+3 --op encode,decode --lost 0,5,7 --input data --dump dump")
    for index, case in enumerate(cases):
        size = case["params"]["shard_size"]
        assert size == (2048 if case["algo"] == "crs-xor" else 1667)
        assert len(shards(index)) == 9 and b"".join(shards(index)[:6]) == data.ljust(6 * size, b"\0")


def test_an_empty_file_is_refused():
    Path("empty").touch()
    assert "empty" in refused("run --algo crs --input empty")


def test_the_seed_decides_the_data():
    found = []
    for seed in (1, 1, 2):
        run_ok(f"--algo crs-gf --backend seq --sizes 999 --seed {seed} --dump dump")
        found.append(shards(0))
    assert found[0] == found[1] != found[2]


def test_parity_is_isal_s():
    codes = "1+1,4+2,10+4,17+9,255+1,128+128"
    line = f"{peer('isal')} --algo crs-gf,isal --backend seq,omp --code {codes} --op encode,decode"
    cases = run_ok(f"{line} --sizes 1,30011 --dump dump")
    assert cases[1]["library"].startswith("ISA-L 2.")
    assert_each_point_has_one_answer(cases)


def test_parity_is_jerasure_s():
    line = f"{peer('jerasure')} --algo crs-xor,jerasure --backend seq,omp --matrix good,original"
    cases = run_ok(f"{line} --code 1+1,4+2,10+4,7+9 --op encode,decode --packet 8,64,200 --sizes 30011 --dump dump")
    assert_each_point_has_one_answer(cases)


def test_the_good_matrix_for_two_parity_shards_is_jerasure_s_at_every_width():
    codes = ",".join(f"{k}+2" for k in (range(1, 255) if FULL else (1, 2, 3, 30, 254)))
    line = f"{peer('jerasure')} --algo crs-xor,jerasure --backend seq --packet 8"
    assert_each_point_has_one_answer(run_ok(f"{line} --code {codes} --sizes 16256 --dump dump"))


def test_the_example_plug_in():
    cases = run_ok(f"--plugin {SUPPORT}/example.so --op encode,decode --sizes 1,5000")
    assert {(case["algo"], case["plugin"]) for case in cases} == {("example", "example.so")}


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_opencl_shapes(shape):
    codes = "1+1,10+4,3+9,50+11" + (",40+11,255+1,1+255,128+128,17+5" if FULL else "")
    line = f"--algo crs --backend ocl --shape {shape} --code {codes} --sizes 1,70001"
    cases = run_ok(f"{line} --packet 64") + run_ok(f"{line} --code 5+3 --op decode --lost 1,6 --packet 8,24")
    assert {case["ocl"]["shape"] for case in cases} == {shape}


def test_sizes_that_write_around_the_caches():
    assert len(run_ok("--algo crs,copy --sizes 100000001")) == 9


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_under_oclgrind(shape):
    line = f"--algo crs,copy --shape {shape} --code 3+2 --op encode,decode --packet 8,64"
    cases = run_under_oclgrind(f"{line} --sizes 1,13001")
    cases += run_under_oclgrind(f"--algo crs --shape {shape} --code 20+10 --packet 8 --sizes 700")
    assert {case["ocl"]["shape"] for case in cases} == {shape}
