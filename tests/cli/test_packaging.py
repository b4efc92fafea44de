"""The installed program and the tarball, away from the checkout."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, PBENCH, make, pbench, refused, run_ok


def complete(prefix, *words):
    script = 'source "$0/share/bash-completion/completions/pbench"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))'
    script += '; _pbench "$0/bin/pbench"; echo "${COMPREPLY[@]}"'
    return subprocess.run(["bash", "-c", script, prefix, *words], check=True, capture_output=True, text=True).stdout.split()


def test_install_and_uninstall(tmp_path):
    where = [f"DESTDIR={tmp_path}/stage", "PREFIX=/opt/my tools"]
    make("install", *where)
    prefix = Path("stage/opt/my tools")
    shutil.copy(prefix / "share/doc/pbench/cli/plugins/example.c", ".")
    found = {"PKG_CONFIG_PATH": prefix / "lib/pkgconfig", "PKG_CONFIG_SYSROOT_DIR": tmp_path / "stage"}
    flags = subprocess.run(["pkgconf", "--cflags", "pbench"], env={**os.environ, **found}, capture_output=True, text=True).stdout
    subprocess.run(f"cc -shared -fPIC {flags.strip()} example.c -o mine.so", shell=True, check=True)
    manual = (prefix / "share/man/man1/pbench.1").read_text()
    commands = complete(prefix, "pbench", "")
    assert "run" in commands and [command for command in commands if not re.search(rf'\.BI? "?{command}', manual)] == []
    assert complete(prefix, "pbench", "re") == ["report", "recommend"]
    assert complete(prefix, "pbench", "run", "--algo", "copy,radix-") == ["copy,radix-lsd"]
    assert complete(prefix, "pbench", "gate", "--thre") == ["--threshold", "--threads"]
    assert complete(prefix, "pbench", "run", "--dist", "z") == ["zipf", "zipf-hashed"]
    assert complete(prefix, "pbench", "gate", "--cache", "") == ["warm", "cold"]
    cases = run_ok("--plugin mine.so --algo example,isal --backend seq --sizes 1K", program=prefix / "bin/pbench")
    assert [case["algo"] for case in cases] == ["example", "isal"]
    make("uninstall", *where)
    assert [path for path in Path("stage").rglob("*") if path.is_file()] == []


def test_a_tilde_that_the_shell_left_alone_means_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    make("install", "PREFIX=~/.local")
    assert f"prefix={tmp_path}/.local\n" in Path(".local/lib/pkgconfig/libpbench.pc").read_text()


def test_the_tarball_brings_its_libraries(tmp_path):
    subprocess.run(["tar", "xzf", make("dist").split()[-1]], check=True)
    (program,) = tmp_path.glob("*/bin/pbench")
    assert [*tmp_path.glob("*/lib/pbench/*graphblas*")] == []
    loaded = subprocess.run(["ldd", program], check=True, capture_output=True, text=True).stdout
    for library in ("libOpenCL.so.1", "libcjson.so.1", "libgomp.so.1"):
        assert f"{library} => {tmp_path}" in loaded
    Path("version.c").write_text("#include <pbench/algos.h>\nint main(void) { return !*pb_version(); }")
    found = {**os.environ, "PKG_CONFIG_PATH": program.parent.parent / "lib/pkgconfig"}
    subprocess.run("cc version.c $(pkgconf --cflags --libs libpbench) && ./a.out", shell=True, env=found, check=True)
    assert len(run_ok("--algo crs-gf,isal,jerasure --sizes 1K", program=program)) == 7
    pbench("run --algo all --backend seq,omp --sizes 1K --segments 4 --scales 4 --reps 1 -o all.json", program=program)
    drawn = pbench("plot all.json -o figures", program=program).stdout.split()
    assert {Path(path).name.split("-")[0] for path in drawn} == {"copy", "crs", "sort", "segsort", "bfs"}


@pytest.mark.skipif(not (BUILD / "tests/peers/graphblas.so").exists(), reason="GraphBLAS is not installed")
def test_the_tarball_has_large_peers_if_asked(tmp_path):
    make("dist-folder", "ALL=1", f"DIST={tmp_path}/all")
    assert [*tmp_path.glob("all/lib/pbench/libgraphblas*")] and run_ok("--algo graphblas --scales 6 --roots 1", program="all/bin/pbench")


def test_a_peer_that_is_not_built_says_how_to_build_it():
    assert "make peers" in refused("run --algo isal", program=shutil.copy(PBENCH, Path.cwd()))
