"""Runs MkDocs inside a build that docgen has opened, and turns its failures into one line."""

import logging
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import get_plugins

from docgen.incremental.build import SiteBuild
from docgen.incremental.report import Report
from docgen.model.diagnostics import InputError
from docgen.project.locate import Project
from docgen.project.mkdocs_file import PLUGIN, plugin_entries
from docgen.runtime.opened import note
from docgen.site import theme


@dataclass
class PendingBuild:
    """A build that is open while MkDocs runs, and that the plugin finishes."""

    build: SiteBuild
    host_key: str
    report: Report | None = None
    warnings: list[str] = field(default_factory=list)
    """What MkDocs has said of its settings, before the plugin could hear it."""


pending_build: ContextVar[PendingBuild | None] = ContextVar("pending_build", default=None)


def finish_in_mkdocs(build: SiteBuild, host_key: str, run: Callable[[], None]) -> Report:
    """The plugin, which `run` reaches through MkDocs, finishes `build`."""
    token = pending_build.set(pending := PendingBuild(build, host_key))
    try:
        run()
    except MkDocsException as error:
        if pending.report is None:
            raise _first_cause(error) from None
    finally:
        pending_build.reset(token)
    if pending.report is None:
        raise InputError("mkdocs.yml no longer has a `docgen` entry among its plugins: add it")
    return pending.report


def run_mkdocs(project: Project, output: Path, serve_url: str | None = None) -> None:
    """One pass of MkDocs. Its warnings reach the report through the plugin."""
    with open_config(project, output) as config:
        config.site_url = serve_url or config.site_url
        config.plugins.on_startup(command="serve" if serve_url else "build", dirty=False)
        try:
            mkdocs_build(config, serve_url=serve_url)
        finally:
            config.plugins.on_shutdown()


@contextmanager
def open_config(project: Project, output: Path) -> Iterator[MkDocsConfig]:
    """MkDocs's settings, with docgen among the plugins. A project needs no `mkdocs.yml` and no `docs` folder."""
    logging.getLogger("mkdocs").addHandler(silence := logging.NullHandler())
    with tempfile.TemporaryDirectory(prefix="docgen-") as no_docs:
        config = MkDocsConfig(config_file_path=str(project.mkdocs_file or Path(no_docs).parent / "mkdocs.yml"))
        if project.mkdocs_file:
            with project.mkdocs_file.open("rb") as file:
                config.load_file(file)
            config.load_dict({"site_name": config["site_name"] or project.name})
            if config["docs_dir"] == "docs" and not (project.base / "docs").exists():
                note([project.base / "docs"])
                config.load_dict({"docs_dir": no_docs})
        else:
            config.load_dict(_default_options(project, Path(no_docs)))
        config.load_dict({"site_dir": str(output), "strict": False})
        _validate(config)
        try:
            yield config
        finally:
            logging.getLogger("mkdocs").removeHandler(silence)


def _default_options(project: Project, docs: Path) -> dict[str, Any]:
    logo = None
    if project.logo and project.logo.is_file():
        logo = f"logo{project.logo.suffix.lower()}"
        shutil.copyfile(project.logo, docs / logo)
    # The theme prints these unescaped, and they come from the documented tree.
    return {
        "site_name": escape(project.name),
        "site_description": project.description and escape(project.description),
        "docs_dir": str(docs),
        "use_directory_urls": False,
        "theme": theme.default_theme(logo),
        "plugins": [],
        "extra": {"generator": False},
    }


def _validate(config: MkDocsConfig) -> None:
    errors, warnings = config.validate()
    for key, error in errors:
        raise InputError(f"mkdocs.yml: mend `{key}`: {' '.join(str(error).split())}")
    if pending := pending_build.get():
        pending.warnings += [f"Config value '{key}': {warning}" for key, warning in warnings]
    # A group loads its plugins only when the build starts.
    groups = [plugin.config for name, plugin in config.plugins.items() if name.startswith("material/group")]
    if not (PLUGIN in config.plugins or any(group["enabled"] and PLUGIN in plugin_entries(group) for group in groups)):
        plugin = get_plugins()[PLUGIN].load()()
        plugin.load_config({})
        config.plugins[PLUGIN] = plugin


def _first_cause(error: BaseException) -> Exception:
    """MkDocs wraps a plugin's error in a bare "Aborted"."""
    while isinstance(error, MkDocsException) and isinstance(error.__context__, MkDocsException | InputError | OSError):
        error = error.__context__
    return error if isinstance(error, InputError | OSError) else InputError(f"MkDocs: {' '.join(str(error).split())}")
