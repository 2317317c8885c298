"""From the stretches of source that the reader marked to the pieces of a declaration, and its type's key."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from docgen.frontends.cpp.text.source import decode
from docgen.frontends.cpp.text.types import RESOLVED
from docgen.model.declarations import Piece, Role

Mark = tuple[int, int, Role]

SPACE = Piece(Role.PUNCTUATION, " ")
_WHITE_SPACE = re.compile(rb"(?:\s|\\\r?\n)+")
_UNLINKED = (Role.NAME, Role.PARAMETER_NAME)
_KEEP_SPACE = (Role.TYPE, Role.LIST)


class ResolvedName(NamedTuple):
    """A name that is spelled out in the text, and what Clang says it means."""

    start: int
    end: int
    target: int
    qualified_name: str


def cut(text: bytes, marks: list[Mark], names: list[ResolvedName]) -> tuple[tuple[Piece, ...], str]:
    """The pieces, and the type's text with its names in full. A link's target is a number until files are linked."""
    pieces: list[Piece] = []
    type_text = ""
    for index, (at, end, role) in enumerate(marks):
        is_spaced = index + 1 < len(marks) and end < marks[index + 1][0]
        if role is Role.PARAMETER or role is Role.TEMPLATE_PARAMETER:
            pieces.append(_piece(role, b""))
        elif role is Role.TYPE and text.startswith(b"{", at):
            pieces.append(Piece(role, "{…}" + " " * is_spaced))
            continue
        else:
            first = len(pieces)
            inside = names[bisect_left(names, (at,)) : bisect_left(names, (end,))] if role not in _UNLINKED else ()
            in_full = {}
            for name in inside:
                if at <= name.start and name.end <= end:
                    pieces += [_piece(role, text[at : name.start])] if at < name.start else []
                    if name.qualified_name and not text.endswith(b">::", 0, name.start):
                        in_full[len(pieces)] = f"{RESOLVED}::{name.qualified_name}"
                    pieces.append(Piece(role, decode(text[name.start : name.end]), str(name.target)))
                    at = name.end
            rest = text[at:end]
            if is_spaced and role in _KEEP_SPACE:
                rest, is_spaced = rest + b" ", False
            if rest:
                pieces.append(_piece(role, rest))
            if role is Role.TYPE:
                type_text += "".join([in_full.get(each) or pieces[each].text for each in range(first, len(pieces))])
        if is_spaced:
            pieces.append(SPACE)
        elif index + 1 < len(marks) and marks[index + 1][2] is role and role not in _KEEP_SPACE:
            pieces.append(_piece(Role.PUNCTUATION, b""))
    return tuple(pieces), type_text


@lru_cache(maxsize=1 << 14)
def _piece(role: Role, text: bytes) -> Piece:
    return Piece(role, decode(_WHITE_SPACE.sub(b" ", text)))
