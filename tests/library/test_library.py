"""The installed libraries, as another program's author meets them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT
from installed import LIBRARIES, build_and_run, shell

PAGES = "".join((ROOT / f"docs/{name}.md").read_text() for name in ("library", "python", "bfs"))
# Each example in the manual is followed by what it prints.
EXAMPLES = re.findall(r"```(c|python)\n(.*?)```\n\n```\n(.*?)```", PAGES, re.DOTALL)


def test_every_example_is_found():
    assert len(EXAMPLES) == len(re.findall(r"```(?:c|python)\n", PAGES)) >= 6


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_manuals_example(prefix, number):
    language, code, output = EXAMPLES[number]
    Path(f"example.{language}").write_text(code)
    if language == "c":
        assert build_and_run("example.c", prefix) == output
    else:
        assert shell(f"{sys.executable} example.python", prefix, LD_LIBRARY_PATH=f"{prefix}/lib") == output


@pytest.mark.parametrize(
    "arguments",
    [
        "keys[::2]",
        "keys.astype('float16')",
        "keys.astype('>f8')",
        "keys.reshape(2, 4)",
        "np.frombuffer(keys.tobytes())",
        "keys, np.arange(8)",
        "keys, np.arange(16, dtype='uint32')[::2]",
        "keys, np.arange(7, dtype='uint32')",
        "keys, keys.view('uint32')[:8]",
    ],
)
def test_the_python_recipe_refuses_an_array_that_it_would_corrupt(prefix, arguments):
    (recipe,) = (code for _, code, _ in EXAMPLES if "ndpointer" in code)
    attempt = f"""
keys = np.arange(8.0, 0, -1)
try:
    sort({arguments})
except (ctypes.ArgumentError, TypeError, ValueError):
    print("refused", keys.tolist() == list(range(8, 0, -1)))
"""
    Path("attempt.py").write_text(recipe + attempt)
    assert shell(f"{sys.executable} attempt.py", prefix, LD_LIBRARY_PATH=f"{prefix}/lib").endswith("\nrefused True\n")


def test_cmake_finds_a_copy_that_was_moved(prefix):
    shutil.copytree(prefix, "my tools", symlinks=True)
    examples = {name: next(example for example in EXAMPLES if f"<pbench/{header}>" in example[1]) for name, header in [("pbench", "algos.h"), ("opencl", "opencl.h")]}
    lines = ["cmake_minimum_required(VERSION 3.13)", "project(user C)", "find_package(pbench 0.1 REQUIRED COMPONENTS opencl)", "find_package(pbench REQUIRED)"]
    for name, (_, code, _) in examples.items():
        Path(f"{name}.c").write_text(code)
        lines += [f"add_executable({name} {name}.c)", f"target_link_libraries({name} pbench::{name})"]
    lines += ["find_package(pbench 99 QUIET)", "if(pbench_FOUND)", "message(FATAL_ERROR 99)", "endif()"]
    Path("CMakeLists.txt").write_text("\n".join(lines))
    shell('cmake -B out -DCMAKE_PREFIX_PATH="$PWD/my tools" && cmake --build out', prefix, MAKEFLAGS="", CFLAGS="")
    for name, (_, _, output) in examples.items():
        assert shell(f"out/{name}", prefix) == output and f"{Path.cwd()}/my tools/lib" in shell(f"ldd out/{name}", prefix)


def test_a_static_link_leaves_the_programs_own_names_free(prefix):
    _, code, output = EXAMPLES[0]
    Path("example.c").write_text(code + "int sorter_run, machine_tuning, gf_multiply;\n")
    # glibc warns that libgomp, linked statically, could call dlopen.
    assert build_and_run("example.c", prefix, flags="-static 2>/dev/null", static="--static") == output


@pytest.mark.parametrize("name", ["promises", "bad_arguments", "process", "searching", "device", "device_buffers", "device_order"])
def test_program(prefix, name):
    flags = f"-D_GNU_SOURCE -fopenmp -Wl,--no-as-needed -lm -I{ROOT}"
    assert build_and_run(ROOT / f"tests/library/{name}.c", prefix, flags, OMP_STACKSIZE="128K") == ""


@pytest.mark.parametrize("compiler", ["cc -x c -std=c99", "c++ -x c++ -std=c++11"])
@pytest.mark.parametrize("header", ["pbench/algos.h", "pbench/opencl.h"])
def test_a_header_stands_alone(prefix, compiler, header):
    assert shell(f"{compiler} -Wall -Wextra -pedantic -fsyntax-only -I{prefix}/include -include {header} /dev/null", prefix) == ""


@pytest.mark.parametrize("compiler", ["cc -x c -std=c11", "c++ -x c++ -std=c++11"])
def test_the_plug_in_headers_stand_alone(prefix, compiler):
    assert shell(f"{compiler} -Wall -Wextra -pedantic -fsyntax-only -I{prefix}/include -include pbench_opencl.h /dev/null", prefix) == ""


@pytest.mark.parametrize("name, header", zip(LIBRARIES, ["algos.h", "opencl.h"]))
@pytest.mark.parametrize("tool, suffix", [("nm -D", "so"), ("nm -g", "a")])
def test_exactly_the_headers_functions_are_exported(prefix, name, header, tool, suffix):
    exported = re.findall(r"^\w+ \w (\S+)", shell(f"{tool} --defined-only {prefix}/lib/{name}.{suffix}", prefix), re.MULTILINE)
    declared = re.findall(r"^PB_API [^(]*\b(pb_\w+)\(", (prefix / "include/pbench" / header).read_text(), re.MULTILINE)
    assert declared and sorted(exported) == sorted(declared)


@pytest.mark.parametrize("name", LIBRARIES)
def test_nothing_can_print_or_exit(prefix, name):
    needed = set(re.findall(r"U (?:__)?(\w+?)(?:_chk)?\b", shell(f"nm -u {prefix}/lib/{name}.a", prefix)))
    banned = "printf vprintf fprintf vfprintf puts fputs putchar fwrite write perror stdout stderr exit _exit abort assert_fail"
    assert "free" in needed and needed & set(banned.split()) == set()


def test_libpbench_has_a_versioned_name_and_needs_only_the_runtimes(prefix):
    section = shell(f"readelf -d {prefix}/lib/libpbench.so", prefix)
    assert "soname: [libpbench.so.0]" in section
    needed = set(re.findall(r"Shared library: \[(\w+)", section))
    assert "libc" in needed and needed <= {"libc", "libm", "libgomp", "libomp", "libpthread", "ld"}


def check_layers(files):
    for name, included in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"#include {included}\n")
    return subprocess.run([sys.executable, ROOT / ".ci/check_layers.py"], capture_output=True, text=True)


@pytest.mark.parametrize(
    "name, included, fault",
    [
        ("cli/main.c", "<pbench/algos.h>", None),
        ("cli/main.c", '"algos/sort/keys.h"', "may not include"),
        ("datasets/keys.c", '"../algos/sort/keys.h"', "may not include"),
        ("algos/sort/keys.c", '"cli/a.h"', "may not include"),
        ("cli/plugins/builtin/sort.c", '"cli/a.h"', "may not include"),
        ("cli/b.c", '"cli/a.h"', "include cycle"),
    ],
)
def test_the_layering_check_finds_planted_faults(name, included, fault):
    tree = dict.fromkeys(["algos/include/pbench/algos.h", "algos/sort/keys.h", "cli/b.h"], "<stddef.h>")
    done = check_layers({**tree, "cli/a.h": '"cli/b.h"', name: included})
    assert done.returncode == bool(fault) and (fault or "0 faults") in done.stdout
