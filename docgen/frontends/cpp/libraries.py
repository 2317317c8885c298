"""The tables of `docgen.libraries` that the C++ front end reads. A pattern is one of `fnmatch`."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from msgspec import Struct

from docgen.libraries import conventions


class Headers(Struct, forbid_unknown_fields=True):
    cpp_library: frozenset[str]
    """These may be included in any order and any company."""
    system: frozenset[str]
    """The other standard headers."""
    forward: dict[str, str]
    """The stand-in that takes the place of the headers that match a pattern."""
    preludes: dict[str, str]
    """The stand-in for what a language's compiler declares before any file."""
    namespaces: dict[str, list[str]]
    """The namespaces of a library, by the folder of its headers, where they have another name."""


class Macros(Struct, forbid_unknown_fields=True):
    """Patterns for the names of macros."""

    standalone: list[str]
    """Never a part of the declaration on the next line."""
    suites: list[str]
    """A block of declarations follows."""
    fixtures: list[str]
    """The body that follows is a method of a subclass of the first argument."""
    inert: list[str]
    """Defining one changes nothing that a project's header declares."""
    tune_library: list[str]
    """Defining one changes the standard library."""
    compilers: dict[str, str]
    """The macro by which code knows the compiler of each language."""
    implied: dict[str, list[str]]
    """The definitions that a compiler has built in, by a pattern for the macros that announce it."""


class Keywords(Struct, forbid_unknown_fields=True):
    labels: dict[str, str]
    """The label that a specifier gives a declaration."""
    signs: dict[str, list[str]]
    """The words that show a file to be in a language."""
    std_names: dict[str, list[str]]
    """The names in `std` that show a file to need a standard."""


HEADERS = conventions("headers", Headers)
MACROS = conventions("macros", Macros)
KEYWORDS = conventions("keywords", Keywords)
STANDARD = HEADERS.cpp_library | HEADERS.system


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
