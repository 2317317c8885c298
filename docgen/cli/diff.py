"""`docgen diff`."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from docgen.cli.options import ConfigFile, Doxyfile, Jobs, NoCache
from docgen.cli.records import Only, print_first_fault, print_json, print_sarif, project_of, records_of

if TYPE_CHECKING:
    from docgen.export.records import Export

_VERSION_HELP = "A JSON export, a git revision or a folder."


def diff(
    old: Annotated[str, typer.Argument(help=_VERSION_HELP)],
    new: Annotated[str, typer.Argument(help=_VERSION_HELP)],
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="What to read of each revision or folder.")
    ] = None,
    format: Annotated[
        Literal["text", "markdown", "json", "sarif"], typer.Option(help="How to print the result.")
    ] = "text",
    fail_on_break: Annotated[bool, typer.Option("--fail-on-break", help="Exit with status 1 on a break.")] = False,
    only: Only = None,
    config_file: ConfigFile = None,
    doxyfile: Doxyfile = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """List the changes in the public interface between two versions, and mark those that break its users."""
    from docgen.project.discovery import documented_root
    from docgen.query.diff import compare, report
    from docgen.query.index import Index
    from docgen.query.scope import PathFilter

    working_project = cache(lambda: project_of(None, config_file, doxyfile))

    def read(version: str) -> "Export":
        from docgen.export.json import read_json
        from docgen.project.versions import open_version

        if _is_export(version):
            return read_json(Path(version))
        with open_version(version, working_project(), paths or []) as (project, is_copy):
            records = records_of(project, jobs, no_cache or is_copy)
        print_first_fault(records, version)
        return records

    before, after = Index(read(old)), Index(read(new))
    scope = PathFilter(only or (), (file.path for file in (*before.files, *after.files)))
    changes = [each for each in compare(before, after) if any(map(scope.has, filter(None, [each.old, each.new])))]
    if format == "json":
        print_json(report.as_data(changes, before))
    elif format == "sarif":
        project = project_of(paths, config_file, doxyfile) if paths else working_project()
        print_sarif(report.as_diagnostics(changes), documented_root(project.base, project.settings))
    else:
        print((report.as_text if format == "text" else report.as_markdown)(changes, before))
    if fail_on_break and any(change.breaking for change in changes):
        raise typer.Exit(1)


def _is_export(version: str) -> bool:
    return Path(version).is_file() or (version.lower().endswith(".json") and not Path(version).is_dir())
