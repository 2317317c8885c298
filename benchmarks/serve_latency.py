"""Serves a copy of a tree, saves a source file, and prints how soon the browser is told to refresh."""

import argparse
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from measure import DOCGEN, ENVIRONMENT, copy_tree, edit, typical_unit

SAVES = 5
opener = build_opener(ProxyHandler({}))


def fetch(url: str) -> str:
    """The body."""
    with opener.open(url) as response:
        return str(response.read().decode())


def seconds_to_refresh(url: str, unit: Path, number: int) -> float:
    """A page asks for the next version of the site after its own, and the server answers when there is one."""
    version = re.findall(r"livereload\((\d+)", fetch(url))[-1]
    started = time.perf_counter()
    edit(unit, number)
    while fetch(f"{url}livereload/{version}/0") == version:
        pass
    return time.perf_counter() - started


def await_server(server: subprocess.Popen[bytes], port: int) -> None:
    """It listens once the first build is done."""
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    sys.exit("docgen serve has ended")


def main() -> None:
    """The command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("folders", nargs="*", default=["."], help="the folders of the tree to document")
    options = parser.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        tree = copy_tree(options.tree, Path(scratch, "tree"))
        unit = typical_unit(tree, options.folders)
        command = [*DOCGEN, "serve", *options.folders, "-a", f"127.0.0.1:{port}"]
        environment = ENVIRONMENT | {"DOCGEN_CACHE_DIR": f"{scratch}/cache"}
        with subprocess.Popen(command, cwd=tree, env=environment, stderr=subprocess.DEVNULL) as server:
            try:
                await_server(server, port)
                times = [seconds_to_refresh(f"http://127.0.0.1:{port}/", unit, number) for number in range(SAVES)]
            finally:
                server.terminate()
        each = ", ".join(f"{seconds:.2f}" for seconds in times)
        print(f"{unit.relative_to(tree)}: median {median(times):.2f} s from save to refresh ({each})")


if __name__ == "__main__":
    main()
