"""The list of commands, and how their failures end."""

import io
import os
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from docgen.cli.build import build
from docgen.cli.check import check
from docgen.cli.diff import diff
from docgen.cli.doctor import doctor
from docgen.cli.export import export
from docgen.cli.init import init
from docgen.cli.refs import refs
from docgen.cli.serve import serve
from docgen.model.diagnostics import InputError

COMMANDS: list[Callable[..., None]] = [
    build,
    serve,
    export,
    doctor,
    init,
    check,
    diff,
    refs,
]
BAD_INPUT = 2


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"docgen {version('docgen')}")
        raise typer.Exit


def _main_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """An API reference generator for C, C++, CUDA, OpenCL and Python."""


app = typer.Typer(
    callback=_main_options,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS:
    app.command()(command)


def run(arguments: list[str]) -> int:
    """Run a command, and give its exit status. Bad input and a failing disk get one line each."""
    try:
        app(arguments, prog_name="docgen")
    except SystemExit as end:
        return end.code if isinstance(end.code, int) else int(end.code is not None)
    except InputError as error:
        print(f"docgen: {error}", file=sys.stderr)
        return BAD_INPUT
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"docgen: {place}{error.strerror or error}: mend that, and run again", file=sys.stderr)
        return BAD_INPUT
    return 0


def main() -> None:
    """The `docgen` program."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it tidies up, as after Ctrl-C.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name need not fit the locale.
    status = run(sys.argv[1:])
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # Freeing a large index object by object takes longer than a warm build.
