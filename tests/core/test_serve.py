import re
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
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
        with suppress(OSError), build_opener(ProxyHandler({})).open(f"http://{address}/{path}") as response:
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


def save(root, fetch, files):
    """Returns when a browser would have been told to refresh."""
    version = re.findall(r"livereload\((\d+)", fetch(""))[-1]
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


def test_an_address_in_use_is_bad_input(write_tree):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = command_line("docgen", "serve", "-a", f"127.0.0.1:{taken.getsockname()[1]}")
        done = subprocess.run(arguments, cwd=write_tree({"a.py": ""}), capture_output=True, text=True, timeout=60)
    assert (done.returncode, "cannot listen" in done.stderr) == (2, True)
