"""The coder as a storage system meets it, beside the libraries that wrote its parity."""

import re
from pathlib import Path

import pytest
from harness import ROOT
from installed import build_and_run

MANUAL = (ROOT / "docs/storage.md").read_text()
EXAMPLES = re.findall(r"```c\n(.*?)```\n\n```\n(.*?)```", MANUAL, re.DOTALL)
PEERS = "-I/usr/include/jerasure -Wl,--no-as-needed -lisal -lJerasure"


def test_every_example_is_found():
    assert len(EXAMPLES) == MANUAL.count("```c\n") >= 3


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_manuals_example(prefix, number):
    code, output = EXAMPLES[number]
    Path("example.c").write_text(code)
    assert build_and_run("example.c", prefix, PEERS) == output


def test_own_matrices(prefix):
    assert build_and_run(ROOT / "tests/library/coding.c", prefix, f"{PEERS} -I{ROOT}") == ""
