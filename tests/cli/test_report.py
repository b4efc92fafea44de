"""The report, the studies' claims, their presets and `make plots`."""

import html
import json
import re
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, QUICK, ROOT, SANITIZED, make, pbench, refused, run
from invented import give_time, plan

FIXTURE = ROOT / "tests/fixtures/results-v1.json"
STUDIES = ["crs", "segsort", "bitonic", "classic", "bfs"]


def invent(options, time_of, gpu=False):
    """Writes a sweep's results with the times that `time_of` gives, and returns the report's verdicts and page."""
    document = plan(options)
    for case in document["cases"]:
        ns = time_of(case["algo"], case["backend"], case["params"])
        give_time(case, ns)
        if case["backend"] == "ocl":
            case["ocl"] = {"device_type": "gpu" if gpu else "cpu", "end_to_end_ns": 8 * ns}
    Path("results.json").write_text(json.dumps(document))
    return pbench("report results.json -o page.html").stdout, html.unescape(Path("page.html").read_text())


def verdicts(text, claim):
    lines = re.search(f"{claim}.*\n((  .*\n)+)", text).group(1)
    return re.findall("^  (holds|does not hold|inconclusive|cannot be tested here)", lines, re.MULTILINE)


@pytest.mark.parametrize("peak, gpu, expected", [(1 << 20, True, ["holds", "holds"]), (1 << 16, False, ["does not hold", "cannot be tested here"])])
def test_crs_claims_and_crossovers(peak, gpu, expected):
    def time_of(_, backend, params):
        return params["size"] / (4 if backend == "ocl" else 9 if params["size"] == peak else 5 if params["size"] < 1 << 22 else 2)

    text, page = invent("--algo crs-gf --backend omp,ocl --sizes 64K..256M:16", time_of, gpu)
    assert [verdicts(text, "The peak")[0], *verdicts(text, "A GPU wins")] == expected
    assert "between size 1 MiB and 16 MiB" in page and ("ocl (gpu)" in page) == gpu
    assert not gpu or "2.00× the CPU's best with the data on the device, and 0.25× with transfers" in text


@pytest.mark.parametrize(
    "rates, expected",
    [
        ([5, 6, 7, 8, 9, 9, 8, 4, 4], "holds"),
        ([5, 5, 5, 5, 9, 5, 5, 6, 6], "inconclusive"),
        ([5, 6, 7, 8, 9, 9, 8, 20, 7], "inconclusive"),
        ([5, 6, 7, 8, 20, 9, 8, 4, 4], "holds"),
    ],
)
def test_a_verdict_must_not_rest_on_one_spike(rates, expected):
    text, _ = invent("--algo crs-gf --backend omp --sizes 64K..16M", lambda _, __, params: params["size"] / rates[params["size"].bit_length() - 17])
    assert verdicts(text, "The peak") == [expected]


@pytest.mark.parametrize("copy_rate, expected", [(20, "holds"), (8.5, "inconclusive")])
def test_a_verdict_must_not_rest_on_an_opencl_rate_above_the_ceiling(copy_rate, expected):
    def time_of(algo, _, params):
        return params["size"] / (copy_rate if algo == "copy" else 9 - abs(params["size"].bit_length() - 21))

    text, _ = invent("--algo copy,crs-gf --backend omp,ocl --sizes 64K..16M --code 2+2", time_of)
    assert verdicts(text, "The peak") == ["holds", expected]


@pytest.mark.parametrize("factor, expected", [(3, "holds"), (1.05, "does not hold")])
def test_ratio_claims(factor, expected):
    def time_of(algo, backend, _):
        return 1 if algo in ("bitonic", "bfs-hybrid") or (algo, backend) == ("quick", "omp") else factor

    text, _ = invent("--algo bitonic,radix,quick,bfs --backend seq,omp --counts 1K --scales 9 --graph kron,grid", time_of)
    assert [verdicts(text, claim) for claim in ("2× radix", "much faster", "scale-free", "diverse")] == [[expected]] * 4
    assert "No strategy wins" not in text


@pytest.mark.parametrize("penalty, expected", [(3, ["holds", "holds", "does not hold"]), (1, ["does not hold", "does not hold", "holds"])])
def test_segsort_claims(penalty, expected):
    def time_of(algo, _, params):
        return {"seg-fix": 2, "seg-binned": 1 if params["lengths"] == "equal" else penalty}[algo]

    text, _ = invent("--algo seg-fix,seg-binned --backend omp --sizes 1M --segments 4,64 --lengths equal,random", time_of)
    assert [verdicts(text, claim)[0] for claim in ("No strategy wins", "indifferent", "A map picks")] == expected


def test_ratios_to_peers_and_the_ceiling():
    options = f"--plugin {BUILD}/tests/peers/isal.so --algo copy,crs-gf,isal --backend seq --sizes 1M --code 2+2"
    _, page = invent(options, lambda algo, *_: {"copy": 1, "crs-gf": 4, "isal": 12}[algo])
    rows = re.sub("<[^>]*>", "|", page)
    assert "|crs-gf seq||isal seq||3.00×|" in rows and "|crs-gf seq||copy||0.25×|" in rows


def test_packet_sizes_are_not_pooled():
    options = f"--plugin {BUILD}/tests/peers/jerasure.so --algo crs-xor,jerasure --backend seq --sizes 1M --packet 64,128"
    _, page = invent(options, lambda algo, _, params: 1 if algo == "crs-xor" else 256 / params["packet"])
    assert re.findall(r"jerasure seq, packet (\d+) B\|\|(\d)\.00×", re.sub("<[^>]*>", "|", page)) == [("64", "4"), ("128", "2")]


def test_the_page_stands_alone_and_names_stay_text():
    name = "<script>`touch hit`\"'_ü日本</script>"
    document = json.loads(FIXTURE.read_text())
    document["runs"][0]["machine"].update(cpu=name, host=name)
    document["runs"][0]["command"] = ["pbench", "run", "--resume", "-o", "old.json", "--input", name]
    for case in document["cases"]:
        case.update({key: name for key in ("device", "reason") if key in case})
    Path("named.json").write_text(json.dumps(document))
    pbench("report named.json -o page.html")
    page = Path("page.html").read_text()
    assert "<script" not in page and name in html.unescape(page) and not list(Path().rglob("hit"))
    assert {link[:5] for link in re.findall('src="([^"]*)', page)} == {"data:"}
    assert set(re.findall('href="#([^"]*)', page)) <= set(re.findall('id="([^"]*)', page)) and page.count('href="') == page.count('href="#')
    command = html.unescape(re.search("<pre>(.*?)</pre>", page).group(1))
    assert subprocess.run(f"printf '%s\\n' {command}", shell=True, capture_output=True, text=True).stdout.splitlines() == ["pbench", "run", "--input", name]


def test_one_root_overrides_a_presets_roots():
    assert {line.split("root=")[1][0] for line in pbench("run --preset bfs --root 1 --dry-run").stdout.split()} == {"1"}


def test_all_skipped_and_no_gnuplot():
    pbench("run --algo copy --dry-run -o plan.json")
    pbench("report plan.json -o page.html")
    assert "42 of 42 cases have no time" in Path("page.html").read_text()
    assert "install gnuplot" in pbench(f"report {FIXTURE} -o page.html", status=1, env={"PATH": "/nonexistent"}).stderr
    assert "Who wins" in Path("page.html").read_text()


@pytest.mark.parametrize("form", ["png", "text"])
def test_every_kind_of_figure_draws(form):
    done = pbench(f"plot {FIXTURE} -o figures --format {form}")
    kinds = {"-".join(path.stem.split("-")[:2]) for path in Path("figures").glob("*.gp")}
    assert done.stderr == "" and kinds >= {
        *(f"sort-{kind}" for kind in ("throughput", "pairs", "bitonic", "crossover", "classic")),
        *(f"segsort-{kind}" for kind in ("throughput", "lengths", "s", "heat", "map")),
        *(f"bfs-{kind}" for kind in ("throughput", "gain", "algorithms", "levels")),
    }


def test_presets_are_defaults():
    for study in STUDIES:
        assert 0 < len(pbench(f"run --preset {study} --dry-run").stdout.split()) < len(pbench(f"run --preset {study}-full --dry-run").stdout.split())
    cases = run("--preset Bitonic --sizes 1K --backend seq --algo bitonic")
    assert [case["id"] for case in cases] == [f"bitonic/seq/size=1K/type=u32/payload={payload}/dist=uniform" for payload in ("keys", "pairs")]
    assert "did you mean 'classic'" in refused("run --preset clasic")


def test_make_measures_a_study_again_only_when_something_changed(tmp_path):
    def make_here(goal, *settings):
        command = ["make", "-s", "-C", ROOT, "-o", "all", f"BUILD={BUILD}", f"STUDY_FOLDER={tmp_path}", "FULL=", goal, *settings]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    stamps = []
    for size in ("1K", "1K", "2K"):
        make_here("study-classic", f"ARGS={QUICK} --backend seq,omp --sizes {size}")
        stamps.append(Path("classic.json").stat().st_mtime_ns)
    assert stamps[0] == stamps[1] != stamps[2]
    assert make_here("plots", f"RESULTS={tmp_path}", f"FIGURES={tmp_path}/out").endswith(f"{tmp_path}/out/report.html\n")
    assert re.findall("<h2[^>]*>([^<]*)", Path("out/index.html").read_text())[1:] == ["The classic sorts"]
    assert {path.suffix for path in Path("out").iterdir()} == {".gp", ".svg", ".png", ".pdf", ".html"}


def test_make_plots_puts_each_claim_beside_its_figure_and_ends_with_one_screen(tmp_path):
    lines = make("plots", "RESULTS=results/reference", f"FIGURES={tmp_path}/out").splitlines()
    assert len(lines) <= 24 and sum(bool(re.search("  (holds|does not hold|inconclusive|cannot be)", line)) for line in lines) == 9
    page = Path("out/index.html").read_text()
    assert sorted(re.findall('src="([^"]*)', page)) == sorted(path.name for path in Path("out").glob("*.svg"))
    assert 10 <= page.count("<img") <= 24
    sections = re.findall('<section class="claim">(.*?)</section>', page, re.DOTALL)
    assert sum(section.count("<h3") for section in sections) == 9 and all("<img" in section and "<b" in section for section in sections)


def test_the_studies_have_no_more_figures_for_several_machines_and_all_draws_the_rest():
    for name in "a", "b", "c":
        document = json.loads((ROOT / "results/reference/bitonic.json").read_text())
        for record in document["runs"]:
            record["labels"] = {"machine": name}
        Path(f"{name}.json").write_text(json.dumps(document))
    one, three, everything = (set(pbench(f"plot {options} --studies -o out", **SANITIZED).stdout.split()) for options in ("a.json", "a.json b.json c.json", "a.json --all"))
    assert one == three and one < everything
    assert "cannot go with --studies" in refused("plot a.json --studies --x size")


def test_a_study_whose_sweep_was_narrowed_keeps_its_figure():
    invent("--algo crs-gf --backend seq --sizes 1K,2K", lambda *_: 100)
    assert pbench("plot results.json --studies -o out").stdout == "out/crs-throughput.svg\n"
    assert pbench("report results.json --studies -o page.html").stdout.count("cannot be tested here") == 2
