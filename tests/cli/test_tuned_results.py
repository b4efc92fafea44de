"""Tuned and default cases stay apart in every command that reads results."""

import csv
import html
import json
import re
from pathlib import Path

import pytest
from harness import SANITIZED, pbench, refused
from invented import invent, panels, series

SORTS = "--algo radix,bitonic --backend seq --sizes 4K,64K"
# Names come from the settings alone, and scripts keep them, so they must never change.
A, B = "tuned-792db0", "tuned-cdd49b"
VALUES = {A: 1, B: 2}


def write(name, profile, options, time_of, peer=None, **more):
    """Both profiles have the same file name. The algorithm `peer` is marked as a plug-in's."""
    if profile in VALUES:
        Path(profile).mkdir(exist_ok=True)
        Path(profile, "this.profile").write_text(f"version = 1\ncopy.stream_from_bytes = {VALUES[profile]}\n")
        options += f" --profile {profile}/this.profile"
    document = invent(options, time_of, name, **more)
    for case in document["cases"]:
        if case["algo"] == peer:
            case["plugin"] = "peer.so"
    Path(name).write_text(json.dumps(document))


def sorts(profile, options=SORTS, **more):
    """Radix runs at 1, 4 or 2 GB/s by the profile, and bitonic always at 1.25."""
    rate = {"default": 1, A: 4, B: 2}[profile]
    write(f"{profile}.json", profile, options, lambda algo, size, **_: size / (rate if algo == "radix" else 1.25), **more)
    return f"{profile}.json"


@pytest.fixture(params=["together", "merged"])
def files(request):
    names = " ".join(map(sorts, [A, "default", B]))
    if request.param == "merged":
        pbench(f"merge {names} -o all.json")
    return names if request.param == "together" else "all.json"


def rows(text):
    return [re.split(r"  +", line.strip()) for line in text.splitlines()]


def sheet(line):
    return list(csv.DictReader(pbench(f"{line} --format csv").stdout.splitlines()))


def test_a_table_names_each_cases_profile_and_ranks_them_apart(files):
    text = pbench(f"table {files}", **SANITIZED).stdout
    assert [(row[0], row[-1]) for row in rows(text) if row[1:4] == ["4 KiB", "1K", "radix"]] == [(A, "4.00 GB/s"), ("default", "1.00 GB/s"), (B, "2.00 GB/s")]
    assert "Profile default: bitonic seq wins at 2 of 2 points" in text and f"Profile {A}: radix seq wins at 2 of 2 points, by 3.20×" in text
    assert f"The profile {B} is from this.profile." in text and "repeat" not in text


def test_the_baseline_shows_what_tuning_gained(files):
    table = rows(pbench(f"table {files} --baseline profile=default").stdout)
    assert ["algo", "size", "default", A, B] in table
    assert ["radix", "64 KiB", "1.00", "4.00", "2.00"] in table and ["bitonic", "4 KiB", "1.00", "1.00", "1.00"] in table


def test_other_series_and_baselines_stay_within_a_profile(files):
    table = rows(pbench(f"table {files} --baseline radix --series algo").stdout)
    assert ["default", "4 KiB", "1.00", "1.25"] in table and [A, "4 KiB", "1.00", "0.31"] in table
    assert [A, "64 KiB", "4.00", "1.25"] in rows(pbench(f"table {files} --x size").stdout)


def test_a_profile_is_chosen_by_its_name_or_its_file(files):
    def chosen(value):
        return {row["profile"] for row in sheet(f"table {files} --only profile={value}")}

    assert chosen("default") == {"default"} and chosen(A) == {A} and chosen(f"default,{B}") == {"default", B}
    assert chosen("tuned") == chosen("this") == chosen("some/this.profile") == {A, B}
    assert f"could be any of {A}, {B}" in refused(f"table {files} --baseline profile=tuned")
    assert f"they have {A}, default, {B}" in refused(f"table {files} --only profile=other")


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
def test_a_tuned_file_alone_is_marked(form):
    assert f"profile {A}" in pbench(f"table {sorts(A)} --format {form}").stdout
    assert "profile" not in pbench(f"table {sorts('default')} --format {form}").stdout


def test_a_label_names_a_profile_but_never_joins_two():
    names = f"{sorts('default')} {sorts(A, labels={'profile': 'mine'})}"
    assert ["algo", "size", "default", "mine"] in rows(pbench(f"table {names} --series profile").stdout)
    names += " " + sorts(B, labels={"profile": "mine"})
    assert {row["profile"] for row in sheet(f"export {names}")} == {"default", f"mine ({A})", f"mine ({B})"}
    assert f"profile default ({A})" in pbench(f"table {sorts(A, labels={'profile': 'default'})}").stdout


def test_a_profile_that_follows_a_label_is_still_named():
    names = f"{sorts('default', labels={'cc': 'gcc'})} {sorts(A, labels={'cc': 'clang'})}"
    assert f"Profile: default for gcc; {A} for clang." in pbench(f"table {names} --baseline cc=gcc").stdout
    pbench(f"report {names} --baseline cc=gcc -o page.html")
    assert f"Profile: default for gcc; {A} for clang." in Path("page.html").read_text()


def test_a_tuned_case_is_no_rerun_of_a_default_one():
    names = f"{sorts('default')} {sorts(A)}"
    assert "no case has repeat=2" in refused(f"table {names} --only repeat=2")
    assert {row["profile"] for row in sheet(f"table {names} {A}.json --only repeat=2")} == {A}


def test_exports_say_which_is_which(files):
    case = "radix/seq/size=4K/type=u32/payload=keys/dist=uniform"
    for command in ("export", "table"):
        assert {row["profile"]: row["median_ns"] for row in sheet(f"{command} {files}") if row["id"] == case} == {"default": "4096", A: "1024", B: "2048"}
    assert "profile" not in sheet("export default.json")[0]
    latencies = json.loads(pbench(f"export {files} --format bencher").stdout)
    assert [latencies[case + suffix]["latency"]["value"] for suffix in ("", f"/profile={A}", f"/profile={B}")] == [4096, 1024, 2048]
    assert json.loads(pbench(f"export {A}.json --format github").stdout)[0]["name"] == f"{case}/profile={A}"


def test_each_profile_gets_its_own_lines(files):
    pbench(f"plot {files} --only algo=radix --x size -o one", **SANITIZED)
    lines = series(*Path("one").glob("*.gp"))
    assert {name: len(points) for name, points in lines.items()} == {f"radix seq, profile {name}": 2 for name in (A, "default", B)}
    pbench(f"plot {files} --only algo=radix --baseline profile=default -o two")
    assert {name: points[0][1] for name, points in series(*Path("two").glob("*.gp")).items()} == {"profile default": 1, f"profile {A}": 4, f"profile {B}": 2}
    pbench(f"plot {files} --only profile={A} --x size -o three")
    assert f"Tuned with the profile {A}" in " ".join(next(Path("three").glob("*.gp")).read_text().split("\n:"))


def test_no_line_runs_from_default_sizes_on_to_tuned_ones():
    names = f"{sorts('default')} {sorts(A, SORTS.replace('4K,64K', '1M,2M'))}"
    pbench(f"plot {names} --only algo=radix --x size -o figures")
    assert set(series(*Path("figures").glob("*.gp"))) == {"radix seq, profile default", f"radix seq, profile {A}"}


@pytest.mark.parametrize(
    "options",
    [
        "--algo crs-gf,crs-xor,copy --sizes 64K,1M",
        "--algo radix,bitonic,quick --sizes 4K,64K --payload keys,pairs",
        "--algo seg-fix,seg-binned --sizes 4K,64K --segments 4,16 --lengths equal,random",
        "--algo bfs-topdown,bfs-hybrid --scales 5,6 --graph kron,grid",
    ],
    ids=["crs", "sort", "segsort", "bfs"],
)
def test_every_figure_keeps_the_profiles_apart(options):
    for profile in ("default", A):
        pbench(f"run {options} --backend seq,omp --threads 2 --reps 1 --max-time 0 -o {profile}.json")
    document = json.loads(Path(f"{A}.json").read_text())
    document["runs"][0]["profile"] = {"copy.stream_from_bytes": 1}
    Path(f"{A}.json").write_text(json.dumps(document))
    pbench(f"plot default.json {A}.json --studies --all -o figures")
    scripts = list(Path("figures").glob("*.gp"))
    for script in scripts:
        names = [f"{title} {label}" for title, lines in panels(script) for label in lines]
        assert sum(A in name for name in names) == sum("profile default" in name for name in names) > 0, script
    assert len(scripts) >= 3


def test_a_peer_is_met_in_the_same_run_or_else_in_the_default_one():
    def speedups(line):
        return {row["profile"]: row["speedup"] for row in sheet(f"table {line} --baseline bitonic") if row["algo"] == "radix"}

    sorts("default", peer="bitonic")
    write("both.json", A, SORTS, lambda algo, size, **_: size / (4 if algo == "radix" else 2), peer="bitonic")
    alone = sorts(B, SORTS.replace(",bitonic", ""))
    assert speedups(f"default.json both.json {alone}") == {"default": "0.8", A: "2", B: "1.6"}
    assert speedups(f"{sorts('default')} {alone}") == {"default": "0.8", B: ""}
    pbench(f"report {sorts('default', peer='bitonic')} both.json -o page.html")
    text = html.unescape(re.sub(r"(<[^>]*>\s*)+", "|", Path("page.html").read_text()))
    assert "|radix seq, profile default|bitonic seq|0.80×|" in text and f"|radix seq, profile {A}|bitonic seq|2.00×|" in text
    assert "|copy.stream_from_bytes|1|" in text


def test_a_claim_is_judged_for_each_profile():
    options = "--algo radix,bitonic --backend omp --threads 2 --counts 1K,32K,512K"
    for profile, radix in [(A, 1), ("default", 3)]:
        write(f"{profile}.json", profile, options, lambda algo, size, **_: size * (radix if algo == "radix" else 1))
    assert f"holds; with profile {A}: does not hold" in pbench(f"report {A}.json default.json --studies").stdout
    text = pbench(f"report {A}.json default.json").stdout
    assert "profile default: bitonic is 3.00× as fast" in text and f"profile {A}: bitonic is 1.00× as fast" in text


def test_recommend_maps_one_profile():
    for profile, best in [("default", "seg-fix"), (A, "seg-merge"), (B, "seg-radix")]:
        write(f"{profile}.json", profile, "--algo seg-fix,seg-merge,seg-radix --backend seq --sizes 4K --segments 4", lambda algo, **_: 90 if algo == best else 100 if profile == "default" else 900)

    def pick(line):
        done = pbench(f"recommend {line} -o -")
        ((cell,),) = (own["cells"] for own in json.loads(done.stdout)["maps"])
        return cell["pick"], done.stderr

    best, messages = pick(f"{A}.json default.json")
    assert best == "seg-fix" and "leaving out the tuned cases" in messages
    best, messages = pick(f"{A}.json default.json {B}.json --only profile={B}")
    assert best == "seg-radix" and f"Made with profile {B}" in messages
    assert f"Made with profile {A}, and scored with profile default." in pick(f"{A}.json --evaluate default.json")[1]
    assert "choose one with --only profile=NAME" in refused(f"recommend {A}.json {B}.json")


def test_a_change_of_profile_is_no_step():
    def history(*runs):
        for number, (profile, ns) in enumerate(runs):
            write(f"{number}.json", profile, "--algo copy --backend seq --sizes 4K", lambda **_: ns)
        return " ".join(f"{number}.json" for number in range(len(runs)))

    text = pbench(f"trend {history(*[(A, 100)] * 3, *[('default', 200)] * 3)} --strict").stdout
    assert [row[:2] for row in rows(text)[1:3]] == [[f"copy/seq/size=4K/profile={A}", "3"], ["copy/seq/size=4K", "3"]]
    (step,) = json.loads(pbench(f"trend {history(*[(A, 100)] * 3, *[(A, 200)] * 3)} --json").stdout)["steps"]
    assert (step["id"], step["profile"], step["ratio"]) == ("copy/seq/size=4K", A, 2)


def test_compare_pairs_like_profiles_first_and_names_unlike_ones():
    text = pbench(f"compare {sorts('default')} {sorts(A)}").stdout
    assert [rows(text)[1][column] for column in (1, 2, 5)] == ["default", A, "0.250"]
    assert f"the settings differ: profile 'default', then '{A}'" in text and "only in" not in text
    pbench(f"merge default.json {A}.json -o one.json")
    pbench(f"merge {A}.json default.json -o other.json")
    text = pbench("compare one.json other.json").stdout
    assert "8 time ratios is 1.000" in text and "differ: profile" not in text


def test_shards_with_different_profiles_are_not_one_sweep():
    for name, profile, shard in [("a", A, 1), ("b", A, 2), ("c", B, 2), ("d", "default", 2)]:
        write(f"{name}.json", profile, f"{SORTS} --shard {shard}/2", lambda **_: 100)
    for other, complete in [("b", True), ("c", False), ("d", False)]:
        done = pbench(f"merge a.json {other}.json -o -")
        assert json.loads(done.stdout)["complete"] == complete
        assert (f"shard 2/2 with the profile {A} is missing" in done.stderr) != complete
