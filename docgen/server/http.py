"""MkDocs's web server, and all that docgen asks of it beyond what MkDocs documents."""

from collections.abc import Callable, Iterable
from copy import copy
from pathlib import Path
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from mkdocs.config.base import ValidationError
from mkdocs.config.config_options import IpAddress
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from docgen.incremental.preview import Preview
from docgen.incremental.state import file_of
from docgen.model.diagnostics import InputError

SETTLE_SECONDS = 0.03


class _EarlyServer(LiveReloadServer):
    """Takes its address at once, where MkDocs's takes it after the first build."""

    def listen(self) -> None:
        super().server_bind()
        self.server_activate()

    def server_bind(self) -> None:
        """`listen` has done it."""


def open_server(config: MkDocsConfig, address: str | None, output: Path) -> LiveReloadServer:
    """For the site in `output`. A browser that asks before `serve` is called waits for it."""
    try:
        host, port = IpAddress().run_validation(address) if address else config.dev_addr
    except ValidationError as error:
        raise InputError(f"{address} is no address ({error}): write it as in 127.0.0.1:8000") from None
    server = _EarlyServer(lambda: None, host, port, str(output), urlsplit(config.site_url or "/").path)
    try:
        server.listen()
    except OSError as error:
        server.server_close()
        raise InputError(f"cannot listen on {server.url} ({error.strerror}): name another with -a") from None
    # MkDocs puts its reloading script into pages only if it watches something itself.
    (idle := output.with_name("idle")).mkdir()
    server.watch(str(idle))
    return server


def take_over(server: LiveReloadServer, rebuild: Callable[[], None], preview: Preview) -> None:
    """Have the server call `rebuild`, show `preview` meanwhile, and give its error pages the reloading script too."""

    def answer(request: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = request["PATH_INFO"].encode("latin-1").decode(errors="ignore")
        if path.startswith("/livereload/"):
            return server.serve_request(request, start_response)
        with server._epoch_cond:
            server._epoch_cond.wait_for(lambda: server._visible_epoch == server._wanted_epoch)
            site, staged = copy(server), copy(server)  # These wait for no later build.
        if staging := preview.wait_for(file_of(path.removeprefix(server.mount_path))):
            staged.root = str(staging)
            if (found := staged._serve_request(request, start_response)) is not None:
                return found
        return site.serve_request(request, start_response)

    def error_page(status: int) -> bytes:
        path = Path(server.root, f"{status}.html")
        content = path.read_bytes() if path.is_file() else b"<!doctype html><body>Error %d</body>" % status
        return bytes(server._inject_js_into_html(content, server._visible_epoch))

    server.builder, server.build_delay, server.error_handler = rebuild, SETTLE_SECONDS, error_page
    server.set_app(answer)


def refresh_browsers(server: LiveReloadServer) -> None:
    """Before the build has ended, in place of the refresh at its end."""
    with server._epoch_cond:
        server._visible_epoch = server._wanted_epoch
        server._epoch_cond.notify_all()


def ask_for_rebuild(server: LiveReloadServer) -> None:
    """From any thread. MkDocs's own way in polls whole folders twice a second."""
    with server._rebuild_cond:
        server._want_rebuild = True
        server._rebuild_cond.notify_all()


def watched_paths(server: LiveReloadServer) -> list[str]:
    """The files and folders that MkDocs, plugins and hooks have asked the server to watch."""
    return list(server._watched_paths)
