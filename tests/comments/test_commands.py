"""Citations, requirements, diagrams, links in examples and the smaller commands."""

import re

import pytest

from docgen.model.doc import Code, walk
from docgen.render.prose import to_html, to_text
from tests.comments.reading import PageLinks, doc_of, html, links, warnings

FILES = {
    "refs.bib": r"""
        @book{Wirth76, author = {Niklaus Wirth}, title = {Algorithms \& {D}ata}, publisher = {PH}, year = 1976}
        @article{go:13, author = {G{\"o}del, Kurt and A. Other}, title = {On it}, journal = {J}, year = 1931,
                 pages = {1--9}, doi = {10.1/x}}
        @book{unused, title = {Never}}
    """,
    "note.html": "<html><head><title>T</title><style>p {}</style></head>"
    "<body>\n\n    <p>A *b* @c c</p><script>x()</script>",
    "lib.h": """\
        namespace lib {
        struct Memory { void clear(); void fill(int); void fill(int, int); };
        typedef Memory Pool;
        int size(Memory *);
        enum { LIB_FAST = 1 };
        extern int count;
        }
        /** @code
         *  #include "lib.h"
         *  using namespace lib;
         *  Pool pool;  // Memory
         *  pool.fill(size(&pool), LIB_FAST);
         *  other.clear("Memory", count);
         *  @endcode
         *  @verbatim
         *  lib::size(0);
         *  @endverbatim */
        void example();
        namespace lib {
        /** (Optional) Memory manager. The Memory manager is shared. Main Memory is not. */
        void words();
        /** Gives the Memory that is left. */
        void named();
        }
        /** See @cite wirth76, @cite{shortauthor,nopar} go:13 and @cite nobody. */
        void cites();
        /** @requirement R-1 Never blocks
         *  It returns at once.
         *  @requirement R-2 Small */
        /** @satisfies R-1 by polling */
        void poll();
        /** @verifies R-1 */
        void test_poll();
        /** @htmlinclude[block] note.html */
        void page();
        /** Here.
         *  @snippet gone.cpp setup */
        void lost();
        /** @fileinfo{name}:@lineinfo of @doxyconfig PROJECT_NUMBER @todo Soon. */
        void where();
        /** @xrefitem v2.4 "New" "News" Added. */
        void added();
        /** @mermaid "Flow"
         *  flowchart LR
         *    A --> B
         *  @endmermaid
         *  @mermaid
         *  nonsense
         *  @endmermaid */
        void drawn();
    """,
}


@pytest.fixture(scope="module")
def analysis(analyse):
    settings = {
        "bibliographies": ("refs.bib",),
        "doxygen_values": {"PROJECT_NUMBER": "2.4"},
        "omitted_lists": ("todo",),
    }
    return analyse(FILES, **settings)


def page_of(analysis, name):
    return to_html(doc_of(analysis, name).body, PageLinks())


def test_names_in_examples_link(analysis):
    code, verbatim = (node for node in walk(doc_of(analysis, "example").body) if isinstance(node, Code))
    linked = [code.text[link.start : link.end] for link in code.links]
    assert linked == ["lib.h", "lib", "Pool", "fill", "size", "LIB_FAST"]
    assert len(analysis.index.symbol(code.links[3].target.name).declaration.parameters) == 2
    assert verbatim.links == ()
    page = page_of(analysis, "example")
    assert [re.sub("<.*?>", "", words) for words in re.findall("<a .*?>(.*?)</a>", page)] == linked


def test_an_ordinary_word_is_no_link(analysis):
    assert links(analysis, doc_of(analysis, "lib::words")) == {}
    assert links(analysis, doc_of(analysis, "lib::named")) == {"Memory": "lib::Memory:2"}


def test_citations(analysis):
    assert to_text(doc_of(analysis, "cites").body) == "See [2], Gödel et al. and [nobody]."
    assert links(analysis, doc_of(analysis, "cites"))["[2]"] == "page:citelist#CITEREF_Wirth76"
    assert to_text(analysis.docs.of_page("citelist").body).split("\n") == [
        "Kurt Gödel and A. Other. On it. J, pages 1\u20139, 1931. https://doi.org/10.1/x",
        "Niklaus Wirth. Algorithms & Data. PH, 1976.",
    ]


def test_requirements(analysis):
    assert links(analysis, doc_of(analysis, "poll")) == {"R-1": "page:requirements#R-1"}
    assert to_text(analysis.docs.of_page("requirements").body).replace("\n", " ") == (
        "R-1: Never blocks It returns at once. Satisfied by: poll() Verified by: test_poll() "
        "R-2: Small Satisfied by: Nothing. Verified by: Nothing."
    )


def test_files_values_lists_and_diagrams(analysis):
    assert page_of(analysis, "page") == "<p>A *b* @c c</p>"
    assert to_text(doc_of(analysis, "lost").body) == "Here.\nNot shown:\ngone.cpp setup: the file was not found."
    assert to_text(doc_of(analysis, "where").body) == "lib:39 of 2.4"
    assert {name: page.title for name, page in analysis.docs.pages().items()} == {
        "requirements": "Requirements",
        "v2_4": "News",
        "citelist": "Bibliography",
    }
    assert re.match(
        r'<figure.*<img src="data:image/svg.*Flow</figcaption>.*nonsense.*Not drawn', page_of(analysis, "drawn"), re.S
    )
    assert [re.sub(r"(@\w+).*", r"\1", each) for each in warnings(analysis)] == [
        "lib.h:25: @cite",
        "lib.h:37: @snippet",
        "lib.h:47: @mermaid",
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("@emoji :smile: @emoji +1 :tada: a::tada::b @emoji nope", "<p>😄 👍 🎉 a::tada::b :nope:</p>"),
        ('@showdate "%A %d-%m-%Y" 2015-3-14', "<p>Saturday 14-03-2015</p>"),
        ("@~english Yes. @~german Ja. @~ All.", "<p>Yes. All.</p>"),
        ("%iterator %llu %PATH% 5%", "<p><span>iterator</span> %llu %PATH% 5%</p>"),
        (
            "> [!WARNING]\n> Hot.",
            '<div class="admonition warning"><p class="admonition-title">Warning</p><p>Hot.</p></div>',
        ),
        ("- [x] done\n- [ ] open", "<ul><li>☑ done</li><li>☐ open</li></ul>"),
        ("@htmlonly <b>x @ref y</b><script>z</script> @endhtmlonly", "<p><b>x @ref y</b></p>"),
        (
            "| a | b |\n|---|---|\n| 1 | 2 |\n| ^ | 3 |\n| 4 ||\n| | `x||y` |",
            '<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td rowspan="2">1</td><td>2</td></tr>'
            '<tr><td>3</td></tr><tr><td colspan="2">4</td></tr>'
            "<tr><td></td><td><code>x||y</code></td></tr></tbody></table>",
        ),
    ],
)
def test_small_commands(written, shown):
    assert html(written) == shown


def test_each_limit_gives_a_note(analyse):
    comments = {
        "formula": "@f$" + "x+" * 2001 + "@f$",
        "code block": "@code\n" + "x" * 501 + "\n@endcode",
        "paragraph": "*a* " * 5001,
        "HTML tags": "<b>" * 201 + "x</b>",
        "list has": "".join(f"{' ' * level}- a\n" for level in range(18)),
        "markers": "> " * 10 + "a",
        "elements nest": "<div>" * 50 + "x</div>",
    }
    text = "".join(
        f"/** Text.\n\n{comment}\n*/ void f{number}();\n" for number, comment in enumerate(comments.values())
    )
    notes = [found.message for found in analyse({"a.h": text}).docs.diagnostics() if found.severity == "note"]
    assert [name for name in comments if not any(name in note for note in notes)] == []
