"""The text of a declaration that Clang saw: as it is written, or as a macro made it."""

import re

from docgen.frontends.cpp.clang.library import IN_MACRO, Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import DeclarationFact
from docgen.frontends.cpp.text.declarators import Known
from docgen.frontends.cpp.text.extents import written_start
from docgen.frontends.cpp.text.fragments import fragment_at
from docgen.frontends.cpp.text.reader import Head, is_conversion, read_declaration, read_head
from docgen.frontends.cpp.text.source import fold
from docgen.frontends.cpp.walk.names import CursorNames
from docgen.frontends.cpp.walk.recorder import Recorder
from docgen.frontends.cpp.walk.uses import LocalFacts
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, TAG_KINDS, Kind

_UNPRINTED = re.compile(r"\s*\{\s*\}\s*$| at [^()]*:\d+:\d+(?=\))")
STATEMENT_STOP = re.compile(rb"[;{]")


def written_head(
    recorder: Recorder, declaration: DeclarationFact, offsets: tuple[int, int, int], body: LocalFacts
) -> Head:
    """`offsets` are those of the start, the name and the end."""
    start, name, end = offsets
    is_type = declaration.kind in TAG_KINDS
    is_later = recorder.declarators[0] == start and recorder.declarators[1] < name and not is_type
    first_name = recorder.declarators[1] if is_later else None
    if first_name is None and not is_type:
        recorder.declarators = (start, name)
    if declaration.kind is not Kind.ENUMERATOR:
        floor = recorder.previous_end if recorder.previous_end <= start else 0
        start = written_start(recorder.source, start, floor)
    text, resolved = recorder.active, sorted({link.start: link for link in body.links}.values())
    known = Known(declaration.kind, name, end, first_name, None, body.locals, recorder.expansions, resolved)
    head = read_head(text, start, len(text.code), known)
    if is_type and not text.code.startswith(declaration.name.partition("<")[0].encode(), name):
        # It has no name, or only that of its typedef.
        own_name = "" if declaration.name.startswith("(") else declaration.name
        head.declaration = read_declaration(f"{declaration.kind.value} {own_name}", declaration.kind)
    elif head.name and head.name.text_start > name:
        declaration.line, declaration.column = recorder.source.position(head.name.text_start)
        recorder.accounted.add(head.name.text_start)
    elif head.name and is_conversion(head.name):
        declaration.name = fold(head.name.text)
    declaration.is_definition = declaration.is_definition or head.has_body
    if declaration.kind in CALLABLE_KINDS and not declaration.invalid:
        declaration.invalid = recorder.has_error(start, head.signature_end)
    return head


def generated_head(
    unit: Unit,
    names: CursorNames,
    cursor: Cursor,
    recorder: Recorder,
    declaration: DeclarationFact,
    start: int,
    end: int,
) -> Head:
    """Nobody wrote what a macro declares, so it reads as Clang prints it."""
    printed = read_declaration(_UNPRINTED.sub("", unit.printed(cursor)), declaration.kind, declaration.name)
    if expansion := recorder.expansions.get(start):
        macro = unit.library.clang_getCursorReferenced(expansion)
        declaration.declared_by = recorder.index(names.of(macro).target)
        end = max(end, unit.extent(expansion)[1])
    return Head(start, end, end, declaration.kind, printed)


def is_misread(unit: Unit, cursor: Cursor, recorder: Recorder, kind: Kind, start: int, name: int) -> bool:
    """With an unknown word before it, Clang may take a type for the name, or a function for a variable."""
    stop = STATEMENT_STOP.search(recorder.active.code, name)
    if kind in RECORD_KINDS or not stop or not recorder.has_error(start, stop.start()):
        return False
    if unit.library.clang_getCursorLocation(cursor).raw & IN_MACRO:
        return False
    head = fragment_at(recorder.active, start, len(recorder.active.code), recorder.known_at(start))
    if not head or not head.name or name >= head.signature_end or head.declaration.keyword == "using":
        return False
    return head.name.text_start != name or (head.kind in CALLABLE_KINDS) != (kind in CALLABLE_KINDS)
