"""Drives the Chromium on PATH. Each test fails on a console error, a dialog, or a request that leaves the site."""

import os
import shutil
from contextlib import chdir
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from docgen.cli.app import run
from tests.browser.project import FILES, WITH_MKDOCS

TIMEOUT_MS = 15_000


@dataclass
class Site:
    root: str
    ending: str

    def url(self, page):
        return f"{self.root}{page}{self.ending}"


def search(page, query):
    page.get_by_role("combobox").fill(query)
    page.locator(".dg-search:not([aria-busy])").wait_for()
    return page.locator(".dg-search a[role=option]")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    return program


@pytest.fixture(scope="module")
def browser(chromium):
    # Playwright holds an event loop while it runs, so it must end before other tests start.
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def on_disk(chromium, build):
    return Site(f"{build(FILES).as_uri()}/", ".html")


@pytest.fixture(scope="session")
def served(chromium, write_tree, tmp_path_factory):
    """With directory URLs, under a sub-path."""
    top = tmp_path_factory.mktemp("served")
    with chdir(write_tree(FILES | WITH_MKDOCS)):
        assert run(["build", "-o", str(top / "team" / "shapes")]) == 0
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=top)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield Site(f"http://127.0.0.1:{server.server_port}/team/shapes/", "/")
        server.shutdown()


@pytest.fixture
def site(request):
    return request.getfixturevalue(getattr(request, "param", "on_disk"))


@pytest.fixture
def device():
    return {"viewport": {"width": 1400, "height": 800}}


@pytest.fixture
def page(site, browser, device):
    faults = []
    page = browser.new_page(**device)
    page.set_default_timeout(TIMEOUT_MS)
    page.on("console", lambda message: message.type == "error" and faults.append((message.text, message.location)))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith((site.root, "data:")) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []
