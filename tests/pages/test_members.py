"""Class pages list what the language lets a class have."""

import pytest

from tests.pages.reading import Pages

SOURCE = """
    #include <QObject>
    struct Base {
      Base(int);
      void hide(int); void hide(char);
      /// Counts.
      int size(int); int size(char);
      void plain();
    };
    struct Middle : Base { void hide(float); };
    struct Leaf : Middle {};
    struct Open : private Base { using Base::Base; using Base::size; int size(char); int size(); };
    struct Other { void hide(long); };
    struct Both : Other, Base {};
    struct Flat { void flat(); }; struct Deep { void deep(); };
    template <class K> struct pick;
    template <> struct pick<int> { typedef Flat type; };
    template <> struct pick<char> { typedef Deep type; };
    template <class K> struct Plain : pick<K>::type { Plain(short); };
    Plain(short) -> Plain<int>;
    template <class T> struct Sheet : Plain<int> {};
    class Job : public QObject {
      Q_OBJECT
      Q_PROPERTY(int done READ done)
    public:
      int done();
    public Q_SLOTS:
      void cancel();
    Q_SIGNALS:
      void ended();
    };
"""


@pytest.fixture(scope="module")
def pages(analyse):
    pages = Pages(analyse({"a.hpp": SOURCE}))
    assert pages.faults() == []
    return pages


def inherited(page):
    folds = (fold for fold in page.all("details") if "inherited from" in fold.all("summary")[0].text.lower())
    return [name for fold in folds for name in fold.names]


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("Middle", ["size", "size", "plain"]),
        ("Leaf", ["hide", "size", "size", "plain"]),
        ("Open", ["Base", "size"]),
        ("Both", ["hide", "hide", "hide", "size", "size", "plain"]),
        ("Plain", ["flat", "deep"]),
        ("Sheet", ["flat"]),
    ],
)
def test_inherited_members(pages, name, members):
    assert inherited(pages[f"classes/{name}"]) == members


def test_a_using_declaration_leads_to_what_it_names(pages):
    member = pages["classes/Open"].member("size()")
    assert "Counts." in member.text
    assert member.facts["Stands for"].startswith("Base::size")
    assert pages["classes/Open"].by_id("size") is not None


def test_an_open_base_is_said_to_be_one(pages):
    page = pages["classes/Plain"]
    assert page.facts["May inherit"] == "Deep, Flat"
    assert "for some template arguments" in page.text
    assert "for some template arguments" not in pages["classes/Sheet"].text


def test_sections_of_their_own(pages):
    assert pages["classes/Plain"].summaries["Deduction Guides"] == ["Plain"]
    assert pages["classes/Job"].summaries == {
        "Public Member Functions": ["done"],
        "Public Slots": ["cancel"],
        "Signals": ["ended"],
        "Properties": ["done"],
    }


def test_a_public_class_shows_what_it_has_from_a_private_one(analyse):
    source = """
        class _Serial:
            def dump(self):
                "Writes it out."
        class _Unused:
            def load(self): ...
        class Shape(_Serial): ...
    """
    pages = Pages(analyse({"shapes.py": source}))
    assert pages.faults() == []
    assert inherited(pages["classes/shapes/Shape"]) == ["dump"]
    assert "Writes it out." in pages["classes/shapes/_Serial"].member("dump()").text
    assert "classes/shapes/_Unused" not in pages


def test_an_operator_lists_its_implementations_by_backend(analyse):
    source = """
        #include <torch/library.h>
        void on_cpu(); void on_gpu();
        TORCH_LIBRARY(demo, m) { m.def("roi(Tensor x) -> Tensor"); }
        TORCH_LIBRARY_IMPL(demo, CPU, m) { m.impl("roi", &on_cpu); }
        TORCH_LIBRARY_IMPL(demo, CUDA, m) { m.impl("roi", &on_gpu); }
    """
    pages = Pages(analyse({"ops.cpp": source}))
    (page,) = (url for url in pages.rendered if url.startswith("api/modules/") and url.endswith("demo.html"))
    facts = pages[page.removeprefix("api/").removesuffix(".html")].member("roi()").facts
    assert (facts["CPU"], facts["CUDA"]) == ("on_cpu()", "on_gpu()")


def test_the_file_of_a_function_that_memberof_moves_leads_to_it(analyse):
    pages = Pages(analyse({"a.h": "struct shape { int id; };\n/** @memberof shape */\nvoid draw(struct shape *);"}))
    assert "classes/shape.html#draw" in pages["files/a.h"].by_id("draw").attributes["data-to"]


def test_hiding_the_undocumented_loses_no_text(analyse):
    source = """
        /// The root.
        struct Root { /** Itself. */ Root& self(); /** Its size. */ int size(); };
        /// A leaf.
        struct Leaf : Root {
          Leaf& self();
          /** @name Views
           *  They copy nothing. */
          ///@{
          int view();
          ///@}
        private:
          using Root::size;
        };
        template <class T> struct Form;
        template <> struct Form<int> : Root {};
        struct Other : Root {};
    """
    pages = Pages(analyse({"a.hpp": source}, undocumented=False))
    assert inherited(pages["classes/Leaf"]) == ["self"]
    assert pages["classes/Leaf"].summaries["Views"] == ["view"]
    assert inherited(pages["classes/Form-int"]) == ["self", "size"]
    assert "classes/Other" not in pages
