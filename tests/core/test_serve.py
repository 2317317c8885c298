import re
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.programs import command_line, start, wait_for
from tests.support.trees import write_files

CONFIG = "site_name: X\nplugins: [docgen]"


@contextmanager
def serving(root, program):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def fetch(path):
        with suppress(OSError):
            try:
                response = build_opener(ProxyHandler({})).open(f"http://{address}/{path}")
            except HTTPError as error:
                response = error
            with response:
                return response.read().decode()
        assert server.poll() is None
        return ""

    with start(root, program, "serve", "-a", address) as server:
        try:
            wait_for(lambda: fetch(""))
            yield fetch
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0
        finally:
            server.kill()


def save(root, fetch, files, page=""):
    """Returns when a browser would have been told to refresh."""
    version = re.findall(r"livereload\((\d+)", fetch(page))[-1]
    write_files(root, files)
    assert int(fetch(f"livereload/{version}/0")) > int(version)


@pytest.mark.parametrize("program", ["docgen", "mkdocs"])
def test_saves_refresh_the_browser_and_errors_keep_the_server_up(write_tree, program):
    root = write_tree({"src/a.py": "def first(): ...", "docs/index.md": "# One", "mkdocs.yml": CONFIG})
    with serving(root, program) as fetch:
        save(root, fetch, {"src/a.py": "def second(): ..."})
        wait_for(lambda: "second" in fetch("api/modules/a/"))
        save(root, fetch, {"mkdocs.yml": "plugins: [", "src/a.py": "def ("})
        assert fetch("api/modules/a/")
        save(root, fetch, {"mkdocs.yml": CONFIG, "docs/index.md": "# Two", "src/new/b.py": "def third(): ..."})
        wait_for(lambda: "third" in fetch("api/source/src/new/b.py/") and "Two" in fetch(""))


def shows(root, fetch, files, page, text):
    save(root, fetch, files, page)
    wait_for(lambda: text in fetch(page), 20)


def test_the_server_follows_settings_that_come_later(write_tree):
    root = write_tree({"a.py": "", "b.py": "def in_b(): ...", ".gitignore": ""})
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    with serving(root, "docgen") as fetch:
        shows(root, fetch, {".gitignore": "b.py"}, "api/modules/b.html", "404")
        shows(root, fetch, {".gitignore": ""}, "api/modules/b.html", "in_b")  # The tab on the 404 page reloads too.
        shows(root, fetch, {"mkdocs.yml": CONFIG}, "api/modules/a/", "a.py")
        shows(root, fetch, {"docs/index.md": "# One"}, "", "One")
        config = "site_name: Renamed\ndocs_dir: pages\ntheme: {name: material, custom_dir: look}"
        shows(root, fetch, {"pages/index.md": "# Two", "look/a.txt": "", "mkdocs.yml": config}, "", "Renamed")
        shows(root, fetch, {"pages/index.md": "# Three"}, "", "Three")
        banner = '{% extends "base.html" %}{% block announce %}A banner{% endblock %}'
        shows(root, fetch, {"look/main.html": banner}, "api/modules/a/", "A banner")


def test_a_page_is_served_while_others_are_still_rendered(write_tree):
    endless = "{% for _ in range(10**5) %}{% for _ in range(10**5) %}{% endfor %}{% endfor %}"
    template = f'{{% if "endless" in page | string %}}{endless}{{% endif %}}{{% extends "docgen/pages/source.html" %}}'
    files = {"mkdocs.yml": "site_name: X\nplugins: [docgen: {templates: own}]", "own/pages/source.html": template}
    root = write_tree(files | {"a.py": "def first(): ...", "b.py": "def other(): ..."})
    with ThreadPoolExecutor(1) as tab, serving(root, "docgen") as fetch:
        save(root, fetch, {"a.py": "def endless(): ..."}, "api/modules/a/")
        outdated = tab.submit(fetch, "api/source/a.py/")
        assert ("endless" in fetch("api/modules/a/"), "other" in fetch("api/source/b.py/")) == (True, True)
        assert not outdated.done()


HOOK = """
    import subprocess
    from pathlib import Path

    def on_serve(server, **_):
        server.watch("snip")

    def on_page_markdown(markdown, **_):
        with open("runs.log", "a") as log:
            log.write("page ")
        Path("runs.log").read_text()
        return markdown.replace("SNIP", subprocess.check_output(["cat", "snip/a.txt"], text=True))
"""


@pytest.mark.parametrize("program", ["docgen", "mkdocs"])
def test_the_server_follows_all_that_mkdocs_reads_and_spares_it_otherwise(write_tree, program):
    config = "INHERIT: base.yml\nhooks: [hook.py]\nmarkdown_extensions: [pymdownx.snippets]\n"
    config += "plugins: [docgen: {sources: src}]\n" + "watch: [snip]" * (program == "docgen")
    pages = {"docs/index.md": 'SNIP\n\n--8<-- "src/quoted.py"', "shared/page.md": "", "snip/a.txt": ""}
    sources = {"src/quoted.py": "", "src/other.py": ""}
    root = write_tree(pages | sources | {"mkdocs.yml": config, "base.yml": "site_name: X", "hook.py": HOOK})
    (root / "docs/shared").symlink_to("../shared")
    with serving(root, program) as fetch:
        runs = (root / "runs.log").read_text()
        shows(root, fetch, {"src/other.py": "# A remark"}, "api/source/src/other.py/", "remark")
        assert (root / "runs.log").read_text() == runs
        shows(root, fetch, {"src/quoted.py": "# Quoted"}, "", "Quoted")
        shows(root, fetch, {"snip/a.txt": "Snipped"}, "", "Snipped")
        shows(root, fetch, {"shared/page.md": "Linked"}, "shared/page/", "Linked")
        shows(root, fetch, {"base.yml": "site_name: Inherited"}, "", "Inherited")


def test_an_address_in_use_is_reported_before_any_build(write_tree):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = command_line("docgen", "serve", "-a", f"127.0.0.1:{taken.getsockname()[1]}")
        done = subprocess.run(arguments, cwd=write_tree({"a.py": ""}), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.startswith("docgen: cannot listen")) == (2, True)
