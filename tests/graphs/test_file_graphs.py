from hypothesis import given
from hypothesis import strategies as st

from docgen.graphs.directories import directory_diagrams
from docgen.graphs.includes import included_by_diagram, includes_diagram, short_paths
from docgen.graphs.pruning import MAX_NODES
from docgen.model.symbols import Language
from tests.graphs.models import edges, files, labels


def test_includes_reach_past_the_first_level_but_show_only_the_files_own_system_headers():
    diagram = includes_diagram(files({"a.c": ["b.h", "<stdio.h>"], "b.h": ["c.h", "<math.h>"]}), "a.c")
    assert edges(diagram) == {("a.c", "b.h", "plain"), ("a.c", "stdio.h", "plain"), ("b.h", "c.h", "plain")}


def test_arrows_of_included_by_point_at_the_included_file():
    diagram = included_by_diagram(files({"a.c": ["b.h"], "b.h": ["c.h"]}), "c.h")
    assert edges(diagram) == {("a.c", "b.h", "plain"), ("b.h", "c.h", "plain")}


def test_a_file_without_neighbours_has_no_graph():
    index = files({"a.c": ["b.h"]})
    assert includes_diagram(index, "b.h") is None
    assert included_by_diagram(index, "a.c") is None


def test_python_files_import():
    assert includes_diagram(files({"a.py": ["b.py"]}, Language.PYTHON), "a.py").title == "What a.py imports"


def test_a_cycle_is_marked_and_its_exits_are_not():
    diagram = includes_diagram(files({"a.c": ["b.h"], "b.h": ["c.h"], "c.h": ["b.h", "d.h"]}), "a.c")
    assert {edge[:2] for edge in edges(diagram) if edge[2] == "cycle"} == {("b.h", "c.h"), ("c.h", "b.h")}


def test_a_cycle_through_the_file_outlasts_pruning():
    ring = {f"r{n}.h": [f"r{(n + 1) % 7}.h"] for n in range(7)}
    ring["r0.h"] = [f"leaf{n}.h" for n in range(40)] + ring["r0.h"]
    for make in (includes_diagram, included_by_diagram):
        assert sum(kind == "cycle" for *_, kind in edges(make(files(ring), "r0.h"))) == 7


def test_a_much_included_header_lists_what_it_cannot_draw():
    diagram = included_by_diagram(files({f"u{n}.c": ["h.h"] for n in range(300)}), "h.h")
    assert labels(diagram)[-1] == "+288 more"
    assert {node.key for node in diagram.nodes[1:-1] + diagram.rest} == {f"u{n}.c" for n in range(300)}


def test_a_pruned_neighbour_counts_what_it_hides():
    diagram = includes_diagram(files({"a.c": ["all.h"], "all.h": [f"{n}.h" for n in range(50)]}), "a.c")
    assert [(node.label, node.hidden) for node in diagram.nodes] == [("a.c", 0), ("all.h", 50)]


def test_a_dense_graph_keeps_the_files_own_edges_and_drops_implied_ones():
    leaves = [f"leaf{n}.h" for n in range(9)]
    index = files({"a.c": ["b.h", "c.h", "d.h"], "b.h": ["c.h", *leaves], "c.h": ["d.h"], "d.h": leaves})
    diagram = includes_diagram(index, "a.c")
    wanted = {("a.c", "b.h"), ("a.c", "c.h"), ("a.c", "d.h"), ("b.h", "c.h"), ("c.h", "d.h")}
    assert {edge[:2] for edge in edges(diagram)} == wanted | {("d.h", leaf) for leaf in leaves}
    assert {node.label: node.hidden for node in diagram.nodes if node.hidden} == {"b.h": 9}


def test_files_that_all_include_each_other_make_a_star():
    names = [f"{n}.h" for n in range(9)]
    diagram = includes_diagram(files({name: [other for other in names if other != name] for name in names}), "0.h")
    assert [(edge.first, edge.kind, edge.arrow) for edge in diagram.edges] == [(0, "cycle", "both")] * 8


@given(st.dictionaries(st.integers(0, 40), st.lists(st.integers(0, 40), max_size=25), min_size=1))
def test_no_direct_include_is_lost_and_no_edge_is_made_up(table):
    includes = {f"{key}.h": [f"{value}.h" for value in values] for key, values in table.items()}
    root = next(iter(includes))
    diagram = includes_diagram(files(includes), root)
    if diagram is None:
        assert not includes[root]
        return
    assert len(diagram.nodes) <= 2 * MAX_NODES
    assert set(includes[root]) <= {node.key for node in diagram.nodes + diagram.rest}
    assert all(head in includes[tail] for tail, head, _ in edges(diagram) if not head.endswith("more"))


def test_namesakes_get_as_many_folders_as_tell_them_apart():
    paths = ["src/cpu/add/list.h", "src/gpu/add/list.h", "src/cpu/a.h", "top/pkg/__init__.py", "list.h"]
    assert short_paths(paths) == ["cpu/add/list.h", "gpu/add/list.h", "a.h", "pkg/__init__.py", "list.h"]


def test_a_directory_shows_its_users_what_it_uses_and_its_inside():
    index = files(
        {
            "app/main.c": ["lib/io/file.h"],
            "lib/io/file.h": ["lib/core/a.h", "lib/core/b.h", "base/types.h"],
            "lib/core/a.h": ["lib/io/file.h"],
        }
    )
    outer, inner = directory_diagrams(index, "lib")
    assert edges(outer) == {("app/", "lib/", "plain"), ("lib/", "base/", "plain")}
    assert edges(inner) == {("io/", "core/", "mutual"), ("core/", "io/", "mutual")}
    assert inner.edges[0].title == "2 uses, and 1 back"
    assert directory_diagrams(files({"lib/a.h": ["lib/b.h"]}), "lib") == []


def test_a_directory_with_many_users_lists_the_lightest():
    (outer,) = directory_diagrams(files({f"d{n:02}/u.c": ["lib/h.h"] for n in range(30)}), "lib")
    assert labels(outer)[-1] == "+20 more"
    assert len(outer.rest) == 20
