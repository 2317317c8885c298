"""`docgen refs`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docgen.cli.options import ConfigFile, Doxyfile, Jobs, NoCache, Paths
from docgen.cli.records import TextOrJson, print_json, project_of, records_of
from docgen.model.diagnostics import InputError

if TYPE_CHECKING:
    from docgen.export.records import Symbol
    from docgen.query.index import Index

MAX_DEPTH = 100


def refs(
    name: Annotated[str, typer.Argument(help="A qualified name or its end, perhaps with @FILE or @FILE:LINE.")],
    paths: Paths = None,
    callees: Annotated[bool, typer.Option("--callees/--callers", help="Which way to look.")] = False,
    depth: Annotated[int, typer.Option("--depth", "-d", min=1, max=MAX_DEPTH, metavar="N", help="Levels to show.")] = 1,
    to: Annotated[str | None, typer.Option(metavar="NAME", help="Show a shortest path of calls to this one.")] = None,
    kernels: Annotated[
        bool, typer.Option("--kernels", help="Show the kernels that it reaches, or for a kernel who reaches it.")
    ] = False,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Read a JSON export, not the sources.")] = None,
    format: TextOrJson = "text",
    config_file: ConfigFile = None,
    doxyfile: Doxyfile = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Show the callers or callees of a symbol, or the path from it to another."""
    from docgen.export.json import read_json
    from docgen.query.index import Index
    from docgen.query.refs import Direction, tree, tree_lines

    if kernels and to is not None:
        raise InputError("--kernels and --to each ask for paths: give one of them")
    if export is None:
        index = Index(records_of(project_of(paths, config_file, doxyfile), jobs, no_cache, comments=False))
    elif paths or config_file or doxyfile:
        raise InputError("both an export and sources are named: give one of them")
    else:
        index = Index(read_json(export))
    if kernels:
        _print_kernels(index, index.lookup(name), as_json=format == "json")
        return
    if to is not None:
        _print_path(index, index.lookup(name), index.lookup(to), as_json=format == "json")
        return
    direction: Direction = "callees" if callees else "callers"
    root = tree(index, index.lookup(name), direction, depth)
    if format == "json":
        print_json(root)
    else:
        print("\n".join(tree_lines(root, direction)))


def _print_kernels(index: "Index", symbol: "Symbol", *, as_json: bool) -> None:
    from docgen.query.names import display_name
    from docgen.query.refs import kernel_chains, kernel_lines

    paths = kernel_chains(index, symbol)
    if as_json:
        print_json(paths)
    else:
        print("\n".join(kernel_lines(paths)) or f"no chain of calls joins {display_name(symbol)} and a kernel")


def _print_path(index: "Index", start: "Symbol", end: "Symbol", *, as_json: bool) -> None:
    from docgen.query.names import display_name
    from docgen.query.refs import chain, chain_lines

    path = index.path(start, end)
    if path is None:
        hint = "; there is one the other way" if index.path(end, start) else ""
        print(
            f"docgen: no path of calls leads from {display_name(start)} to {display_name(end)}{hint}", file=sys.stderr
        )
        raise typer.Exit(1)
    if as_json:
        print_json(chain(index, path))
    else:
        print("\n".join(chain_lines(chain(index, path))))
