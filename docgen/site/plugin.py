"""The `docgen` entry of `mkdocs.yml`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
import mkdocs
from mkdocs.config.base import LegacyConfig, ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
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
from docgen.site.api_links import ApiLinks, prefer_autorefs
from docgen.site.driver import complete
from docgen.site.placeholders import Placeholders
from docgen.site.runner import PendingBuild, pending_build

FIRST, LAST = 149, -200
"""Beyond the priorities that MkDocs recommends, so that all other plugins work in the staging folder.
Material's `group` loads its plugins at 150."""
BEFORE_NAVIGATION = -99
"""Plugins that make pages have run, and those that make a navigation out of the files have not."""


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
        self._stack, self._while_themed = ExitStack(), ExitStack()
        self._passes = 0
        """How many builds are under way: a plugin for translations starts one inside the first for each language."""
        return [], []

    @event_priority(FIRST)
    def on_config(self, config: MkDocsConfig) -> None:
        """Open the build, unless docgen has."""
        self._passes += 1
        if self._passes > 1:
            return
        if sum(isinstance(plugin, DocgenPlugin) for plugin in config.plugins.values()) > 1:
            raise PluginError("docgen: a site has one `docgen` entry: list all `sources` in one")
        with _as_plugin_error():
            self._pending = pending_build.get() or PendingBuild(self._open_build(config), "")
            build = self._pending.build
            if not _names_theme(build.project):
                config.theme = Theme(**theme.default_theme())
        note_trees(config.watch)
        theme.adjust_config(config, build.project.settings)
        self._stack.callback(setattr, config, "site_dir", config.site_dir)
        config.site_dir = str(build.output.staging)
        self._placeholders = Placeholders(build, config)
        self._placeholders.warnings += self._pending.warnings
        self._links = ApiLinks(lambda: build.reference().context, self._placeholders.write)
        config.markdown_extensions.append(self._links)  # type: ignore[arg-type]
        self._stack.enter_context(_collecting_warnings(self._placeholders.warnings))

    def _open_build(self, config: MkDocsConfig) -> SiteBuild:
        project = replace(_project_of(config), settings=self._settings)
        return self._stack.enter_context(open_build(project, Path(config.site_dir), RunOptions()))

    @event_priority(BEFORE_NAVIGATION)
    def _on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if "i18n" not in config.plugins:
            self._add_files(files, config)

    @event_priority(LAST)
    def _on_translated_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """That plugin drops every page that is not in the docs folder."""
        if "i18n" in config.plugins:
            self._add_files(files, config)

    on_files = CombinedEvent(_on_files, _on_translated_files)

    def _add_files(self, files: Files, config: MkDocsConfig) -> None:
        project = self._pending.build.project
        with _as_plugin_error():
            theme.add_assets(files, config, project.base / name if (name := project.settings.templates) else None)
            self._placeholders.add_files(files)

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """List the index pages."""
        self._placeholders.extend_navigation(nav)

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Links to symbols are relative to the page."""
        self._links.file = page.file

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str | None:
        """Give a placeholder its slots."""
        return self._placeholders.content_of(page)

    @event_priority(LAST)
    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """All pages are converted, and the theme is about to render them."""
        if autorefs := config.plugins.get("autorefs"):
            prefer_autorefs(files, autorefs)
        self._while_themed.enter_context(theme.without_search_box(config))

    def on_template_context(self, context: Any, /, *, template_name: str, config: MkDocsConfig) -> None:
        """Keep the placeholders out of the sitemap."""
        context["pages"] = self._placeholders.without_placeholders(context["pages"])

    @event_priority(LAST)
    def on_page_context(self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
        """Give a placeholder its place in the navigation."""
        self._placeholders.before_theme(page, nav)

    @event_priority(LAST)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str | None:
        """Take it out again."""
        return self._placeholders.after_theme(page)

    @event_priority(FIRST)
    def _on_themed(self, *, config: MkDocsConfig) -> None:
        self._while_themed.close()

    @event_priority(LAST)
    def _on_built(self, *, config: MkDocsConfig) -> None:
        """Render the reference, and commit the site."""
        self._passes -= 1
        if self._passes:
            return
        with self._stack, _as_plugin_error():
            host = self._placeholders.collect(self._pending.host_key)
            report = self._pending.report = self._pending.build.finish(host)
        if pending_build.get() is None:
            log_report(report)

    on_post_build = CombinedEvent(_on_themed, _on_built)

    def on_build_error(self, *, error: Exception) -> None:
        """Drop what was staged."""
        self._passes = 0
        self._while_themed.close()
        self._stack.close()

    @event_priority(LAST)
    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[[], None]) -> None:
        """Watch the sources too, and spare MkDocs's part when only they change."""
        finish = partial(complete, run_mkdocs=builder)
        LiveSite(server, lambda: _project_of(config), finish, RunOptions()).start()


def _names_theme(project: Project) -> bool:
    command = click.get_current_context(silent=True)
    if project.mkdocs_file is None or (command and command.params.get("theme")):
        return True
    return "theme" in read_mkdocs_file(project.mkdocs_file)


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
    logging.getLogger(mkdocs.__name__).addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger(mkdocs.__name__).removeHandler(handler)
