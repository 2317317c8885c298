"""Filling in how a declaration is written."""

import re
from collections.abc import Container

from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import Declaration
from docgen.frontends.cpp.text import heads
from docgen.frontends.cpp.text.expressions import locals_in
from docgen.frontends.cpp.text.heads import Head
from docgen.frontends.cpp.text.source import WORD, SourceText, fold
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind

LONGEST_SIGNATURE = 20_000


def read_head(source: SourceText, kind: Kind, start: int, name: int, end: int, first_name: int | None = None) -> Head:
    """The head of a declaration of any kind."""
    if kind in CALLABLE_KINDS:
        return heads.function_head(source, start, name, end)
    if kind in RECORD_KINDS or kind in (Kind.ENUM, Kind.NAMESPACE):
        return heads.type_head(source, start, name, end)
    if kind in (Kind.TYPEDEF, Kind.CONCEPT):
        return heads.alias_head(source, start, name, end, first_name)
    return heads.value_head(source, start, name, end, first_name)


def describe(
    declaration: Declaration,
    source: SourceText,
    head: Head,
    name: int,
    spelled: list[tuple[int, int, int]],
    parameter_names: Container[int],
) -> None:
    """Set the signature, linked where `spelled` names a target, and the parameters, labels and value."""
    start, code = head.pieces[0][0], source.statements
    template_end, template_parameters = heads.template_head(code, start, name)
    last = head.pieces[-1][1]
    links = sorted({link for link in spelled if link[0] < last})
    cuts = sorted({name, template_end, *(cut for offset, size, _ in links for cut in (offset, offset + size))})
    declaration.signature, positions = _fold_pieces(source, head.pieces, cuts)
    declaration.links = [
        (positions[offset][1], positions[offset + size][0], target)
        for offset, size, target in {link[0]: link for link in links}.values()
        if offset in positions and offset + size in positions
    ]
    if name in positions and not declaration.name.startswith("("):
        declaration.name_offset = positions[name][1]
    if template_end > start and template_end in positions:
        declaration.template_end = positions[template_end][0]
    names = (heads.template_parameter_name(code, span) for span in template_parameters)
    declaration.template_parameters = list(filter(None, names))
    declaration.parameters = [heads.parameter(source, span, parameter_names) for span in head.parameters]
    declaration.labels += head.labels
    declaration.value = head.value


def _fold_pieces(
    source: SourceText, pieces: list[heads.Span], cuts: list[int]
) -> tuple[str, dict[int, tuple[int, int]]]:
    """The folded text; and for each cut, where the text before it ends and the text after it starts."""
    text, positions = "", dict[int, tuple[int, int]]()
    for start, end in pieces:
        if text:
            text += "…" if text.endswith("{") else " "
        end = min(end, start + LONGEST_SIGNATURE)
        whole, at, spaced = heads.written(source, start, end), start, False
        for cut in [*(cut for cut in cuts if start <= cut < end), end]:
            part = whole[at - start : cut - start]
            spaced = spaced or part[:1].isspace()
            if words := fold(part):
                text += _joint(text, spaced) + words
                spaced = part[-1:].isspace()
            positions[cut] = (len(text), len(text) + len(_joint(text, spaced)))
            at = cut
    return text, positions


def _joint(before: str, spaced: bool) -> str:
    return " " if spaced and before and not before.endswith((" ", "…")) else ""


def describe_generated(declaration: Declaration, unit: Unit, cursor: Cursor) -> None:
    """Nobody wrote what a macro declares, so it reads as Clang prints it."""
    printed = re.sub(r"\s*\{\s*\}\s*$| at [^()]*:\d+:\d+(?=\))", "", unit.printed(cursor))
    source = SourceText(printed.encode())
    word = WORD.search(declaration.name.encode())
    found = word and re.search(rb"(?<!\w)~?" + re.escape(word[0]) + rb"\b", source.code)
    name = found.start() if found else 0
    head = read_head(source, declaration.kind, 0, name, len(source.code))
    names = {local.offset for declared in locals_in(source.code, name, len(source.code)).values() for local in declared}
    describe(declaration, source, head, name, [], names)
