from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.graphs.diagram import Diagram, Edge, Node
from docgen.graphs.dot import DotError, dot_to_svg
from docgen.graphs.layout import BOX_HEIGHT, goes_downward, lay_out
from docgen.graphs.mermaid import mermaid_to_svg
from docgen.graphs.svg import figure

HOSTILE = '"><script>alert(1)</script>\\N {{ 7*7 }}'


@st.composite
def shapes(draw):
    widths = draw(st.lists(st.integers(3, 30).map(lambda n: 8 * n), min_size=2, max_size=14))
    tree = [(draw(st.integers(0, node - 1)), node) for node in range(1, len(widths))]
    node = st.integers(0, len(widths) - 1)
    return tuple(widths), tuple(tree + draw(st.lists(st.tuples(node, node), max_size=3))), draw(st.booleans())


@given(shapes())
def test_boxes_never_overlap_and_each_edge_joins_its_own(shape):
    widths, pairs, _ = shape
    layout = lay_out(*shape)
    boxes = list(zip(layout.centres, widths, strict=True))
    for ((x1, y1), w1), ((x2, y2), w2) in combinations(boxes, 2):
        assert abs(x1 - x2) >= (w1 + w2) / 2 or abs(y1 - y2) >= BOX_HEIGHT
    for ends, curve in zip(pairs, layout.curves, strict=True):
        for node, (x, y) in zip(ends, (curve[0], curve[-1]), strict=True):
            (centre_x, centre_y), width = boxes[node]
            assert abs(x - centre_x) <= width / 2 + 3
            assert abs(y - centre_y) <= BOX_HEIGHT / 2 + 3


def test_a_graph_turns_the_way_that_fits_a_page():
    widths = (120,) * 9
    assert goes_downward(widths, tuple((n, n + 1) for n in range(8)), preferred=False)
    assert not goes_downward(widths, tuple((0, n + 1) for n in range(8)), preferred=True)


def test_names_stay_text():
    nodes = [Node("file", "a", HOSTILE, HOSTILE, own=True), Node("file", "b", HOSTILE, HOSTILE)]
    markup = figure(Diagram("includes", HOSTILE, nodes, [Edge(0, 1, title=HOSTILE)], []), lambda node: HOSTILE)
    drawing = ElementTree.fromstring(markup)
    assert {each.tag for each in drawing.iter()} == {"figure", "svg", "path", "title", "g", "a", "rect", "text"}
    assert [text.text for text in drawing.iter("text")] == [HOSTILE, HOSTILE]
    assert drawing.find(".//a").get("href") == HOSTILE


def texts(markup):
    return [text.text.strip() for text in ElementTree.fromstring(markup).iter("text")]


def test_an_authors_graph_keeps_labels_clusters_colours_and_references():
    source = r"""digraph { node [shape=record]; subgraph cluster_io { label="Input"; a [label="{Reader|open}"] }
        b [URL="\ref Writer", color=red]; a -> b [label="bytes"] }"""
    markup = dot_to_svg(source, lambda name: f"{name}.html")
    assert sorted(texts(markup)) == ["Input", "Reader", "b", "bytes", "open"]
    assert '<a href="Writer.html">' in markup
    assert 'stroke="red"' in markup


def test_an_authors_graph_reads_no_file_and_runs_nothing(tmp_path, capfd):
    picture = tmp_path / "picture.svg"
    picture.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"/>')
    markup = dot_to_svg(
        f"""digraph {{ stylesheet="x.css"; a [image="{picture}"]; b [shape=custom, shapefile="{picture}"];
        c [label=<<table><tr><td>cell</td><td><img src="{picture}"/></td></tr></table>>];
        d [URL="javascript:alert(1)", id="x onload=y", label="<script>"] }}"""
    )
    assert texts(markup) == ["a", "b", "cell", "<script>"]
    assert int(ElementTree.fromstring(markup).find("svg").get("height")) < 100
    assert not any(word in markup for word in ("picture", "javascript", "onload", "x.css"))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("a -> b; edge [label=no]; b -> c", ["a", "b", "c", "no"]),
        ('s [label=""]; t', ["t"]),
        ('"%eax" -> "%ebx" [label="%"]', ["%", "%eax", "%ebx"]),
        (r'label="\G"; a', ["a", "flow"]),
        ('a [label="a </b> c"] // <not> {HTML}\n', ["a </b> c"]),
        ('a [label=<say "<b>it</b><br/>twice">]', ['say " it', 'twice"']),
        ("subgraph cluster_a { " * 12 + "label=deep; a" + "}" * 12, ["a", "deep"]),
    ],
)
def test_labels_are_those_that_graphviz_gives(statements, expected):
    assert sorted(texts(dot_to_svg(f"/* {{ */ digraph flow {{ {statements} }}"))) == expected


@pytest.mark.parametrize(
    ("statements", "part", "count"),
    [
        ("a; node [shape=box]; b", "<ellipse", 1),
        ("a; subgraph { node [shape=box]; b } c", "<ellipse", 2),
        ("a [style=filled, colorscheme=blues9, fillcolor=3]", 'fill="#c6dbef"', 1),
        ("subgraph box { cluster=true; color=red; a }", 'stroke="red"', 1),
        ("a -> b [color=red]; a -> b", '<path fill="none" stroke="red"', 1),
    ],
)
def test_shapes_are_those_that_graphviz_gives(statements, part, count):
    assert dot_to_svg(f"digraph {{ {statements} }}").count(part) == count


BROKEN = ["", "digraph { a -> ", 'digraph { "a', "digraph { /* a", "digraph { a [label=<b"]
HUGE = ["x" * 60_000, "digraph {" + " ".join(map(str, range(300))) + "}", "graph { a -- b [minlen=99] }"]
HUGE += ["graph " + "{" * 60 + "}" * 60]


@pytest.mark.parametrize("source", BROKEN + HUGE, ids=lambda source: source[:24])
def test_a_broken_or_huge_graph_is_refused_and_harms_no_later_one(source):
    with pytest.raises(DotError):
        dot_to_svg(source)
    assert texts(dot_to_svg("graph { a -- b }")) == ["a", "b"]


def test_text_after_a_graph_harms_no_later_one():
    dot_to_svg('digraph { a } digraph { b } "open')
    assert texts(dot_to_svg("digraph { c }")) == ["c"]


@pytest.mark.parametrize("link", ["-->", "-->|yes|", "---", "==>", "-.->", " --> ", " -- yes --> "])
def test_a_flowchart_needs_no_spaces_around_its_links(link):
    picture = mermaid_to_svg(f"graph TD; A[from---here]{link}Finish")
    assert ("from---here" in picture, ">Finish<" in picture) == (True, True)
