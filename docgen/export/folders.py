"""The exports that are a folder of files."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import structs

from docgen.config import Settings
from docgen.export.doxygen_xml import xml_files
from docgen.export.markdown import markdown_files
from docgen.output.folder import write_folder
from docgen.output.manifest import DOXYGEN_XML, ownership
from docgen.pipeline import analyse_project
from docgen.project.locate import Project
from docgen.render.context import Context
from docgen.render.urls import Urls
from docgen.runtime.run import RunOptions, collector_paused


def export_markdown(project: Project, folder: Path, options: RunOptions) -> int:
    """Gives the number of files."""
    return _export(
        project, folder, options, "Markdown export", lambda context: dict(markdown_files(context, project.description))
    )


def export_xml(project: Project, folder: Path, options: RunOptions) -> int:
    """Gives the number of files."""
    listings = project.xml is None or project.xml.listings
    return _export(project, folder, options, DOXYGEN_XML, partial(xml_files, listings=listings))


def _export(
    project: Project, folder: Path, options: RunOptions, kind: str, files_of: Callable[[Context], Mapping[str, bytes]]
) -> int:
    ownership(folder, kind)  # Refuses a wrong folder before the long work.
    analysis = analyse_project(replace(project, skip=(*project.skip, folder)), options)
    index, docs, settings = analysis.index, analysis.docs, analysis.settings
    urls = Urls(index, docs, structs.replace(settings, reference_path=Settings().reference_path), directory_urls=False)
    with collector_paused():
        files = files_of(Context(index, docs, urls, settings, analysis.tree, project.name, analysis.external))
    write_folder(folder, kind, files)
    return len(files)
