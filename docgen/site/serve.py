"""The live site behind `docgen serve` and `mkdocs serve`."""

import atexit
import errno
import logging
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.base import ValidationError
from mkdocs.config.config_options import IpAddress
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from docgen.model.diagnostics import InputError
from docgen.project.compile_database import find_database
from docgen.project.locate import Project
from docgen.render.environment import environment
from docgen.runtime.digests import digest
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions, open_pool
from docgen.site.build import SiteBuild, open_build
from docgen.site.driver import SLOW_IMPORTS, complete, frame_key
from docgen.site.plugin import log, log_report
from docgen.site.runner import open_config, run_mkdocs
from docgen.site.watch import Watcher, stamps_of

SETTLE_SECONDS = 0.03


class LiveSite:
    """Rebuilds with workers that stay warm. A failed build leaves the last site in place."""

    def __init__(
        self, find_project: Callable[[], Project], run_mkdocs: Callable[[], None], output: Path, options: RunOptions
    ) -> None:
        self._find_project = find_project
        self._run_mkdocs = run_mkdocs
        self._output = output
        self._options = options
        self._pool: Pool = open_pool(find_project().settings, options)
        self._frame_inputs: list[Path] = []
        atexit.register(self._pool.shutdown)

    def attach(self, server: LiveReloadServer, config: MkDocsConfig) -> None:
        """Build once, and then whenever a file changes."""

        def ask_for_rebuild() -> None:
            # MkDocs's own way in polls whole folders twice a second.
            with server._rebuild_cond:
                server._want_rebuild = True
                server._rebuild_cond.notify_all()

        if project_file := self._find_project().mkdocs_file:
            others = [config.docs_dir, config.theme.custom_dir, *config.watch]
            self._frame_inputs = [project_file, *(Path(path) for path in others if path)]
        self._watcher = Watcher(ask_for_rebuild)
        self._build()
        _warm_up(self._find_project())
        server.builder, server.build_delay = self._rebuild, SETTLE_SECONDS

    def _rebuild(self) -> None:
        try:
            self._build()
        except (InputError, OSError) as error:
            log.error(f"docgen: {error}")
        except Exception:
            log.exception("The build failed, and the last site stays")

    def _build(self) -> None:
        project = self._find_project()
        frame_paths = [str(path) for top in self._frame_inputs for path in (top, *sorted(top.rglob("*")))]
        key = digest(frame_key(project), repr(stamps_of(frame_paths)))
        with open_build(project, self._output, self._options, self._pool) as build:
            self._watcher.watch([*frame_paths, *_sources_of(build)])
            log_report(complete(build, key, self._run_mkdocs))
            state = build.history.now
            self._watcher.watch([*state.read_files, *(str(build.tree.root / path) for path in state.inputs)])


def _warm_up(project: Project) -> None:
    """Do once what each fork of each rebuild would have to do."""
    for name in SLOW_IMPORTS:
        import_module(name)
    templates = environment(project.base / project.settings.templates if project.settings.templates else None)
    for name in templates.list_templates(extensions=["html"]):
        with suppress(Exception):  # The page that uses a broken template reports it.
            templates.get_template(name)


def _sources_of(build: SiteBuild) -> Iterator[str]:
    tree, project = build.tree, build.project
    yield from tree.folders
    yield from (f"{tree.root}/{path}" for path in build.history.now.texts)
    yield from (str(tree.root / item.file) for item in tree.diagnostics)
    yield from (str(path) for path in (find_database(tree, project.settings), project.doxyfile) if path)
    yield from (str(tree.base / name) for name in project.settings.inventories)
    if project.settings.templates:
        yield from map(str, [top := tree.base / project.settings.templates, *top.rglob("*")])


def serve_site(find_project: Callable[[], Project], address: str | None, options: RunOptions) -> None:
    """Serve until Ctrl-C."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("mkdocs.livereload").setLevel(logging.INFO)
    log.setLevel(logging.INFO)
    with tempfile.TemporaryDirectory(prefix="docgen-") as scratch:
        output = Path(scratch, "site")
        with open_config(find_project(), output) as config:
            server = _server(config, address, output)

        def run() -> None:
            run_mkdocs(find_project(), output, server.url)

        LiveSite(find_project, run, output, options).attach(server, config)
        try:
            with suppress(KeyboardInterrupt):
                server.serve()
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EADDRNOTAVAIL, errno.EACCES):
                raise
            raise InputError(f"cannot listen on {server.url} ({error.strerror}): name another with -a") from None
        finally:
            server.shutdown()


def _server(config: MkDocsConfig, address: str | None, output: Path) -> LiveReloadServer:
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
