"""Commands, options and plans."""

import json
import os
import platform
import re

import pytest
from harness import FAULTY, NO_PLATFORM, SUPPORT, parse, pbench, refused, run, run_ok

BAD_LINES = [
    ("rnu", "did you mean 'run'"),
    ("run", "--algo"),
    ("run --algo crs-fg", "did you mean 'crs-gf'"),
    ("run --algo crs --szies 1K", "did you mean '--sizes'"),
    ("run --algo crs --sizes", "needs a value"),
    ("run --algo crs --quiet=yes", "takes no value"),
    ("run --algo crs 32K", "unexpected argument '32K'"),
    ("run --algo crs --sizes 0", "outside"),
    ("run --algo crs --sizes 1M..32K", "ends before"),
    ("run --algo crs --backend opm", "did you mean 'omp'"),
    ("run --algo crs --backend cuda", "none of the chosen"),
    ("run --algo crs --op decdoe", "did you mean 'decode'"),
    ("run --algo crs --code 200+57", "257 shards"),
    ("run --algo crs --code 0+4", "at least one"),
    ("run --algo crs --code 10,4", "such as 10+4"),
    ("run --algo crs --code 10+4x", "such as 10+4"),
    ("run --algo crs --lost 1", "only to --op decode"),
    ("run --algo crs --op decode --lost 14", "no shard 14"),
    ("run --algo crs --op decode --lost 1,1", "twice"),
    ("run --algo crs --op decode --lost 0,1,2,3,4", "at most 4"),
    ("run --algo crs --packet 12", "multiple of 8"),
    ("run --algo crs-gf --packet 64", "it is for crs-xor"),
    ("run --algo copy --code 4+2", "applies to none"),
    ("run --algo crs --threads 0", "--threads"),
    ("run --algo crs --reps 0", "--reps"),
    ("run --algo crs --seed -1", "--seed"),
    ("run --algo crs --max-time nan", "--max-time"),
    ("run --algo crs --isa sse", "--isa"),
    ("run --algo crs --device no-such-device", "the devices are 0"),
    ("run --algo crs --case crs-gf/seq/size=32K", "did you mean"),
    ("run --algo crs --input missing.bin", "missing.bin"),
    ("run --algo crs --input . ", "directory"),
    ("run --algo crs --input /bin/sh --sizes 1K", "cannot go with --input"),
    ("run --algo crs,copy --input /bin/sh", "one family"),
    ("run --algo crs --plugin missing.so", "missing.so"),
    (f"run --algo crs --plugin {SUPPORT}/opencl_spy.so", "not a pbench plug-in"),
    (f"run --algo right --shape gpu {FAULTY}", "ocl back end"),
    ("run --algo crs --sizes 1..1G --threads 1..1K --packet 8..1M --code 1+1,2+1,3+1,4+1,5+1,6+1,7+1,8+1"
     " --op encode,decode --matrix good,original", "the limit is 100000"),
    ("run --algo nonsense -o missing/out.json", "cannot write 'missing/out.json'"),
    ("run --algo crs -o .", "cannot write"),
    ("plot", "missing"),
]


@pytest.mark.parametrize("line, cause", BAD_LINES)
def test_bad_usage_exits_2_before_any_work(line, cause):
    assert cause in refused(line)
    assert os.listdir() == []


def test_every_command_has_help_with_examples():
    commands = re.findall(r"^  (\w+)  ", pbench("--help").stdout, re.MULTILINE)
    assert {"run", "list", "devices", "plot"} <= set(commands)
    for command in commands:
        assert f"  pbench {command}" in pbench(f"{command} --help").stdout.partition("Examples:")[2]
    assert re.match(r"pbench \d+\.\d+\.\d+ \(commit", pbench("--version").stdout)


def test_list_and_help_show_the_same_options():
    listed = json.loads(pbench(f"list --json --plugin {SUPPORT}/example.so").stdout)
    algorithms = {algorithm["name"]: algorithm for algorithm in listed["algorithms"]}
    assert algorithms["crs-gf"]["backends"] == ["seq", "omp", "ocl"]
    assert "packet" in algorithms["crs-xor"]["options"] and "packet" not in algorithms["example"]["options"]
    help_text, list_text = pbench("run --help").stdout, pbench("list").stdout
    for option in {name for algorithm in algorithms.values() for name in algorithm["options"]}:
        assert f"--{option} " in help_text and f"--{option} " in list_text


def test_devices_with_and_without_a_platform():
    device = json.loads(pbench("devices --json").stdout)["devices"][0]
    assert device["name"] in pbench("devices").stdout
    assert "no OpenCL platform" in pbench("devices", env=NO_PLATFORM).stdout


def test_default_crs_sweep():
    cases = parse(pbench("run --algo crs --dry-run -o -").stdout)["cases"]
    assert {case["status"] for case in cases} == {"planned"}
    assert sorted({case["params"]["size"] for case in cases}) == [32768 << n for n in range(14)]
    assert len({case["id"] for case in cases}) == len(cases) == 14 * 2 * 3
    assert all(case["params"]["shard_size"] * 10 < 1.1 * case["params"]["size"] for case in cases)
    assert os.listdir() == []


def test_case_options_multiply_only_the_cases_that_they_affect():
    ids = pbench("run --algo CRS --sizes 1k,1KiB --threads 1,3 --packet 8,64 --backend SEQ,omp --dry-run")
    kinds = [line.split("/size")[0] for line in ids.stdout.split()]
    assert kinds == ["crs-gf/seq"] + ["crs-xor/seq"] * 2 + ["crs-gf/omp"] * 2 + ["crs-xor/omp"] * 4


def test_case_keeps_only_those_named_whatever_the_seed_and_isa():
    ids = [case["id"] for case in run("--algo crs --sizes 1K,2K --dry-run")]
    kept = run_ok(f"--algo crs --sizes 1K,2K --case {ids[7]} --case {ids[0]} --seed 9 --isa scalar")
    assert [case["id"] for case in kept] == [ids[0], ids[7]]


def test_a_cap_that_the_cpu_lacks_is_reported():
    line = "run --algo crs-gf --backend seq --sizes 4K --reps 1 --isa"
    foreign = "avx2" if platform.machine() == "aarch64" else "neon"
    assert f"this CPU lacks {foreign}, so the cases use scalar" in pbench(f"{line} {foreign}").stderr
    assert "lacks" not in pbench(f"{line} scalar").stderr


def test_the_isa_option_outranks_the_environment():
    line = "--algo crs-gf --backend seq --sizes 4K"
    best = run_ok(line)[0]["isa"]
    assert run_ok(line, env={"PBENCH_ISA": "scalar"})[0]["isa"] == "scalar"
    cap = "neon" if best == "neon" else "avx512"
    assert run_ok(f"{line} --isa {cap}", env={"PBENCH_ISA": "scalar"})[0]["isa"] == best


def test_an_option_given_twice_keeps_its_last_value_and_says_so():
    done = pbench("run --algo crs --algo copy --backend seq --sizes 1K --sizes 2K --case copy/seq/size=2K --case copy/seq/size=2K --dry-run")
    assert done.stdout == "copy/seq/size=2K\n" and done.stderr.count("twice") == 2
    assert "--sizes was given twice; the last value, '2K', replaces '1K'" in done.stderr


@pytest.mark.parametrize("env, threads", [({"OMP_NUM_THREADS": "5,2"}, 5), ({"OMP_NUM_THREADS": "5", "OMP_THREAD_LIMIT": "3"}, 3)])
def test_the_default_thread_count_follows_openmp_s_settings(env, threads):
    assert run_ok("--algo copy --backend omp --sizes 1K", env=env)[0]["threads"] == threads
