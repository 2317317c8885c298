"""The text that gave no declaration: macro uses, and whatever Clang could not make sense of."""

from collections.abc import Iterator

from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import NONE, BaseFact, Declaration, Target
from docgen.frontends.cpp.text import heads
from docgen.frontends.cpp.text.brackets import angle_end, skip_space
from docgen.frontends.cpp.text.expressions import locals_in
from docgen.frontends.cpp.text.fragments import Fragment, fragments_in
from docgen.frontends.cpp.text.source import fold
from docgen.frontends.cpp.text.types import without_arguments
from docgen.frontends.cpp.walk import signatures
from docgen.frontends.cpp.walk.mentions import OpenNames
from docgen.frontends.cpp.walk.names import join
from docgen.frontends.cpp.walk.recorder import Recorder
from docgen.frontends.cpp.walk.uses import Body
from docgen.model.symbols import RECORD_KINDS, Access, Kind


def record_leftovers(unit: Unit, recorder: Recorder) -> None:
    """Recover the declarations that Clang dropped, and look for names in the rest."""
    for start, end in list(_gaps(recorder)):
        if recorder.distrusted:
            _recover(unit, recorder, start, end)
        names = OpenNames(unit, recorder, Body(), (start, end), NONE)
        names.record(everywhere=recorder.has_error(start, end - 1), in_template=False)


def _gaps(recorder: Recorder) -> Iterator[tuple[int, int]]:
    at, code = 0, recorder.source.statements
    for start, end in [*sorted([*recorder.understood, *recorder.skipped]), (len(code), 0)]:
        if start > at and code[at:start].strip(b" \t\r\n;,{}"):
            yield at, start
        at = max(at, end)


def _recover(unit: Unit, recorder: Recorder, start: int, end: int) -> None:
    def class_at(offset: int) -> bytes | None:
        holder = recorder.holder_at(offset)
        return holder.name.partition("<")[0].encode() if holder and holder.kind in RECORD_KINDS else None

    for fragment in fragments_in(recorder.source.statements, start, end, class_at):
        if fragment.name not in recorder.expansions and fragment.name not in recorder.accounted:
            _declare(unit, recorder, fragment)


def _declare(unit: Unit, recorder: Recorder, fragment: Fragment) -> None:
    source, code = recorder.source, recorder.source.statements
    declaration = _identify(recorder, fragment)
    head = signatures.read_head(source, fragment.kind, fragment.start, fragment.name, fragment.end)
    head_end = head.pieces[-1][1]
    names = {local.offset for found in locals_in(code, fragment.name, head_end).values() for local in found}
    signatures.describe(declaration, source, head, fragment.name, [], names)
    declaration.is_definition = head.has_body or fragment.kind in (Kind.TYPEDEF, Kind.FIELD)
    declaration.first_line, declaration.last_line = source.line(fragment.start), source.line(fragment.end - 1)
    declaration.comments = recorder.comments.around(fragment.start, fragment.end)
    is_record = fragment.kind in RECORD_KINDS
    span = (fragment.start, head_end if is_record else fragment.end)
    recorder.add(declaration, fragment.name, (fragment.start, fragment.end))
    OpenNames(unit, recorder, Body(), span, declaration.target).record(
        everywhere=True, in_template=bool(declaration.template_parameters)
    )
    if is_record:
        default: Access = "private" if fragment.kind is Kind.CLASS else "public"
        clauses = (heads.base_clause(source, base, default) for base in head.bases)
        declaration.bases = [BaseFact(text, NONE, access, virtual) for text, access, virtual in clauses]
        _recover(unit, recorder, skip_space(code, head_end) + 1, fragment.end)


def _identify(recorder: Recorder, fragment: Fragment) -> Declaration:
    source, code, holder = recorder.source, recorder.source.statements, recorder.holder_at(fragment.start)
    name = plain = fold(code[fragment.name : fragment.name_end])
    if fragment.kind in RECORD_KINDS and code.startswith(b"<", fragment.name_end):
        name = fold(code[fragment.name : angle_end(code, fragment.name_end) or fragment.name_end])
    qualifier = without_arguments(fold(code[fragment.qualifier : fragment.name])).replace(" ", "").strip(":")
    scope = "::".join(filter(None, (join(holder.scope, holder.name) if holder else "", qualifier)))
    target = recorder.index(Target(recorder.facts.path, fragment.name, plain))
    declaration = Declaration(target, fragment.kind, name, scope, "", *source.position(fragment.name), invalid=True)
    if holder and holder.kind in RECORD_KINDS:
        declaration.owner = holder.target
        declaration.access = heads.access_at(code, recorder.start_of(holder), fragment.start, holder.kind is Kind.CLASS)
    return declaration
