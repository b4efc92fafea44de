"""The installed program and the tarball, away from the checkout."""

import shutil
import subprocess
from pathlib import Path

from harness import BUILD, PBENCH, ROOT, refused, run_ok


def make(*goals):
    """Packs what is built: `-o all` keeps it from being rebuilt under the other tests."""
    command = ["make", "-s", "-C", ROOT, "-o", "all", f"BUILD={BUILD}", f"PEER_FOLDER={BUILD}/tests/peers", *goals]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_install_and_uninstall(tmp_path):
    where = [f"DESTDIR={tmp_path}/stage", "PREFIX=/opt/my tools"]
    make("install", *where)
    prefix = Path("stage/opt/my tools")
    shutil.copy(prefix / "share/doc/pbench/example.c", ".")
    subprocess.run(["cc", "-shared", "-fPIC", "-I", prefix / "include", "example.c", "-o", "mine.so"], check=True)
    cases = run_ok("--plugin mine.so --algo example,isal --backend seq --sizes 1K", program=prefix / "bin/pbench")
    assert [case["algo"] for case in cases] == ["example", "isal"]
    make("uninstall", *where)
    assert [path for path in Path("stage").rglob("*") if path.is_file()] == []


def test_the_tarball_brings_its_libraries(tmp_path):
    subprocess.run(["tar", "xzf", make("dist").split()[-1]], check=True)
    (program,) = tmp_path.glob("*/bin/pbench")
    loaded = subprocess.run(["ldd", program], check=True, capture_output=True, text=True).stdout
    for library in ("libOpenCL.so.1", "libcjson.so.1", "libgomp.so.1"):
        assert f"{library} => {tmp_path}" in loaded
    assert len(run_ok("--algo crs-gf,isal,jerasure --sizes 1K", program=program)) == 7


def test_a_peer_that_is_not_built_says_how_to_build_it():
    assert "make peers" in refused("run --algo isal", program=shutil.copy(PBENCH, Path.cwd()))
