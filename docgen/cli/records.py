"""What the commands that work on an index share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from docgen.export.records import Diagnostic, Export
    from docgen.project.locate import Project

TextOrJson = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print the result.")]
Only = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="PATH", help="Report on this file or folder alone. May be repeated."),
]


def project_of(paths: list[Path] | None, config_file: Path | None, doxyfile: Path | None) -> "Project":
    """What the shared arguments name. Remarks on its settings go to standard error."""
    from docgen.project.locate import locate

    project = locate(paths or (), mkdocs_file=config_file, doxyfile=doxyfile)
    for diagnostic in project.diagnostics:
        print(diagnostic, file=sys.stderr)
    return project


def records_of(project: "Project", jobs: int | None, no_cache: bool, *, comments: bool = True) -> "Export":
    """Index a project, with progress on the terminal."""
    from docgen.cli.progress import show_progress
    from docgen.export.collect import index_project
    from docgen.runtime.run import RunOptions

    with show_progress() as progress:
        return index_project(project, RunOptions(jobs, not no_cache, progress), comments=comments)


def print_first_fault(records: "Export", whole: str) -> None:
    """Of the errors and warnings that no rule of `docgen check` covers. `whole` says where the others are."""
    if grave := [each for each in records.diagnostics if each.severity != "note" and each.rule is None]:
        print(f"{grave[0]}" + f" (and {len(grave) - 1:,} more in {whole})" * (len(grave) > 1), file=sys.stderr)


def print_json(value: object) -> None:
    """Indented, and in UTF-8 whatever the locale."""
    import msgspec

    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def print_sarif(diagnostics: Iterable["Diagnostic"], root: Path) -> None:
    """Their paths start at `root`; in the log they start at the top of the git work tree that holds it."""
    from docgen.export.sarif import sarif_log
    from docgen.project.git import repository_of

    print_json(sarif_log(diagnostics, root.relative_to(repository_of(root) or root)))
