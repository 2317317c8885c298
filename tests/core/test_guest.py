"""docgen in a site that has other plugins, another theme, or pages in its way."""

import json
import re

import pytest
import sphobjinv

from tests.support.links import broken_links
from tests.support.programs import run
from tests.support.trees import differences, read_files, write_files

CODE = {
    "src/shapes.py": '"""Shapes."""\nclass Circle:\n    """A round shape."""\n',
    "src/grid.h": "/// A grid.\nstruct Grid { int rows(); int cols(); };\n/// Sets up.\nvoid install();\nint N, M;\n",
}
HOME = {"docs/index.md": "# Home\n\n[A grid][Grid]"}
MATERIAL = "site_name: X\nsite_url: https://example.org/team/x/\ntheme: material\n"


def links(page):
    article = page.read_text().partition("<article")[2].partition("</article>")[0]
    return {text: href for href, text in re.findall(r'<a href="?([^" >]*)[^>]*>([^<]*)</a>', article)}


def built(write_tree, command, files):
    outcome = command(root := write_tree(CODE | HOME | files), "build", "--strict")
    assert outcome.status == 0, outcome.err
    assert broken_links(root / "site") == []
    assert not any(b"Slot" in content for name, content in read_files(root / "site").items() if "assets/" not in name)
    return root / "site"


def test_offline_inside_a_group_gives_links_to_files(write_tree, command):
    plugins = "plugins: [docgen, search, group: {enabled: true, plugins: [tags, offline]}]"
    site = built(write_tree, command, {"mkdocs.yml": MATERIAL + plugins})
    assert links(site / "index.html")["A grid"] == "api/classes/Grid.html"
    assert 'name="search"' not in (site / "index.html").read_text()
    assert "api/classes/Grid.html" in command(site.parent, "export").out


def test_docgen_may_stand_in_a_group(write_tree, command):
    plugins = "plugins: [search, group: {enabled: true, plugins: [docgen: {sources: src/grid.h}]}]"
    site = built(write_tree, command, {"mkdocs.yml": MATERIAL + plugins})
    assert not (site / "api/modules").exists()
    done = run(site.parent, "mkdocs", "build", "--strict", "-d", "../other")
    assert (done.returncode, differences(site, site.parent / "../other")) == (0, []), done.stderr


@pytest.mark.parametrize("plugins", ["[docgen, group: {enabled: true, plugins: [docgen]}]", "[docgen, docgen]"])
def test_a_second_entry_gets_one_line(write_tree, command, plugins):
    outcome = command(write_tree(CODE | {"mkdocs.yml": f"{MATERIAL}plugins: {plugins}"}), "build")
    assert (outcome.status, "one `docgen` entry" in outcome.err) == (2, True)


def test_another_themes_search_finds_symbols_and_no_placeholder(write_tree, command):
    site = built(write_tree, command, {"mkdocs.yml": "site_name: X\ntheme: readthedocs\nplugins: [search, docgen]"})
    found = {
        entry["title"]: entry["location"] for entry in json.loads(read_files(site)["search/search_index.json"])["docs"]
    }
    assert (found["Grid::rows"], "Home" in found) == ("api/classes/Grid/#rows", True)


def test_a_theme_on_the_command_line_counts(write_tree):
    root = write_tree(CODE | HOME | {"mkdocs.yml": "site_name: X\nplugins: [docgen: {sources: src/shapes.py}]"})
    assert run(root, "mkdocs", "build", "-t", "readthedocs").returncode == 0
    assert "wy-nav-content" in (root / "site/api/classes/shapes/Circle/index.html").read_text()


def test_a_warning_about_mkdocs_settings_fails_a_strict_build(write_tree, command):
    outcome = command(write_tree({"a.py": "", "mkdocs.yml": "site_name: X\nstrict: true\nsite_nmae: y"}), "build")
    assert (outcome.status, "site_nmae" in outcome.err) == (1, True)


def test_the_links_of_an_excerpt_start_at_the_page_that_shows_it(write_tree, command):
    post = "---\ndate: 2020-01-02\n---\n# News\n\n[A grid][Grid]\n\n<!-- more -->\n"
    files = {"mkdocs.yml": MATERIAL + "plugins: [docgen, blog]", "docs/blog/posts/news.md": post}
    site = built(write_tree, command, files | {"docs/blog/index.md": "# Blog"})
    for page in ("blog", "blog/archive/2020", "blog/2020/01/02/news"):
        assert links(site / page / "index.html")["A grid"] == "../" * (page.count("/") + 1) + "api/classes/Grid/"


def test_all_languages_share_the_reference(write_tree, command):
    languages = "[{locale: en, name: English, default: true}, {locale: de, name: Deutsch}]"
    config = f"site_name: X\ntheme: material\nplugins: [docgen, search, i18n: {{languages: {languages}}}]"
    root = write_tree(CODE | HOME | {"mkdocs.yml": config, "docs/index.de.md": "# Start\n\n[Ein Gitter][Grid]"})
    outcome = command(root, "build", "--strict")
    assert outcome.status == 0, outcome.err
    assert [link for link in broken_links(root / "site") if ": /" not in link] == []  # The plugin's own are absolute.
    assert links(root / "site/de/index.html")["Ein Gitter"] == "../api/classes/Grid/"
    assert 'href="../api/classes/"' in (root / "site/de/index.html").read_text()
    assert "<html lang=en" in (root / "site/api/classes/index.html").read_text()


def test_mkdocstrings_keeps_its_blocks_links_and_inventory(write_tree, command):
    page = """
        # Home

        [own][shapes.Circle], [heading][install], [native][Grid::rows]

        ## Install

        ::: shapes.Circle
            options:
              show_root_heading: true

        ::: Grid
    """
    plugins = "plugins: [docgen, autorefs, mkdocstrings: {handlers: {python: {paths: [src]}}}]"
    site = built(write_tree, command, {"mkdocs.yml": MATERIAL + plugins, "docs/index.md": page})
    found, text = links(site / "index.html"), (site / "index.html").read_text()
    assert (found["own"], found["heading"], found["native"]) == ("#shapes.Circle", "#install", "api/classes/Grid/#rows")
    assert ("doc-object" in text, "A grid." in text, "data-docgen-name" in text) == (True, True, False)
    objects = {(entry.name, entry.uri_expanded) for entry in sphobjinv.Inventory(site / "objects.inv").objects}
    assert {("shapes.Circle", "#shapes.Circle"), ("Grid", "api/classes/Grid/")} <= objects


def test_subscripts_stay_prose(write_tree, command):
    prose = "[rows][cols], [N][M] or [n + 1][n]"
    site = built(write_tree, command, {"mkdocs.yml": MATERIAL, "docs/index.md": f"{prose}, and [this][M]"})
    assert prose in (site / "index.html").read_text()
    assert links(site / "index.html") == {"this": "api/files/src/grid.h/#M"}


def test_pages_in_the_references_way(write_tree, command):
    site = built(write_tree, command, {"mkdocs.yml": MATERIAL, "docs/api.md": "# Mine"})
    assert "Mine</h1>" in (site / "api/index.html").read_text()
    assert "dg-page" in (site / "api/overview/index.html").read_text()

    write_files(site.parent, {"docs/api/classes/Grid.md": "# My grid", "docs/api/files.md": "# My files"})
    outcome = command(site.parent, "build", "--strict")
    replaced = re.findall(r"^(\S+):1: warning: this page replaces", outcome.err, re.MULTILINE)
    assert (outcome.status, replaced) == (1, ["docs/api/classes/Grid.md", "docs/api/files.md"])

    (site.parent / "docs/api/classes/Grid.md").unlink()
    command(site.parent, "build")
    assert "A grid." in (site / "api/classes/Grid/index.html").read_text()

    write_files(site.parent, {"mkdocs.yml": MATERIAL + "plugins: [docgen: {reference_path: cpp/reference/}]"})
    assert command(site.parent, "build", "--strict").status == 0
    assert broken_links(site) == []
    assert list(read_files(site / "api")) == ["files/index.html", "index.html"]
    assert links(site / "index.html")["A grid"] == "cpp/reference/classes/Grid/"


def test_a_new_page_in_the_navigation_renders_no_page_again(write_tree, command, monkeypatch):
    site = built(write_tree, command, {"mkdocs.yml": MATERIAL})
    write_files(site.parent, {"docs/guide.md": "# A new guide"})
    monkeypatch.setattr("docgen.incremental.jobs.render_page", None)
    assert command(site.parent, "build", "--strict").status == 0
    assert "A new guide" in (site / "api/source/src/grid.h/index.html").read_text()
