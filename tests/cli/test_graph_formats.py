"""One graph in every format, and the tables that could mean two things."""

import struct

import numpy as np
import pytest
import scipy.sparse
from input_files import refusal, save, search

ARCS = [(0, 1), (0, 4), (0, 5), (1, 2), (2, 0), (2, 3), (3, 7), (4, 1), (4, 3), (5, 6), (6, 2), (6, 4)]
LISTS = [[b for a, b in ARCS if a == vertex] for vertex in range(8)]
NAMES = ["Ann Lee", "Bo Lee", "Ann Ray", "Cy Fox", "Bo Ray", "Cy Lee", "Ann Fox", "Bo Fox"]
# From vertex 2.
DIRECTED = [1, 2, 0, 1, 2, 2, 3, 2]
UNDIRECTED = [1, 1, 0, 1, 2, 2, 1, 2]
NETWORKX = "#script.py\n# GMT Mon Jan  6 10:00:00 2025\n# \n"


def rows(form, arcs=ARCS, first=0):
    """In `form`, a and b are the ends, A and B their names, i the row's number and w a weight."""
    return "".join(form.format(a=a + first, b=b + first, A=NAMES[a], B=NAMES[b], i=i, w=i % 2 + 1) + "\n" for i, (a, b) in enumerate(arcs))


def lists(head, between, tail="", ids=range(8)):
    return "".join(head.format(v=ids[v], n=len(ends)) + between.join(str(ids[end]) for end in ends) + tail + "\n" for v, ends in enumerate(LISTS))


def check(path, options="", directed=True, ids=range(8)):
    graph, depths, said = search(path, f"--root '{ids[2]}' {options}")
    assert depths == {str(name): depth for name, depth in zip(ids, DIRECTED if directed else UNDIRECTED)}
    assert (graph["edges"], graph["directed"]) == (len(ARCS), directed)
    return said


def matrix():
    return scipy.sparse.csr_matrix((np.ones(len(ARCS)), tuple(zip(*ARCS))), shape=(8, 8))


def serialised(directed, weighted=False):
    parts = [matrix(), matrix().T.tocsr()] if directed else [matrix() + matrix().T]
    arrays = (part.indptr.astype("<i8").tobytes() + np.repeat(part.indices, 1 + weighted).astype("<i4").tobytes() for part in parts)
    return struct.pack("<?qq", directed, parts[0].nnz, 8) + b"".join(arrays)


PBBS = "\n".join(map(str, [8, len(ARCS), *matrix().indptr[:-1], *matrix().indices])) + "\n"


@pytest.mark.parametrize(
    "name, content, options",
    [
        ("a.adjlist", lists("{v} ", " "), ""),
        ("a", NETWORKX + lists("{v},", ","), ""),
        ("a", NETWORKX + "".join(f"{v} {len(ends)}\n" + "".join(f"{end} {{'w': 1}}\n" for end in ends) for v, ends in enumerate(LISTS)), ""),
        ("a", "AdjacencyGraph\n" + PBBS, ""),
        ("a", "WeightedAdjacencyGraph " + PBBS.replace("\n", " ") + "0.5\n" * len(ARCS), "--format pbbs"),
        ("a", "WeightedEdgeArray\n" + rows("{a} {b} {w}"), ""),
        ("a", serialised(True), ""),
        ("a.wsg", serialised(True, weighted=True), "--format sg"),
        ("a", "# Directed graph\n# The roads are undirected in real life\n" + rows("{a} {b}"), ""),
        ("a", "# Made from an undirected graph\n" + rows("{a} {b}"), ""),
        ("a", "# Undirected graph\n" + rows("{a} {b}"), "--directed"),
        ("a", "# id src dst\n" + rows("{i} {a} {b}"), ""),
        ("a", "Source,Target,Type\n" + rows("{a},{b},Directed"), ""),
        ("a", "edge,start,end,u,v\n" + rows("{i},8,9,{a},{b}"), ""),
        ("a", "id,2,1\n" + rows("{i},{b},{a}"), "--columns 1,2"),
        ("a", "0,1\n" + rows("{a},{b}"), "--columns 0,1"),
        ("a", "Links\n\n,cites,cited\n" + rows("{i},{a},{b}"), ""),
        ("a", '"x" "y"\n' + "".join(f'"{7 * i % 12}" {a} {b}\n' for i, (a, b) in enumerate(ARCS)), ""),
        ("a", ("\ufeff" + rows("{a}\t{b}\r")).encode("utf-16-le"), ""),
        ("a", rows("{a} {b} {w} 170000000{i}"), ""),
    ],
)
def test_directed_formats(name, content, options):
    check(save(name, content), options)


@pytest.mark.parametrize(
    "content, options",
    [
        ("# Undirected graph: a.txt\n# Nodes: 8 Edges: 12\n" + rows("{a}\t{b}"), ""),
        ("% undirected weighted\n" + rows("{a} {b} {w}"), ""),
        ("# directed: false\n" + rows("{a} {b}"), ""),
        ("# This is an undirected network.\n" + rows("{a} {b}"), ""),
        ("Source,Target,Type,Id\n" + rows("{a},{b},Undirected,{i}"), ""),
        ("Id;Type;Source;Target\n" + rows("{i};undirected;{a};{b}"), ""),
        ("AdjacencyGraph\n" + PBBS, "--undirected"),
        (serialised(False), ""),
    ],
)
def test_a_stated_direction_is_believed(content, options):
    check(save("a", content), options, directed=False)


@pytest.mark.parametrize(
    "text",
    ["Source,Target,Type\n1,2,Undirected\n2,3,Directed\n4,3,Undirected\n", "*Vertices 4\n*Arcs\n2 3\n*Edges\n1 2\n4 3\n"],
)
def test_mixed_directions(text):
    graph, depths, _ = search(save("a", text), "--root 3")
    assert depths == {"3": 0, "4": 1} and graph["arcs"] == 5


@pytest.mark.parametrize(
    "body, directed",
    [
        ('*Arcs :1 "cites"\n' + rows("{a} {b} 1.0 c Blue", first=1) + "*Edges\n", True),
        ("*Arcs\n*Edges\n" + rows(" {a}  {b}", first=1) + "*Partition p\n*Vertices 8\n" + "1\n" * 8, False),
        ("*arcslist\n" + lists("{v} ", " ", ids=range(1, 9)), True),
        ("*Matrix\n" + "".join(" ".join(map(str, row)) + "\n" for row in matrix().toarray()), True),
    ],
)
def test_pajek(body, directed):
    labels = "".join(f'{number} "{name}" 0.1 0.2\n' for number, name in enumerate(NAMES, 1))
    check(save("a", f"% a note\n*Network n\n*Vertices 8\n{labels}{body}"), directed=directed, ids=range(1, 9))
    assert search("a", "--root 'Ann Ray'")[1]["3"] == 0


def test_matrix_market_with_its_sizes_in_a_comment():
    text = "%%MatrixMarket matrix coordinate pattern general\n% 8 8 12\n" + rows("{a} {b}", first=1)
    assert "comment on line 2" in check(save("a", text), ids=range(1, 9))


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "bsr", "dia"])
def test_scipy(layout):
    scipy.sparse.save_npz("a.npz", matrix().tobsr((2, 4)) if layout == "bsr" else matrix().asformat(layout), compressed=layout != "coo")
    assert "read as npz, directed, 8 vertices, 12 edges" in check("a.npz")


@pytest.mark.parametrize(
    "text",
    [rows("{A}\t{B}"), "gene1,gene2\n" + rows("{A},{B}"), rows('"{A}" "{B}"'), NETWORKX + lists("{v}\t", "\t", ids=NAMES)],
)
def test_names_with_spaces(text):
    check(save("a", text), ids=NAMES)


@pytest.mark.parametrize(
    "text, flag, ids",
    [
        (lists("{v} ", " "), "--format adjlist", range(8)),
        (lists("{v} ", " ").replace("7 \n", ""), "--format adjlist", range(8)),
        (lists("{v}: ", ", "), "--format adjlist", range(8)),
        (lists("{v}\t", ","), "--format adjlist", range(8)),
        (lists("{v} -> ", " ").replace("7 -> \n", ""), "--format adjlist", range(8)),
        (lists('{v},"[', ", ", ']"'), "--format adjlist", range(8)),
        (lists("{v} {n} ", " "), "--format adjlist", range(8)),
        (lists("{v}\t", ",", ids=NAMES).replace("Bo Fox\t\n", ""), "--format adjlist", NAMES),
        (rows("{i},{a},{b}"), "--columns 2,3", range(8)),
        ("id,citing,cited\n" + rows("{i},{a},{b}"), "--columns citing,cited", range(8)),
        ("weight,x,y\n" + rows("{w},{a},{b}"), "--columns x,y", range(8)),
        (rows("{A}\tknows\t{B}"), "--columns 1,3", NAMES),
        (rows("XY,41{w},{A},90{a},{B},90{b}"), "--columns 3,5", NAMES),
        ("teacher,pupil\n" + rows("{A},{B}"), "--header yes", NAMES),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(text, flag, ids):
    assert flag.split()[0] in refusal("bfs", save("a", text))
    check("a", flag, ids=ids)


@pytest.mark.parametrize(
    "text, edges",
    [
        ("".join(f"{i} {i + 1} {i * i % 7}\n" for i in range(9)), 9),
        ("".join(f"{i} {i // 2} 170000000{i}\n" for i in range(1, 9)), 8),
        ("".join(f"{i % 5 + 1} {i + 10} {i % 4 + 1}\n" for i in range(12)), 12),
        ("".join(f"{i % 5} {i % 3 + 7} {['kin', 'foe'][i % 2]}\n" for i in range(12)), 12),
        ("".join(f"{12 - i} {11 - i} 2024-03-01\n" for i in range(12)), 12),
        ("v1 v2\nv3 v4\nv4 v5\n", 3),
        ("u v\nv w\n", 2),
    ],
)
def test_plain_lists_raise_no_doubt(text, edges):
    assert search(save("a", text), "--roots 1")[0]["edges"] == edges


@pytest.mark.parametrize(
    "content, options, cause",
    [
        (rows("{A} {B}"), "", "spaces"),
        (rows("{A} {B} {{}}"), "", "spaces"),
        ("Reno Ely\nEly San Jose\n", "", "line 2"),
        (NETWORKX + lists("{v} ", " ", ids=NAMES), "", "spaces"),
        ("from,to\nWashington, DC,Reno\n", "", "more fields than the header"),
        (rows("{a}\t{b}\t{w}") + "3\t\t1\n", "", "line 13"),
        ("from,to\nid,id\n" + rows("{a},{b}"), "", "line 2"),
        ("id,u,v\n" + rows("{i},{a},{b}") + "Total,40,41\n", "", "line 14"),
        ("Source,Target,Type\n1,2,Undirected\n2,3,Both\n", "", "'Both' is neither"),
        ("u,v\n1,2\n", "--columns u,w", "no column 'w'; the header has 'u', 'v'"),
        ("1 2\n", "--columns 0,1", "count from 1"),
        ("1 2\n", "--columns 1", "two columns"),
        ("u,v\n1,2\n", "--columns u,1", "same column"),
        ("AdjacencyGraph\n" + PBBS, "--columns 1,2", "only to an edge list"),
        ("AdjacencyGraph\n" + PBBS[:-4], "", "cut short"),
        ("AdjacencyGraph\n" + PBBS + "3\n", "", "more numbers"),
        ("AdjacencyGraph\n2\n2\n0\n3\n1\n0\n", "", "offsets are damaged"),
        (serialised(True)[:-5], "", "cut short"),
        (serialised(True), "--format edges", "its format is sg"),
        ("*Vertices 2\n*Arcs\n1 3\n", "", "id 3 is outside"),
        ("*Vertices 2\n*Matrix\n0 1\n", "", "cut short"),
        ("3 2\n2 3\n1\n\n", "--format metis", "only one of its ends"),
        ("sequenceInt\n1\n2\n", "", "sequence of keys"),
    ],
)
def test_refusals(content, options, cause):
    assert cause in refusal("bfs", save("a", content), options)


def test_arrays_that_are_no_graphs():
    scipy.sparse.save_npz("a.npz", matrix()[:3])
    assert "3 by 8" in refusal("bfs", "a.npz")
    np.save("a.npy", ARCS)
    assert "not a sparse matrix" in refusal("bfs", "a.npy")


def test_many_names_of_every_length_stay_apart():
    names = [f"{'vertex_of_a_path'[:number % 16]}x{number // 16}" for number in range(5000)]
    text = "source,target\n" + "".join(f"{a},{b}\n" for a, b in [*zip(names, names[1:])] * 2)
    assert search(save("a.csv", text), "--root x0")[1] == {name: depth for depth, name in enumerate(names)}


def test_a_star_of_lists_with_one_neighbour_has_no_column_of_degrees():
    text = "".join(f"{v} 0\n" for v in range(2, 40))
    assert search(save("a.adjlist", text), "--root 2")[1] == {"2": 0, "0": 1}


def test_an_edge_list_named_mtx_is_told_the_flag():
    assert "if this line is an edge, add --format edges" in refusal("bfs", save("a.mtx", "%%MatrixMarket matrix coordinate real general\n1 2 5\n2 3 5\n"))
