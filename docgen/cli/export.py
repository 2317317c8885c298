"""`docgen export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from docgen.cli.options import ConfigFile, Doxyfile, Jobs, NoCache, Paths, analyse_arguments


def export(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write it.")],
    paths: Paths = None,
    format: Annotated[Literal["json"], typer.Option(help="What to write.")] = "json",
    config_file: ConfigFile = None,
    doxyfile: Doxyfile = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Write all symbols, references, files and diagnostics as data."""
    from docgen.export.json import export_json

    output.write_bytes(export_json(analyse_arguments(paths, config_file, doxyfile, jobs, no_cache)))
