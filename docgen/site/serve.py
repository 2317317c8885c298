"""`docgen serve`."""

import logging
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from docgen.project.locate import Project
from docgen.runtime.run import RunOptions
from docgen.server.http import open_server
from docgen.server.live import LiveSite, log
from docgen.site.driver import complete
from docgen.site.runner import open_config, run_mkdocs


def serve_site(find_project: Callable[[], Project], address: str | None, options: RunOptions) -> None:
    """Serve until Ctrl-C."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("mkdocs.livereload").setLevel(logging.INFO)
    log.setLevel(logging.INFO)
    with tempfile.TemporaryDirectory(prefix="docgen-") as scratch:
        output = Path(scratch, "site")
        with open_config(find_project(), output) as config:
            server = open_server(config, address, output)
        finish = partial(complete, run_mkdocs=lambda: run_mkdocs(find_project(), output, server.url))
        try:
            LiveSite(server, find_project, finish, options).start()
            with suppress(KeyboardInterrupt):
                server.serve()
        finally:
            server.shutdown()
