import pytest
from markdown_it import MarkdownIt

from tests.support.links import broken_links
from tests.support.trees import read_files

PROJECT = {
    "include/geo.h": """
        /** @mainpage Geometry
         *  Shapes and their areas. Start at @ref geo::Shape or the @ref steps. */
        /** @page guide The guide
         *  @section steps First steps
         *  @image html dot.png */
        /** @defgroup flat Flat things */
        namespace geo {
        /** A unit. */
        enum class Unit { metre, /**< The SI one. */ foot };
        /** A shape: a < b, &lt;script&gt; and `<b>`. @ingroup flat */
        class Shape {
        public:
            /** The area. @param unit In what, such as Unit::metre. */
            virtual double area(Unit unit) const = 0;
            bool operator<(const Shape& other) const { return area(Unit::foot) < other.area(Unit::foot); }
        private:
            int secret;
        };
        template <class T> struct Box : Shape { double area(Unit) const override; };
        double total(const Shape& shape);
        }
        """,
    "include/dot.png": b"\x89PNG",
    "pkg/__init__.py": "from ._impl import draw, Pen",
    "pkg/_impl.py": 'class Pen: ...\ndef draw(pen: Pen):\n    """Draws."""',
}


@pytest.fixture
def export(command):
    return lambda root: command(root, "export", "--format", "markdown", "-o", "out")


def test_every_link_arrives_and_text_stays_text(write_tree, export, tmp_path):
    root = write_tree(PROJECT)
    assert export(root).status == 0
    files = read_files(root / "out")
    markdown = MarkdownIt("commonmark").enable("table")
    for name, content in files.items():
        is_text = name.endswith((".md", ".txt"))
        path = tmp_path / (f"{name}.html" if is_text else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        html = (
            markdown.render(content.decode(errors="replace")).replace('.md"', '.md.html"').replace(".md#", ".md.html#")
        )
        path.write_text(html if is_text else "")
        assert "<script" not in html
    assert broken_links(tmp_path) == []
    shape = files["classes/geo/Shape.md"].decode()
    assert "```cpp\nvirtual double area(Unit unit) const = 0\n```" in shape
    assert "**Overridden by:** [`geo::Box::area`](Box.md#area-" in shape
    assert "../../files/include/geo.h.md#Unit.metre" in shape
    assert "secret" not in shape
    assert "pages/guide.md#steps" in files["README.md"].decode()
    assert any(name.startswith("images/") for name in files)
    assert b"Draws." in files["modules/pkg.md"]
    llms = files["llms.txt"].decode()
    assert llms.startswith("# project\n\n> Shapes and their areas.\n")
    assert "- [`geo::Shape`](classes/geo/Shape.md): A shape" in llms


def test_a_second_export_removes_only_its_own_files(write_tree, export):
    root = write_tree({"a.py": "class Old: ..."})
    export(root)
    (root / "out/mine.md").write_text("Mine")
    (root / "a.py").write_text("def f(): ...")
    assert export(root).status == 0
    assert not (root / "out/classes").exists()
    assert (root / "out/mine.md").read_text() == "Mine"
    assert not [name for name in read_files(root / "out") if name.startswith("pages")]


def test_a_folder_with_other_files_is_refused(write_tree, export):
    root = write_tree({"a.py": "", "out/README.md": "Mine"})
    outcome = export(root)
    assert (outcome.status, read_files(root / "out")) == (2, {"README.md": b"Mine"})
