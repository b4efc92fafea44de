"""Programs that were built on the released headers run on today's libraries. The fixtures never change."""

import re
from pathlib import Path

import pytest
from harness import ROOT
from installed import build_and_run, shell

RELEASED = ROOT / "tests/fixtures/released"
HEADERS = ["pbench.h", "pbench/algos.h", "pbench/opencl.h"]


def code_of(header):
    return re.sub(r"/\*.*?\*/", "", (RELEASED / "include" / header).read_text(), flags=re.DOTALL)


def binary_facts(header):
    """C expressions for what a compiled program holds: constants, offsets and sizes. Plug-ins' structs may grow."""
    code = code_of(header)
    facts = re.findall(r"#define (\w+) [\d(U]", code)
    facts += [name for body in re.findall(r"enum \{(.*?)\}", code, re.DOTALL) for name in re.findall(r"\bPB\w+", body)]
    for body, struct in re.findall(r"typedef struct \w* ?\{(.*?)\n\} (\w+);", code, re.DOTALL):
        fields = set(re.findall(r"(\w+)(?:\[.*?\])?[,;]", re.sub(r"\)\(.*?\);", ";", body, flags=re.DOTALL))) - {"reserved"}
        facts += [f"offsetof({struct}, {field})" for field in sorted(fields)]
        facts += [f"sizeof({struct})"] * struct.startswith("pb_")
    return facts


@pytest.mark.parametrize("name", ["promises", "device"])
def test_a_released_program(prefix, name):
    flags = f"-D_GNU_SOURCE -fopenmp -Wl,--no-as-needed -lm -I{RELEASED}/include"
    assert build_and_run(RELEASED / f"{name}.c", prefix, flags, OMP_STACKSIZE="128K") == ""


@pytest.mark.parametrize("header", HEADERS)
def test_constants_and_layouts_stay(prefix, header):
    facts = binary_facts(header)
    prints = "".join(f'printf("{fact} %zu\\n", (size_t)({fact}));\n' for fact in facts)
    Path("facts.c").write_text(f"#include <{header}>\n#include <stdio.h>\nint main(void) {{\n{prints}}}\n")
    old, new = (shell(f"cc -I{folder}/include facts.c && ./a.out", prefix).splitlines() for folder in (RELEASED, prefix))
    assert new == old and len(old) == len(facts) > 15


def test_functions_keep_their_types_and_are_exported(prefix):
    """A second declaration compiles only if it agrees with the first."""
    declared = re.findall(r"^(PB_API [^(]*\b(pb_\w+)\(.*?;)", "".join(map(code_of, HEADERS)), re.MULTILINE | re.DOTALL)
    uses = ", ".join(f"(void (*)(void)){name}" for _, name in declared)
    lines = ["#include <pbench/opencl.h>", *(text for text, _ in declared), f"void (*used[])(void) = {{{uses}}};", "int main(void) { return !*used; }"]
    Path("calls.c").write_text("\n".join(lines))
    assert len(declared) > 50 and build_and_run("calls.c", prefix) == ""
