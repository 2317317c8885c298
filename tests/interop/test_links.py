import re
import zlib
from urllib.parse import unquote

import pytest
import sphobjinv

from docgen.config import Settings
from docgen.interop.external import load_external_links
from docgen.interop.inventory import InventoryObject, write_inventory
from docgen.model.diagnostics import InputError
from tests.interop.doxygen import needs_doxygen, run_doxygen

SITE = "https://example.org/geo"
LIBRARY = {
    "geo.h": """
        /** @file */
        /** @page tour A tour
         *  @section first_stop The "first" stop
         *  Look @anchor view here. */
        /** @mainpage Geo
         *  @section welcome Welcome */
        typedef struct { int x; } point;
        typedef enum { M_A } mode;
        template <class T> concept Measurable = true;
        #define GEO_LIMIT 8
        int geo_init(void);
        namespace geo {
        enum class Unit { metre };
        enum Side { left };
        class Shape { public: virtual double area() const = 0; private: int secret; };
        template <class T> struct Box : Shape { T width; bool operator<(const Box& other) const; };
        using Length = double;
        Length distance(const Shape& a, const Shape& b);
        }
        """,
    "tools/__init__.py": "from ._impl import Pen\n__all__ = ['Pen']",
    "tools/_impl.py": "class Pen:\n    def draw(self): ...",
}
USER = {
    "user.h": """
        /** See geo::Shape::area(), geo::distance(), geo::Box::width, geo::left, @ref GEO_LIMIT,
         *  @ref geo_init(), geo::Length, @ref geo.h, @ref tour, @ref first_stop, @ref view,
         *  @ref welcome and @ref point::x. */
        class Circle : public geo::Shape { public: void fit(geo::Box<int> box); };
        """
}
INVENTORY = write_inventory("geo", "1", [InventoryObject("geo.Pen", "py:class", "pen.html#$")])


def external_links(page):
    return set(re.findall(rf'href="{SITE}/([^"]*)"', page.read_text()))


def arrives(site, url):
    page, _, anchor = unquote(url).partition("#")
    path = site / page / "index.html" if page.endswith("/") else site / page
    return path.is_file() and (not anchor or bool(re.search(rf'id="?{re.escape(anchor)}[" >]', path.read_text())))


@pytest.fixture(scope="module")
def site(build):
    return build(LIBRARY)


@needs_doxygen
@pytest.mark.parametrize("directory_urls", [False, True])
def test_doxygen_links_into_a_docgen_site(site, write_tree, command, directory_urls):
    if directory_urls:
        root = write_tree(LIBRARY | {"mkdocs.yml": "site_name: geo\nplugins: [docgen]", "docs/index.md": ""})
        assert command(root, "build").status == 0
        site = root / "site"
    html = run_doxygen(write_tree(USER), f"TAGFILES={site}/docgen.tag={SITE}", "WARN_AS_ERROR=YES")
    links = external_links(html / "classCircle.html")
    assert [url for url in links if not arrives(site, url)] == []
    for name in [
        "area",
        "distance",
        "width",
        "Side.left",
        "GEO_LIMIT",
        "geo_init",
        "Length",
        "first_stop",
        "view",
        "welcome",
        "x",
    ]:
        assert any(f"#{name}" in url for url in links), name
    assert any("tour" in url for url in links)


@needs_doxygen
def test_docgen_links_into_a_doxygen_site(write_tree, build):
    root = write_tree(LIBRARY)
    html = run_doxygen(root, "GENERATE_TAGFILE=geo.tag")
    site = build(USER, inventories={str(root / "geo.tag"): SITE})
    links = external_links(site / "api/classes/Circle.html")
    assert [url for url in links if not arrives(html, url)] == []
    pages = ["classgeo_1_1Shape.html", "structgeo_1_1Box.html", "tour.html", "geo_8h.html"]
    assert set(pages) <= links
    assert len([url for url in links if "#" in url]) == 11


def test_sphobjinv_reads_the_inventory(site):
    objects = {
        (each.name, f"{each.domain}:{each.role}"): each.uri
        for each in sphobjinv.Inventory(site / "objects.inv").objects
    }
    assert {
        ("geo::Box", "cpp:class"),
        ("geo::Shape::area", "cpp:function"),
        ("geo::Unit::metre", "cpp:enumerator"),
        ("GEO_LIMIT", "c:macro"),
        ("geo_init", "c:function"),
        ("tools", "py:module"),
        ("tools.Pen", "py:class"),
        ("tools.Pen.draw", "py:method"),
        ("tour", "std:doc"),
        ("first_stop", "std:label"),
        ("view", "std:label"),
        ("geo::left", "cpp:enumerator"),
        ("geo::Side::left", "cpp:enumerator"),
        ("M_A", "c:enumerator"),
        ("mode.M_A", "c:enumerator"),
    } <= objects.keys()
    assert [url for url in objects.values() if not arrives(site, url)] == []
    assert "secret" not in str(objects) + (site / "docgen.tag").read_text()


def test_docgen_links_through_an_inventory_that_sphobjinv_wrote(write_tree, build):
    inventory = sphobjinv.Inventory()
    inventory.project, inventory.version = "geo", "1"
    for name in ("geo.Pen", "geo.Ink"):
        fields = {"domain": "py", "role": "class", "priority": "1", "uri": f"pen.html#{name}", "dispname": "-"}
        inventory.objects.append(sphobjinv.DataObjStr(name=name, **fields))
    files = {
        "geo.inv": sphobjinv.compress(inventory.data_file(contract=True)),
        "art.py": "import geo\nclass Brush(geo.Pen):\n    def dip(self, ink: geo.Ink): ...",
    }
    site = build(files, inventories={"geo.inv": SITE})
    assert external_links(site / "api/classes/art/Brush.html") == {"pen.html#geo.Pen", "pen.html#geo.Ink"}


def test_a_line_that_sphinx_passes_over_spoils_no_other(tmp_path):
    lines = "a py:class 1 a.html A\nB\nb py:class 1 b.html A\u2028B\n std:label -1 x.html -\nc py:class 1 c.html"
    (tmp_path / "a.inv").write_bytes(INVENTORY[: INVENTORY.index(b"zlib.") + 6] + zlib.compress(lines.encode()))
    links = load_external_links(Settings(inventories={"a.inv": SITE}), tmp_path)
    assert [links.url(name) for name in "abc"] == [f"{SITE}/{name}.html" for name in "abc"]


def test_names_are_linked_from_their_scope_but_not_in_strings(tmp_path):
    names = ["lib::Pen", "size", "evil"]
    objects = [InventoryObject(name, "cpp:class", "javascript://x" if name == "evil" else "p.html") for name in names]
    (tmp_path / "a.inv").write_bytes(write_inventory("", "", objects))
    links = load_external_links(Settings(inventories={"a.inv": SITE}), tmp_path)
    text = 'const Pen<size, "Pen", evil>'
    assert [start for start, _, _ in links.links_in(text, "lib::inner")] == [6, 10]
    assert links.url("Pen") is None


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tag", b"<tagfile>\n<compound></tagfile>", r"a.tag:2:\d+: broken tag file: mismatched tag"),
        ("a.tag", b"", r"a.tag:1:1: broken tag file: no element found"),
        ("a.tag", b"<html/>", r"a.tag:1: no Doxygen tag file: its root is <html>"),
        ("a.tag", b"<tagfile><compound/></tagfile>", r"a.tag: compound 1 has no <name>"),
        ("a.inv", b"<html>\n", r"a.inv:1: no Sphinx inventory"),
        ("a.inv", INVENTORY[:40], r"a.inv:2: the inventory ends inside its header"),
        ("a.inv", INVENTORY[:-5], r"a.inv:5: the compressed part is cut short at byte \d+"),
        ("a.inv", INVENTORY[:-4] + b"1234", r"a.inv:5: the compressed part from byte \d+ is damaged"),
        ("a.inv", INVENTORY[: INVENTORY.index(b"zlib.") + 6] + zlib.compress(b"a b\n"), r"a.inv: object 1 is not"),
        ("https://example.org/objects.inv", None, r"docgen fetches nothing"),
        ("absent.tag", None, r"absent.tag: cannot read"),
    ],
)
def test_a_broken_file_names_the_place_and_the_cause(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_external_links(Settings(inventories={name: SITE}), tmp_path)
