"""Graph files as people have them."""

import csv
import gzip
import shlex
from pathlib import Path

import pytest
from harness import ROOT, SANITIZED, refused
from input_files import search

PUBLIC = ROOT.parent / "shared/graphs"
BANNER = "%%MatrixMarket matrix coordinate pattern general\n"


# Each is the directed path 1 → 2 → 3 → 4.
@pytest.mark.parametrize(
    "name, text",
    [
        ("plain", "1 2\n2 3\n3 4"),
        ("snap.txt", "# Nodes: 4 Edges: 5\r\n# From\tTo\r\n1\t2\r\n1\t1\r\n2\t3\r\n\r\n2\t3\r\n3 4\r\n"),
        ("out.konect", "% asym positive\n% 3 4 4\n1 2 7 1600000000\n2  3 1.5\n3 4\n"),
        ("excel.csv", '\ufeffsep=;\nMy network;;\n;;\n"From";"To";"Weight"\n"1";"2";"0,5"\n2;3;1,5\n3.0;4;2\n;;\n'),
        ("named.csv", 'id,Target,Source,note\n7,2,1,"two\nlines, 5"\n8,3,2,b\n9,4,3,c\n'),
        ("groups.csv", "Ends,,Cost\nfrom,to,price\n-,-,-\n1,2,5\n2,3,5\n3,4,5\n"),
        ("pandas.csv", ",a,b\n0,1,2\n1,2,3\n2,3,4\n"),
        ("unnamed.csv", ",0,1\n0,1,2\n1,2,3\n2,3,4\n"),
        ("saved-twice.csv", ",Unnamed: 0,u,v\n0,0,1,2\n1,1,2,3\n2,2,3,4\n"),
        ("to-string.txt", "   a  b\n0  1  2\n1  2  3\n2  3  4\n"),
        ("write-table.txt", '"from" "to"\n"5" 1 2\n"6" 2 3\n"9" 3 4\n'),
        ("unnamed-weights.txt", "src dst\n1 2 0.5\n2 3 1\n3 4 1\n"),
        ("joined.csv", "source,target\n1,2\nsource,target\n2,3\n3,4\n"),
        ("flows.csv", "start_time,end_time,src_ip,dst_ip\n7,8,1,2\n7,8,2,3\n7,8,3,4\n"),
        ("tight-arrows", "1->2\n2->3 7\n3->4\n"),
        ("networkx.txt", "1 2 {'w': 1, 'x': 2}\n2 3 {}\n3 4 {'w': 1, 'x': 2}\n"),
        ("numpy.txt", "1.00e+00 2.00e+00\n2.00e+00 3.00e+00\n3.00e+00 4.00e+00\n"),
        ("pipes", "1 | 2\r2 | 3\r3 | 4\r"),
        ("arrows", "1 -> 2\n2 -> 3\n3 -> 4\n"),
        ("general.txt", "%MatrixMarket  MATRIX Coordinate Real General\n% note\n\n 4 4 3\n1 2 0\n\n2\t3 1e-3\n3 4 -1\n"),
        ("roads.txt", "c roads\np sp 4 3\nc arcs\na 1 2 5\na 2 3 5\na 3 4 5\n"),
        ("zipped.el.gz", "1 2\n2 3\n3 4\n"),
    ],
)
def test_directed_forms(name, text):
    Path(name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    graph, depths, said = search(name, "--root 2")
    assert depths == {"2": 0, "3": 1, "4": 2} and "directed, 4 vertices, 3 edges" in said and graph["directed"]


@pytest.mark.parametrize(
    "name, text, options",
    [
        ("konect", "% sym unweighted\n1 2\n2 3\n4 3\n", ""),
        ("forced", "1 2\n2 1\n2 3\n4 3\n", "--undirected"),
        ("a.mtx", "%%MatrixMarket matrix coordinate complex hermitian\n4 4 3\n2 1 0 1\n3 2 0 1\n4 3 0 1\n", ""),
        ("a.graph", "% path\n4 3\n2\n1 3\n2 4\n3\n", ""),
        ("no-suffix", "4 3\n2\n1 3\n2 4\n3\n", ""),
        ("weighted", "4 3 011 2\n5 6 2 9\n5 6 1 9 3 9\n5 6 2 9 4 9\n5 6 3 9\n", "--format METIS"),
        ("a.col", "p edge 4 3\ne 1 2\ne 2 3\ne 3 4\n", ""),
    ],
)
def test_undirected_forms(name, text, options):
    Path(name).write_text(text)
    graph, depths, _ = search(name, f"--root 2 {options}")
    assert depths == {"1": 1, "2": 0, "3": 1, "4": 2} and (graph["edges"], graph["arcs"], graph["directed"]) == (3, 6, False)


def test_ids_stay_as_written():
    Path("a.csv").write_text('origin,destination\nNew York,"Washington, DC"\n"Washington, DC",00501\n00501,501\n501,99999999999999999999\n')
    _, depths, said = search("a.csv", "--root 'New York'")
    assert depths == {"New York": 0, "Washington, DC": 1, "00501": 2, "501": 3, "99999999999999999999": 4} and "header" in said


@pytest.mark.parametrize(
    "text, path",
    [
        ("a b {'weight': 1, 'kind': 'x'}\nb c {'weight': 2, 'kind': 'y'}\n", ["a", "b", "c"]),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", ["(0, 0)", "(0, 1)", "(1, 1)"]),
        ("Ann,Bob,NA\nBob,Cy,3\n", ["Ann", "Bob", "Cy"]),
        ("ORIGIN_AIRPORT,DESTINATION_AIRPORT\nJFK,LAX\nLAX,SFO\n", ["JFK", "LAX", "SFO"]),
        ("Ede,'s-Heer,5\n's-Heer,'t Zand,9\n", ["Ede", "'s-Heer", "'t Zand"]),
        ("Trip,,Cost\nfrom,to,fare\nEde,Ely,$5\nEly,Reno,$6\n", ["Ede", "Ely", "Reno"]),
        ("from;to;km\n999;1.000;0,5\n1.000;1.001;2,5\n", ["999", "1000", "1001"]),
        ("Reno -> San Jose\nSan Jose -> Ely\n", ["Reno", "San Jose", "Ely"]),
        ("a -> b 5\nb -> c 6\n", ["a", "b", "c"]),
        ('a,#b\n# a note\n"#b",c\n', ["a", "#b", "c"]),
    ],
)
def test_paths_of_names(text, path):
    Path("a.txt").write_text(text)
    graph, depths, _ = search("a.txt", f"--root {shlex.quote(path[0])}")
    assert depths == {name: depth for depth, name in enumerate(path)} and graph["vertices"] == 3


def test_a_doubtful_table_can_be_read_as_edges():
    Path("a.txt").write_text("src dst\n0 1 5\n1 2 7\n")
    assert "row numbers" in refused("run --algo bfs --input a.txt")
    assert search("a.txt", "--root 0 --header yes")[1] == {"0": 0, "1": 1, "2": 2}


def test_a_first_edge_of_words_is_no_header():
    Path("a.txt").write_text("source a\na b\n")
    assert search("a.txt", "--root source")[1] == {"source": 0, "a": 1, "b": 2}
    assert search("a.txt", "--root a --header yes")[0]["vertices"] == 2


def test_a_word_among_numbers_is_a_vertex_and_is_pointed_out():
    Path("a.txt").write_text("1 2\n2 3\n3 x\n")
    _, depths, said = search("a.txt", "--root 1")
    assert depths["x"] == 3 and "line 3 has a word" in said


def test_a_bipartite_graph_has_two_id_spaces():
    Path("out.bip").write_text("% bip unweighted\n1 1\n2 1\n2 2\n")
    assert search("out.bip", "--root 1")[1] == {"1": 0, "r1": 1, "2": 2, "r2": 3}


def test_memory_follows_distinct_ids():
    Path("a.mtx").write_text(f"{BANNER}1000000000 1000000000 1\n1 1000000000\n")
    graph, depths, said = search("a.mtx", "--root 1")
    assert graph["vertices"] == 2 and depths == {"1": 0, "1000000000": 1} and "left out 999999998" in said


@pytest.mark.parametrize(
    "name, text, line, cause",
    [
        ("a.mtx", f"{BANNER}3 3 3\n1 2\n2 3\n", 4, "ends after 2 of the 3"),
        ("a.mtx", f"{BANNER}3 3 1\n1 2\n2 3\n", 4, "more entries"),
        ("a.mtx", f"{BANNER}3 3 1\n0 2\n", 3, "id 0 is outside"),
        ("a.mtx", f"{BANNER}3 4 1\n1 2\n", 2, "square"),
        ("a.mtx", f"{BANNER}3 3 9000000000\n1 2\n", 2, "claims 9000000000 entries"),
        ("a.mtx", f"{BANNER}9000000000 9000000000 1\n1 2\n", 2, "limit"),
        ("a.mtx", "%%MatrixMarket matrix array real general\n1 1\n5\n", 1, "dense"),
        ("a.mtx", "3 3 1\n1 2\n", 1, "banner"),
        ("a.gr", "p sp 3 2\na 1 2 1\na 2", 3, "cut short"),
        ("a.graph", "3 2\n2\n1 3\n4\n", 4, "id 4 is outside"),
        ("a.graph", "3 2\n2 3\n1 3\n\n", 4, "only one of its ends"),
        ("a.txt", "1 2\n2 3\n3", 3, "both ends"),
        ("a.txt", "# Nodes: 3 Edges: 5\n1 2\n", 2, "ends after 1 of the 5"),
        ("a.csv", "1,2\n2,3\n3,4\nTotal,3\n", 4, "among numeric ids"),
        ("a.txt", "1 2\n#N/A 3\n3 4\n4 5\n", 2, "among numeric ids"),
        ("a.txt", "10 9\n" + "".join(f"{i} {i + 1}\n" for i in range(9)), 1, "may be counts"),
        ("a.csv", "0,1,1\n1,0,0\n1,0,1\n", 1, "dense matrix"),
        ("a.csv", ",a,b,c\na,0.0,2.5,0.0\nb,2.5,0.0,1.0\nc,0.0,1.0,0.0\n", 2, "dense matrix"),
        ("a.txt", "0 1 2 3 4\n1 0\n2 0\n", 1, "adjacency list"),
        ("a.txt", "0 0 1 2 3\n1 2 3 4 4\n", 1, "row of sources"),
        ("a.csv", "a,#b\n#b,c\n", 2, "may be a row or a comment"),
        ("a.txt", "# nothing\n", 1, "empty"),
        ("a.txt", "7 7\n", 1, "empty"),
    ],
)
def test_bad_files_name_the_line_and_the_cause(name, text, line, cause):
    Path(name).write_text(text)
    message = refused(f"run --algo bfs --input {name}", **SANITIZED)
    assert f"{name}: line {line}" in message and cause in message


def test_ambiguity_and_damage_are_named():
    Path("triangle").write_text("3 3\n2 3\n1 3\n1 2\n")
    assert "--format" in refused("run --algo bfs --input triangle")
    assert "no vertex 'x'" in refused("run --algo bfs --input triangle --format edges --root x")
    Path("cut.gz").write_bytes(gzip.compress(b"1 2\n" * 999)[:-9])
    assert "cut short" in refused("run --algo bfs --input cut.gz")


@pytest.mark.skipif(not PUBLIC.exists(), reason="the public graphs are not beside the checkout")
def test_public_graphs():
    rows = list(csv.DictReader((PUBLIC / "expected.tsv").open(), delimiter="\t"))
    for row in rows:
        graph, depths, _ = search(PUBLIC / row["file"], f"--root {row['root']} --{'' if row['directed'] == 'yes' else 'un'}directed")
        found = [graph["vertices"], graph["edges"], len(depths), max(depths.values()), sum(depths.values())]
        assert found == [int(row[key]) for key in ("vertices", "edges", "reached", "max_depth", "sum_depths")]
    assert rows
