"""Results from several machines: telling them apart, and comparing them."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from harness import QUICK, SANITIZED, parse, pbench, refused
from invented import invent, on_machine, panels, series, words

COPY = "--algo copy --backend seq --sizes 1K"
SORTS = "--algo radix,quick --backend seq,omp --counts 1K,2K"
SEGMENTED = "--algo seg-fix,seg-merge --backend omp --threads 2 --sizes 4K,8K --segments 2,4"


def rows(options):
    return list(csv.DictReader(io.StringIO(pbench(f"table {options} --format csv", **SANITIZED).stdout)))


def scripts(options):
    return [Path(image).with_suffix(".gp") for image in pbench(f"plot {options} -o figures", **SANITIZED).stdout.split()]


def three_machines():
    """Each has its own number of threads."""
    for name, threads, ns in ("laptop", 2, 400), ("desktop", 8, 200), ("server", 64, 100):
        on_machine(name, f"{SORTS} --threads {threads}", lambda count, **_: ns * count)
    return "laptop.json desktop.json server.json"


def test_a_run_records_the_cpus_generation():
    machine = parse(pbench(f"run {COPY} --dry-run -o -").stdout)["runs"][0]["machine"]
    facts = dict(re.findall(r"^([\w ]+?)\s*: (\w+)$", Path("/proc/cpuinfo").read_text().split("\n\n")[0], re.MULTILINE))
    if "CPU part" in facts:
        assert (machine["cpu_family"], machine["cpu_model"]) == (int(facts["CPU implementer"], 0), int(facts["CPU part"], 0))
    else:
        assert [machine[f"cpu_{key}"] for key in ("family", "model", "stepping")] == [int(facts[key]) for key in ("cpu family", "model", "stepping")]


@pytest.mark.parametrize(
    "first, second, names",
    [
        ({}, {}, ["Test CPU"] * 2),
        ({"model": None}, {}, ["Test CPU"] * 2),
        ({}, {"model": 2}, [f"Test CPU (family 25 model {model} stepping 0)" for model in (1, 2)]),
        ({}, {"cpu": "Other"}, ["Test CPU", "Other"]),
        ({}, {"host": "far"}, ["Test CPU (near)", "Test CPU (far)"]),
        ({}, {"label": True}, ["b", "b"]),
        ({"label": True}, {"label": True}, ["a", "b"]),
    ],
)
def test_which_runs_share_a_machine(first, second, names):
    for name, settings in ("a", first), ("b", second):
        on_machine(name, COPY, lambda **_: 1, **{"host": "near", "label": False, **settings})
    assert [row["machine"] for row in rows("a.json b.json")] == names
    assert [row["machine"] for row in rows("b.json a.json")] == names[::-1]


def test_older_files_are_told_apart_by_their_caches_but_not_by_their_kernels():
    for name, l2, kernel in ("a", 512 << 10, "6.1"), ("b", 512 << 10, "6.8"), ("c", 1 << 20, "6.8"):
        document = on_machine(name, COPY, lambda **_: 1, host="runner", model=None, label=False)
        document["runs"][0]["machine"].update(caches={"l2": l2}, kernel=kernel)
        Path(f"{name}.json").write_text(json.dumps(document))
    assert [row["machine"] for row in rows("a.json b.json c.json")] == [f"Test CPU (L2 {size})" for size in ("512 KiB", "512 KiB", "1 MiB")]


def test_one_name_joins_the_hosts_of_a_cluster():
    for host in "n1", "n2":
        on_machine("cluster", COPY, lambda **_: 1, host=host)
        Path("cluster.json").rename(f"{host}.json")
    assert [row["machine"] for row in rows("n1.json n2.json")] == ["cluster", "cluster"]


def test_resume_refuses_another_generation_and_takes_an_older_file():
    line = f"run {QUICK} {COPY} -o out.json --resume"
    pbench(line)
    document = json.loads(Path("out.json").read_text())
    machine = document["runs"][0]["machine"]
    machine["cpu_model"] += 1
    Path("out.json").write_text(json.dumps(document))
    assert "another machine" in refused(line)
    for key in "family", "model", "stepping":
        del machine[f"cpu_{key}"]
    Path("out.json").write_text(json.dumps(document))
    assert "complete already" in pbench(line).stderr


def test_a_baseline_machine_is_met_although_its_threads_differ():
    files = three_machines()
    assert {(row["machine"], row["speedup"]) for row in rows(f"{files} --baseline machine=laptop")} == {("laptop", "1"), ("desktop", "2"), ("server", "4")}
    assert {row["speedup"] for row in rows(f"{files} --only machine=server --baseline machine=laptop")} == {"4"}
    text = pbench(f"table {files} --baseline machine=laptop --only count=1K").stdout
    assert re.search(r"backend +algo +laptop +desktop +server\n", text) and re.search(r"omp +quick +1.00 +2.00 +4.00\n", text)
    assert "2 for laptop; 8 for desktop; 64 for server" in text and "server is 4.00× as fast as laptop on average, over 4 cases" in text


def test_thread_counts_that_were_swept_meet_only_their_equals():
    on_machine("a", "--algo copy --backend omp --threads 2,4 --sizes 1K", lambda threads, **_: 100 / threads)
    on_machine("b", "--algo copy --backend omp --threads 4,8 --sizes 1K", lambda threads, **_: 50 / threads)
    assert [(row["threads"], row["speedup"]) for row in rows("a.json b.json --only machine=b --baseline machine=a")] == [("4", "2"), ("8", "")]


def test_a_machine_can_be_picked_by_its_host_or_a_part_of_its_cpu():
    on_machine("a", COPY, lambda **_: 2, cpu="Fast Chip 9", host="big", label=False)
    on_machine("b", COPY, lambda **_: 4, cpu="Slow Chip 3", host="small", label=False)
    for name in "small", "slow", "'Slow Chip 3'":
        assert [row["speedup"] for row in rows(f"a.json b.json --baseline machine={name}")] == ["2", "1"]
    assert "could be any of Fast Chip 9, Slow Chip 3" in refused("table a.json b.json --baseline machine=chip")
    assert "they have Fast Chip 9, Slow Chip 3" in refused("table a.json b.json --baseline machine=tiny")


def test_a_label_is_met_where_all_other_labels_agree():
    for cc, level, ns in ("gcc", "2", 100), ("gcc", "3", 80), ("clang", "2", 50), ("clang", "s", 10):
        invent(COPY, lambda **_: ns, f"{cc}{level}.json", labels={"cc": cc, "level": level})
    assert [row["speedup"] for row in rows("gcc2.json gcc3.json clang2.json clangs.json --baseline cc=gcc")] == ["1", "1", "2", ""]


def test_compilers_need_no_label():
    for name, compiler, ns in ("a", "gcc 12.2.0", 90), ("b", "Debian Clang 14.0.6", 30):
        document = invent(COPY, lambda **_: ns)
        document["runs"][0]["build"]["compiler"] = compiler
        Path(f"{name}.json").write_text(json.dumps(document))
    assert "Debian Clang 14.0.6 is 3.00× as fast as gcc 12.2.0" in pbench("table a.json b.json --baseline compiler=gcc").stdout


def test_devices_are_compared_across_machines():
    for name, ns in ("A100", 60), ("H100", 20):
        document = on_machine(name.lower(), "--algo copy --backend seq,ocl --sizes 1K", lambda **_: ns)
        document["cases"][1].update(device=name, ocl={"device_type": "gpu"})
        Path(f"{name.lower()}.json").write_text(json.dumps(document))
    assert [row["speedup"] for row in rows("a100.json h100.json --baseline device=A100")] == ["", "1", "", "3"]
    (script,) = scripts("a100.json h100.json --series device")
    assert list(series(script)) == ["A100", "H100"]


@pytest.mark.parametrize("baseline, expected", [("type=u32", ["1", "1", "0.5", "0.5"]), ("backend=seq", ["1", "4", "1", "4"]), ("threads=1", ["1", "4", "1", "4"])])
def test_any_key_can_be_the_baseline(baseline, expected):
    invent("--algo radix --backend seq,omp --threads 4 --counts 1K --type u32,u64", lambda size, threads, **_: size / threads)
    assert [row["speedup"] for row in rows(f"results.json --baseline {baseline}")] == expected


def test_a_baseline_that_no_case_meets_is_refused():
    on_machine("a", COPY, lambda **_: 1)
    on_machine("b", "--algo copy --backend seq --sizes 2K", lambda **_: 1)
    assert "in that alone" in refused("table a.json b.json --baseline machine=a")
    assert "different keys" in refused("plot a.json b.json --x machine --series machine")


def test_three_machines_in_one_figure():
    (script,) = scripts(f"{three_machines()} --baseline machine=laptop --x count")
    lines = {name: [(1024, ratio), (2048, ratio)] for name, ratio in (("laptop", 1), ("desktop", 2), ("server", 4))}
    assert dict(panels(script)) == {f"{algo}, {place}": lines for algo in ("radix", "quick") for place in ("sequential", "OpenMP")}
    assert "64 for server" in " ".join(words(script, "FOOT"))


def test_machines_along_x_and_in_panels():
    files = three_machines()
    (script,) = scripts(f"{files} --x machine --only count=1K")
    assert words(script, "XTICKS") == ["laptop", "desktop", "server"]
    assert {name: len(points) for name, points in series(script).items()} == {f"{algo} {place}": 3 for algo in ("radix", "quick") for place in ("seq", "omp")}
    (script,) = scripts(f"{files} --x size")
    assert [title for title, _ in panels(script)] == ["laptop", "desktop", "server"]


def segmented_machines(winners):
    for number, winner in enumerate(winners):
        on_machine(f"m{number}", SEGMENTED, lambda algo, **_: 100 if algo == winner else 200, model=number)
    return " ".join(f"m{number}.json" for number in range(len(winners)))


def test_the_map_is_scored_on_each_machine_with_that_one_left_out():
    files = segmented_machines(["seg-fix", "seg-fix", "seg-fix", "seg-merge"])
    scores = re.findall(r"omp +(m\d) +4 +([\d.]+)% +[\d.]+% +([\d.]+)", pbench(f"recommend {files}", **SANITIZED).stdout)
    assert scores == [*((f"m{number}", "100.0", "1.000") for number in range(3)), ("m3", "0.0", "2.000")]
    text = pbench(f"report {files} -o page.html").stdout
    assert re.findall(r"  (holds|does not hold), .* (m\d) .* left out", text) == [*(("holds", f"m{number}") for number in range(3)), ("does not hold", "m3")]


def test_the_segmented_sorts_figures_pool_the_machines():
    files = segmented_machines(["seg-fix", "seg-fix", "seg-merge"])
    drawn = {script.stem: script for script in scripts(f"{files} --studies")}
    assert [y for _, y in series(drawn["segsort-s-curves"])["seg-fix"]] == [1] * 8 + [2] * 4
    assert list(series(drawn["segsort-map"])) == ["seg-fix"] and len(panels(drawn["segsort-heat-maps"])) == 2


def test_seg_auto_takes_the_map_of_this_generation():
    sweep = "--algo seg-fix,seg-merge --backend seq --sizes 4K --segments 4"
    for name, winner, step in ("other", "seg-fix", 1), ("here", "seg-merge", 0):
        document = invent(sweep, lambda algo, **_: 1 if algo == winner else 2)
        document["runs"][0]["machine"]["cpu_model"] += step
        Path(f"{name}.json").write_text(json.dumps(document))
    pbench("recommend other.json here.json -o map.json")
    (case,) = parse(pbench(f"run {QUICK} --algo seg-auto --backend seq --sizes 4K --segments 4 --map map.json -o -").stdout)["cases"]
    assert case["pick"] == "seg-merge"
