"""Writes the export to a folder, and removes from it only what an earlier export wrote."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from docgen.export.markdown.contents import markdown_files
from docgen.model.diagnostics import InputError
from docgen.pipeline import analyse_project
from docgen.project.locate import Project
from docgen.project.walk import SITE_MARKER
from docgen.render.context import Context
from docgen.render.urls import Urls
from docgen.runtime.run import RunOptions, collector_paused

_HEADER = "The files of docgen's Markdown export:"


def export_markdown(project: Project, folder: Path, options: RunOptions) -> int:
    """Gives the number of files."""
    earlier = _earlier_files(folder)
    analysis = analyse_project(replace(project, skip=(*project.skip, folder)), options)
    index, docs, settings = analysis.index, analysis.docs, analysis.settings
    urls = Urls(index, docs, settings, directory_urls=False)
    context = Context(index, docs, urls, settings, analysis.tree, project.name, analysis.external)
    with collector_paused():
        files = dict(markdown_files(context, project.description))
    for path in sorted(files.keys() - earlier):
        if (folder / path).exists():
            raise InputError(f"{folder / path} is not from an earlier export, and is left as it is: move it away")
    _record(folder, earlier | files.keys())  # First, so that an interrupted export can be run again.
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    for path in earlier - files.keys():
        _remove(folder, path)
    _record(folder, set(files))
    return len(files)


def _earlier_files(folder: Path) -> set[str]:
    """The marker lists them, and also keeps the folder from being read as sources."""
    marker = folder / SITE_MARKER
    lines = marker.read_text(encoding="utf-8", errors="replace").splitlines() if marker.is_file() else []
    if lines[:1] == [_HEADER]:
        return {line for line in lines[1:] if line and (folder / line).resolve().is_relative_to(folder.resolve())}
    if folder.exists() and (not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())):
        raise InputError(f"{folder} holds files and is no Markdown export: name a new or empty folder with -o")
    return set()


def _record(folder: Path, paths: set[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SITE_MARKER).write_text("\n".join([_HEADER, *sorted(paths)]) + "\n", encoding="utf-8")


def _remove(folder: Path, path: str) -> None:
    (folder / path).unlink(missing_ok=True)
    with suppress(OSError):  # Stops at the first folder that is not empty.
        for parent in Path(path).parents[:-1]:
            (folder / parent).rmdir()
