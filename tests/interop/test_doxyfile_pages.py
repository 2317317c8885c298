"""The keys that shape pages, from the Doxyfile to the site."""

import re

import pytest

from docgen.project.doxyfile import load_doxyfile
from tests.support.links import broken_links

PROJECT = {
    "lib.h": """
        #include <stddef.h>
        namespace gl { class Pal {}; }
        struct Shape {
          friend class gl::Pal;
          void zoom();
          void area();
          int sides;
        private:
          /// Draws it.
          virtual void paint();
          virtual void unexplained();
          /// Tidies.
          void tidy();
        };
        void glClear();
        """,
    "lib.cpp": "struct Local {};",
}
KEYS = """
    SHOW_INCLUDE_FILES=NO SHOW_HEADERFILE=NO SHOW_USED_FILES=NO SHOW_FILES=NO SHOW_NAMESPACES=NO IGNORE_PREFIX=gl
    HIDE_FRIEND_COMPOUNDS=YES EXTRACT_LOCAL_CLASSES=NO EXTRACT_PRIV_VIRTUAL=YES OPTIMIZE_OUTPUT_FOR_C=YES
    SORT_BRIEF_DOCS=YES SORT_MEMBER_DOCS=NO
"""


@pytest.fixture(scope="module")
def sites(write_tree, build):
    """Without the keys, and with them."""

    def site_for(keys):
        root = write_tree(PROJECT | {"Doxyfile": "\n".join(["EXTRACT_ALL=YES", *keys.split()])})
        doxyfile = load_doxyfile(root / "Doxyfile")
        assert doxyfile.diagnostics == ()
        return build(root, **{name: getattr(doxyfile.settings, name) for name in doxyfile.settings.__struct_fields__})

    return site_for(""), site_for(KEYS)


def text_of(site, page):
    return re.sub(r"<[^>]*>", "", (site / page).read_text().partition("<article")[2].partition("</article>")[0])


@pytest.mark.parametrize(
    ("page", "without", "with_them"),
    [
        ("classes/Shape", ["#include", "Generated from", "Pal", "Public Attributes"], ["paint", "Data Fields"]),
        ("files/lib.h", ["stddef.h"], ["Data Structures"]),
        ("classes", ["Local"], ["Data Structures"]),
    ],
)
def test_parts_come_and_go(sites, page, without, with_them):
    for site, expected in zip(sites, (without, with_them), strict=True):
        text = text_of(site, f"api/{page}.html")
        assert [words for words in (*without, *with_them, "unexplained", "tidy") if words in text] == expected


def test_lists_go_by_name_or_by_the_source(sites):
    orders = [re.findall("area|zoom", text_of(site, "api/classes/Shape.html")) for site in sites]
    assert [(order[0], order[2]) for order in orders] == [("zoom", "area"), ("area", "zoom")]


def test_a_name_is_filed_without_its_prefix(sites):
    assert ["glClear" in text_of(site, f"api/symbols/{at}.html") for site, at in zip(sites, "gc", strict=True)] == [
        True
    ] * 2


def test_an_index_leaves_the_navigation_and_no_link_breaks(sites):
    offered = [set(re.findall(r"api/(files|namespaces)\.html", (site / "index.html").read_text())) for site in sites]
    assert offered == [{"files", "namespaces"}, set()]
    assert broken_links(sites[1]) == []
