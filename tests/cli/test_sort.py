"""The sort family end to end. numpy is the judge."""

from pathlib import Path

import numpy as np
import pytest
from harness import EXHAUSTIVE, SANITIZED, SUPPORT, pbench, peer, refused, run, run_ok, run_under_oclgrind

DTYPES = {"u32": "<u4", "i32": "<i4", "f32": "<f4", "u64": "<u8", "i64": "<i8", "f64": "<f8"}
DISTRIBUTIONS = "uniform,sorted,reversed,almost-sorted,few-unique,equal,zipf,gaussian"
FAULTY_SORTS = f"--plugin {SUPPORT}/faulty_sorts.so --payload pairs --counts 500 --dist few-unique"


def dumped(index, name, kind):
    return np.fromfile(f"dump/{index}/{name}.bin", DTYPES[kind])


def write_awkward_keys(kind, count):
    """Both zeros, both infinities, NaNs of both signs, and many copies of the largest key."""
    words = np.dtype(DTYPES["u" + kind[1:]])
    top = 1 << (8 * words.itemsize - 1)
    infinity = int(np.array([np.inf], DTYPES["f" + kind[1:]]).view(words)[0])
    specials = np.array([sign + bits for sign in (0, top) for bits in (0, 1, infinity, infinity + 1, top - 1)], words)
    random = np.random.default_rng(count)
    keys = np.where(random.random(count) < 0.5, random.choice(specials, count), random.integers(0, 2 * top, count, words))
    keys.tofile("keys.bin")
    return f"--type {kind} --input keys.bin"


def test_every_type_and_distribution_sorts_as_numpy_does():
    line = f"--type {','.join(DTYPES)} --dist {DISTRIBUTIONS} --payload pairs --counts 3001"
    for index, case in enumerate(run_ok(f"--algo radix,radix-lsd --backend seq {line} --dump dump")):
        kind, dist = case["params"]["type"], case["params"]["dist"]
        given, values = dumped(index, "keys-in", kind), dumped(index, "values-out", "u32")
        assert (dumped(index, "keys-out", kind) == np.sort(given)).all() and (given[values] == np.sort(given)).all()
        assert case["algo"] == "radix" or (values == np.argsort(given, kind="stable")).all()
        rises = (given[1:] >= given[:-1]).mean()
        assert (rises == 1) == (dist in ("sorted", "equal")) and (rises > 0.95) == (dist.endswith("sorted") or dist == "equal")
        assert len(set(given)) in {"few-unique": [16], "equal": [1], "zipf": range(300, 2500)}.get(dist, range(2990, 3002)), case["id"]
        assert (given < 0).any() == (kind[0] != "u") or dist in ("equal", "zipf")


def share_of(mask):
    return pytest.approx(mask.mean(), abs=0.02)


SKEWED = {
    "mostly-zero": lambda keys, n: share_of(keys == 0) == 0.9,
    "two-dup": lambda keys, n: keys.tolist() == [(i**2 + n // 2) % n for i in range(n)],
    "eight-dup": lambda keys, n: keys.tolist() == [(i**8 + n // 2) % n for i in range(n)],
    "exponential": lambda keys, n: share_of(keys >> np.uint8(4 * keys.itemsize) == 0) == 0.5 + 1 / (8 * keys.itemsize),
    "zipf-hashed": lambda keys, n: np.unique(keys, return_counts=True)[1].max() / n == pytest.approx(0.05, abs=0.01) and keys.max() > 2**31,
    "few-hashed": lambda keys, n: len(set(keys)) == 100,
    "composite": lambda keys, n: (keys >> np.uint8(8 * keys.itemsize - 12)).max() == 199 and 49000 < (keys % np.uint32(1 << 20)).max() < 50000,
    "outliers": lambda keys, n: 0 < (keys >= 16).sum() < n / 300 and len(set(keys[keys < 16])) == 16,
    "normal": lambda keys, n: share_of(keys < 0) == 0.5 and share_of(abs(keys) < 1) == 0.68,
    "unit": lambda keys, n: 0 < keys.min() and keys.max() < 1 and share_of(keys < 0.25) == 0.25,
}


def test_skewed_distributions_have_their_shapes_and_sort_as_numpy_does():
    cases = run_ok(f"--algo radix --backend seq --type u32,u64,f32,f64 --dist {','.join(SKEWED)} --counts 20001 --dump dump")
    assert len(cases) == 8 * 4 + 2 * 2
    for index, case in enumerate(cases):
        kind, dist = case["params"]["type"], case["params"]["dist"]
        given = dumped(index, "keys-in", kind)
        assert (dumped(index, "keys-out", kind) == np.sort(given)).all()
        if (kind[0] == "f") == (dist in ("normal", "unit")):
            assert SKEWED[dist](given, 20001), case["id"]


def test_scratch_stays_within_its_limit():
    cases = run_ok("--algo radix,segsort --backend seq,omp --threads 3 --type u32,f64 --counts 1K,100K --segments 1000")
    assert all(case["scratch_bytes"] <= 2.25 * case["params"]["size"] for case in cases)
    assert any(case["scratch_bytes"] > case["params"]["size"] for case in cases)


def test_key_bits_and_counts():
    cases = run_ok("--algo radix --backend seq --type u32,i64,f32 --key-bits 12 --counts 100K --dump dump")
    assert [case["params"]["size"] for case in cases] == [409600, 819200, 409600]
    for index, case in enumerate(cases):
        assert set(dumped(index, "keys-in", case["params"]["type"])) == set(range(4096))


def test_floats_keep_their_bits_and_put_nans_last():
    Path("keys.txt").write_text("NaN\n0\n-inf\n-0\n1.5\n-nan\ninf\n")
    for index, _ in enumerate(run_ok("--algo sort --type f32 --input keys.txt --dump dump")):
        found = dumped(index, "keys-out", "u32").tolist()
        assert found[:5] == [0xFF800000, 0x80000000, 0, 0x3FC00000, 0x7F800000]
        assert sorted(found[5:]) == [0x7FC00000, 0xFFC00000]


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
@pytest.mark.parametrize(
    "kind, payload",
    [(kind, payload) for kind in DTYPES for payload in ("keys", "pairs")] if EXHAUSTIVE else [("u32", "keys"), ("f32", "pairs"), ("f64", "pairs")],
)
def test_opencl_shapes(shape, kind, payload):
    line = f"--backend ocl --shape {shape} --payload {payload}"
    cases = run_ok(f"--algo sort {line} --type {kind} --counts 0,1,2,2049 --dist reversed,equal")
    cases += run_ok(f"--algo sort {line} {write_awkward_keys(kind, 4099)}")
    cases += run_ok(f"--algo radix-lsd,bitonic,insertion,quick,shell {line} {write_awkward_keys(kind, 50001)}")
    assert {case["ocl"]["shape"] for case in cases} == {shape}


@pytest.mark.parametrize(
    "algorithms, shape, group, count",
    [
        ("radix-lsd,bitonic,insertion,quick", "gpu", 32, 601),
        ("bubble,selection,shell", "gpu", 32, 75),
        ("radix-lsd,bitonic,insertion", "gpu", 256, 4001 if EXHAUSTIVE else 20),
        ("sort", "cpu", 256, 75),
    ],
)
def test_under_oclgrind(algorithms, shape, group, count):
    for kind in ("f32", "f64") if EXHAUSTIVE else ("f32",):
        line = f"--algo {algorithms} --shape {shape} --payload pairs {write_awkward_keys(kind, count)}"
        assert run_under_oclgrind(line, group)


def test_inputs_beyond_the_caches():
    assert len(run_ok("--algo radix,radix-lsd --backend seq,omp --sizes 70000004 --dist uniform,zipf")) == 8


def test_quick_is_not_quadratic():
    """At this size, a quadratic sort would outlast the test's time limit a hundredfold."""
    assert len(run_ok("--algo quick --counts 4M --dist sorted,reversed,equal")) == 9


def test_a_hopeless_case_is_skipped_before_it_starts():
    cases = run("--algo classic --backend seq --sizes 16M --skip-over 60")
    assert {case["algo"] for case in cases if case["status"] == "skipped"} == {"bubble", "insertion", "selection"}
    assert "--skip-over" in cases[0]["reason"] and len(cases) == 5


def test_vqsort():
    line = f"{peer('vqsort')} --algo vqsort"
    cases = run(f"{line} --type {','.join(DTYPES)} --payload keys,pairs --counts 0,10001")
    skipped = {(case["params"]["type"], case["params"]["payload"]) for case in cases if case["status"] != "ok"}
    assert skipped == {("f32", "pairs"), ("i64", "pairs"), ("f64", "pairs")}
    assert "NaN" in run(f"{line} {write_awkward_keys('f32', 99)}", status=1)[0]["reason"]


@pytest.mark.parametrize(
    "name, cause",
    [
        ("unsorted", "out of order"),
        ("loses-key", "not a permutation"),
        ("swaps-values", "does not belong"),
        ("repeats-value", "twice"),
        ("unstable", "not stable"),
        ("overruns", "past the end"),
        ("ignores-segments --segments 5", "segment 0"),
    ],
)
def test_the_check_names_each_fault(name, cause):
    [case] = run(f"{FAULTY_SORTS} --algo {name}", status=3)
    assert case["status"] == "wrong" and cause in case["reason"]


def test_every_repetition_gets_fresh_input_and_small_inputs_rotate():
    honest, watcher = run(f"{FAULTY_SORTS} --algo honest,watches-input --reps 20")
    assert honest["status"] == "ok" and watcher["reason"] == "the input rotates"


@pytest.mark.parametrize(
    "text",
    [
        "5\n1000\n7",
        "\ufeff5\r\n1000\r\n\r\n7\r\n",
        "5\r1000\r7\r",
        "My report\n\nkey\n5\n1000\n7\n",
        "key\n  +5 \n\t1e3\n7.0\n\n",
        '# made by hand\n"Key, in ms",,\n"5",,\n"1000",,\n007,,\n,,\n',
    ],
)
def test_text_as_people_save_it(text):
    Path("keys.txt").write_bytes(text.encode())
    done = pbench("run --algo radix --backend seq --reps 1 --input keys.txt --dump dump -o /dev/null", **SANITIZED)
    assert dumped(0, "keys-in", "u32").tolist() == [5, 1000, 7]
    assert ("header" in done.stderr) == ("key" in text.lower())


def test_64_bit_text_is_exact():
    Path("keys.txt").write_text("18446744073709551615\n9007199254740993\n")
    run_ok("--algo radix --backend seq --type u64 --input keys.txt --dump dump")
    assert dumped(0, "keys-out", "u64").tolist() == [2**53 + 1, 2**64 - 1]


@pytest.mark.parametrize(
    "kind, token",
    [("u32", "-1"), ("u32", "4294967296"), ("u32", "1.5"), ("i32", "inf"), ("i64", "9223372036854775808"),
     ("f32", "1e39"), ("f32", "1,5"), ("u32", "1 000"), ("f64", "12abc"), ("u32", "n/a"), ("u32", "#N/A"), ("u32", "1.000")],
)
def test_a_bad_token_is_named(kind, token):
    Path("keys.txt").write_text(f"1\n\n{token}\n2\n")
    assert f"keys.txt: line 3: '{token}'" in refused(f"run --algo sort --type {kind} --input keys.txt")


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--input ragged.bin", "7 bytes"),
        ("--input keys.txt --header no", "line 1: 'key'"),
        ("--input keys.txt --dist zipf", "--dist cannot go with --input"),
        ("--header yes", "only with --input"),
        ("--sizes 1K --counts 5", "cannot go with --counts"),
        ("--key-bits 33", "u32 allows"),
    ],
)
def test_bad_options(options, cause):
    Path("ragged.bin").write_bytes(bytes(7))
    Path("keys.txt").write_text("key\n1\n")
    assert cause in refused(f"run --algo sort {options}")


def test_real_distributions_need_floats():
    cases = run_ok("--algo radix --backend seq --counts 100 --type u32,f32 --dist uniform,normal")
    assert [(case["params"]["type"], case["params"]["dist"]) for case in cases] == [("u32", "uniform"), ("f32", "uniform"), ("f32", "normal")]
    assert "needs --type f32" in refused("run --algo radix --dist unit") and "--key-bits" in refused("run --algo radix --dist unit --type f32 --key-bits 8")
