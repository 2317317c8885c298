"""`docgen build`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docgen.cli.options import ConfigFile, Doxyfile, Jobs, NoCache, Paths

if TYPE_CHECKING:
    from docgen.project.locate import Project
    from docgen.runtime.run import RunOptions


def build(
    paths: Paths = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="Where the site goes. Default: site.")
    ] = None,
    config_file: ConfigFile = None,
    doxyfile: Doxyfile = None,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Parse and render on a Dask cluster.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with status 1 after an error or a warning.")] = False,
    no_cache: NoCache = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Print every diagnostic.")] = False,
) -> None:
    """Build the site."""
    from docgen.cli.progress import show_progress
    from docgen.project.locate import locate
    from docgen.runtime.run import RunOptions
    from docgen.site.driver import build_site

    project = locate(paths or (), mkdocs_file=config_file, doxyfile=doxyfile)
    for diagnostic in project.diagnostics:
        print(diagnostic, file=sys.stderr)
    with show_progress() as progress:
        report = build_site(project, output, RunOptions(jobs, not no_cache, progress, scheduler=scheduler))
    for warning in report.mkdocs_warnings:
        print(f"MkDocs: warning: {warning}", file=sys.stderr)
    for _, line in report.folded(everything=verbose, but_for=project.diagnostics):
        print(line, file=sys.stderr)
    print(report.summary())
    if project.xml and project.xml.with_each_build:
        _write_xml(project, project.xml.folder, RunOptions(jobs, not no_cache, scheduler=scheduler))
    if (strict or project.strict) and report.problems:
        print("docgen: failed, because errors and warnings are not allowed in strict mode", file=sys.stderr)
        raise typer.Exit(1)


def _write_xml(project: "Project", folder: Path, options: "RunOptions") -> None:
    """Only `docgen export` replaces the XML of Doxygen itself, with which a site is often built side by side."""
    from docgen.export.folders import export_xml
    from docgen.output.manifest import is_written_by_doxygen

    if is_written_by_doxygen(folder):
        remedy = "`docgen export --format doxygen-xml` replaces it"
        print(f"{folder}: note: GENERATE_XML: this holds Doxygen's own XML, which stays; {remedy}", file=sys.stderr)
    else:
        print(f"{export_xml(project, folder, options):,} files of XML in {folder}")
