import pytest

from docgen.documentation.prose_files import markdown_page
from docgen.model.doc import MAIN_PAGE
from docgen.project.doxyfile import load_doxyfile
from docgen.render.prose import to_text

LAYOUT = """\
    <doxygenlayout><navindex>
      <tab type="mainpage" url="@ref intro" title="Introduction"/>
      <tab type="usergroup" title="User Guide">
        <tab type="user" url="@ref usage" title="Usage"/>
        <tab type="user" url="build.html" title="Build"/>
        <tab type="user" url="https://example.org/forum.html" title="Forum"/>
        <tab type="user" url="@ref advanced" visible="no"/>
      </tab>
      <tab type="classes"><tab type="classlist"/></tab>
    </navindex></doxygenlayout>
"""
FILES = {
    "a.h": "/// Old. @todo Renew.\nint f();",
    **{
        f"doc/{name}.dox": f"/** @page {name} {name.title()} */"
        for name in ("advanced", "build", "intro", "usage", "zoo")
    },
    "doc/CONTRIBUTING.md": "# Contributing",
    "layout.xml": LAYOUT,
    "Doxyfile": "INPUT = doc/zoo.dox doc/usage.dox doc a.h\nLAYOUT_FILE = layout.xml\n",
}


def test_pages_follow_the_layout_file_then_the_input(write_tree, analyse):
    root = write_tree(FILES)
    settings = load_doxyfile(root / "Doxyfile").settings
    assert settings.page_order == ("intro", {"User Guide": ("usage", "build")})
    pages = analyse(root, sources=settings.sources, page_order=settings.page_order).docs.pages()
    assert list(pages) == ["intro", "usage", "build", "zoo", "advanced", "md_doc_CONTRIBUTING", "todo"]
    assert [page.section for page in pages.values()][:4] == ["", "User Guide", "User Guide", ""]


def test_guides_for_users_come_before_those_for_contributors(analyse):
    files = {"docs/contributor_guide/a.md": "# Patches", "docs/user_guide/b.md": "# Use", "a.h": ""}
    assert [page.title for page in analyse(files).docs.pages().values()] == ["Use", "Patches"]


def test_a_broken_layout_file_is_named(write_tree):
    doxyfile = load_doxyfile(write_tree(FILES | {"layout.xml": "<doxygenlayout>"}) / "Doxyfile")
    assert doxyfile.settings.page_order == ()
    assert any("LAYOUT_FILE" in one.message and one.severity == "warning" for one in doxyfile.diagnostics)


def test_the_main_page_orders_its_subpages(analyse):
    docs = analyse(FILES | {"z.dox": "/** @mainpage\n@subpage zoo, @subpage build */"}).docs
    assert list(docs.pages())[:3] == ["zoo", "build", "intro"]


def test_a_vendored_main_page_is_a_page_of_its_own(analyse):
    vendored = {"deps/threads.h": "/** @mainpage Threads\nFor C. */", "deps/zip/doc.md": "# Zip {#mainpage}\nSmall."}
    docs = analyse(vendored | {"src/a.h": "/** @mainpage Windows\nOn any screen. */"}).docs
    assert {page.title: to_text(docs.of_page(name).body) for name, page in docs.pages().items()} == {
        "Windows": "On any screen.",
        "Threads": "For C.",
        "Zip": "Small.",
    }
    assert docs.pages()[MAIN_PAGE].title == "Windows"
    assert list(analyse(vendored).docs.pages()) == [MAIN_PAGE]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("## Files\ntext\n## Level 0\n", "doc/impl.md"),
        ("Files\n-----\ntext\n\nLevel 0\n-------\n", "doc/impl.md"),
        ("### Files\n# Notes\n", "doc/impl.md"),
        ("## Files\ntext\n### Logs\n```sh\n# a comment\n```\n", "Files"),
        ("## Impl\n## Files\n", "Impl"),
        ("## Files {#files}\n## Logs\n", "Files"),
        ("# Notes\n# Files\n", "Notes"),
    ],
)
def test_a_first_subheading_among_peers_is_no_title(text, title):
    page = markdown_page("doc/impl.md", text)
    assert page.title == title
    assert (page.text == text) == (title == "doc/impl.md")
