"""Decides what a command is about: which settings hold, and where their paths start."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from msgspec import structs

from docgen.config import Settings
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.project.discovery import documented_root
from docgen.project.mkdocs_file import PLUGIN, find_mkdocs_file, parse_settings, plugin_entries, read_mkdocs_file

if TYPE_CHECKING:
    from docgen.project.doxyfile.translation import XmlOutput

CACHE_VARIABLE = "DOCGEN_CACHE_DIR"


@dataclass(frozen=True)
class Project:
    """Settings, and what else their file says."""

    base: Path
    settings: Settings
    name: str
    mkdocs_file: Path | None = None
    doxyfile: Path | None = None
    site: Path | None = None
    """Where `mkdocs.yml` puts the site."""
    skip: tuple[Path, ...] = ()
    """Folders that are not searched for sources: the site and its hand-written pages."""
    description: str | None = None
    logo: Path | None = None
    strict: bool = False
    xml: "XmlOutput | None" = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def cache_folder(self) -> Path:
        """Beside `mkdocs.yml`; a tree without one is left as it is, and shares the user's cache."""
        if named := os.environ.get(CACHE_VARIABLE):
            return Path(named).absolute()
        if self.mkdocs_file and os.access(self.base, os.W_OK):
            return self.base / ".docgen-cache"
        return platformdirs.user_cache_path("docgen")


def locate(paths: Sequence[Path] = (), *, mkdocs_file: Path | None = None, doxyfile: Path | None = None) -> Project:
    """With no `paths`, follow the working folder's `mkdocs.yml`, or document that folder.

    `paths` replace the sources. With them a `mkdocs.yml` counts only if it has a docgen entry and lies above them.
    """
    if mkdocs_file and doxyfile:
        raise InputError("both a mkdocs.yml and a Doxyfile are named: give one of them")
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist: name a file or folder to document")
    sources = [path.resolve() for path in paths]
    if doxyfile:
        return _with_sources(_from_doxyfile(doxyfile), sources)
    if found := mkdocs_file or _mkdocs_file_for(sources):
        return _with_sources(_from_mkdocs_file(found), sources)
    settings = Settings(sources=tuple(map(str, sources or [Path.cwd()])))
    root = documented_root(Path.cwd(), settings)
    name = sources[0].name if len(sources) == 1 and (sources[0] / "__init__.py").is_file() else root.name
    return _with_sources(Project(root, Settings(), name or "API reference"), sources or [Path.cwd()])


def _mkdocs_file_for(sources: list[Path]) -> Path | None:
    if not sources:
        return find_mkdocs_file(Path.cwd())
    for folder in (*sources[:1], Path.cwd()):
        path = find_mkdocs_file(folder)
        if path and all(source.is_relative_to(folder) for source in sources) and b"docgen" in path.read_bytes():
            return path if PLUGIN in plugin_entries(read_mkdocs_file(path)) else None
    return None


def _from_mkdocs_file(path: Path) -> Project:
    content = read_mkdocs_file(path)
    base = path.parent.resolve()
    site = base / str(content.get("site_dir") or "site")
    try:
        settings = parse_settings(plugin_entries(content).get(PLUGIN))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    return Project(
        base,
        settings,
        str(content.get("site_name") or base.name),
        base / path.name,
        site=site,
        skip=(site, base / str(content.get("docs_dir") or "docs")),
        strict=content.get("strict") is True,
    )


def _from_doxyfile(path: Path) -> Project:
    from docgen.project.doxyfile import load_doxyfile

    doxyfile = load_doxyfile(path)
    return Project(
        doxyfile.base.resolve(),
        doxyfile.settings,
        " ".join(filter(None, [doxyfile.site_name or doxyfile.base.resolve().name, doxyfile.version])),
        doxyfile=path.resolve(),
        description=doxyfile.description,
        logo=doxyfile.logo,
        strict=doxyfile.strict,
        xml=doxyfile.xml,
        diagnostics=doxyfile.diagnostics,
    )


def _with_sources(project: Project, sources: list[Path]) -> Project:
    if not sources:
        return project
    names = (path.relative_to(project.base) if path.is_relative_to(project.base) else path for path in sources)
    return replace(project, settings=structs.replace(project.settings, sources=tuple(map(str, names))))
