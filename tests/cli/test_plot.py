"""Figures."""

import os
import shlex
import subprocess
import xml.etree.ElementTree as tree
from pathlib import Path

import pytest
from harness import FAULTY, QUICK, parse, pbench
from invented import block, invent, words


def texts(path):
    return {"".join(node.itertext()).strip() for node in tree.parse(path).iter("{http://www.w3.org/2000/svg}text")}


@pytest.mark.parametrize("form, start", [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_each_image_has_a_script_that_redraws_it(form, start):
    pbench(f"run {QUICK} --algo crs-gf --backend seq --sizes 1K..4K -o out.json")
    done = pbench(f"plot out.json -o 'a b/`c`' --format {form}")
    image = Path(done.stdout.strip())
    assert done.stderr == "" and image.read_bytes().startswith(start)
    image.unlink()
    subprocess.run(["gnuplot", image.with_suffix(".gp").name], cwd=image.parent, check=True)
    assert image.read_bytes().startswith(start)


def test_unlike_points_get_their_own_figures():
    pbench(f"run {QUICK} --algo crs,copy --sizes 1K,2K --op encode,decode --threads 1,2 -o out.json")
    names = {Path(line).stem for line in pbench("plot out.json -o figures").stdout.split()}
    assert {"crs-throughput-10+4-encode", "crs-throughput-10+4-decode-0-3", "crs-transfers-10+4-encode",
            "crs-scaling-2K-10+4-encode", "copy-throughput", "copy-transfers"} <= names
    labels = texts("figures/crs-throughput-10+4-encode.svg")
    assert {"crs-gf", "crs-xor", "copy ceiling", "sequential", "OpenMP, 2 threads", "1 KiB"} <= labels
    assert "Erasure coding throughput: encoding" in labels and not any("part" in name for name in names)


def test_xor_coders_are_drawn_at_their_best_packet():
    pbench(f"run {QUICK} --algo crs-xor --backend seq --sizes 1K --packet 64,4K -o out.json")
    cases = parse(Path("out.json").read_text())["cases"]
    pbench("plot out.json -o figures")
    rows = Path("figures/crs-throughput-10+4-encode.gp").read_text().split("$DATA << END\n")[1].split("END")[0]
    (row,) = rows.strip().splitlines()
    assert float(row.split()[1]) == pytest.approx(max(case["throughput"] for case in cases), rel=1e-5)
    assert {"crs-xor seq, packet 64 B", "crs-xor seq, packet 4 KiB"} <= texts("figures/crs-packets-10+4-encode.svg")


def test_all_kinds_of_graph_share_a_figure():
    pbench(f"run {QUICK} --algo bfs-hybrid --backend seq --scales 6 --roots 1 --graph kron,grid -o out.json")
    pbench("plot out.json -o figures")
    assert {"Kronecker graph", "grid"} <= texts("figures/bfs-kinds-1.svg")


def test_the_script_holds_the_measured_values():
    pbench(f"run {QUICK} --algo copy --backend seq --sizes 4K -o out.json")
    pbench("plot out.json -o figures")
    row = Path("figures/copy-throughput.gp").read_text().split("$DATA << END\n")[1].split()
    (case,) = parse(Path("out.json").read_text())["cases"]
    assert [float(row[0]), float(row[1])] == pytest.approx([4096, case["throughput"]], rel=1e-5)


def test_names_stay_text():
    name = "a`touch hit`_<b>@\"é'"
    Path("<`touch hit`.bin").write_text("data")
    pbench(f"run {QUICK} {FAULTY} --algo {shlex.quote(name)} --code 1+1 --input '<`touch hit`.bin' -o out.json")
    labels = texts(pbench("plot out.json -o figures").stdout.strip())
    assert f"{name} seq" in labels and any("<`touch hit`.bin" in label for label in labels)
    assert not list(Path().rglob("hit"))


def test_two_runs_of_one_case_are_two_lines():
    for name in ("a", "b"):
        pbench(f"run {QUICK} --algo copy --backend seq --sizes 1K,2K -o {name}.json")
    pbench("plot a.json b.json -o figures")
    assert {"copy seq, a.json", "copy seq, b.json (2)"} <= texts("figures/copy-throughput.svg")


def test_nothing_to_draw_is_said():
    pbench("run --algo copy --dry-run -o plan.json")
    assert "nothing to draw" in pbench("plot plan.json -o figures").stderr


def test_without_gnuplot_the_scripts_remain():
    pbench(f"run {QUICK} --algo copy --backend seq --sizes 1K -o out.json")
    assert "install gnuplot" in pbench("plot out.json -o figures", status=1, env={"PATH": "/nonexistent"}).stderr
    assert os.listdir("figures") == ["copy-throughput.gp"]


@pytest.mark.parametrize("image", ["svg", "png", "pdf", "text"])
def test_percent_signs_stay_as_typed(image):
    values = ["50%", "%s%n", "%%", "5%d"]
    for index, value in enumerate(values):
        pbench(f"run {QUICK} --algo crs-gf --backend seq --sizes 4K --label load%d={value} -o {index}.json")
    drawn = pbench(f"plot 0.json 1.json 2.json 3.json --x load%d --format {image} -o figures").stdout
    text = Path(drawn.strip()).read_text() if image == "svg" else drawn
    assert image in ("png", "pdf") or all(f">{value}<" in text or f" {value} " in text for value in [*values, "load%d"])


def drawn(options):
    return Path(pbench(f"plot results.json {options} -o figures").stdout.strip()).with_suffix(".gp")


def test_titles_and_units_are_in_words():
    invent("--algo seg-fix --backend seq --sizes 1M --segments 2,4 --key-bits 12", lambda size, **_: size / 25)
    script = drawn("--x segments")
    assert words(script, "HEAD") == ["Segmented sort throughput"] and "1 MiB of keys, 32-bit unsigned integers" in words(script, "FOOT")[0]
    assert "12-bit keys" in " ".join(words(script, "FOOT"))
    assert {"throughput (GB/s)", "number of segments", "25"} <= texts(script.with_suffix(".svg"))


@pytest.mark.parametrize("slowest, expected", [(3e6, {"time (ms)", "3"}), (3e9, {"time", "10 ms", "1 s"})])
def test_times_have_the_units_that_people_write(slowest, expected):
    invent("--algo quick --backend seq --counts 1K,2K", lambda count, **_: 2e6 if count == 1024 else slowest)
    pbench("plot results.json -o figures")
    assert expected <= texts("figures/sort-classic-time-u32-keys-uniform.svg")


def test_a_title_can_be_replaced_or_removed():
    invent("--algo radix --backend seq --counts 1K,2K", lambda **_: 100)
    assert "Mine `touch hit`" in texts(drawn("--x count --title 'Mine `touch hit`'").with_suffix(".svg"))
    assert words(drawn("--x count --title ''"), "HEAD") == [] and not list(Path().rglob("hit"))


def test_an_algorithm_keeps_its_style_whichever_others_ran():
    invent("--algo radix,bitonic,shell --backend seq,omp --counts 1K,2K", lambda algo, **_: len(algo))
    styles = set()
    for only in "algo=radix,bitonic,shell", "algo=shell", "algo=bitonic,shell --only backend=omp --series algo", "count=1K":
        script = drawn(f"--x count --only {only}")
        styles |= {(label.split()[0], look.split()[0]) for label, look in zip(words(script, "LEGEND"), block(script, "LOOKS"))}
    assert len(styles) == len({name for name, _ in styles}) == len({style for _, style in styles}) == 3


def test_series_that_coincide_are_set_side_by_side():
    invent("--algo radix,radix-lsd,bitonic --backend seq --counts 1K,2K", lambda algo, **_: 300 if algo == "bitonic" else 100)
    assert [line.split()[2:] for line in block(drawn("--x count"), "LINES")] == [["0", "2"], ["1", "2"], ["0", "1"]]


def test_a_baseline_alone_is_not_drawn():
    invent("--algo radix --backend seq --counts 1K,2K", lambda **_: 100)
    done = pbench("plot results.json --x count --baseline radix -o figures")
    assert "nothing to draw" in done.stderr and os.listdir("figures") == []


def test_plot_spares_somebody_elses_index():
    pbench("run --algo copy --backend seq --sizes 4K,8K --reps 1 --max-time 0 -o copy.json")
    pbench("plot copy.json -o figures")
    pbench("plot copy.json -o figures")
    Path("figures/index.html").write_text("<title>My page</title>")
    assert "index.html would be lost" in pbench("plot copy.json -o figures", status=2).stderr
    assert Path("figures/index.html").read_text() == "<title>My page</title>"
