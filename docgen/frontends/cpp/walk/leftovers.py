"""The text that gave no declaration: macro uses, and whatever Clang could not make sense of."""

from collections.abc import Iterator

from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import NONE, BaseFact, DeclarationFact, DeclarationKey
from docgen.frontends.cpp.text.brackets import skip_space
from docgen.frontends.cpp.text.extents import base_clause
from docgen.frontends.cpp.text.fragments import fragments_in
from docgen.frontends.cpp.text.reader import Head
from docgen.frontends.cpp.text.sections import sections_in
from docgen.frontends.cpp.text.source import fold
from docgen.frontends.cpp.text.terms import Term
from docgen.frontends.cpp.text.types import without_arguments
from docgen.frontends.cpp.walk.mentions import OpenNames
from docgen.frontends.cpp.walk.names import join
from docgen.frontends.cpp.walk.properties import record_framework_members
from docgen.frontends.cpp.walk.recorder import Recorder
from docgen.frontends.cpp.walk.uses import LocalFacts
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Access, Kind


def record_leftovers(unit: Unit, recorder: Recorder) -> None:
    """Recover the declarations that Clang dropped, and look for names in the rest."""
    for start, end in list(_gaps(recorder)):
        if recorder.distrusted:
            _recover(unit, recorder, start, end)
        names = OpenNames(unit, recorder, LocalFacts(), (start, end), NONE)
        names.record(everywhere=recorder.has_error(start, end - 1), in_template=False)
    record_framework_members(recorder)


def _gaps(recorder: Recorder) -> Iterator[tuple[int, int]]:
    at, code = 0, recorder.active.code
    for start, end in [*sorted(recorder.understood), (len(code), 0)]:
        if start > at and code[at:start].strip(b" \t\r\n;,{}"):
            yield at, start
        at = max(at, end)


def _recover(unit: Unit, recorder: Recorder, start: int, end: int) -> None:
    for head in fragments_in(recorder.active, start, end, recorder.known_at):
        offset = head.name.text_start if head.name else NONE
        if head.name and offset not in recorder.expansions and offset not in recorder.accounted:
            _declare(unit, recorder, head, head.name)


def _declare(unit: Unit, recorder: Recorder, head: Head, name: Term) -> None:
    declaration, is_record = _identify(recorder, head, name), head.kind in RECORD_KINDS
    declaration.is_definition = head.has_body or head.kind not in CALLABLE_KINDS
    recorder.describe(declaration, head.declaration, name.text_start, (head.start, head.end))
    span = (head.start, head.signature_end if is_record else head.end)
    OpenNames(unit, recorder, LocalFacts(), span, declaration.target).record(
        everywhere=True, in_template=bool(head.declaration.template_parameters)
    )
    if is_record:
        default: Access = "private" if head.kind is Kind.CLASS else "public"
        clauses = (base_clause(recorder.active, base, default) for base in head.bases)
        declaration.bases = [BaseFact(text, NONE, access, virtual) for text, access, virtual in clauses]
        _recover(unit, recorder, skip_space(recorder.active.code, head.signature_end) + 1, head.end)


def _identify(recorder: Recorder, head: Head, term: Term) -> DeclarationFact:
    holder, plain = recorder.holder_at(head.start), fold(term.text)
    qualifier = without_arguments(head.declaration.scope).replace(" ", "").strip(":")
    outer = holder or recorder.includer
    scope = "::".join(filter(None, (join(outer.scope, outer.name) if outer else "", qualifier)))
    target = recorder.index(DeclarationKey(recorder.facts.path, term.text_start, plain))
    name = head.declaration.name if head.kind in RECORD_KINDS else plain
    position = recorder.source.position(term.text_start)
    declaration = DeclarationFact(target, head.kind, name, scope, "", *position, invalid=True)
    if "friend" in head.declaration.specifiers:
        declaration.kind, declaration.scope = Kind.FUNCTION, _namespace_at(recorder, head.start)
        if holder:
            holder.friends.append(target)
    elif holder and holder.kind in RECORD_KINDS:
        sections = sections_in(recorder.active.code, recorder.start_of(holder), head.start)
        declaration.owner = holder.target
        declaration.access = sections[-1].access if sections else "private" if holder.kind is Kind.CLASS else "public"
    elif recorder.includer and not holder:
        sections = sections_in(b"{" + recorder.active.code, 0, head.start + 1)
        declaration.owner = recorder.index(recorder.includer.target)
        declaration.access = sections[-1].access if sections else "public"
    return declaration


def _namespace_at(recorder: Recorder, offset: int) -> str:
    outer = recorder.includer.scope if recorder.includer else ""
    around = (held for start, end, held in recorder.holders if start < offset < end and held.kind is Kind.NAMESPACE)
    return max((join(each.scope, each.name) for each in around), key=len, default=outer)
