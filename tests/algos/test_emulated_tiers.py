"""The erasure coder's AVX-512 and GFNI code, over intrinsics in plain C."""

import platform
import subprocess

import pytest
from harness import BUILD, EXHAUSTIVE


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")
@pytest.mark.parametrize("tier", ["avx2-gfni", "avx512", "avx512-gfni"])
def test_the_coder(tier):
    done = subprocess.run([BUILD / "emulated/test_crs", tier, "60" if EXHAUSTIVE else "4"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
