"""`docgen init`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from docgen.cli.options import Doxyfile


def init(
    folder: Annotated[
        Path | None, typer.Argument(help="The project's root. Default: `.`, or where the Doxyfile's paths start.")
    ] = None,
    doxyfile: Doxyfile = None,
) -> None:
    """Write a commented mkdocs.yml, from a Doxyfile or from a look at the tree. Overwrites nothing."""
    from docgen.project.starter import write_starter

    starter = write_starter(folder, doxyfile)
    for diagnostic in starter.diagnostics:
        print(diagnostic, file=sys.stderr)
    for path in starter.written:
        print(f"Wrote {os.path.relpath(path)}")
    if starter.unused_doxyfile:
        name = os.path.relpath(starter.unused_doxyfile)
        print(f"To start from {name} instead, delete mkdocs.yml and run: docgen init --doxyfile {name}")
    print("Run `docgen build` in that folder to build the site.")
