"""The Python API. `docgen` itself exports all of it, and nothing else in the package is public."""

import os
from pathlib import Path

from docgen.export.json import read_json
from docgen.export.records import Diagnostic, File, Location, Parameter, Reference, Symbol
from docgen.model.diagnostics import InputError
from docgen.query.diff import Change, compare
from docgen.query.index import Index

__all__ = [
    "Change",
    "Diagnostic",
    "File",
    "Index",
    "InputError",
    "Location",
    "Parameter",
    "Reference",
    "Symbol",
    "compare",
    "load",
]


def load(path: str | os.PathLike[str]) -> Index:
    """The index in a JSON export, or that of a source file or folder, read as `docgen export PATH` reads it.

    Raises `InputError` for what cannot be read. Errors in the documented code are `Index.diagnostics`.
    """
    path = Path(path)
    if path.suffix.lower() == ".json" and not path.is_dir():
        return Index(read_json(path))
    from docgen.export.collect import index_project
    from docgen.project.locate import locate
    from docgen.runtime.run import RunOptions

    return Index(index_project(locate([path]), RunOptions()))
