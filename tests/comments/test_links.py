import pytest

from docgen.documentation import Documentation
from docgen.graphs.dot import dot_fault
from docgen.model.doc import Target
from docgen.render.prose import to_text
from tests.comments.reading import doc_of, id_of, links, warnings

HEADER = """\
    int dst;
    struct Tensor {};
    namespace nn {
    struct Tensor { int rank() const; };
    enum Layout { kRows };
    enum class Mode { Fast };
    struct Base { void reset(); };
    struct Window : Base { Window(); bool operator==(int) const; };
    void fill(int value);
    void fill(const Tensor &from, float scale);
    namespace cpu { struct DeepKernel {}; }

    /// Window over a Tensor and a ::Tensor, with a %Window or a Base Case. Calls fill() but will not fill dst.
    /// Asks Tensor::rank, Window#reset, #kRows, Mode::Fast and `Layout` in nn.h.
    void text(int dst);

    /// @ref fill(const Tensor&, float) "two", @ref fill(int), @link Window the window @endlink,
    /// @ref DeepKernel, @ref Window::operator==, @ref Layout::kRows, [base](@ref Base), @ref dst and @ref Nowhere.
    void marked(int dst);

    /// @see fill, dst
    /// @throws Tensor When it will not fill.
    void sections();

    struct Child : Window {
      /// After reset(), a Window is no Child::run.
      void run();
    };
    /// Uses helper() and std::vector.
    void outsider();
    }
"""
PYTHON = {
    "pack/__init__.py": "from pack.graph import Graph\n",
    "pack/graph.py": "class Graph:\n    def range(self): ...\n\ndef shortest_path(): ...\n",
    "pack/tools.py": '''
        def draw(shortest_path=None):
            """Takes a :class:`~pack.Graph`, no :func:`range` and no `shortest_path`; see [it][pack.graph]."""

        def plot(graph):
            """Like `pk.shortest_path`, unlike :func:`missing`.

            Parameters
            ----------
            graph : Graph

            See Also
            --------
            draw
            """
    ''',
}


@pytest.fixture(scope="module")
def analysis(analyse):
    return analyse({"nn.h": HEADER, "other.cpp": "static void helper() {}\n", **PYTHON})


def test_running_text_links_by_scope(analysis):
    assert links(analysis, doc_of(analysis, "nn::text")) == {
        "Tensor": "nn::Tensor:4",
        "::Tensor": "Tensor:2",
        "fill()": "nn::fill:9",
        "Tensor::rank": "nn::Tensor::rank:4",
        "Window::reset": "nn::Base::reset:7",
        "kRows": "nn::kRows:5",
        "Mode::Fast": "nn::Mode::Fast:6",
        "Layout": "nn::Layout:5",
        "nn.h": "file:nn.h",
    }


def test_marked_names_pick_their_overload(analysis):
    assert links(analysis, doc_of(analysis, "nn::marked")) == {
        "two": "nn::fill:10",
        "fill(int)": "nn::fill:9",
        "the window": "nn::Window:8",
        "DeepKernel": "nn::cpu::DeepKernel:11",
        "Window::operator==": "nn::Window::operator==:8",
        "Layout::kRows": "nn::kRows:5",
        "base": "nn::Base:7",
    }


def test_a_dead_reference_is_a_located_warning_and_stays_as_text(analysis):
    assert warnings(analysis) == ["nn.h:18: @ref Nowhere: nothing has this name"]
    assert analysis.docs.dead_refs() == analysis.docs.diagnostics()
    assert to_text(doc_of(analysis, "nn::marked").body).endswith("and Nowhere.")


def test_see_and_throws_link_plain_words(analysis):
    assert links(analysis, doc_of(analysis, "nn::sections")) == {
        "fill": "nn::fill:9",
        "dst": "dst:1",
        "Tensor": "nn::Tensor:4",
    }


def test_a_method_sees_its_bases_and_does_not_link_to_itself(analysis):
    assert links(analysis, doc_of(analysis, "nn::Child::run")) == {
        "reset()": "nn::Base::reset:7",
        "Window": "nn::Window:8",
    }


def test_another_file_s_local_function_is_out_of_scope_and_another_project_s_class_is_not(analysis):
    docs = Documentation(
        analysis.index, analysis.tree, analysis.settings, lambda name: name == "std::vector", dot_fault
    )
    assert links(analysis, docs.of(id_of(analysis, "nn::outsider"))) == {"std::vector": "external:std::vector"}


def test_python_names(analysis):
    assert links(analysis, doc_of(analysis, "pack.tools.draw")) == {
        "Graph": "pack.graph.Graph:1",
        "it": "pack.graph:1",
    }
    plot = doc_of(analysis, "pack.tools.plot")
    assert links(analysis, plot).keys() == {"pk.shortest_path", "Graph", "draw"}
    assert plot.body[1].children[0].type[0].target == Target("symbol", id_of(analysis, "pack.graph.Graph"))


def test_references_reach_headings_and_anchors_in_html(analyse):
    guide = "# Guide\n## How do I `start`?\n## Twice\n"
    guide += '<dl><dt>Model @anchor model</dt><dd><a name="kit">Kit</a></dd></dl>'
    header = "/// @ref how-do-i-start, @ref model, @ref kit and @ref twice.\nvoid f();"
    analysis = analyse({"guide.md": guide, "more.md": "# More\n## Twice\nSee @ref twice.", "a.h": header})
    assert links(analysis, doc_of(analysis, "f")) == {
        "How do I start?": "page:md_guide#how-do-i-start",
        "model": "page:md_guide#model",
        "kit": "page:md_guide#kit",
    }
    assert warnings(analysis) == ["a.h:1: @ref twice: nothing has this name"]


def test_a_function_that_memberof_moves_stays_in_its_group(analyse):
    header = "/** @defgroup io IO\n@{ */\nstruct pipe { int fd; };\n/** @memberof pipe */\nvoid flush(void);\n/** @} */"
    analysis = analyse({"a.h": header})
    assert [analysis.index.symbol(id).name for id in analysis.docs.groups()["io"].members] == ["pipe", "flush"]
