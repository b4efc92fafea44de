"""Keys in arrays, sequences and tables."""

import gzip
import io
import struct

import numpy as np
import pytest
from input_files import keys, refusal, save, segments

KEYS = [70, 3, 120, 41, 9, 66]
LINES = "".join(f"{key}\n" for key in KEYS)


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asanyarray(array), version)
    return stream.getvalue()


def sosd(values, dtype):
    return struct.pack("<Q", len(values)) + np.array(values, dtype).tobytes()


def rows(form):
    return "".join(form.format(i=i, key=key) + "\n" for i, key in enumerate(KEYS))


@pytest.mark.parametrize(
    "dtype, kind",
    [("u1", "u32"), (">i2", "i32"), ("<u4", "u32"), (">u8", "u64"), ("<i8", "i64"), ("<f2", "f32"), (">f4", "f32"), ("<f8", "f64"), ("<M8[s]", "i64")],
)
def test_numpy_types(dtype, kind):
    values = KEYS if kind[0] == "u" else [-key for key in KEYS]
    found = keys(save("a.bin", npy(np.array(values).astype(dtype))))
    assert found[:2] == (kind, values) and f"read as npy, 6 {kind} keys" in found[2]


@pytest.mark.parametrize("order", "CF")
def test_numpy_shapes(order):
    save("a", npy(np.array(KEYS, "u4").reshape(2, 3).copy(order), (2, 0)))
    assert "shape (2, 3)" in refusal("radix", "a")
    assert keys("a", "--column 2")[1] == [3, 9]
    assert segments("a") == [KEYS[:3], KEYS[3:]]
    assert keys(save("b", npy(np.array(KEYS).reshape(6, 1))))[1] == KEYS


@pytest.mark.parametrize(
    "name, content, options, kind",
    [
        ("books_6_uint64", sosd(KEYS, "<u8"), "", "u64"),
        ("a", sosd(KEYS, "<i4"), "--type i32", "i32"),
        ("a.bin", sosd(KEYS, "<u4"), "--format sosd", "u32"),
        ("a.bin.gz", gzip.compress(np.array(KEYS, "<u4").tobytes(), mtime=0), "", "u32"),
        ("a.gz", gzip.compress(np.array(KEYS, "<u4").tobytes(), mtime=0), "--format raw", "u32"),
        ("a.bin", LINES, "--format text", "u32"),
        ("a", "sequenceInt\n" + LINES, "", "u32"),
        ("a", "sequenceInt " + LINES.replace("\n", " "), "--type i64", "i64"),
        ("a", "sequenceDouble\n" + rows("{key:e}"), "", "f64"),
        ("a", "sequenceIntPair\n" + rows("{key} {i}"), "--format pbbs", "u32"),
        ("a", ("\ufeff" + LINES).encode("utf-16-be"), "", "u32"),
        ("a", "time\n[ms]\n" + LINES, "", "u32"),
        ("a", "time\nfortnights\n" + LINES, "--header yes", "u32"),
        ("a", "sep=,\n,time\n" + rows("{i},{key}"), "", "u32"),
        ("a", '"x"\n' + rows('"{i}" {key}'), "", "u32"),
        ("a", '"x" "y"\n' + rows('"car {i}" 1 {key}'), "--column y", "u32"),
        ("a", "note,Size\n" + rows('"a, ""b""\nc",{key}'), "--column size", "u32"),
        ("a", "id,size\n,kg\n" + rows("{i},{key}"), "--column size", "u32"),
        ("a", "id,3,2\n" + rows("{i},{key},0"), "--column 3", "u32"),
        ("a", "country,2019,2020\n" + rows("x,0,{key}"), "--column 2020", "u32"),
        ("a", "0,1\n" + rows("{key},{i}"), "--column 0", "u32"),
        ("a", "# id size\n" + rows("{i} {key}"), "--column size", "u32"),
        ("a", rows("{key};").replace("9;", "9;late"), "--column 1", "u32"),
        ("a", "id;size\n" + rows("{i};{key},0"), "--column 2 --type f32", "f32"),
        ("a", rows("{i}\ta b\t{key}") + "\t\t\n", "--column 3", "u32"),
        ("a", "," * 40 + "k\n" + rows("{i}," * 40 + "{key}"), "--column k", "u32"),
    ],
)
def test_forms(name, content, options, kind):
    assert keys(save(name, content), options)[:2] == (kind, KEYS)


def test_pbbs_integers_get_a_type_that_holds_them():
    assert keys(save("a", "sequenceInt\n5\n-2\n"))[:2] == ("i32", [5, -2])
    assert keys(save("a", f"sequenceInt\n5\n{2**40}\n"))[:2] == ("u64", [5, 2**40])


def test_a_count_in_a_raw_file():
    _, found, said = keys(save("a.bin", sosd(sorted(KEYS), "<u4")))
    assert found == sorted(KEYS) and "--format raw" in said
    save("a.bin", np.array([3, 2, 1, 0], "<u8").tobytes())
    assert "--format sosd or raw" in refusal("radix", "a.bin", "--type u64")
    assert keys("a.bin", "--type u64 --format raw")[1] == [3, 2, 1, 0]


@pytest.mark.parametrize("name, options", [("a.bin", ""), ("a", "--format raw")])
def test_raw_keys_are_never_unpacked(name, options):
    packed = gzip.compress(LINES.encode()).ljust(64, b"\0")
    _, found, said = keys(save(name, packed), options)
    assert found == np.frombuffer(packed, "<u4").tolist() and "not unpacked" in said


def test_a_column_of_segments():
    assert segments(save("a", 'id,keys\n1,"[3, 1]"\n2,[]\n3,5 4 6\n'), "--column keys") == [[3, 1], [], [5, 4, 6]]
    assert "list of keys" in refusal("segsort", "a", "--column id")


@pytest.mark.parametrize(
    "name, text, remark",
    [
        ("a", "time\nms\n" + LINES, "1 header, 1 row of units"),
        ("a", "key\n1\n\n2\n", "1 blank line"),
        ("a.csv", "0\n" + LINES, "'0', was read as a key"),
        ("a", "12\n" + LINES * 2, "'12', was read as a key"),
        ("a.bin", LINES * 2 + "10", "--format text"),
    ],
)
def test_assumptions_are_stated(name, text, remark):
    assert remark in keys(save(name, text))[2]


@pytest.mark.parametrize(
    "name, content, options, cause",
    [
        ("a", npy(KEYS), "--type u32", "--type"),
        ("a", npy(KEYS)[:-3], "", "cut short"),
        ("a", npy(KEYS) * 2, "", "follow the array"),
        ("a", npy([1j]), "", "complex"),
        ("a", npy([None]), "", "object"),
        ("a", npy(np.zeros(2, "i4,f4")), "", "structured"),
        ("a", sosd(KEYS, "<u8"), "--type i32", "64-bit keys"),
        ("a_uint64", sosd(KEYS, "<u8")[:-24], "", "cut short"),
        ("a", np.array(KEYS, "<u4").tobytes(), "", "--format raw"),
        ("a.bin", bytes(8), "--column 1", "no columns"),
        ("a", "AdjacencyGraph\n" + LINES, "", "graph"),
        ("a", "sequenceChar\nab\n", "", "sequenceInt"),
        ("a", "key\nNULL\n" + LINES, "", "line 2: 'NULL'"),
        ("a", "key\noops\n" + LINES, "", "line 2: 'oops'"),
        ("a", "?\n" + LINES, "", "line 1: '?'"),
        ("a", ",key\n0,5\n1,\n2,7\n", "", "line 3: a key is missing"),
        ("a", "id,key\n1,\n2,\n3,7\n", "", "--column"),
        ("a", "id,key\n" + rows("{i},{key}"), "--column size", "no column 'size'; the header has 'id', 'key'"),
        ("a", "k,k\n1,2\n", "--column k", "2 columns are named"),
        ("a", "9,oops\n" + rows("{i},{key}"), "--column 2", "line 1: 'oops'"),
        ("a", "item,key\nnut,1\nbolt,3,2\n", "--column key", "line 3"),
        ("a", "item,key\nnut,1\nbolt,2\nTotal,3\n", "--column key", "totals"),
        ("a", "order,key\n7,1\n#8,2\n", "--column key", "row or a comment"),
        ("a", "0,1,2\n4,5,6\n", "--column 1", "--header"),
        ("a", "price\n1,5\n2,5\n3,25\n", "--column price --type f32", "name short"),
    ],
)
def test_refusals(name, content, options, cause):
    assert cause in refusal("radix", save(name, content), options)
