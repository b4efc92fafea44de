"""Figures."""

import os
import shlex
import subprocess
import xml.etree.ElementTree as tree
from pathlib import Path

import pytest
from harness import FAULTY, QUICK, parse, pbench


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
    assert {"crs-gf seq", "copy ceiling, seq", "1 KiB", "throughput (B/s)"} <= labels
    assert "crs-xor omp ×2" in texts("figures/crs-throughput-10+4-encode-part2.svg")


def test_xor_coders_are_drawn_at_their_best_packet():
    pbench(f"run {QUICK} --algo crs-xor --backend seq --sizes 1K --packet 64,4K -o out.json")
    cases = parse(Path("out.json").read_text())["cases"]
    pbench("plot out.json -o figures")
    rows = Path("figures/crs-throughput-10+4-encode.gp").read_text().split("$DATA << END\n")[1].split("END")[0]
    (row,) = rows.strip().splitlines()
    assert float(row.split()[1]) == pytest.approx(max(case["throughput"] for case in cases), rel=1e-5)
    assert {"crs-xor seq, packet 64 B", "crs-xor seq, packet 4 KiB"} <= texts("figures/crs-packets-10+4-encode-seq.svg")


def test_all_kinds_of_graph_share_a_figure():
    pbench(f"run {QUICK} --algo bfs-hybrid --backend seq --scales 6 --roots 1 --graph kron,grid -o out.json")
    pbench("plot out.json -o figures")
    assert {"bfs-hybrid seq, graph kron", "bfs-hybrid seq, graph grid"} <= texts("figures/bfs-kinds-1-seq.svg")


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
