"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[PATH]...", help="Files and folders to document. Default: as mkdocs.yml says, else `.`."),
]
ConfigFile = Annotated[Path | None, typer.Option("--config-file", "-f", metavar="FILE", help="Follow this mkdocs.yml.")]
Doxyfile = Annotated[Path | None, typer.Option("--doxyfile", metavar="FILE", help="Take the settings of a Doxyfile.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Workers. Default: one a core.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
