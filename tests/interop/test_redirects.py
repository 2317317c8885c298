import posixpath
import re
from xml.etree import ElementTree

import pytest

from tests.interop.doxygen import needs_doxygen, run_doxygen
from tests.support.links import broken_links

LONG = "VeryLongName" * 12
PROJECT = {
    "a/b/My_box.h": f"""
        /** @defgroup My_group Boxes */
        /** @page My_page Guide */
        #include <vector>
        #define LIMIT(x) x
        namespace My_ns {{
        template <class T, int N> class Box {{
        public:
            Box();
            virtual ~Box();
            static const T* find(const std::vector<T*>& all, int from = 0);
            template <class U> void fill(U value) const;
            virtual bool operator==(const Box& other) const = 0;
            using Size = unsigned long;
            enum Side {{ left }};
            enum {{ unnamed }};
            typedef void (*Callback)(int code);
            extern int (*rows)[3];
            template <class U> using Other = Box<U, 2>;
            friend void swap(Box& one, Box& other) {{}}
            void print(int size = N > 2 ? 2 : N, ...);
            char* name;
            struct Lid {{}};
            typename std::vector<T>::iterator begin(int at);
        }};
        /// The first.
        template <class E, int M> typename std::vector<E>::iterator Box<E, M>::begin(int place) {{ return {{}}; }}
        template <> class Box<const int*, 3> {{}};
        /// A base.
        template <class D> struct Base {{ /** Itself. */ D& self(); }};
        template <class T> struct Heir : Base<Heir<T>> {{ using Base<Heir<T>>::self; }};
        union Größe {{ int a; }};
        struct {LONG} {{}};
        int count(char** words);
        }}
        typedef struct {{ int x; }} point_t;
        """,
    "c/My_box.h": "",
    "c/use+it.cc": '#include "../a/b/My_box.h"\nusing My_ns::Box;\nint main() { return 0; }',
    "c/Read_Me.md": "# Title\n",
    "pkg/__init__.py": "",
    "pkg/my_mod.py": "class Pen:\n    def draw(self, ink): ...",
}


def destination(site, page):
    url = re.search(r'content="0; url=([^"]*)"', (site / page).read_text())[1]
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), url))


@needs_doxygen
@pytest.mark.parametrize("keys", ["", "CASE_SENSE_NAMES=NO\nCREATE_SUBDIRS=YES\nHTML_FILE_EXTENSION=.xhtml"])
def test_each_page_and_member_of_doxygen_has_a_redirect(write_tree, command, keys):
    root = write_tree(PROJECT)
    html = run_doxygen(root, keys, "SOURCE_BROWSER=YES", f"GENERATE_TAGFILE={root.parent}/old.tag")
    assert command(root, "build", "--doxyfile", "Doxyfile").status == 0
    site = root / "site"
    pages = {path.relative_to(html).as_posix() for path in html.rglob("*html") if "doxygen_crawl" not in path.name}
    assert len(pages) > 40
    assert sorted(page for page in pages if not (site / page).is_file()) == []
    for page in pages - {"index.html"}:
        ElementTree.fromstring((site / page).read_bytes())
        assert (site / destination(site, page).partition("#")[0]).is_file()
    members = [
        (
            member.findtext("name"),
            member.findtext("anchor")[-32:-24],
            (site / member.findtext("anchorfile")).read_text(),
        )
        for compound in ElementTree.parse(root.parent / "old.tag").getroot()
        for member in compound.iterfind("member")
        if not compound.findtext("name").startswith("Box")
    ]
    assert len(members) > 12
    assert [name for name, anchor, text in members if f'"{anchor}":' not in text] == []


def test_redirects_are_an_option_and_lose_to_written_pages(write_tree, command, build):
    files = {"lib.py": "class Pen: ..."}
    assert not (build(files) / "classlib_1_1Pen.html").exists()
    config = "site_name: x\nuse_directory_urls: false\nplugins:\n  - docgen:\n      doxygen_redirects: true"
    root = write_tree(files | {"mkdocs.yml": config, "docs/files.md": "# My own words"})
    assert command(root, "build").status == 0
    assert destination(root / "site", "classlib_1_1Pen.html") == "api/classes/lib/Pen.html"
    assert "My own words" in (root / "site/files.html").read_text()
    assert broken_links(root / "site") == []
