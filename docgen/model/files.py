"""Documented files."""

from msgspec import Struct

from docgen.model.symbols import Language, RawComment


class Include(Struct, frozen=True, array_like=True, gc=False):
    """An `#include` line or an import."""

    line: int
    spelling: str
    """`<vector>`, `"db/db.h"` or `package.module`."""
    target: str | None
    """The documented file that it names; None for any other."""


class File(Struct, array_like=True, gc=False):
    """What a front end knows of a file, apart from its symbols and references."""

    path: str
    """Relative to the documented root, with `/`."""
    language: Language
    includes: list[Include] = []
    comments: list[RawComment] = []
    """In order: the overview, comments with `@file`, `@{` and the like, and all others that no symbol holds."""
    inactive: list[tuple[int, int]] = []
    """First and last line of each branch that the default configuration skips."""
    include_as: str | None = None
    """What a user writes between the quotes to include this header."""
    unresolved: int = 0
    """How many uses of a name could not be resolved."""
    conditions: list[tuple[int, int, str]] = []
    """First line, last line and whole condition of each branch of an `#if`, outer ones first."""
    macro_blocks: list[tuple[int, int, str]] = []
    """First line, last line and head of each outermost `MACRO(...) { ... }`, such as a test, in order."""
