"""What a front end hands on."""

from msgspec import Struct

from docgen.model.diagnostics import Diagnostic
from docgen.model.files import File
from docgen.model.references import Reference
from docgen.model.symbols import Symbol


class Extraction(Struct):
    """Ids are unique, every id that is named is among `symbols`, and the order is the same in every build."""

    symbols: list[Symbol] = []
    """In source order, file by file."""
    references: list[Reference] = []
    files: list[File] = []
    diagnostics: list[Diagnostic] = []
    inputs: dict[str, str] = {}
    """The files outside the tree that the result depends on, and the folders whose names it depends on.

    Each has its digest as it was read.
    """
