"""The live site behind `docgen serve` and `mkdocs serve`."""

import atexit
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from docgen.incremental.build import SLOW_IMPORTS, SiteBuild, open_build
from docgen.incremental.report import Report
from docgen.model.diagnostics import InputError
from docgen.project.compile_database import find_database
from docgen.project.locate import Project
from docgen.render.environment import environment
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions, open_pool
from docgen.server.watch import Watcher, stamps_of

log = logging.getLogger("mkdocs.plugins.docgen")

SETTLE_SECONDS = 0.03

Finish = Callable[[SiteBuild, str], Report]
"""Takes a build, and a key that stands for what MkDocs reads."""


class LiveSite:
    """Rebuilds with workers that stay warm. A failed build leaves the last site in place."""

    def __init__(
        self,
        find_project: Callable[[], Project],
        finish: Callable[[SiteBuild, str], Report],
        output: Path,
        options: RunOptions,
    ) -> None:
        self._find_project = find_project
        self._finish = finish
        self._output = output
        self._options = options
        self._pool: Pool = open_pool(find_project().settings, options)
        self._host_inputs: list[Path] = []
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
            self._host_inputs = [project_file, *(Path(path) for path in others if path)]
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
        host_paths = [str(path) for top in self._host_inputs for path in (top, *sorted(top.rglob("*")))]
        key = repr(stamps_of(host_paths))
        with open_build(project, self._output, self._options, self._pool) as build:
            self._watcher.watch([*host_paths, *_sources_of(build)])
            log_report(self._finish(build, key))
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


def log_report(report: Report) -> None:
    """As warnings where docgen's strict mode would fail, so that MkDocs's does."""
    for severity, line in report.folded():
        log.log(logging.INFO if severity == "note" else logging.WARNING, line)
    log.info(report.summary())
