"""Pipes, compressed files, archives, and files that are not what they seem."""

import bz2
import gzip
import io
import lzma
import os
import pickle
import subprocess
import tarfile
import zipfile

import pytest
from harness import run_ok
from input_files import keys, read, refusal, save, search

KEYS = [key * 7919 % 1000 for key in range(300)]
TEXT = "".join(f"{key}\n" for key in KEYS).encode()
MATRIX = "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3\n"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, text in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return stream.getvalue()


def zstd_frame(content, window_log=20):
    """One block, stored as it is."""
    return b"\x28\xb5\x2f\xfd\x00" + bytes([window_log - 10 << 3]) + (len(content) << 3 | 1).to_bytes(3, "little") + content


PACKED = {
    "gzip": gzip.compress(TEXT),
    "bzip2": bz2.compress(TEXT),
    "xz": lzma.compress(TEXT),
    "zstd": zstd_frame(TEXT),
    "zip member ключи.txt": zipped({"README.md": "1", "ключи.txt": TEXT, "LICENSE": "2", "__MACOSX/._k": "3", "meta.k": "4"}),
    "zip member threadmetrics.txt": zipped({"threadmetrics.txt": TEXT, "data_readme.txt": "1", "k.README": "2"}),
    "zip member k.gz, gzip": zipped({"k.gz": gzip.compress(TEXT)}),
    "gzip, tar member d/license_plates": tarred({"d/license_plates": TEXT.decode(), "d/.DS_Store": "1"}),
}


@pytest.mark.parametrize("packing", PACKED)
def test_packing_is_known_by_content(packing):
    _, found, said = keys(save("a.txt", PACKED[packing]))
    assert found == KEYS and f"(from {packing})" in said
    assert "cut short" in refusal("radix", save("half", PACKED[packing][: len(PACKED[packing]) // 3]))


def test_gzip_checksums_are_checked_in_every_part():
    whole = gzip.compress(TEXT, 0)
    changed = whole.replace(b"\n919\n", b"\n918\n")
    assert keys(save("a", whole + whole + bytes(9)))[1] == KEYS * 2
    for damaged in (changed, changed + whole, whole + changed, whole + whole[1:]):
        assert "damaged" in refusal("radix", save("a", damaged))


@pytest.mark.parametrize("window_log", [27, 31])
def test_zstd_with_a_long_window(window_log):
    frame = zstd_frame(TEXT, window_log)
    assert keys(save("a", frame + frame + bytes(9)))[1] == KEYS * 2
    with open(save("a", frame), "rb") as packed:
        assert keys("-", stdin=packed)[1] == KEYS
    for damaged in (frame + frame[:-1], frame + b"12\n"):
        assert "damaged" in refusal("radix", save("a", damaged))


def test_the_choice_of_a_member():
    save("a", tarred({"m/m_coord.mtx": "x", "m/m.mtx": MATRIX, "m/m_b.mtx": "x"}))
    assert search("a", "--root 1")[1] == {"1": 0, "2": 1, "3": 2}
    assert "east.el, west.el" in refusal("bfs", save("a", zipped({"east.el": "1 2", "readme.txt": "", "west.el": "1 2"})))
    assert "only read-me" in refusal("bfs", save("a", zipped({"readme.txt": "1 2"})))
    assert search(save("a", zipped({"a.adjlist": "1 2 3\n"})), "--root 1")[1] == {"1": 0, "2": 1, "3": 1}


def test_a_file_that_expands_too_far_is_refused():
    """Its parts hold 16 GiB."""
    assert "past the limit of 256 MiB" in refusal("radix", save("a", gzip.compress(b"1\n" * 2**22) * 2048))
    run_of_ones = (2**17 << 3 | 2).to_bytes(3, "little") + b"1"
    assert "past the limit of 256 MiB" in refusal("radix", save("a", zstd_frame(b"")[:-3] + run_of_ones * 2**17))


def test_crs_codes_the_bytes_as_they_are():
    case, _ = read("crs", save("a.gz", PACKED["gzip"]), "")
    assert case["params"]["size"] == len(PACKED["gzip"])


@pytest.mark.parametrize("path", ["-", "/dev/stdin"])
def test_a_pipe_serves_every_case(path):
    cases = run_ok(f"--algo radix --backend seq --type u32,f64 --payload keys,pairs --input {path}", input=TEXT.decode())
    assert [case["params"]["count"] for case in cases] == [len(KEYS)] * 4
    assert search(path, "--root 2", input=MATRIX)[1] == {"2": 0, "3": 1}
    assert read("crs", path, "", input="12345")[0]["params"]["size"] == 5


def test_a_named_pipe_of_packed_data():
    os.mkfifo("pipe")
    with subprocess.Popen(["timeout", "400", "cp", save("a.zip", zipped({"k": TEXT})), "pipe"]):
        assert keys("pipe")[1] == KEYS
    assert "device" in refusal("radix", "/dev/zero")


@pytest.mark.parametrize(
    "content, kind",
    [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS pointer"),
        ("\n<!doctype HTML>\n<title>Sign in</title>", "HTML page"),
        ("404: Not Found", "error message"),
        ("<?xml version='1.0'?>\n<Error><Code>AccessDenied</Code></Error>", "error page"),
        ("<?xml version='1.0'?>\n<graphml xmlns='x'>", "GraphML"),
        ("<?xml version='1.0'?>\n<gexf>", "GEXF"),
        ('{\n "links": [[1, 2]]}', "JSON"),
        ("[1, 2]\n[2, 3]\n", "JSON"),
        ('Creator "x"\ngraph\n[\n node [ id 1 ]\n]', "GML"),
        ("digraph G {\n 1 -> 2;\n}", "DOT"),
        ("# a\nb 1\n# b\nc 1\n# c\nd 2\n# d\na 1\n", "LGL"),
        (b"PAR1\x15\x04\0PAR1", "Parquet"),
        (b"\x89HDF\r\n\x1a\n\0", "HDF5"),
        (pickle.dumps([(1, 2)]), "pickle"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "Excel"),
        (gzip.compress(b"<html>\n<body>"), "HTML page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",  # packed files hold the time, and workers must agree on ids
)
@pytest.mark.parametrize("algo", ["radix", "bfs"])
def test_a_refusal_says_what_the_file_is(algo, content, kind):
    assert kind in refusal(algo, save("a.txt.gz", content))


def test_a_failed_download_is_no_raw_keys():
    assert "LFS" in refusal("radix", save("a.bin", "version https://git-lfs.github.com/spec/v1\n\n"), "--format raw")
