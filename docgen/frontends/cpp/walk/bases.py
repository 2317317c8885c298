"""How a declaration stands to others: its bases, its access, and what it redeclares, overrides or specialises."""

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import NONE, BaseFact, DeclarationFact, DeclarationKey
from docgen.frontends.cpp.text.extents import base_clause
from docgen.frontends.cpp.text.reader import Head
from docgen.frontends.cpp.walk.names import CursorNames
from docgen.frontends.cpp.walk.recorder import Recorder
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Access, Kind

_ACCESS: dict[int, Access] = {2: "protected", 3: "private"}


def access_of(unit: Unit, cursor: Cursor) -> Access:
    """What is no member counts as public."""
    return _ACCESS.get(unit.library.clang_getCXXAccessSpecifier(cursor), "public")


def bases_of(
    unit: Unit, names: CursorNames, recorder: Recorder, declaration: DeclarationFact, head: Head, members: list[Cursor]
) -> list[BaseFact]:
    """Clang leaves out the bases that it does not know, so the list comes from the text where there is one."""
    if declaration.kind is Kind.ENUM:
        return []
    library, known = unit.library, list[tuple[int, BaseFact]]()
    for base in (cursor for cursor in members if cursor.kind == kinds.BASE):
        written = library.clang_getCursorType(base)
        named = library.clang_getTypeDeclaration(library.clang_getCanonicalType(written))
        named = library.clang_getTypeDeclaration(written) if named.kind in kinds.INVALID else named
        access = access_of(unit, base)
        target, virtual = recorder.index(names.of(named).target), bool(library.clang_isVirtualBase(base))
        known.append((unit.extent(base)[0], BaseFact(unit.spelling(base), target, access, virtual)))
    if len(known) >= len(head.bases) and not (head.bases and len(known) == len(head.bases)):
        return [base for _, base in known]
    bases = []
    for span in head.bases:
        text, access, virtual = base_clause(
            recorder.active, span, "private" if declaration.kind is Kind.CLASS else "public"
        )
        target = next((base.target for offset, base in known if span[0] <= offset < span[1]), NONE)
        bases.append(BaseFact(text, target, access, virtual))
    return bases


def identify(
    unit: Unit,
    names: CursorNames,
    cursor: Cursor,
    recorder: Recorder,
    declaration: DeclarationFact,
    target: DeclarationKey,
) -> None:
    """Fill in its USR and its access, and what it redeclares, overrides or specialises."""
    library = unit.library
    declaration.target = recorder.index(target)
    declaration.usr = target.usr or unit.usr(cursor)
    declaration.invalid = bool(library.clang_isInvalidDeclaration(cursor))
    declaration.is_definition = bool(library.clang_isCursorDefinition(cursor)) or declaration.kind is Kind.TYPEDEF
    declaration.access = access_of(unit, cursor)
    first = library.clang_getCanonicalCursor(cursor)
    if first.node != cursor.node:
        declaration.first = recorder.index(names.of(first).target)
    if declaration.kind in (Kind.METHOD, Kind.DESTRUCTOR):
        declaration.overrides = [recorder.index(names.of(base).target) for base in unit.overridden(cursor)]
        declaration.labels = ["virtual"] * bool(declaration.overrides)
    if declaration.kind in RECORD_KINDS or declaration.kind in CALLABLE_KINDS:
        template = library.clang_getSpecializedCursorTemplate(cursor)
        if template.kind not in kinds.INVALID:
            declaration.primary = recorder.index(names.of(template).target)
