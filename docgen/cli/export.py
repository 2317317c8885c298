"""`docgen export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from docgen.cli.options import ConfigFile, Doxyfile, Jobs, NoCache, Paths
from docgen.cli.records import print_first_fault, project_of, records_of
from docgen.model.diagnostics import InputError


def export(
    paths: Paths = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A file, or a folder for Markdown and XML. Default: print it."
        ),
    ] = None,
    format: Annotated[
        Literal["json", "markdown", "doxygen-xml", "schema"],
        typer.Option(help="`schema` is the JSON Schema of the JSON export."),
    ] = "json",
    config_file: ConfigFile = None,
    doxyfile: Doxyfile = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Write the index as JSON, or the reference as plain Markdown or as Doxygen's XML."""
    if format in ("markdown", "doxygen-xml"):
        from docgen.cli.progress import show_progress
        from docgen.export.folders import export_markdown, export_xml
        from docgen.runtime.run import RunOptions

        project = project_of(paths, config_file, doxyfile)
        if output is None and format == "doxygen-xml" and project.xml:
            output = project.xml.folder
        if output is None:
            raise InputError(f"the {format} export is a tree of files: name its folder with -o")
        write = export_markdown if format == "markdown" else export_xml
        with show_progress() as progress:
            count = write(project, output, RunOptions(jobs, not no_cache, progress))
        print(f"{count:,} files in {output}")
        return

    from docgen.export.json import schema, write_json

    if output is not None:
        _check_destination(output)
    if format == "schema":
        data = schema()
    else:
        records = records_of(project_of(paths, config_file, doxyfile), jobs, no_cache)
        print_first_fault(records, "the export")
        data = write_json(records)
    if output is None:
        sys.stdout.buffer.write(data)
    else:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(data)


def _check_destination(output: Path) -> None:
    from docgen.project.file_types import FileTypes

    if output.is_dir():
        raise InputError(f"{output} is a folder: name a file with -o")
    if output.exists() and FileTypes({}).of(output.name):
        raise InputError(f"{output} is a source file, which docgen does not overwrite: name another with -o")
