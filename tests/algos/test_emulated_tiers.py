"""The coder's and the sorts' AVX-512 and GFNI code, over intrinsics in plain C."""

import platform
import subprocess

import pytest
from harness import BUILD, EXHAUSTIVE

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")


@pytest.mark.parametrize("tier", ["avx2-gfni", "avx512", "avx512-gfni"])
def test_the_coder(tier):
    done = subprocess.run([BUILD / "emulated/test_crs", tier, "60" if EXHAUSTIVE else "4"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("program", ["sort", "segsort", "sort_options"])
def test_the_sorts(program):
    done = subprocess.run([BUILD / f"emulated/test_{program}", "avx512", "30" if EXHAUSTIVE else "3"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
