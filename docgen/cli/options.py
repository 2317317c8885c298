"""The arguments that several commands share, and the analysis that they describe."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from docgen.pipeline import Analysis

Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[PATH]...", help="Files and folders to document. Default: as mkdocs.yml says, else `.`."),
]
ConfigFile = Annotated[Path | None, typer.Option("--config-file", "-f", metavar="FILE", help="Follow this mkdocs.yml.")]
Doxyfile = Annotated[Path | None, typer.Option("--doxyfile", metavar="FILE", help="Take the settings of a Doxyfile.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Workers. Default: one a core.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]


def analyse_arguments(
    paths: list[Path] | None,
    config_file: Path | None = None,
    doxyfile: Path | None = None,
    jobs: int | None = None,
    no_cache: bool = False,
) -> "Analysis":
    """Analyse what the shared arguments name, with progress on the terminal."""
    from docgen.cli.progress import show_progress
    from docgen.pipeline import analyse_project
    from docgen.project.locate import locate
    from docgen.runtime.run import RunOptions

    project = locate(paths or (), mkdocs_file=config_file, doxyfile=doxyfile)
    with show_progress() as progress:
        return analyse_project(project, RunOptions(jobs, not no_cache, progress))
