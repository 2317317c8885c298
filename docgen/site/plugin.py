"""The `docgen` entry of `mkdocs.yml`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config.base import LegacyConfig, ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

from docgen.incremental.build import SiteBuild, open_build
from docgen.model.diagnostics import InputError
from docgen.project.locate import Project, locate
from docgen.project.mkdocs_file import parse_settings, read_mkdocs_file
from docgen.runtime.opened import note_trees
from docgen.runtime.run import RunOptions
from docgen.server.live import LiveSite, log_report
from docgen.site import theme
from docgen.site.api_links import ApiLinks
from docgen.site.driver import complete
from docgen.site.placeholders import Placeholders
from docgen.site.runner import PendingBuild, pending_build

FIRST, LAST = 200, -200
"""Beyond the priorities that MkDocs recommends, so that all other plugins work in the staging folder."""


class DocgenPlugin(BasePlugin[LegacyConfig]):
    """Points MkDocs at a staging folder, and when MkDocs is done adds the reference and commits the whole."""

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[list[tuple[str, Exception]], list[tuple[str, str]]]:
        """Check the settings."""
        try:
            self._settings = parse_settings(options)
        except InputError as error:
            raise ValidationError(str(error)) from None
        self._stack = ExitStack()
        return [], []

    @event_priority(FIRST)
    def on_config(self, config: MkDocsConfig) -> None:
        """Open the build, unless docgen has."""
        with _as_plugin_error():
            self._pending = pending_build.get() or PendingBuild(self._open_build(config), "")
            build = self._pending.build
            if build.project.mkdocs_file and "theme" not in read_mkdocs_file(build.project.mkdocs_file):
                config.theme = Theme(**theme.default_theme())
        note_trees(config.watch)
        theme.adjust_config(config)
        self._stack.callback(setattr, config, "site_dir", config.site_dir)
        config.site_dir = str(build.output.staging)
        self._placeholders = Placeholders(build, config)
        self._links = ApiLinks(lambda: build.reference().context, self._placeholders.write)
        config.markdown_extensions.append(self._links)  # type: ignore[arg-type]
        self._stack.enter_context(_collecting_warnings(self._placeholders.warnings))

    def _open_build(self, config: MkDocsConfig) -> SiteBuild:
        project = replace(_project_of(config), settings=self._settings)
        return self._stack.enter_context(open_build(project, Path(config.site_dir), RunOptions()))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Add the placeholders and docgen's own files."""
        with _as_plugin_error():
            self._placeholders.add_files(files)

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """List the index pages."""
        self._placeholders.extend_navigation(nav)

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Links to symbols are relative to the page."""
        self._links.page = page

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str | None:
        """Give a placeholder its slots."""
        return self._placeholders.content_of(page)

    def on_template_context(self, context: Any, /, *, template_name: str, config: MkDocsConfig) -> None:
        """Keep the placeholders out of the sitemap."""
        context["pages"] = self._placeholders.without_placeholders(context["pages"])

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Render the reference, and commit the site."""
        with self._stack, _as_plugin_error():
            host = self._placeholders.collect(self._pending.host_key)
            report = self._pending.report = self._pending.build.finish(host)
        if pending_build.get() is None:
            log_report(report)

    def on_build_error(self, *, error: Exception) -> None:
        """Drop what was staged."""
        self._stack.close()

    @event_priority(LAST)
    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[[], None]) -> None:
        """Watch the sources too, and spare MkDocs's part when only they change."""
        finish = partial(complete, run_mkdocs=builder)
        LiveSite(server, lambda: _project_of(config), finish, RunOptions()).start()


def _project_of(config: MkDocsConfig) -> Project:
    if not Path(config.config_file_path).is_file():
        return Project(Path.cwd(), parse_settings({}), config.site_name, skip=(Path(config.docs_dir),))
    return locate(mkdocs_file=Path(config.config_file_path))


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs prints such an error without a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        raise PluginError(f"docgen: {error}") from error


@contextmanager
def _collecting_warnings(warnings: list[str]) -> Iterator[None]:
    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            warnings.append(record.getMessage())

    handler = Collector(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger("mkdocs").removeHandler(handler)
