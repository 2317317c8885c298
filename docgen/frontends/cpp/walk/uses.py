"""The names that a declaration uses. This loop sees every expression of the project, so it is kept flat."""

from dataclasses import dataclass, field

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import IN_MACRO, Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import CALL, USE, Mention, MentionFlags
from docgen.frontends.cpp.text.pieces import ResolvedName
from docgen.frontends.cpp.walk.names import CursorNames
from docgen.frontends.cpp.walk.recorder import Recorder

_TYPE_REFS = frozenset({kinds.TYPE_REF, kinds.TEMPLATE_REF, kinds.NAMESPACE_REF})
_REFS = _TYPE_REFS | {kinds.NAME_EXPR, kinds.MEMBER_EXPR, kinds.MEMBER_REF}
_LOCALS = frozenset({kinds.VARIABLE, kinds.PARAMETER})
_OTHER_LOCALS = frozenset(
    {
        kinds.TYPEDEF,
        kinds.TYPE_ALIAS,
        kinds.FIELD,
        kinds.METHOD,
        kinds.ENUMERATOR,
        kinds.STRUCT,
        kinds.CLASS,
        *kinds.TEMPLATE_PARAMETERS,
        *kinds.LABELS,
    }
)
_WANTED = _REFS | _LOCALS | _OTHER_LOCALS | {kinds.CALL_EXPR, kinds.OVERLOAD_SET, kinds.USING_DIRECTIVE}


@dataclass(slots=True)
class LocalFacts:
    """What else was seen inside one declaration."""

    locals: dict[int, Cursor] = field(default_factory=dict)
    """Parameters and local names, by offset."""
    links: list[ResolvedName] = field(default_factory=list)
    has_open_names: bool = False


def record_uses(unit: Unit, names: CursorNames, recorder: Recorder, cursors: list[Cursor], owner: int) -> LocalFacts:
    """Record what `cursors`, in preorder, refer to."""
    referenced_by, location_of = unit.library.clang_getCursorReferenced, unit.library.clang_getCursorLocation
    known, raw_text, uses, accounted = names.known, recorder.source.raw, recorder.uses, recorder.accounted
    body = LocalFacts()
    awaited_callees: dict[int, int] = {}
    file_start = file_end = conversion_offset = 0
    for cursor in cursors:
        kind = cursor.kind
        if kind not in _WANTED:
            continue
        if kind == kinds.CALL_EXPR:
            declaration = referenced_by(cursor)
            if declaration.kind != kinds.CONSTRUCTOR:
                awaited_callees[declaration.node] = awaited_callees.get(declaration.node, 0) + 1
                if declaration.kind == kinds.CONVERSION:
                    conversion_offset = unit.extent(cursor)[0]
                continue
        location = location_of(cursor)
        raw = location.raw
        if file_start <= raw < file_end:
            offset = raw - file_start
        else:
            file, offset = unit.place(location)
            if not raw and kind == kinds.MEMBER_EXPR:
                offset = conversion_offset  # A conversion operator's call has no place of its own.
            elif file != recorder.handle:
                continue
            elif not raw & IN_MACRO:
                file_start, file_end = raw - offset, raw - offset + len(raw_text)
        if kind in _REFS:
            declaration = referenced_by(cursor)
            if declaration.kind == kinds.OVERLOAD_SET or declaration.kind in kinds.INVALID:
                body.has_open_names = True
                if declaration.kind == kinds.OVERLOAD_SET and kind == kinds.MEMBER_EXPR:
                    _record_overloads(unit, names, recorder, declaration, owner)
                continue
        elif kind == kinds.OVERLOAD_SET:
            body.has_open_names = True
            _record_overloads(unit, names, recorder, cursor, owner)
            continue
        elif kind != kinds.CALL_EXPR:
            _record_other(unit, names, recorder, body, cursor, offset)
            continue
        target, spelling, length, target_kind, doubtful, in_full = known.get(declaration.node) or names.of(declaration)
        if target is None:
            if kind != kinds.CALL_EXPR and (not raw & IN_MACRO or offset not in recorder.expansions):
                accounted.add(offset)
            continue
        spelled = raw_text.startswith(spelling, offset) and kind != kinds.CALL_EXPR
        if spelled and doubtful:
            recorder.overload_sets[offset], body.has_open_names = [target], True
            continue
        if spelled:
            accounted.add(offset)
        elif kind in _TYPE_REFS or not spelling:
            continue
        how = CALL if kind == kinds.CALL_EXPR else USE
        if target_kind in kinds.FUNCTIONS and awaited_callees.get(declaration.node):
            awaited_callees[declaration.node] -= 1
            how = CALL
        elif (
            spelled
            and kind not in _TYPE_REFS
            and kind != kinds.MEMBER_REF
            and raw_text.startswith(b"(", offset + len(spelling))
        ):
            how = CALL  # An error leaves no call expression. The linker undoes this for what is no function.
        index = recorder.index(target)
        uses.setdefault((offset, index), (owner, how, length if spelled else 0))
        if spelled:
            body.links.append(ResolvedName(offset, offset + len(spelling), index, in_full))
    return body


def _record_other(
    unit: Unit, names: CursorNames, recorder: Recorder, body: LocalFacts, cursor: Cursor, offset: int
) -> None:
    if cursor.kind == kinds.USING_DIRECTIVE:
        record_import(unit, names, recorder, cursor)
    else:
        if cursor.kind not in kinds.LABELS:
            body.locals[offset] = cursor
        recorder.accounted.add(offset)


def _record_overloads(unit: Unit, names: CursorNames, recorder: Recorder, cursor: Cursor, owner: int) -> None:
    file, offset = unit.place_of(cursor)
    if file != recorder.handle:
        return
    overloads = unit.overloads(cursor)
    if offset not in recorder.expansions:
        recorder.overload_sets[offset] = [names.of(overload).target for overload in overloads]
    elif len(overloads) == 1 and (target := names.of(overloads[0]).target) and target.name.isidentifier():
        # A macro wrote the call, so no text shows the arguments that would choose among several.
        position, context = recorder.source.position(offset), int(MentionFlags.DEPENDENT | MentionFlags.EXPANDED)
        mention = Mention(owner, target.name, *position, context, "", ["..."], candidates=[recorder.index(target)])
        if mention not in recorder.mentions[-1:]:
            recorder.mentions.append(mention)


def record_import(unit: Unit, names: CursorNames, recorder: Recorder, cursor: Cursor) -> None:
    """Note the namespace or the names that a `using` line makes visible."""
    for child in unit.children(cursor)[-1:]:
        named = unit.library.clang_getCursorReferenced(child)
        for declaration in unit.overloads(child) if child.kind == kinds.OVERLOAD_SET else [named]:
            if target := names.of(declaration).target:
                recorder.facts.imports.append(recorder.index(target))
