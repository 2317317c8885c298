"""Serves a copy of a tree, saves a source file, and prints how soon a browser has the file's new page.

The same for a small tree shows how much of that time follows the size of the tree.
"""

import argparse
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from measure import DOCGEN, ENVIRONMENT, copy_tree, edit, typical_unit

SAVES = 5
SMALL_TREE = Path(__file__).resolve().parent.parent / "reference_impl"
PAUSE_SECONDS = 3
"""Between a refresh and the next save, as a person needs it."""
opener = build_opener(ProxyHandler({}))


def fetch(url: str) -> str:
    """The body."""
    with opener.open(url) as response:
        return str(response.read().decode())


def seconds_after_a_save(url: str, page: str, unit: Path, number: int) -> tuple[float, float]:
    """Until a browser that shows `page` has it anew, and until the whole site is new.

    A page asks for the next version of the site after its own, and the server answers when there is one.
    """
    time.sleep(PAUSE_SECONDS)
    version = re.findall(r"livereload\((\d+)", fetch(page))[-1]
    started = time.perf_counter()
    edit(unit, number)
    while fetch(f"{url}livereload/{version}/0") == version:
        pass
    if f"added_{number}" not in fetch(page):
        sys.exit(f"{page} lacks the edit")
    refreshed = time.perf_counter()
    with suppress(HTTPError):
        fetch(f"{url}absent")  # Only at its end does a build know that it has no such file.
    return refreshed - started, time.perf_counter() - started


def await_server(server: subprocess.Popen[bytes], port: int) -> None:
    """It listens once the first build is done."""
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    sys.exit("docgen serve has ended")


def median_latency(original: Path, folders: list[str]) -> float:
    """Prints it too."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        tree = copy_tree(original, Path(scratch, "tree"))
        unit = typical_unit(tree, folders)
        command = [*DOCGEN, "serve", *folders, "-a", f"127.0.0.1:{port}"]
        environment = ENVIRONMENT | {"DOCGEN_CACHE_DIR": f"{scratch}/cache"}
        with subprocess.Popen(command, cwd=tree, env=environment, stderr=subprocess.DEVNULL) as server:
            try:
                await_server(server, port)
                url = f"http://127.0.0.1:{port}/"
                page = f"{url}api/files/{unit.relative_to(tree)}.html"
                times = [seconds_after_a_save(url, page, unit, number) for number in range(SAVES)]
            finally:
                server.terminate()
    to_page, to_site = (float(median(column)) for column in zip(*times, strict=True))
    each = ", ".join(f"{seconds:.2f}" for seconds, _ in times)
    print(f"{unit.relative_to(tree.parent)}: its page after {to_page:.2f} s ({each}), all after {to_site:.2f} s")
    return to_page


def main() -> None:
    """The command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("folders", nargs="*", default=["."], help="the folders of the tree to document")
    options = parser.parse_args()
    seconds = median_latency(options.tree, options.folders)
    if options.tree.resolve() != SMALL_TREE:
        print(f"{seconds / median_latency(SMALL_TREE, ['.']):.2f} times that of {SMALL_TREE.name}")


if __name__ == "__main__":
    main()
