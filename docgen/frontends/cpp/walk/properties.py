"""What a framework's macros add to a class, and a compiler never sees: signals, slots and properties."""

from msgspec.structs import replace

from docgen.frontends.cpp.facts import NONE, DeclarationFact, DeclarationKey
from docgen.frontends.cpp.text.declarators import Known
from docgen.frontends.cpp.text.pieces import SPACE
from docgen.frontends.cpp.text.reader import read_head
from docgen.frontends.cpp.text.sections import FRAMEWORK_WORDS, properties_in, sections_in
from docgen.frontends.cpp.text.source import fold
from docgen.frontends.cpp.walk.names import join
from docgen.frontends.cpp.walk.recorder import Recorder
from docgen.model.declarations import Piece, Role
from docgen.model.symbols import RECORD_KINDS, Kind


def record_framework_members(recorder: Recorder) -> None:
    """They are read from the text, so the result is the same with and without the framework's headers."""
    if not any(word in recorder.source.code for word in FRAMEWORK_WORDS):
        return
    code, position = recorder.active.code, recorder.source.position
    for start, end, holder in [held for held in recorder.holders if held[2].kind in RECORD_KINDS]:
        sections = [(position(each.start), each.label) for each in sections_in(code, start, end)]
        for member in recorder.facts.declarations if any(label for _, label in sections) else ():
            if member.owner == holder.target and member.kind is Kind.METHOD and member.line <= holder.last_line:
                before = [label for place, label in sections if place < (member.line, member.column)]
                member.labels += filter(None, before[-1:])
        for offsets in properties_in(code, start, end):
            _property(recorder, holder, *offsets)


def _property(recorder: Recorder, holder: DeclarationFact, start: int, opener: int, name_end: int, end: int) -> None:
    head = read_head(recorder.active, opener, name_end, Known(Kind.PROPERTY))
    if head.name is None:
        return
    name, offset = head.declaration.name, head.name.text_start
    target, scope = recorder.index(DeclarationKey(recorder.facts.path, offset, name)), join(holder.scope, holder.name)
    declaration = DeclarationFact(target, Kind.PROPERTY, name, scope, "", *recorder.source.position(offset))
    accessors = Piece(Role.ATTRIBUTE, fold(recorder.active.written[name_end : end - 1]))
    declaration.owner = holder.target
    recorder.describe(
        declaration,
        replace(head.declaration, pieces=(*head.declaration.pieces, SPACE, accessors)),
        offset,
        (start, end),
    )
    first, last = recorder.source.position(name_end), recorder.source.position(end)
    for mention in recorder.mentions:
        if mention.owner == NONE and first < (mention.line, mention.column) < last:
            mention.owner = target
