"""Who wins, tables, and the options that choose a table or a figure."""

import csv
import html
import io
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import QUICK, ROOT, SANITIZED, pbench, refused
from invented import invent, panels, series, words

SORTS = "--algo radix,quick --backend seq,omp --threads 2 --counts 1K..8K --dist uniform,sorted"
NASTY = "a_b & 50% #1 $x$ {y} ~^\\input|<i>*z*[`touch hit`]--ü日"


def sort_time(algo, backend, count, **_):
    """quick leads at 1K, they are level at 2K, and radix leads from 4K. omp takes twice as long."""
    return (count * count if algo == "quick" else 2048 * count) * (2 if backend == "omp" else 1)


def rows(options):
    return list(csv.DictReader(io.StringIO(pbench(f"table {options} --format csv").stdout)))


def figures(options):
    images = pbench(f"plot {options} -o figures").stdout.split()
    return [series(Path(image).with_suffix(".gp")) for image in images]


def test_wins_ties_and_the_crossover():
    invent(SORTS, sort_time)
    text = pbench("table results.json --only dist=sorted --only backend=seq", **SANITIZED).stdout
    assert re.findall(r"KiB  (\w+) seq .*/s +(\S+)  (?:over|with) (\w+)", text) == [
        ("quick", "2.00×", "radix"), ("radix", "tie", "quick"), ("radix", "2.00×", "quick"), ("radix", "4.00×", "quick")]
    assert "radix seq wins at 2 of 4 points, by 2.83× on average" in text and "a tie at 1 of 4" in text
    assert text.count("changes from quick seq to radix seq between size 4 KiB and 16 KiB") == 1


def test_noise_makes_no_winner_and_no_crossover():
    invent(SORTS, lambda algo, count, **_: 100 + (algo == "radix") * (3 if count in (1024, 4096) else -3), spread=0.05)
    text = pbench("table results.json").stdout
    assert "a tie at 8 of 8" in text and "wins" not in text and "changes" not in text


def test_a_winner_changes_only_between_clear_wins():
    times = {1024: (100, 100, 200), 2048: (200, 200, 100), 4096: (100, 100, 200), 8192: (100, 200, 200)}
    invent("--algo radix,quick,shell --backend seq --counts 1K..8K", lambda algo, count, **_: times[count][["radix", "quick", "shell"].index(algo)])
    assert re.findall("changes (.*)", pbench("table results.json").stdout) == ["from shell seq to radix seq between size 8 KiB and 32 KiB."]


def test_the_automatic_choice_stands_apart_from_the_methods():
    def time_of(algo, segments, **_):
        return {"seg-fix": 100, "seg-merge": 200, "seg-auto": 100 if segments < 8 else 200}[algo]

    invent("--algo seg-auto,seg-fix,seg-merge --backend seq --sizes 4K --segments 2,4,8", time_of)
    text = pbench("table results.json").stdout
    assert "seg-fix seq wins at 3 of 3 points, by 2.00×" in text and "tie" not in text
    assert "takes 1.26× the winner's time on average, and is within 10% of it at 2 of 3 points" in text
    assert "At worst, seg-auto takes 2.00×, with segments 8." in text
    assert "**seg-auto**" not in pbench("table results.json --format markdown").stdout
    assert "seg-auto seq wins at 2 of 3" in pbench("table results.json --only algo=seg-auto,seg-merge").stdout


def test_one_case_is_not_cases():
    invent("--algo copy --backend seq --sizes 1K", lambda **_: 100, spread=0.5)
    pbench("report results.json -o page.html")
    assert "1 of 1 case is too noisy" in pbench("table results.json").stdout and "1 cases" not in Path("page.html").read_text()


def test_latex_tables_have_labels_of_their_own_and_take_a_title():
    for name in "a", "b":
        invent(SORTS, sort_time, f"{name}.json", labels={"machine": name})
    text = pbench("table a.json b.json --x count --format latex --title 'Sorts & more'").stdout
    assert re.findall(r"\\caption{(.*)}\n\\label{(.*)}", text) == [(r"Sorts \& more", f"tab:sort-by-count{end}") for end in ("", "-2")]
    assert "caption" not in pbench("table a.json --format latex --title ''").stdout


@pytest.mark.parametrize("search, expected", [(500, "20"), (995, "tie"), (2000, "never")])
def test_break_even(search, expected):
    document = invent("--algo bfs-direct,bfs-hybrid --backend seq --scales 8", lambda algo, **_: search if algo == "bfs-hybrid" else 1000)
    document["cases"][1]["prepare_ns"] = 10_000
    Path("results.json").write_text(json.dumps(document))
    assert re.search(r"bfs-hybrid .* 10\.0 µs +(\S+)", pbench("table results.json").stdout)[1] == expected


def test_commits_stand_in_the_order_of_their_runs():
    for commit, start in (("aaa", "01:00:00-08:00"), ("bbb", "09:00:00+09:00"), ("ccc", "05:00:00Z")):
        document = invent("--algo copy --backend seq --sizes 1K", lambda **_: 100, labels={"commit": commit})
        document["runs"][0]["started"] = f"2025-01-02T{start}"
        Path(f"{commit}.json").write_text(json.dumps(document))
    assert re.findall("aaa|bbb|ccc", pbench("table aaa.json bbb.json ccc.json --x commit").stdout)[:3] == ["bbb", "ccc", "aaa"]


def test_a_lead_of_single_samples_is_qualified():
    invent("--algo radix,quick --backend seq --counts 1K", sort_time, spread=0)
    assert re.search("quick seq wins, .* 2.00× as fast as radix seq.\n.*may be noise", pbench("table results.json").stdout)


def test_run_says_who_wins_and_checks_its_baseline_first():
    line = f"run {QUICK} --algo radix,bubble --backend seq --counts 4K -o out.json --baseline"
    assert "radix/seq, bubble/seq" in refused(f"{line} quick") and not Path("out.json").exists()
    text = pbench(f"{line} bubble").stdout
    assert "vs bubble" in text and "as fast as" in text


@pytest.mark.parametrize(
    "only, count",
    [("size=4096", 8), ("size='4 KiB'", 8), ("sizes=4k,8K", 16), ("count=1K..4K:4", 16), ("dist=SORTED", 16), ("threads=2", 16),
     ("algo=classic", 16), ("algo=radix --only algo=quick --only backend=omp", 16), ("cc=gcc,12", 32)],
)
def test_only_reads_values_as_run_does(only, count):
    invent(SORTS, sort_time, labels={"cc": "gcc,12"})
    assert len(rows(f"results.json --only {only}")) == count


def test_only_on_a_codes_axes():
    invent("--algo crs --backend seq --sizes 4K --code 10+4,3+2 --op encode,decode --packet 64,128", lambda **_: 1)
    chosen = rows("results.json --only code=3+2 --only lost=0,1 --only packet=128")
    assert [(row["algo"], row["op"], row["k"]) for row in chosen] == [("crs-gf", "decode", "3"), ("crs-xor", "decode", "3")]


@pytest.mark.parametrize("command", ["table", "plot -o figures", "report -o page.html"])
@pytest.mark.parametrize(
    "option, listed",
    [("--only size=3K", "4K, 8K"), ("--only colour=red", "dist"), ("--only algo=radix,redix", "radix, quick"), ("--only size", "KEY=VALUE"),
     ("--only backend=seq --only threads=2", "threads=1"), ("--x colour", "dist"), ("--baseline radix/ocl", "radix/omp")],
)
def test_what_matches_nothing_lists_what_exists(command, option, listed):
    invent(SORTS, sort_time)
    assert listed in refused(f"{command} results.json {option}")


def test_a_baseline_is_met_on_the_same_back_end_unless_it_names_one():
    invent(SORTS, sort_time)
    chosen = "results.json --only count=8K --only dist=sorted --only algo=radix --baseline"
    assert [[float(row["speedup"]) for row in rows(f"{chosen} {name}")] for name in ("quick", "quick/seq")] == [[4, 4], [4, 2]]


def test_x_gives_each_contender_a_column():
    invent(SORTS, sort_time)
    text = pbench("table results.json --x count --only dist=sorted --only backend=seq --baseline quick --format markdown").stdout
    assert "| count | radix seq | quick seq |\n|--:|--:|--:|\n| 1K | 0.50 | **1.00** |\n| 2K | **1.00** | **1.00** |\n| 4K | **2.00** | 1.00 |" in text


def test_labels_tell_runs_apart():
    for name, ns in ("gcc", 100), ("clang", 50):
        invent("--algo copy --backend seq --sizes 1K", lambda **_: ns, f"{name}.json", labels={"cc": name, "size": "=1", "commit": "abc"})
    first, _ = rows("gcc.json clang.json")
    assert list(first.items())[-4:-1] == [("commit", "abc"), ("cc", "gcc"), ("label_size", "'=1")] and list(first)[-1] == "machine"
    assert figures("gcc.json clang.json --x cc") == [{"copy seq": [(1, 1.024e10), (2, 2.048e10)]}]


def nasty_results():
    document = invent("--algo radix,quick --backend seq --counts 1K,2K", sort_time)
    document["runs"][0]["machine"]["cpu"] = NASTY
    for case in document["cases"][::2]:
        case["algo"] = NASTY
    document["cases"][1].update(status="skipped", reason=NASTY)
    Path("results.json").write_text(json.dumps(document))


@pytest.mark.parametrize("x", ["", "--x size"])
def test_text_stays_text_in_markdown(x):
    nasty_results()
    text = pbench(f"table results.json --format markdown {x}").stdout
    assert len({len(re.findall(r"(?<!\\)\|", line)) for line in text.splitlines() if line.startswith("|")}) == 1
    assert "<i>" not in text and "*z*" not in text and NASTY in html.unescape(re.sub(r"\\(.)", r"\1", text))


@pytest.mark.parametrize("x", ["", "--x size"])
def test_text_stays_text_in_latex(x):
    nasty_results()
    text = pbench(f"table results.json --format latex {x}", **SANITIZED).stdout
    assert r"a\_b \& 50\% \#1 \$x\$ \{y\}" in text and r"\input" not in text and r"\toprule" in text
    assert len({len(re.findall(r"(?<!\\)&", line)) for line in text.splitlines() if line.endswith("\\\\")}) == 1
    if shutil.which("pdflatex"):
        Path("paper.tex").write_text(f"\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}\n{text}\\end{{document}}")
        subprocess.run(["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper.tex"], check=True, capture_output=True)


def test_x_writes_only_the_chosen_figure_and_categories_get_bars():
    invent(SORTS, sort_time)
    (figure,) = figures("results.json --only count=8K --x dist --baseline quick/seq --width single")
    assert figure["radix omp ×2"] == [(1, 2), (2, 2)] and len(figure) == 4
    script, image = sorted(Path("figures").iterdir())
    assert "with boxes" in script.read_text() and 'width="317"' in image.read_text() and "95% intervals" in image.read_text()


def test_a_sweep_of_counts_over_types_is_one_figure_for_each_count():
    invent("--algo radix --backend seq --counts 1K,2K --type u32,u64", sort_time)
    assert [len(figure["radix seq"]) for figure in figures("results.json --x type")] == [2, 2]


def test_input_files_of_different_sizes_stand_side_by_side():
    for name, count in ("a.txt", 5), ("b.txt", 9):
        Path(name).write_text("1\n" * count)
    invent("--algo radix,quick --backend seq --input a.txt --input b.txt", sort_time)
    assert [len(figure["radix seq"]) for figure in figures("results.json --x input")] == [2]


def test_threads_get_a_speed_up_beside_the_ideal():
    invent("--algo radix --backend seq,omp --threads 2,4 --counts 1K", lambda threads, **_: {1: 120, 2: 80, 4: 40}[threads])
    assert figures("results.json --x threads") == [{"radix omp": [(2, 1.5), (4, 3)], "ideal": [(1, 1), (4, 4)]}]


def test_a_crowded_figure_is_drawn_in_panels_and_all_figures_are_in_the_index():
    invent("--algo classic,radix,radix-lsd,bitonic --backend seq,omp --threads 2 --counts 1K,2K", sort_time)
    script = Path(pbench("plot results.json --x size -o figures").stdout.strip()).with_suffix(".gp")
    assert [(title, len(lines)) for title, lines in panels(script)] == [("sequential", 4)] * 2 + [("OpenMP, 2 threads", 4)] * 2
    assert len(words(script, "LEGEND")) == 8
    shutil.rmtree("figures")
    pbench("plot results.json -o figures")
    shown = re.findall('src="([^"]*)', Path("figures/index.html").read_text())
    assert sorted(shown) == sorted(path.name for path in Path("figures").glob("*.svg"))


def test_the_report_leads_with_the_answer_and_leaves_out_other_studies():
    invent(SORTS.replace("quick", "radix-lsd"), lambda algo, **_: len(algo))
    done = pbench("report results.json --only backend=seq -o page.html", **SANITIZED)
    page = Path("page.html").read_text()
    assert re.findall("<h2[^>]*>([^<]*)", page)[:2] == ["Who wins", "sort"] and "claims" not in page
    assert "radix seq wins at 8 of 8 points" in page and "radix seq wins at 8 of 8" in done.stdout


def test_a_plug_in_counts_in_a_map_and_seg_auto_takes_the_best_built_in_strategy():
    times = {"seg-fix": 3, "seg-merge": 2, "seg-loop": 1}
    document = invent(f"--algo {','.join(times)} --backend seq --sizes 4K --segments 4", lambda algo, **_: times[algo])
    document["cases"][2].update(algo="mine", plugin="mine.so")
    Path("results.json").write_text(json.dumps(document))
    assert re.search(r"4 KiB +mine\n", pbench("recommend results.json -o map.json").stdout)
    (cell,) = json.loads(Path("map.json").read_text())["maps"][0]["cells"]
    assert (cell["pick"], cell["strategies"]["seg-merge"]["mean_slowdown"]) == ("mine", 2)
    (case,) = json.loads(pbench(f"run {QUICK} --algo seg-auto --backend seq --sizes 4K --segments 4 --map map.json -o -").stdout)["cases"]
    assert case["pick"] == "seg-merge" and "mine" in case["picked_by"]


def test_a_plug_ins_family_gets_every_answer():
    source = ROOT / "cli/plugins/example_family.c"
    subprocess.run(shlex.split(f"cc -O1 -fopenmp -shared -fPIC {source} -o scan.so"), check=True)
    pbench(f"run {QUICK} --plugin scan.so --counts 1K,4K --threads 1,2 -o scan.json")
    shutil.copy("scan.so", "old.so")
    gate = pbench("gate --base old.so --new scan.so --counts 1K --backend seq --max-time 0.001 --threshold 300 --quiet -o -")
    assert json.loads(gate.stdout)["passed"]
    Path("scan.so").unlink()
    assert {row["count"] for row in rows("scan.json --only count=4K")} == {"4096"}
    assert {x for figure in figures("scan.json --x count") for points in figure.values() for x, _ in points} == {1024, 4096}
    assert len(figures("scan.json")) == 3 and "wins" in pbench("report scan.json -o page.html", **SANITIZED).stdout
