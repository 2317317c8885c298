"""Material's features and plugins around the reference, under a sub-path."""

from contextlib import chdir
from functools import partial
from http.server import ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from docgen.cli.app import run
from tests.browser.conftest import QuietHandler, Site

FILES = {
    "mkdocs.yml": """
        site_name: Guest
        site_url: https://example.org/team/guest/
        theme:
          name: material
          font: false
          features: [navigation.tabs, toc.integrate]
        plugins: [docgen: {sources: src, reference_path: cpp/reference}, search, blog]
    """,
    "src/grid.h": """
        /// A cell.
        struct Cell {};
        /// A grid.
        struct Grid {
          /// The first.
          Cell first();
        };
    """,
    "docs/index.md": "# Home",
    "docs/api.md": "# The web service",
    "docs/blog/index.md": "# Blog",
    "docs/blog/posts/news.md": "---\ndate: 2020-01-02\n---\n# News\n\n[The grid][Grid]\n\n<!-- more -->\n",
}


@pytest.fixture(scope="module")
def site(chromium, write_tree, tmp_path_factory):
    top = tmp_path_factory.mktemp("served")
    with chdir(write_tree(FILES)):
        assert run(["build", "--strict", "-o", str(top / "team/guest")]) == 0
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=top)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield Site(f"http://127.0.0.1:{server.server_port}/team/guest/", "/")
        server.shutdown()


def test_an_excerpt_leads_to_a_page_with_its_tab_and_its_contents(site, page):
    page.goto(site.url("blog"))
    page.get_by_role("link", name="The grid").click()
    expect(page).to_have_url(site.url("cpp/reference/classes/Grid"))
    expect(page.locator(".md-tabs__item--active")).to_have_text("API reference")
    page.locator(".md-sidebar--primary .md-nav--secondary").get_by_role("link", name="first").click()
    expect(page).to_have_url(site.url("cpp/reference/classes/Grid") + "#first")


def test_the_scripts_follow_a_moved_reference(site, page):
    page.goto(site.url("cpp/reference/classes/Grid"))
    expect(page.locator(".dg-tree [aria-current=page]")).to_have_text("Grid")
    page.locator("article").get_by_role("link", name="Cell").first.hover()
    expect(page.locator(".dg-card")).to_contain_text("A cell.")
    page.goto(site.url("api"))
    page.get_by_role("combobox").fill("Cell")
    page.get_by_role("option").first.click()
    expect(page).to_have_url(site.url("cpp/reference/classes/Cell"))
