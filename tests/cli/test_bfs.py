"""The bfs family end to end. SciPy is the judge."""

import random
import statistics
from pathlib import Path

import numpy as np
import pytest
from harness import peer, refused, run, run_ok, run_under_oclgrind
from scipy.sparse import coo_matrix, csgraph


def tree(index):
    rows = (line.split("\t") for line in Path(f"dump/{index}/tree.tsv").read_text().splitlines())
    return {vertex: (int(depth), parent) for vertex, depth, parent in rows}


def write_awkward_graph(leaves, clique):
    """A star leads one way into a clique and on to a path, with a self-loop, a duplicate and a vertex that only leads in."""
    hubs = range(leaves + 1, leaves + 1 + clique)
    edges = [(0, 0), (0, 1), (9999, 0), *((0, leaf) for leaf in range(1, leaves + 1))]
    edges += [(leaf, random.Random(leaf).choice(hubs[:5])) for leaf in range(1, leaves + 1)]
    edges += [(a, b) for a in hubs for b in hubs] + [(hubs[-1] + step, hubs[-1] + step + 1) for step in range(4)]
    Path("graph.txt").write_text("".join(f"{a} {b}\n" for a, b in edges))
    return "--input graph.txt"


@pytest.mark.parametrize("direction", ["undirected", "directed"])
def test_generated_graphs_have_scipy_s_depths(direction):
    cases = run_ok(f"{peer('graphblas')} --algo bfs --graph kron,uniform,grid,mesh,road --scales 9 --roots 3 --{direction} --dump dump")
    assert len(cases) == 65
    for index, case in enumerate(cases):
        edges = np.loadtxt(f"dump/{index}/graph.el", int)
        matrix = coo_matrix((np.ones(len(edges)), edges.T), (512, 512)).tocsr()
        assert case["graph"]["edges"] == len(edges) == matrix.nnz and matrix.diagonal().sum() == 0
        for number, search in enumerate(case["searches"]):
            depths = csgraph.shortest_path(matrix, directed=direction == "directed", unweighted=True, indices=int(search["root"]))
            reached = {str(vertex): depth for vertex, depth in enumerate(depths) if np.isfinite(depth)}
            assert (search["reached"], search["max_depth"]) == (len(reached), max(reached.values()))
            assert search["edges"] == np.isfinite(depths[edges[:, 0]]).sum()
            assert number > 0 or {vertex: depth for vertex, (depth, _) in tree(index).items()} == reached


def test_the_generators_shapes():
    kron, grid = run_ok("--algo bfs-topdown --backend seq --graph kron,grid --scales 13 --roots 1 --dump dump")
    assert grid["graph"] == {"vertices": 8192, "edges": 2 * 8192 - 128 - 64, "arcs": 4 * 8192 - 384, "directed": False}
    degrees = np.bincount(np.loadtxt("dump/0/graph.el", int).ravel(), minlength=8192)
    assert 0.15 < (degrees == 0).mean() < 0.3 and degrees.max() > 50 * degrees.mean() and degrees.argmax() != 0


@pytest.mark.parametrize(
    "kind, mean_degree, most_degree, diameter",
    # Planar triangulations have just under 6 edges at a vertex, and real ones span 0.4 to 1.8 sides of a square of as many
    # vertices. The DIMACS roads of California and the Northwest have 2.45 and 2.34, at most 9, and span 1.68 and 1.81.
    [("mesh", (5.9, 6), 8, (0.4, 1.8)), ("road", (2.34, 2.46), 9, (1.6, 1.9))],
)
def test_lattices_are_like_real_ones(kind, mean_degree, most_degree, diameter):
    run_ok(f"--algo bfs-direct --backend seq --graph {kind} --scales 16 --roots 1 --dump dump")
    edges = np.loadtxt("dump/0/graph.el", int)
    degrees = np.bincount(edges.ravel())
    assert mean_degree[0] < degrees.mean() < mean_degree[1] and degrees.max() <= most_degree and degrees.std() > 0.9
    matrix = coo_matrix((np.ones(len(edges)), edges.T), (65536, 65536)).tocsr()
    from_corners = csgraph.shortest_path(matrix, directed=False, unweighted=True, indices=[0, 255, 65280, 65535])
    assert diameter[0] < from_corners.max() / 256 < diameter[1]


@pytest.mark.parametrize("kind", ["kron", "mesh", "road"])
def test_a_seed_gives_one_graph_whatever_the_threads(kind):
    found = []
    for seed, threads in ((1, 1), (1, 3), (2, 3)):
        (case,) = run_ok(f"--algo bfs-topdown --backend seq --graph {kind} --scales 14 --roots 2 --seed {seed} --dump dump", env={"OMP_NUM_THREADS": str(threads)})
        found.append((Path("dump/0/graph.el").read_text(), [search["root"] for search in case["searches"]]))
    assert found[0] == found[1] != found[2]


def test_samples_are_searches_and_no_root_is_dropped():
    (case,) = run_ok("--algo bfs-hybrid --backend seq --scales 8 --roots 11 --reps 3")
    assert [search["ns"] for search in case["searches"]] == case["samples_ns"] and len(case["samples_ns"]) == 33
    assert len({search["root"] for search in case["searches"]}) == 11
    rates = [search["edges"] / search["ns"] * 1e9 for search in case["searches"]]
    assert case["throughput"] == pytest.approx(statistics.harmonic_mean(rates))


@pytest.mark.parametrize("direction", ["directed", "undirected"])
def test_roots_reach_the_bulk_of_the_graph(direction):
    """Most vertices lie in pairs, or at dead ends that the ring leads to."""
    ring = [(v, (v + step) % 500) for v in range(500) for step in (1, 2, 7, 30)]
    others = [(v, v + 1) for v in range(1000, 3000, 2)] + [(v - 1000, v) for v in range(1000, 1100, 2)]
    Path("graph.txt").write_text("".join(f"{a} {b}\n" for a, b in ring + others))
    (case,) = run_ok(f"--algo bfs-topdown --backend seq --input graph.txt --{direction}")
    assert len({search["root"] for search in case["searches"]}) == 64 and {search["reached"] for search in case["searches"]} == {600}


def test_levels_are_recorded():
    for case in run_ok("--algo bfs --scales 12 --roots 1"):
        levels, search = case["levels"], case["searches"][0]
        assert sum(level["frontier"] for level in levels) == search["reached"] and len(levels) == search["max_depth"] + 1
        examined = sum(level["edges_examined"] for level in levels)
        if case["algo"] in ("bfs-direct", "bfs-hybrid"):
            assert "bottom-up" in {level["direction"] for level in levels} and examined < search["edges"]
        else:
            assert examined == 2 * search["edges"]


def test_a_long_trace_is_merged():
    """The path is longer than a device runs between two looks at its trace."""
    Path("path.txt").write_text("".join(f"{v} {v + 1}\n" for v in range(9999)))
    for case in run_ok("--algo bfs --input path.txt --undirected --root 0"):
        levels = case["levels"]
        assert [level["levels"] for level in levels] == [level["frontier"] for level in levels] == [128] * 78 + [16]
        assert sum(level["edges_examined"] for level in levels) == 2 * 9999


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_opencl_shapes(shape):
    line = f"--algo bfs --backend ocl --shape {shape}"
    cases = run_ok(f"{line} --graph kron,mesh --scales 1,5,12 --roots 2") + run_ok(f"{line} --scales 18 --edge-factor 24 --roots 1")
    for options in ("--root 0", "--roots 5", "--roots 5 --undirected"):
        cases += run_ok(f"{line} {write_awkward_graph(3001, 70)} {options}")
    assert {case["ocl"]["shape"] for case in cases} == {shape}


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
def test_under_oclgrind(shape):
    cases = run_under_oclgrind(f"--algo bfs --shape {shape} {write_awkward_graph(150, 35)} --root 0", 64)
    assert all("bottom-up" in {level["direction"] for level in case["levels"]} for case in cases[2:])
    # Groups this small make a small graph's levels too large for one of them.
    run_under_oclgrind(f"--algo bfs-topdown,bfs-vq --shape {shape} --scales 7 --edge-factor 4 --roots 1", 4)


def test_an_isolated_root():
    Path("graph.mtx").write_text("%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n")
    for index, case in enumerate(run_ok("--algo bfs --input graph.mtx --root 3 --dump dump")):
        assert tree(index) == {"3": (0, "3")} and case["throughput"] == 0


def test_a_list_of_roots_is_searched_in_its_order():
    for case in run_ok("--algo bfs-direct,bfs-hybrid --graph grid --scales 6 --root 63,0,9,0 --reps 2"):
        assert [(search["root"], search["max_depth"]) for search in case["searches"]] == [("63", 14), ("0", 14), ("9", 12), ("0", 14)] * 2


@pytest.mark.parametrize("typed, roots", [("a,b", ["a,b"]), ("b,a", ["b", "a"]), ("a,b,c", ["a", "b", "c"])])
def test_an_id_that_has_a_comma_is_one_root(typed, roots):
    Path("graph.csv").write_text('source,target\na,b\nb,c\n"a,b",c\n')
    (case,) = run_ok(f"--algo bfs-direct --backend seq --input graph.csv --root {typed} --reps 1")
    assert [search["root"] for search in case["searches"]] == roots


def test_too_many_arcs_are_refused():
    assert "2^32" in run("--algo bfs-hybrid --backend seq --scales 28", status=1)[0]["reason"]


@pytest.mark.parametrize(
    "options, cause",
    [("--root 99999 --scales 4", "no '99999'"), ("--root 1,16,2 --scales 4", "no '16'"), ("--root 1,,2", "empty item"),
     (f"--root {'1,' * 4096}1", "at most 4096"), ("--root 1 --roots 2", "cannot go with"), ("--directed --undirected", "cannot go with"),
     ("--scales 31", "30"), ("--format mtx", "only with --input"), ("--graph grid --edge-factor 4", "does not apply")],
    ids=lambda text: text[:30],
)
def test_bad_options(options, cause):
    assert cause in refused(f"run --algo bfs {options}")


def clique(vertices):
    return [(a, b) for a in vertices for b in vertices if a != b]


def grid(side):
    steps = [(v, v + 1) for v in range(side * side) if (v + 1) % side] + [(v, v + side) for v in range(side * side - side)]
    return steps + [(b, a) for a, b in steps]


def random_arcs(vertices, degree):
    draw = random.Random(1)
    return [(a, draw.choice(vertices)) for a in vertices for _ in range(degree)]


# Each has a dense level that invites bottom-up levels, and then much that those would read in vain.
DECOYS = {
    "grid behind a clique": lambda: grid(150) + clique(range(150)),
    "unreachable clique": lambda: clique(range(200)) + clique(range(200, 800)),
    "unreachable bulk": lambda: random_arcs(range(20000), 4) + random_arcs(range(20000, 60000), 8),
    "late overrun": lambda: clique(range(600)) + [(v % 599 + 1, v) for v in range(600, 9000)] + [(v, v + 8400) for v in range(600, 17400)]
    + clique(range(30000, 30550)),
}


@pytest.mark.parametrize("name", DECOYS)
def test_turning_bottom_up_never_costs_much_more_than_top_down(name):
    Path("graph.txt").write_text("".join(f"{a} {b}\n" for a, b in DECOYS[name]()))
    line = "--algo bfs-topdown,bfs-direct,bfs-hybrid --input graph.txt --directed --root 0"
    cases = run_ok(f"{line} --threads 3") + run_ok(f"{line} --backend ocl --shape gpu", env={"POCL_MAX_WORK_GROUP_SIZE": "16"})
    examined = [sum(level["edges_examined"] for level in case["levels"]) for case in cases]
    top_down = examined[0] + 8 * cases[0]["searches"][0]["reached"]  # finding a vertex costs about eight edges
    assert cases[0]["algo"] == "bfs-topdown" and max(examined) < 1.5 * top_down


def test_a_root_without_edges_does_not_zero_the_throughput():
    Path("line.el").write_text("1 2\n2 3\n")
    (case,) = run_ok("--algo bfs-direct --backend seq --input line.el --root 1,3")
    first = case["searches"][0]
    assert case["throughput"] == pytest.approx(1e9 * first["edges"] / first["ns"], rel=1e-3)
