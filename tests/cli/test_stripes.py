"""Coding as a storage system does it: many stripes, repairs, updates and scrubbing."""

from pathlib import Path

import pytest
from harness import SUPPORT, pbench, peer, refused, run, run_ok, run_under_oclgrind

OPS = "--op encode,decode,update"
STRIPES = f"--plugin {SUPPORT}/stripes.so --code 3+2"
ONE = "--algo crs-gf --backend seq"


def test_every_coder_does_every_job_on_the_host():
    line = f"{peer('isal')} {peer('jerasure')} --algo crs-gf,crs-xor,isal,jerasure --backend seq,omp --threads 3"
    cases = run_ok(f"{line} {OPS} --code 1+1,10+4,7+9 --shard-size 1,4K,20001 --stripes 1,2,7 --reps 3")
    assert len(cases) == 8 * 3 * 3 * 3 * 3
    run_ok(f"{line} {OPS} --code 255+1,1+255 --sizes 9999 --stripes 1,4 --placement staggered,packed --packet 8")


def test_verifying():
    line = f"{peer('isal')} --algo crs-gf,crs-xor,isal --backend seq,omp --threads 3 --op verify"
    assert len(run_ok(f"{line} --code 1+1,9+3,7+9 --shard-size 1,4K,40001 --stripes 1,2,7 --reps 3")) == 6 * 27
    (case,) = run_ok(f"{ONE} --op verify --sizes 40K --max-time 0.01")
    assert case["id"] == "crs-gf/seq/size=40K/code=10+4/op=verify"
    assert case["throughput"] * case["median_ns"] / 1e9 == pytest.approx(40960, rel=0.01)


def test_a_coder_that_cannot_verify_is_skipped():
    line = f"--plugin {SUPPORT}/example.so {peer('jerasure')} --algo example,jerasure,crs-gf --backend seq,ocl"
    reasons = {(case["algo"], case["backend"]): case.get("reason") for case in run(f"{line} --op verify --sizes 4K")}
    assert "PBENCH_VERIFIES" in reasons["example", "seq"] and "PBENCH_VERIFIES" in reasons["jerasure", "seq"]
    assert "only on the CPU" in reasons["crs-gf", "ocl"] and not reasons["crs-gf", "seq"]


def test_a_verified_stripe_is_dumped_sound():
    run_ok(f"{ONE} --code 4+2 --sizes 999 --op encode,verify --dump dump")
    encoded, verified = ([path.read_bytes() for path in sorted(Path(f"dump/{i}").iterdir())] for i in (0, 1))
    assert len(encoded) == 6 and encoded == verified


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_every_job_on_a_device(shape):
    line = f"--algo crs --backend ocl --shape {shape} --shard-size 1,9001 --stripes 1,7 --reps 2"
    assert len(run_ok(f"{line} {OPS} --code 5+3")) == 24
    run_ok(f"{line} --op update --code 239+17")


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_stripes_under_oclgrind(shape):
    run_under_oclgrind(f"--algo crs --shape {shape} --op encode,update --code 3+2 --shard-size 700 --stripes 3")


def test_ids_and_params():
    cases = run_ok(f"{ONE} --sizes 40K --stripes 1,3") + run_ok(f"{ONE} --shard-size 4K --op update --stripes 1,3")
    assert [case["id"].removeprefix("crs-gf/seq/size=40K/code=10+4/") for case in cases] == [
        "op=encode",
        "op=encode/stripes=3/placement=packed",
        "op=update/placement=packed",
        "op=update/stripes=3/placement=packed",
    ]
    assert [(case["params"]["shard_size"], case["params"]["stripes"]) for case in cases] == [(4096, 1), (4096, 3)] * 2
    coded = [case["throughput"] * case["median_ns"] / 1e9 for case in cases]
    assert coded == pytest.approx([40960, 3 * 40960, 4096, 3 * 4096], rel=0.01)


def test_the_table_tells_one_stripe_from_many():
    lines = pbench(f"run {ONE} --shard-size 4K --stripes 1,37 --max-time 0 -o out.json").stdout.splitlines()
    title = next(index for index, line in enumerate(lines) if "throughput" in line)
    assert "stripes" in lines[title].split()
    assert [line.split()[4] for line in lines[title + 1 : title + 3]] == ["1", "37"]


def test_lost_is_repeatable():
    cases = run_ok(f"{ONE} --sizes 999 --op encode,decode --lost 0 --lost 3,12 --lost 12,3")
    assert [case["params"].get("lost") for case in cases] == [None, [0], [3, 12]]
    assert "no shard 14" in refused(f"run {ONE} --op decode --lost 14 --lost 0")


def test_an_update_leaves_a_sound_stripe():
    run_ok(f"{ONE} --code 4+2 --shard-size 100 --op update --stripes 3 --dump patched")
    shards = [path.read_bytes() for path in sorted(Path("patched/0").iterdir())]
    Path("data").write_bytes(b"".join(shards[:4]))
    run_ok(f"{ONE} --code 4+2 --input data --dump coded")
    assert [path.read_bytes() for path in sorted(Path("coded/0").iterdir())] == shards


def test_shards_start_on_pages_unless_staggered():
    run_ok(f"{STRIPES} --algo right {OPS},verify --shard-size 4K,16K --stripes 1,3")
    assert "page" in run(f"{STRIPES} --algo right --shard-size 4K --placement staggered", status=1)[0]["reason"]


@pytest.mark.parametrize(
    "algo, op, cause",
    [
        ("skips-last-stripe", "encode", "shard 3 of stripe 2"),
        ("skips-last-stripe", "update", "shard 3 of stripe 2"),
        ("reads-first-stripe", "decode", "shard 0 of stripe 1"),
        ("drops-old-parity", "update", "shard 3 of stripe 0"),
        ("overruns", "encode", "input shard 0 of stripe 1 was changed"),
        ("skips-last-stripe", "verify", "mismatches[2] is neither"),
        ("reads-first-stripe", "verify", "stripe 2 is sound"),
        ("trusts-all", "verify", "was missed"),
        ("trusts-none", "verify", "is sound"),
        ("skips-last-byte", "verify", "byte 4095 of shard 4 in stripe 0 was missed"),
        ("skips-first-parity", "verify", "of shard 3 in stripe 0 was missed"),
        ("mends", "verify", "input shard 4 of stripe 0 was changed"),
    ],
)
def test_mistakes_are_caught(algo, op, cause):
    (case,) = run(f"{STRIPES} --algo {algo} --op {op} --shard-size 4K --stripes 3", status=3)
    assert case["status"] == "wrong" and cause in case["reason"]


def test_a_plug_in_for_one_stripe_is_skipped_on_other_jobs():
    cases = run(f"--plugin {SUPPORT}/example.so --op encode,update --shard-size 4K --stripes 1,2")
    assert [case["status"] for case in cases] == ["ok", "skipped", "skipped", "skipped"]
    assert "PBENCH_UPDATES" in cases[1]["reason"] and "PBENCH_STRIPES" in cases[2]["reason"]


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--shard-size 4K --sizes 1M", "cannot go with"),
        ("--shard-size 0", "--shard-size"),
        ("--stripes 0", "--stripes"),
        ("--shard-size 16000G", "would hold more"),
        ("--sizes 1000G --stripes 1M", "would hold more"),
        ("--op update --lost 1", "applies only to --op decode"),
    ],
)
def test_refusals(options, cause):
    assert cause in refused(f"run {ONE} {options}")


def test_stripes_beyond_memory_are_skipped():
    assert "memory" in run(f"{ONE} --shard-size 1G --stripes 1000", status=1)[0]["reason"]


def test_the_storage_preset_has_a_figure():
    pbench(f"run {peer('isal')} --preset storage --algo crs-gf,crs-xor,isal --shard-size 4K,8K --code 4+2 --max-time 0 -o storage.json")
    pbench("plot storage.json -o figures")
    drawn = sorted(Path("figures").glob("*.svg"))
    assert len(drawn) == 3 and all(path.name.startswith("crs-storage-") for path in drawn)
    assert all("stripes 64" in path.read_text() and "shard size" in path.read_text() for path in drawn)
    assert {case["params"]["op"] for case in run_ok("--preset storage --op update --shard-size 4K")} == {"update"}
