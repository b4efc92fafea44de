"""The reader of profiles, in the installed library."""

import ctypes
import math
import subprocess
from pathlib import Path

import pytest
from harness import ROOT
from installed import build_and_run, shell

PB_OK, PB_ERROR_FILE, PB_ERROR_PROFILE = 0, 19, 20
WHOLE, POWER_OF_TWO, ODD, REAL = range(4)
SETTING, CELL = "copy.stream_from_bytes", "segsort.method.seq.1024.4"
CLEAN = f"# Tuned\nversion = 1\ncpu = Some CPU @ 2 GHz\n\n{SETTING} = 4096\n{CELL} = seg-fix\nnew.name = é\n"
ENTRIES = [("version", "1", None, 2, True), ("cpu", "Some CPU @ 2 GHz", None, 3, True), (SETTING, "4096", 4096, 5, True), (CELL, "seg-fix", None, 6, True), ("new.name", "é", None, 7, False)]


class Fault(ctypes.Structure):
    _fields_ = [("line", ctypes.c_uint32), ("message", ctypes.c_char * 252)]


class Entry(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("value", ctypes.c_char_p), ("number", ctypes.c_double), ("line", ctypes.c_uint32), ("is_known", ctypes.c_bool)]


class Setting(ctypes.Structure):
    _fields_ = [(name, ctypes.c_char_p) for name in ("name", "meaning", "families")] + [("reach", ctypes.c_uint32), ("form", ctypes.c_int), ("least", ctypes.c_double), ("most", ctypes.c_double)]


@pytest.fixture(scope="module")
def lib(prefix):
    library = ctypes.CDLL(f"{prefix}/lib/libpbench.so.0")
    library.pb_profile_entry_at.restype = ctypes.POINTER(Entry)
    library.pb_setting_at.restype = ctypes.POINTER(Setting)
    return library


def read_path(lib, path):
    """The profile's entries, or else the status, the line at fault and the message."""
    profile, fault = ctypes.c_void_p(1), Fault()
    status = lib.pb_profile_read(path.encode(), ctypes.byref(profile), ctypes.byref(fault))
    if status != PB_OK:
        assert profile.value is None
        return status, fault.line, fault.message.decode(errors="replace")
    entries = []
    while entry := lib.pb_profile_entry_at(profile, ctypes.c_size_t(len(entries))):
        own = entry.contents
        entries.append((own.name.decode(), own.value.decode(), None if math.isnan(own.number) else own.number, own.line, own.is_known))
    lib.pb_profile_free(profile)
    return entries


def read(lib, content):
    Path("a.profile").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_path(lib, "a.profile")


SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-16LE": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "tabs": CLEAN.replace(" = ", "\t=\t").replace("\n", "\t\n\t"),
    "no spaces": CLEAN.replace(" = ", "="),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0"),
    "trailing comments": CLEAN.replace("\n", " # was = 2\n"),
    "Latin-1 comment": CLEAN.encode().replace(b"Tuned", b"R\xe9gl\xe9"),
    "no last newline": CLEAN.rstrip(),
    "capitals": CLEAN.replace(SETTING, SETTING.upper()).replace("version", "Version"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_equals_the_clean_one(lib, form):
    assert read(lib, SAVED[form]) == ENTRIES


REFUSED = {
    **{value: (CLEAN.replace("4096", value), 5, "not a plain decimal") for value in ("4K", "1e3", "0x10", "4,096", "4 096", "nan", "inf", ".", "", '"4096"')},
    **{value[:20]: (CLEAN.replace("4096", value), 5, "a whole number from 0 to") for value in ("-1", "0.5", str(2**64), "9" * 400)},
    "unknown method": (CLEAN.replace("seg-fix", "seg-best"), 6, "must be seg-auto, "),
    "unknown version": (CLEAN.replace("version = 1", "version = 2"), 2, "reads version 1"),
    "no version": (CLEAN.replace("version = 1", ""), 1, "needs the line"),
    "empty": ("", 1, "needs the line"),
    "no hardware": (CLEAN.replace("Some CPU @ 2 GHz", ""), 3, "cpu has no value"),
    "cut in a name": (CLEAN[: CLEAN.index("from_bytes")], 5, "neither `name = value`"),
    "cut in a method": (CLEAN[: CLEAN.index("fix")], 6, "must be seg-auto, "),
    "cut in UTF-16": (CLEAN.encode("utf-16")[:-5], 7, "UTF-16"),
    "zeros after a crash": (CLEAN + "\0" * 100, 8, "not text"),
    "merge conflict": (CLEAN.replace("\n\n", "\n=======\n"), 4, "neither `name = value`"),
    "binary": (b"\x7fELF\x02\x01\x01\0", 1, "not text"),
    "result file": ('{\n"format": "pbench-results"\n}\n', 1, "neither `name = value`"),
    "two numbers": (CLEAN + f"{SETTING} = 1\n", 8, "another value on line 5"),
    "two methods": (CLEAN + f"{CELL} = seg-loop\n", 8, "another value on line 6"),
    "too many lines": (CLEAN + "a = 1\n" * 5000, 4099, "at most 4096"),
    "too large": (CLEAN + "#" * 2**20, 8, "limit of 1 MiB"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_refusal_names_its_line(lib, fault):
    content, line, words = REFUSED[fault]
    status, found_line, message = read(lib, content)
    assert (status, found_line) == (PB_ERROR_PROFILE, line) and words in message


def test_every_setting_is_held_to_its_range_and_form(lib):
    index = 0
    while row := lib.pb_setting_at(ctypes.c_size_t(index)):
        own, index = row.contents, index + 1
        misshapen = {WHOLE: [own.least + 0.5], POWER_OF_TWO: [own.least * 3], ODD: [own.least + 1], REAL: []}[own.form]
        for value in (own.least, own.most):
            assert read(lib, f"version = 1\n{own.name.decode()} = {value:.9f}")[1][2] == value
        for value in (own.least - 1, own.most + 1, own.most * 2 + 1, *misshapen):
            assert read(lib, f"version = 1\n{own.name.decode()} = {value:.9f}")[:2] == (PB_ERROR_PROFILE, 2)
    assert index > 0


def test_repeats_that_agree_and_unknown_names_are_taken(lib):
    entries = read(lib, CLEAN + f"{SETTING} = +04096.0\nnew.name = other\nsegsort.method.cuda.1.1 = seg-new\n")
    assert [(entry[2], entry[4]) for entry in entries[-3:]] == [(4096, True), (None, False), (None, False)]


def test_what_is_no_profile_file(lib):
    assert read_path(lib, "/dev/zero")[:2] == (PB_ERROR_PROFILE, 1)
    assert read_path(lib, ".") == (PB_ERROR_FILE, 0, "Is a directory")
    assert read_path(lib, "absent") == (PB_ERROR_FILE, 0, "No such file or directory")


def make_comma_locale():
    """With only what it needs, so localedef warns of the rest, and no package of locales is needed."""
    letters = "".join(f"<U{code:04X}> \\x{code:02x}\n" for code in range(128))
    Path("charmap").write_text(f"<code_set_name> ANSI_X3.4-1968\nCHARMAP\n{letters}END CHARMAP\n")
    Path("source").write_text('LC_NUMERIC\ndecimal_point "<U002C>"\nthousands_sep "<U002E>"\ngrouping 3\nEND LC_NUMERIC\n')
    subprocess.run("localedef -c -f ./charmap -i ./source ./comma", shell=True, capture_output=True, check=False)


def test_a_program_with_profiles(prefix):
    make_comma_locale()
    flags = f"-D_GNU_SOURCE -Wl,--no-as-needed -lm -I{ROOT}"
    assert build_and_run(ROOT / "tests/library/profiles.c", prefix, flags, LOCPATH=str(Path.cwd())) == ""


def test_only_open_and_fopen_could_find_a_profile(prefix):
    """profiles.c watches those calls."""
    needed = set(shell(f"nm -u {prefix}/lib/libpbench.a", prefix).split())
    assert "fopen" in needed and needed & {"getenv", "secure_getenv", "environ", "openat", "opendir"} == set()
