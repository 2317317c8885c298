"""The live site behind `docgen serve` and `mkdocs serve`."""

import atexit
import gc
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import mkdocs
from mkdocs.livereload import LiveReloadServer

from docgen.incremental.build import SiteBuild, import_ahead, open_build
from docgen.incremental.memory import Memory
from docgen.incremental.preview import Preview
from docgen.incremental.report import Report
from docgen.model.diagnostics import InputError
from docgen.project.compile_database import NAME as DATABASE
from docgen.project.compile_database import USUAL_PLACES
from docgen.project.locate import Project
from docgen.project.mkdocs_file import NAMES
from docgen.render.environment import environment
from docgen.runtime.opened import Stamps, note, recording
from docgen.runtime.pool import Pool
from docgen.runtime.run import RunOptions, open_pool
from docgen.server.host_inputs import HostInputs
from docgen.server.http import ask_for_rebuild, refresh_browsers, take_over, watched_paths
from docgen.server.watch import Watcher

log = logging.getLogger(f"{mkdocs.__name__}.plugins.docgen")
"""ProperDocs stands in for the module `mkdocs`, and logs under its own name."""

REFRESH_SECONDS = 0.5
"""In which a browser loads the page again, and should have the server to itself."""

Finish = Callable[[SiteBuild, str], Report]
"""Takes a build, and a key that stands for what MkDocs reads."""


class LiveSite:
    """Rebuilds with workers and an index that stay warm. A failed build leaves the last site in place."""

    def __init__(
        self, server: LiveReloadServer, find_project: Callable[[], Project], finish: Finish, options: RunOptions
    ) -> None:
        self._server, self._find_project, self._finish, self._options = server, find_project, finish, options
        self._watcher = Watcher(partial(ask_for_rebuild, server))
        self._host_inputs, self._preview = HostInputs(), Preview(partial(refresh_browsers, server))
        self._warm: tuple[object, Pool, Memory] | None = None

    def start(self) -> None:
        """Build once, and then whenever a file that a build has read changes."""
        _warm_up(self._build())
        take_over(self._server, self._rebuild, self._preview)

    def _rebuild(self) -> None:
        try:
            self._build()
        except (InputError, OSError) as error:
            log.error(f"docgen: {error}")
        except Exception:
            log.exception("The build failed, and the last site stays")

    def _build(self) -> Project:
        started = time.time_ns()
        stamps: Stamps = {}
        try:
            with recording(stamps):
                note(NAMES)
                project = self._find_project()
                note(_named_by(project))
            with open_build(project, Path(self._server.root), self._options, *self._warm_for(project)) as build:
                stamps |= build.stamps
                with self._host_inputs.run(watched_paths(self._server), build.output.staging.parent) as key:
                    log_report(self._finish(build, key))
        finally:
            self._watcher.watch(self._host_inputs.stamps | stamps)
        _collect_soon()
        state, tree = build.history.now, build.tree
        inputs = (f"{tree.root / path}" for path in state.inputs)
        self._watcher.watch_since([*state.read_files, *tree.rule_files, *inputs], started)
        return project

    def _warm_for(self, project: Project) -> tuple[Pool, Memory]:
        """The settings hold the workers' limits."""
        made_for = project.base, project.settings, project.cache_folder()
        if self._warm is None or self._warm[0] != made_for:
            if self._warm:
                self._warm[1].shutdown()
            self._warm = made_for, open_pool(project.settings, self._options), Memory(self._preview)
            self._warm[1].idle_seconds = None
            atexit.register(self._warm[1].shutdown)
        return self._warm[1:]


def _collect_soon() -> None:
    """A build leaves its index behind in cycles, and an idle server makes too few objects to start the collector."""
    timer = threading.Timer(REFRESH_SECONDS, gc.collect)
    timer.daemon = True
    timer.start()


def _named_by(project: Project) -> list[Path]:
    """What a build looks for, and may not find."""
    settings = project.settings
    folders = (*settings.sources, *settings.example_paths, *settings.image_paths, settings.templates)
    names = (*NAMES, *folders, *settings.inventories, settings.compile_database, project.logo)
    builds = (
        folder for place in USUAL_PLACES if "/" in place for folder in project.base.glob(place.rpartition("/")[0])
    )
    return [*(project.base / name for name in names if name), *(folder / DATABASE for folder in builds)]


def _warm_up(project: Project) -> None:
    """Do once what each fork of each rebuild would have to do."""
    import_ahead()
    templates = environment(project.base / project.settings.templates if project.settings.templates else None)
    for name in templates.list_templates(extensions=["html"]):
        with suppress(Exception):  # The page that uses a broken template reports it.
            templates.get_template(name)


def log_report(report: Report) -> None:
    """As warnings where docgen's strict mode would fail, so that MkDocs's does."""
    for severity, line in report.folded():
        log.log(logging.INFO if severity == "note" else logging.WARNING, line)
    log.info(report.summary())
