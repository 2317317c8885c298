"""MkDocs's web server, as `docgen serve` runs it."""

import errno
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.base import ValidationError
from mkdocs.config.config_options import IpAddress
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from docgen.model.diagnostics import InputError


def serve_until_interrupted(server: LiveReloadServer) -> None:
    """An address that cannot be had is bad input."""
    try:
        with suppress(KeyboardInterrupt):
            server.serve()
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EADDRNOTAVAIL, errno.EACCES):
            raise
        raise InputError(f"cannot listen on {server.url} ({error.strerror}): name another with -a") from None
    finally:
        server.shutdown()


def open_server(config: MkDocsConfig, address: str | None, output: Path) -> LiveReloadServer:
    """For the site in `output`."""
    try:
        host, port = IpAddress().run_validation(address) if address else config.dev_addr
    except ValidationError as error:
        raise InputError(f"{address} is no address ({error}): write it as in 127.0.0.1:8000") from None
    server = LiveReloadServer(lambda: None, host, port, str(output), urlsplit(config.site_url or "/").path)
    server.error_handler = lambda status: page.read_bytes() if (page := output / f"{status}.html").is_file() else None
    server.watch(str(_idle_folder(output)))
    return server


def _idle_folder(output: Path) -> Path:
    """MkDocs puts its reloading script into pages only if it watches something itself."""
    folder = output.with_name("idle")
    folder.mkdir()
    return folder
