import pytest

from docgen.model.doc import MAIN_PAGE, DocumentedParameter
from docgen.render.prose import outline, to_html, to_text
from tests.comments.reading import PageLinks, doc_of, id_of, links, warnings

FILES = {
    "src/store.h": """\
        /** @file
         *  @brief The store.
         *  @ingroup io */
        /** @dir . Sources. */
        namespace db {
        /** @defgroup io Input and output
         *  Moves bytes.
         *  @{ */
        struct File { int size; };
        /** @defgroup low Low level
         *  @{ */
        void sync();
        /** @} end of low */
        void flush();
        /** @} end of io */

        /// Opens. @ingroup low
        /// @todo Retry.
        void open(int flags);
        void open(const char *path);
        /** @fn void open(const char *path)
         *  By path.
         *  @deprecated Use flags. */

        struct Table {
          /** @name Access
           *  By key.
           *  @{ */
          void get();
          void put();
          /** @} */
          void close();
          /// @name Sizes
          int rows;
        };
        /// Prints. @relates Table
        void print(Table);
        /// @cond DETAIL
        struct Secret { int key; };
        /// @endcond
        /// @internal For the tests.
        void poke();
        [[deprecated]] void old();
        }

        /** @enum Missing
         *  Lost. */
    """,
    "docs/guide.dox": """\
        /// Copyright notice
        namespace db {
        /** @mainpage The database
        Read @subpage guide and @subpage md_docs_faq "the questions".

        @page guide User guide
        @section start First steps
        A Table is in @ref io. See @ref why of @ref md_docs_2faq.
        @subsection next Then
        @code
        open(0 /* flags */);
        @endcode
        Reads src/*.h and src/*/a.h.
        @bug It is slow.
        @subpage index
        */
        }
        /// @addtogroup io Ignored title
        /// Also reads.
    """,
    "docs/faq.md": """\
        # Questions
        ## Why {#why}
        See [steps](@ref start), [below](#how-so), [notes](../NOTES.md#top) and [code](../src/store.h), @someone.
        ## How so?
        ```
        @page fake Fake
        ```
    """,
    "NOTES.md": "Notes {#notes}\n=====\n## Top\n",
}


@pytest.fixture(scope="module")
def analysis(analyse):
    return analyse(FILES)


def names(analysis, ids):
    return [analysis.index.symbol(id).name for id in ids]


def test_files_folders_and_detached_comments(analysis):
    assert to_text(analysis.docs.of_file("src/store.h").brief) == "The store."
    assert to_text(analysis.docs.of_directory("src").brief) == "Sources."
    assert [to_text(doc_of(analysis, "db::open", number).brief) for number in (0, 1)] == ["Opens.", "By path."]
    assert not doc_of(analysis, "db::flush")
    assert warnings(analysis) == [
        "docs/guide.dox:1: this comment is on no page: the code below it declares nothing that docgen can see",
        "src/store.h:46: @enum Missing: nothing has this name",
    ]


def test_groups_nest_and_take_the_innermost_members(analysis):
    io, low = analysis.docs.groups().values()
    assert (io.title, io.subgroups, io.files, low.parent) == ("Input and output", ["low"], ["src/store.h"], "io")
    assert (names(analysis, io.members), names(analysis, low.members)) == (["File", "flush"], ["open", "sync"])
    assert to_text(analysis.docs.of_group("io").body) == "Moves bytes.\nAlso reads."
    assert analysis.docs.groups_of(id_of(analysis, "db::sync")) == ["low"]


def test_member_groups_and_related_functions(analysis):
    table = id_of(analysis, "db::Table")
    groups = [analysis.docs.member_group(member.id) for member in analysis.index.children(table)]
    assert [group and group.title for group in groups] == ["Access", "Access", None, "Sizes"]
    assert to_text(analysis.docs.of_member_group(groups[0]).body) == "By key."
    assert names(analysis, analysis.docs.related(table)) == ["print"]
    assert analysis.docs.member_group(id_of(analysis, "db::print")) is None


def test_hidden_symbols(analyse, analysis):
    def hidden(found):
        return [symbol.name for symbol in found.index.symbols() if found.docs.hidden(symbol.id)]

    assert hidden(analysis) == ["Secret", "key", "poke"]
    shown = analyse(FILES, enabled_sections=("DETAIL", "internal"), exclude_symbols=("db::F*",))
    assert hidden(shown) == ["File", "size"]
    assert to_text(doc_of(shown, "db::poke").brief) == "For the tests."


def test_pages(analysis):
    pages = analysis.docs.pages()
    assert {name: (page.title, page.parent) for name, page in pages.items()} == {
        MAIN_PAGE: ("The database", None),
        "guide": ("User guide", MAIN_PAGE),
        "md_docs_faq": ("Questions", MAIN_PAGE),
        "notes": ("Notes", None),
        "todo": ("Todo List", None),
        "deprecated": ("Deprecated List", None),
        "bug": ("Bug List", None),
    }
    assert links(analysis, analysis.docs.of_page(MAIN_PAGE)) == {
        "User guide": "page:guide",
        "the questions": "page:md_docs_faq",
    }
    guide = analysis.docs.of_page("guide")
    assert "open(0 /* flags */);\nReads src/*.h and src/*/a.h." in to_text(guide.body)
    assert outline(guide.body) == [(1, "start", "First steps"), (2, "next", "Then")]
    assert links(analysis, guide).items() >= {
        ("Table", "db::Table:25"),
        ("Input and output", "group:io"),
        ("Questions", "page:md_docs_faq"),
        ("Why", "page:md_docs_faq#why"),
    }


def test_markdown_links_lead_to_pages_sections_and_files(analysis):
    faq = analysis.docs.of_page("md_docs_faq")
    assert links(analysis, faq) == {"steps": "page:guide#start", "notes": "page:notes#top", "code": "file:src/store.h"}
    assert '<a href="#how-so">below</a>' in to_html(faq.body, PageLinks())
    assert outline(faq.body) == [(1, "why", "Why"), (1, "how-so", "How so?")]


def test_lists(analysis):
    texts = [to_text(analysis.docs.of_page(name).body) for name in ("todo", "deprecated", "bug")]
    assert texts[:2] == ["db::open(flags)\nRetry.", "db::open(path)\nUse flags.\ndb::old()"]
    assert [analysis.docs.deprecated(symbol.id) for symbol in analysis.index.named("db::open")] == [False, True]
    assert texts[2].startswith("User guide\nIt is slow.")


def test_a_markdown_file_as_the_main_page(analyse):
    readme = "\ufeff# Tool\r\n\r\nIt [works](#gone) [well](b.md#gone).\r\n".encode()
    docs = analyse({"a.py": "", "README.md": readme, "b.md": "B"}, main_page="README.md").docs
    assert docs.pages()[MAIN_PAGE].title == "Tool"
    assert to_html(docs.of_page(MAIN_PAGE).body, PageLinks()) == '<p>It works <a href="page:md_b">well</a>.</p>'


def test_documented_parameters_have_places(analyse):
    analysis = analyse(
        {
            "a.h": "int x;\n/** F.\n * @tparam T A\n * @param[in] a,b B */\ntemplate <class T> void f(T a);",
            "m.py": 'def g(c):\n    """G.\n\n    Args:\n        d: D\n    """\n',
        }
    )
    assert [analysis.docs.documented_parameters(id_of(analysis, name)) for name in ("f", "m.g")] == [
        [
            DocumentedParameter("T", "tparam", "a.h", 3),
            DocumentedParameter("a", "param", "a.h", 4),
            DocumentedParameter("b", "param", "a.h", 4),
        ],
        [DocumentedParameter("d", "param", "m.py", 5)],
    ]


def test_own_lists_anchors_overloads_and_private_symbols(analyse):
    header = """\
        /// First. @anchor spot @cite knuth
        /// @req{Be quick.}
        void f();
        /// @overload
        /// Back to @ref spot.
        void f(int);
        /// @private
        void g();
    """
    analysis = analyse({"a.hpp": header}, aliases={"req{1}": '@xrefitem needs "Requirement" "Requirements" \\1'})
    assert analysis.docs.pages()["needs"].title == "Requirements"
    assert to_text(analysis.docs.of_page("needs").body) == "f()\nBe quick."
    assert '<span id="spot"></span> [knuth]' in to_html(doc_of(analysis, "f").body, PageLinks())
    assert to_html(doc_of(analysis, "f", 1).body, PageLinks()).startswith("<p>An overload of the function above")
    assert f'<a href="symbol:{id_of(analysis, "f")}#spot">' in to_html(doc_of(analysis, "f", 1).body, PageLinks())
    assert analysis.docs.hidden(id_of(analysis, "g"))


BRANCHES = """
    /** @if SECRET @defgroup inner Inner
     *  @else @defgroup outer Outer
     *  @endif */

    /// Runs. @if SECRET @private @todo Later. @endif
    void run();
"""


@pytest.mark.parametrize(("enabled", "group", "hidden"), [((), "outer", False), (("SECRET",), "inner", True)])
def test_only_the_chosen_branch_acts(analyse, enabled, group, hidden):
    analysis = analyse({"a.h": BRANCHES}, enabled_sections=enabled)
    assert list(analysis.docs.groups()) == [group]
    assert analysis.docs.hidden(id_of(analysis, "run")) is hidden
    assert not analysis.docs.pages()
    assert warnings(analysis) == []


def test_a_section_without_a_subject_goes_to_the_page_before_it_or_to_its_file(analyse):
    analysis = analyse(
        {
            "a.h": "/// See @ref use, @ref more and @ref lone.\n/// @section own Own\n\nvoid f();\n\n"
            "/** @section use Use\n * Call it. */\n",
            "guide.dox": "/** @page guide Guide\n * Start. */\n\n/** @section more More\n * Go on. */",
            "notes.dox": "/** @section lone Lone\n * Alone. */",
        }
    )
    docs = analysis.docs
    assert to_text(docs.of_file("a.h").body).split() == ["Use", "Call", "it."]
    assert to_text(docs.of_page("guide").body).split() == ["Start.", "More", "Go", "on."]
    assert [page.title for page in docs.pages().values()] == ["Guide", "notes"]
    assert warnings(analysis) == []
