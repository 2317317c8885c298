"""Names that stand for others: using-declarations, `using enum` and namespace aliases."""

import re

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import DeclarationFact
from docgen.frontends.cpp.text.types import without_arguments
from docgen.frontends.cpp.walk.recorder import Recorder
from docgen.model.symbols import Kind
from docgen.project.file_types import is_header

_USING_ENUM = re.compile(rb"using\s+enum\b")


def is_using_enum(unit: Unit, recorder: Recorder, cursor: Cursor) -> bool:
    """libclang gives it the kind of an enum."""
    return cursor.kind == kinds.ENUM and bool(_USING_ENUM.match(recorder.source.code, unit.extent(cursor)[0]))


def is_offered(unit: Unit, recorder: Recorder, cursor: Cursor) -> bool:
    """Outside a class, a source file's `using` only spares its author some typing, unless it has a comment."""
    start, end = unit.extent(cursor)
    if is_header(recorder.facts.path) or recorder.source.code.endswith(b"export ", 0, start):
        return True
    return any(comment.style != "plain" for comment in recorder.comments.around(start, end))


def named_by(unit: Unit, cursor: Cursor) -> list[Cursor]:
    """The declarations that it names; none where they depend on a template's arguments."""
    while cursor.kind == kinds.NAMESPACE_ALIAS and (children := unit.children(cursor)):
        cursor = unit.library.clang_getCursorReferenced(children[-1])
    if cursor.kind == kinds.NAMESPACE:
        return [cursor]
    named = unit.library.clang_getCursorReferenced(cursor)
    return unit.overloads(named) if named.kind == kinds.OVERLOAD_SET else []


def settle_kind(declaration: DeclarationFact, named: Kind | None, holder: DeclarationFact | None) -> None:
    """Give it the kind of what it names. For a dependent name, the text has to do until the files are linked."""
    written = declaration.written
    base = without_arguments(written.scope).replace(" ", "").removesuffix("::").rpartition("::")[2]
    if holder and (named is Kind.CONSTRUCTOR or written.name == base):
        declaration.kind, declaration.name = Kind.CONSTRUCTOR, holder.name.partition("<")[0]
    else:
        is_type = "typename" in written.type.text or written.keyword == "using enum"
        declaration.kind = named or (Kind.TYPEDEF if is_type or not holder else Kind.METHOD)
        declaration.name = written.name if named is None and written.name else declaration.name
    declaration.labels = ["using"]
