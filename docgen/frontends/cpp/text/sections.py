"""The labels in a class's body, and the properties that a framework's macros declare there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from docgen.frontends.cpp.text.brackets import group_end
from docgen.frontends.cpp.text.source import decode
from docgen.libraries import conventions
from docgen.model.symbols import Access


class _Classes(Struct, forbid_unknown_fields=True):
    sections: dict[str, str]
    """The label that a word before a `:` gives the methods that follow."""
    properties: dict[str, list[str]]
    """The macros that declare a property as `type name ...`, each with the words that may follow the name."""


CLASSES = conventions("classes", _Classes)
_WORDS = "|".join(CLASSES.sections).encode()
_MACROS = "|".join(CLASSES.properties).encode()
FRAMEWORK_WORDS = [word.encode() for word in (*CLASSES.sections, *CLASSES.properties)]
_ACCESSES: dict[bytes, Access] = {b"public": "public", b"protected": "protected", b"private": "private"}
_MARK = re.compile(
    rb"\b(?:(public|protected|private)\s*(%s)?|(%s))\s*:(?!:)|\b(%s)\s*(?=\()|[({]" % (_WORDS, _WORDS, _MACROS)
)


class AccessSection(NamedTuple):
    start: int
    access: Access
    label: str


def _marks(code: bytes, start: int, end: int) -> Iterator[re.Match[bytes]]:
    """Those in the class at `start` itself, and not in what it holds."""
    at = code.find(b"{", start, end) + 1 or end
    while match := _MARK.search(code, at, end):
        at = match.end() if match.lastindex else group_end(code, match.start())
        if match.lastindex:
            yield match


def sections_in(code: bytes, start: int, end: int) -> list[AccessSection]:
    """Of the class between two offsets."""
    return [
        AccessSection(
            mark.start(), _ACCESSES.get(mark[1], "public"), CLASSES.sections.get(decode(mark[2] or mark[3] or b""), "")
        )
        for mark in _marks(code, start, end)
        if not mark[4]
    ]


def properties_in(code: bytes, start: int, end: int) -> Iterator[tuple[int, int, int, int]]:
    """Where each macro starts, its arguments start, the type and the name end, and the macro ends."""
    for mark in _marks(code, start, end):
        if mark[4]:
            closer = group_end(code, mark.end())
            words = re.compile(rb"\s+(?:%s)\b" % "|".join(CLASSES.properties[decode(mark[4])]).encode())
            first = words.search(code, mark.end(), closer)
            yield mark.start(), mark.end() + 1, first.start() if first else closer - 1, closer
