"""`pbench selftest`, and the choice of what it checks."""

import re

from harness import SPY, SUPPORT, pbench, peer, refused


def check(options, **how):
    """The algorithms that were checked, and the number of cases that passed."""
    text = pbench(f"selftest {options}", **how).stdout
    return {name for names in re.findall(r"^  --algo (\S+)", text, re.MULTILINE) for name in names.split(",")}, int(text.splitlines()[-1].split()[0])


def test_every_algorithm():
    lines = pbench("selftest").stdout.splitlines()
    assert '"compiler"' in lines[0] and lines[-1].endswith("0 wrong, 0 failed, 0 skipped") and int(lines[-1].split()[0]) > 500


def test_a_broken_device_fails_it():
    done = pbench("selftest --algo copy,bfs --backend ocl", status=1, env={**SPY, "SPY_FAIL_BUILD": "1"})
    assert "planted_syntax_error" in done.stdout and done.stdout.splitlines()[-1].startswith("0 cases passed")


def test_algorithms_are_chosen_by_name_or_family():
    assert check("--algo shell,crs --backend seq")[0] == {"shell", "crs-gf", "crs-xor"}
    assert check(f"--plugin {SUPPORT}/example.so --algo example,copy --backend seq")[0] == {"example", "copy"}
    assert check(f"{peer('isal')} --algo isal --backend seq")[0] == {"isal"}
    assert "nonesuch" in refused("selftest --algo nonesuch")


def test_each_thread_count_is_a_case():
    one, three = (check(f"--algo copy --backend omp --threads {threads}")[1] for threads in ("5", "2,3,7"))
    assert three == 3 * one > 0
    assert "--threads" in pbench("selftest --algo copy --threads 0", status=2).stderr
