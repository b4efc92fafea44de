"""No profile makes a kernel's answer wrong: random valid ones, on inputs at the edges of every tile and bin.

Each round draws a profile and a kind of input from its number. PROFILE_ROUNDS=A:B runs other rounds.
"""

import functools
import json
import math
import os
import random
import re
from pathlib import Path

import pytest
from harness import EXHAUSTIVE, FULL, SPY, pbench, run, run_ok, run_under_oclgrind
from test_bfs import write_awkward_graph
from test_devices import AMD, NVIDIA
from test_drivers import INTEL, on_intel
from test_segsort import bin_edges, write_segments
from test_sort import write_awkward_keys

ROUNDS = range(*map(int, os.environ.get("PROFILE_ROUNDS", f"0:{40 if EXHAUSTIVE else 2 if FULL else 1}").split(":")))
FLOATS = ["-0", "-nan", "nan", "-inf", "0", "inf"] * 30 + [str(key) for key in range(-500, 499)]


@functools.cache
def device_settings():
    settings = json.loads(pbench("list --settings --json").stdout)["settings"]
    return [setting for setting in settings if setting["name"].startswith("ocl.")]


def draw_value(setting, draw):
    """An end of the range half of the time, and otherwise any order of magnitude in it."""
    least, most = setting["least"], setting["most"]
    between = round(math.expm1(draw.uniform(math.log1p(least), math.log1p(min(most, 64 * setting["default"] + least)))))
    value = draw.choice([least, most, between, between])
    return 1 << (value.bit_length() - 1) if setting["form"] == "power-of-two" else value


def write_profile(values):
    text = "version = 1\n" + "".join(f"{name} = {value}\n" for name, value in values.items())
    print(text)  # pytest shows it if the test fails
    Path("drawn.profile").write_text(text)
    return "--profile drawn.profile"


def random_profile(family, draw):
    settings = [setting for setting in device_settings() if setting["families"] == [family]]
    assert settings
    return write_profile({each["name"]: draw_value(each, draw) for each in settings})


def draw_items(draw):
    return draw.choice(["f32", "f64"]), draw.choice(["--payload keys", "--payload pairs", "--stable"])


def copies(draw, small):
    yield f"--algo copy --sizes 1,64,{4097 if small else 3000001}"


def codes(draw, small):
    code = draw.choice(["3+2", "5+3"] if small else ["3+2", "10+4", "17+7"])
    line = f"--code {code} --op {draw.choice(['encode', 'decode', 'update'])}"
    packet = draw.choice([8, 24, 64] + [256] * (not small))
    yield f"--algo crs {line} --packet {packet} --shard-size {8 * packet * (1 if small else 67)} --stripes 1,3"
    yield f"--algo crs-gf {line} --sizes 1,1001"


def sorts(draw, small):
    kind, payload = draw_items(draw)
    stable = payload == "--stable"
    line = f"--algo radix{',bitonic' * (not stable)}{(',insertion' if stable else ',insertion,quick') * FULL} {payload}"
    yield f"{line} {write_awkward_keys(kind, 301 if small else 70001)}"
    if not small:
        yield f"{line} --type {kind} --counts 0,1,2,31,4096,4097 --dist uniform,equal"
    if FULL and not small:
        yield f"--algo bubble{',selection,shell' * (not stable)} {payload} {write_awkward_keys(kind, 1099)}"


def segmented_sorts(draw, small):
    kind, payload = draw_items(draw)
    line = f"--algo seg-binned{draw.choice([',seg-merge', ',seg-radix', ',seg-fix']) * FULL} --type {kind} {payload}"
    yield f"{line} {write_segments(bin_edges(4) + [300] if small else bin_edges(13) + [40000] + [3] * 300, FLOATS)}"
    if not small:
        yield f"{line} --counts 0,1,30,9001 --segments 1,50 --lengths powerlaw"


def searches(draw, small):
    line = f"--algo bfs-hybrid{draw.choice([',bfs-topdown', ',bfs-vq']) * FULL}"
    yield f"{line} {write_awkward_graph(*(60, 12) if small else (3000, 90))} --root 0"
    if not small:
        yield f"{line} --graph kron,uniform,grid --scales 1,12 --roots 2"


RUNS = {"copy": copies, "crs": codes, "sort": sorts, "segsort": segmented_sorts, "bfs": searches}


@pytest.mark.parametrize("number", ROUNDS)
@pytest.mark.parametrize("shape", ["gpu", "cpu"])
@pytest.mark.parametrize("family", RUNS)
def test_random_profiles(family, shape, number):
    draw = random.Random(f"{family} {shape} {number}")
    profile = random_profile(family, draw)
    for line in RUNS[family](draw, small=False):
        run_ok(f"{line} --backend ocl --shape {shape} {profile}")


@pytest.mark.parametrize("number", ROUNDS[1:])
def test_onesweep_under_random_profiles(number):
    draw = random.Random(f"onesweep {number}")
    kind, payload = draw_items(draw)
    run_ok(f"--algo radix --backend ocl {payload} {write_awkward_keys(kind, 70001)} {random_profile('sort', draw)}", env=AMD)


@pytest.mark.parametrize("number", ROUNDS[1::2])
@pytest.mark.parametrize("shape", ["gpu", "cpu"])
@pytest.mark.parametrize("family", RUNS)
def test_random_profiles_under_oclgrind(family, shape, number):
    draw = random.Random(f"oclgrind {family} {shape} {number}")
    profile = random_profile(family, draw)
    for line in RUNS[family](draw, small=True):
        run_under_oclgrind(f"{line} --shape {shape} {profile}", draw.choice([16, 64]))


@on_intel
@pytest.mark.parametrize("number", ROUNDS[1::2])
@pytest.mark.parametrize("family", ["sort", "segsort"])
def test_sub_groups_under_random_profiles(family, number):
    draw = random.Random(f"intel {family} {number}")
    profile = random_profile(family, draw)
    run_ok(f"{next(RUNS[family](draw, small=False))} --backend ocl --shape gpu {profile}", env=INTEL)


def definitions(line, settings, env):
    """Those of the first program that a run builds."""
    Path("sources").mkdir()
    run(f"{line} --backend ocl --shape gpu {write_profile(settings)}", status=1, env={**env, "SPY_SOURCES": "sources"})
    found = re.findall(r"^#define (\w+) (\d+)U?$", min(Path("sources").iterdir()).read_text(), re.MULTILINE)
    return {name: int(value) for name, value in found}


@pytest.mark.parametrize(
    "group, per_item, bits, device, expected",
    [
        (512, 4, 6, SPY, (512, 2048, 6)),
        (256, 16, 8, {**NVIDIA, "SPY_LOCAL_BYTES": "49152"}, (256, 6144, 8)),
        (512, 16, 8, {**NVIDIA, "SPY_LOCAL_BYTES": "49152"}, (512, 9728, 8)),
        (256, 128, 11, {**SPY, "SPY_LOCAL_BYTES": "32768"}, (256, 5120, 9)),
        (2048, 1, 8, {**SPY, "POCL_MAX_WORK_GROUP_SIZE": "100"}, (64, 64, 8)),
    ],
)
def test_settings_reach_the_kernels_within_the_devices_limits(group, per_item, bits, device, expected):
    settings = {"gpu_group_size": group, "gpu_keys_per_item": per_item, "gpu_digit_bits": bits}
    built = definitions("--algo radix --counts 9", {f"ocl.sort.radix.{name}": value for name, value in settings.items()}, device)
    assert (built["GROUP_SIZE"], built["TILE"], built["DIGIT_BITS"]) == expected


def test_nvidias_limit_for_a_kernel_does_not_shrink_its_groups():
    env = {**NVIDIA, "SPY_KERNEL_GROUP": "256"}
    assert definitions("--algo copy --sizes 4K", {"ocl.copy.gpu_group_size": 1024}, env)["GROUP_SIZE"] == 1024
    assert len(list(Path("sources").iterdir())) == 1


def test_wider_digits_take_fewer_passes():
    (case,) = run_ok(f"--algo radix --backend ocl --shape cpu --counts 9000 {write_profile({'ocl.sort.radix.cpu_digit_bits': 11})}")
    launches = {kernel["name"]: kernel["launches"] for kernel in case["kernels"]}
    assert (launches["radix_scatter"], launches["radix_copy_back"]) == (3, 1)


def test_a_tile_of_one_key_for_each_work_item():
    """PoCL once compiled this so that every work-item stored, however short the segment."""
    profile = write_profile({"ocl.segsort.group_radix.gpu_tile_bytes": 1024})
    run_ok(f"--algo seg-radix --backend ocl --shape gpu --counts 30 --segments 2 {profile}")


def test_a_batch_of_steps_may_end_no_level():
    run_ok(f"--algo bfs-vq --backend ocl --shape cpu --scales 12 --roots 1 {write_profile({'ocl.bfs.largest_batch': 1})}")


@pytest.mark.skipif(not FULL, reason="slow; FULL=1 runs it")
def test_many_segments_for_one_group_each_are_launched_in_slices():
    profile = write_profile({"ocl.segsort.bins.gpu_longest": 32, "ocl.segsort.group_radix.gpu_group_size": 32})
    line = f"--algo seg-binned --backend ocl --shape gpu --counts {33 * 66000} --segments 66000 {profile}"
    run_ok(line, env={**SPY, "SPY_MAX_ITEMS": str(32 << 16)})
