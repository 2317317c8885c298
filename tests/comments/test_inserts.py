import pytest

from docgen.model.doc import Code, Image, walk
from docgen.render.prose import to_html, to_text
from tests.comments.reading import PageLinks, doc_of, id_of, links, warnings

COPIES = """\
    namespace a { struct Kind {};
    /// Takes a Kind. More.
    /// @param x The x.
    void source(int x); }
    struct Kind {};
    /// @copydoc a::source(int)
    /// @param y The y.
    void whole(int x, int y);
    /// @copybrief whole
    /// Own words.
    void brief();
    /// Own brief.
    /// @copydetails a::source
    void details();
    /// @copydoc pong
    void ping();
    /// @copydoc ping
    void pong();
    /// @copydoc nothing
    void lost();
    struct Top { /** Runs. */ virtual void run(); };
    struct Middle : Top { void run() override; };
    struct Low : Middle { void run() override; };
    struct Own : Top { /** @inheritdoc
                        * Faster. */ void run() override; };
    /// @brief Declared.
    /// @param n Count.
    void twice(int n);
    /// @brief Defined.
    /// @param n Again.
    void twice(int n) {}
"""
EXAMPLE = "int main() {\n  //! [Set up]\n  int a = 1;\n  //! [Set up]\n  run(a);\n  stop(a);\n}\n"
INCLUDES = """\
    /// @snippet demo.cpp Set up
    /// @dontinclude demo.cpp
    /// @skipline run
    /// @until }
    /// @verbinclude nested/notes.txt
    /// @includedoc nested/notes.txt
    void shows();
    /// @image html plan.png "The plan"
    /// @image latex plan.eps
    /// @dot
    /// digraph { a [URL="\\ref shows"]; a -> b }
    /// @enddot
    void draws();
    /// @include ../secret.txt
    /// @include link.txt
    /// @include .env
    /// @image html demo.cpp
    /// @snippet demo.cpp Absent
    /// @includedoc self.txt
    /// @dotfile ../secret.txt
    void pries();
    /** @example demo.cpp
     *  A tour. */
"""


@pytest.fixture(scope="module")
def copies(analyse):
    return analyse({"a.h": COPIES})


@pytest.fixture(scope="module")
def includes(analyse, write_tree):
    root = write_tree(
        {
            "src/a.h": INCLUDES,
            "src/.env": "SECRET",
            "secret.txt": "SECRET",
            "examples/demo.cpp": EXAMPLE,
            "examples/self.txt": "@includedoc self.txt",
            "examples/deep/nested/notes.txt": "*Noted*\r\n",
            "art/plan.png": b"\x89PNG",
        }
    )
    (root / "src/link.txt").symlink_to(root / "secret.txt")
    return analyse(root, sources=("src",), example_paths=("examples",), image_paths=("art",))


@pytest.mark.parametrize(
    ("name", "brief", "body"),
    [
        ("whole", "Takes a Kind.", "Takes a Kind. More.\nParameters:\nx: The x.\ny: The y."),
        ("brief", "Takes a Kind.", "Takes a Kind.\nOwn words."),
        ("details", "Own brief.", "Own brief.\nMore.\nParameters:\nx: The x."),
        ("Low::run", "Runs.", "Runs."),
        ("Own::run", "Runs.", "Runs.\nFaster."),
        ("twice", "Declared.", "Declared.\nParameters:\nn: Count.\nDefined."),
        ("ping", "", ""),
    ],
)
def test_copied_inherited_and_joined_comments(copies, name, brief, body):
    doc = doc_of(copies, name)
    assert (to_text(doc.brief), to_text(doc.body)) == (brief, body)
    assert copies.docs.brief(id_of(copies, name)) == doc.brief


def test_a_copy_keeps_the_scope_of_its_source(copies):
    assert links(copies, doc_of(copies, "whole")) == {"Kind": "a::Kind:1"}
    assert doc_of(copies, "Low::run").inherited_from == id_of(copies, "Top::run")


def test_cycles_and_dead_copies_are_warnings(copies):
    assert warnings(copies) == [
        "a.h:15: @copydoc ping: this closes a cycle",
        "a.h:17: @copydoc pong: this closes a cycle",
        "a.h:19: @copydoc nothing: nothing has this name",
    ]


def test_copies_that_double_are_cut_off(analyse):
    chain = "".join(f"/// @copydoc f{n + 1}\n/// @copydoc f{n + 1}\nvoid f{n}();\n" for n in range(30))
    analysis = analyse({"a.h": chain + "/// End.\nvoid f30();"})
    assert to_text(doc_of(analysis, "f28").body) == "End.\nEnd.\nEnd.\nEnd."
    assert "a.h:1: more than 200 copies, or 16 in a chain" in warnings(analysis)


def test_examples(includes):
    *code, words = doc_of(includes, "shows").body
    assert code == [Code("int a = 1;", "cpp"), Code("  run(a);\n  stop(a);\n}", "cpp"), Code("*Noted*", verbatim=True)]
    assert to_html((words,), PageLinks()) == "<p><em>Noted</em></p>"
    page = includes.docs.pages()["example-demo_cpp"]
    assert (page.title, page.parent) == ("demo.cpp", "examples")
    assert to_text(includes.docs.of_page(page.name).body) == f"A tour.\n{EXAMPLE.strip()}"


def test_pictures_and_graphs(includes):
    body = doc_of(includes, "draws").body
    assert [node.content for node in walk(body) if isinstance(node, Image)] == [b"\x89PNG"]
    page = to_html(body, PageLinks())
    assert '<img src="assets/' in page
    assert "<figcaption>The plan</figcaption>" in page
    assert "<svg" in page
    assert 'href="symbol:' in page


def test_only_files_under_the_roots_are_read(includes):
    assert "SECRET" not in repr(doc_of(includes, "pries"))
    absent = "no such file below the sources or the setting `example_paths`"
    assert [message.partition(": a picture")[0] for message in warnings(includes)] == [
        f"src/a.h:14: @include ../secret.txt: {absent}",
        f"src/a.h:15: @include link.txt: {absent}",
        f"src/a.h:16: @include .env: {absent}",
        "src/a.h:17: @image demo.cpp",
        "src/a.h:18: @snippet demo.cpp: the file does not have two lines with [Absent]",
        "src/a.h:19: @includedoc self.txt: this closes a cycle",
        f"src/a.h:20: @dotfile ../secret.txt: {absent}",
    ]


def test_a_chain_of_copies_deep_inside_html_ends(analyse):
    link = "/// " + "<div>" * 45 + "@copybrief f{next} </div>\nvoid f{own}();\n"
    analysis = analyse({"a.h": "".join(link.format(own=n, next=n + 1) for n in range(16)) + "/// End.\nvoid f16();"})
    assert to_text(doc_of(analysis, "f15").body) == "End."
    assert to_text(doc_of(analysis, "f0").body) == ""


def test_a_bad_graph_is_a_located_warning_and_graphviz_keeps_quiet(analyse, capfd):
    source = "/// Draws.\n/// @dot\n/// digraph { a -> ; }\n/// @enddot\nvoid f();\n"
    analysis = analyse({"a.h": source + "/// @dot\n/// digraph { a [shape=odd] }\n/// @enddot\nvoid g();"})
    assert warnings(analysis) == ["a.h:2: @dot: Graphviz cannot read the graph near ';'"]
    assert "Not drawn" in to_html(doc_of(analysis, "f").body, PageLinks())
    assert "<svg" in to_html(doc_of(analysis, "g").body, PageLinks())
    assert capfd.readouterr().err == ""
