"""Each line of a text file is data, or is counted in the line that pbench prints, or is asked about."""

import pytest
from input_files import keys, refusal, save, search

RING = [(i, (i + 1) % 12) for i in range(12)]
EDGES = "".join(f"{a} {b}\n" for a, b in RING)


def test_the_lines_that_hold_no_data_are_counted():
    text = '# made today\nOrders\n\nitem,mass\n,kg\n"nut,\nsmall",3\n# checked\nbolt,\nitem,mass\nhinge,5\n'
    _, found, said = keys(save("a", text), "--column mass --missing skip")
    others = "2 comment lines, 1 title line, 2 headers, 1 row of units, 1 row with no value, 1 line that continues a quoted cell, 1 blank line"
    assert found == [3, 5] and f"besides the data: {others}" in said


def test_rows_may_start_as_comments_do():
    save("a", "tag,uses\n#tea,5\nplain,6\n%20,7\n//cdn,8\n# a note\n")
    _, found, said = keys("a", "--column uses")
    assert found == [5, 6, 7, 8] and "1 comment line" in said and "count as data (3;" in said
    assert keys("a", "--column uses --comments '#'")[1] == [6, 7, 8]
    assert keys(save("a", "#,team,points\n1,Ely,30\n2,Reno,28\n"), "--column points")[1] == [30, 28]


def test_a_line_that_may_be_a_row_or_a_comment_is_asked_about():
    assert "line 2" in refusal("bfs", save("a", "a,b\n#c,a\nb,c\n"))
    assert search("a", "--root a --comments none --header no")[0]["edges"] == 3
    assert search("a", "--root a --comments '#' --header no")[0]["edges"] == 2
    assert keys(save("a", "! a note\n5\n6\n"), "--comments '!'")[1] == [5, 6]
    assert "--comments" in refusal("radix", "a", "--comments hash")


def test_a_stray_quote_swallows_no_rows():
    text = 'from\tto\n"big\tpipe\npipe\tvalve\nvalve\t3"\n'
    assert search(save("a", text), """--root '"big'""")[1] == {'"big': 0, "pipe": 1, "valve": 2, '3"': 3}


def test_a_header_of_years_is_no_key():
    save("a", "country,2019,2020\nChad,5,60\nPeru,7,80\nFiji,9,10\n")
    assert "line 1" in refusal("radix", "a", "--column 3")
    assert keys("a", "--column 3 --header yes")[1] == [60, 80, 10]


@pytest.mark.parametrize("form", ["v{a}\tlikes_{r}\tv{b}\n", "{a} {r} {b}\n"])
def test_the_relation_of_a_triple_is_no_target(form):
    save("a", "".join(form.format(a=a + 10, r=a % 2, b=b + 10) for a, b in RING * 2))
    assert "--columns" in refusal("bfs", "a")
    assert search("a", "--columns 1,3 --roots 1")[0]["edges"] == len(RING)


def test_counts_are_no_edges():
    graph, _, said = search(save("a", "12\n12\n" + EDGES), "--root 0")
    assert (graph["vertices"], graph["edges"]) == (12, 12) and "2 lines of counts" in said
    assert "line 2" in refusal("bfs", save("a", "30\n40\n" + EDGES))
    assert "line 1" in refusal("bfs", save("a", "12 15\n" + EDGES))
    assert search("a", "--root 0 --header yes")[0]["vertices"] == 12


@pytest.mark.parametrize(
    "text, remark",
    [
        ("p edge 3 4\ne 1 2\ne 2 3\n", "counts each edge twice"),
        ("p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", "listed twice"),
        ('*Description\nA path\n*Date 2024\n*Vertices 3\n*Edges :1 "near"\n1 2\n*Edges\n2: 2 3\n', "3 lines that are not about edges"),
        ("%%MatrixMarket matrix coordinate unsigned-integer symmetric\n% a note\n3 3 2\n2 1 7\n3 2 7\n", "1 comment line"),
    ],
)
def test_the_liberties_that_formats_take(text, remark):
    graph, depths, said = search(save("a", text), "--root 3")
    assert depths == {"3": 0, "2": 1, "1": 2} and graph["edges"] == 2 and remark in said


def test_dimacs_edges_beyond_the_count_are_refused():
    assert "more entries" in refusal("bfs", save("a", "p edge 5 2\ne 1 2\ne 2 3\ne 3 4\ne 4 5\n"))
