"""The declarations of the files that a job owns."""

import re
from collections.abc import Callable
from itertools import takewhile

from msgspec.structs import replace

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import IN_MACRO, Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import NONE, DeclarationFact, DeclarationKey
from docgen.frontends.cpp.text.brackets import skip_space
from docgen.frontends.cpp.text.fragments import statement_start
from docgen.frontends.cpp.text.reader import read_declaration
from docgen.frontends.cpp.walk import using
from docgen.frontends.cpp.walk.bases import access_of, bases_of, identify
from docgen.frontends.cpp.walk.heads import STATEMENT_STOP, generated_head, is_misread, written_head
from docgen.frontends.cpp.walk.include_sites import IncludeSites
from docgen.frontends.cpp.walk.mentions import OpenNames
from docgen.frontends.cpp.walk.names import HIDDEN_PREFIX, TEMPLATE_USR, CursorNames, EnclosingScope, join
from docgen.frontends.cpp.walk.recorder import Includer, Recorder
from docgen.frontends.cpp.walk.uses import record_import, record_uses
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, TAG_KINDS, Kind

_KINDS = {
    kinds.STRUCT: Kind.STRUCT,
    kinds.UNION: Kind.UNION,
    kinds.CLASS: Kind.CLASS,
    kinds.ENUM: Kind.ENUM,
    kinds.FIELD: Kind.FIELD,
    kinds.ENUMERATOR: Kind.ENUMERATOR,
    kinds.FUNCTION: Kind.FUNCTION,
    kinds.VARIABLE: Kind.VARIABLE,
    kinds.TYPEDEF: Kind.TYPEDEF,
    kinds.TYPE_ALIAS: Kind.TYPEDEF,
    kinds.ALIAS_TEMPLATE: Kind.TYPEDEF,
    kinds.METHOD: Kind.METHOD,
    kinds.CONVERSION: Kind.METHOD,
    kinds.CONSTRUCTOR: Kind.CONSTRUCTOR,
    kinds.DESTRUCTOR: Kind.DESTRUCTOR,
    kinds.CONCEPT: Kind.CONCEPT,
    kinds.NAMESPACE: Kind.NAMESPACE,
    kinds.UNEXPOSED_DECL: Kind.VARIABLE,  # libclang has no kind for a variable template.
}
_TEMPLATES = frozenset({kinds.FUNCTION_TEMPLATE, kinds.CLASS_TEMPLATE, kinds.PARTIAL_SPECIALISATION})
_DECLARATIONS = frozenset({*_KINDS, *_TEMPLATES})
_ALIASES = frozenset({kinds.USING_DECLARATION, kinds.NAMESPACE_ALIAS})
_OTHER_MEMBERS = _ALIASES | {kinds.FRIEND, kinds.USING_DIRECTIVE, kinds.STATIC_ASSERT}
_DEDUCTION_GUIDE = re.compile(r"<deduction guide for (\w+)")
_INSTANTIATION = re.compile(rb"(?:extern\s+)?template\s+(?:class|struct|union)\b")


class Walker:
    """Visits namespaces everywhere in the tree, and all else only in owned files."""

    def __init__(
        self,
        unit: Unit,
        tree_path: Callable[[int], str | None],
        recorders: dict[int, Recorder],
        top_level: list[Cursor],
    ) -> None:
        self._include_sites = IncludeSites(unit, top_level, recorders, tree_path)
        self._unit, self._library, self._tree_path, self._recorders = unit, unit.library, tree_path, recorders
        self.names = CursorNames(unit, tree_path)

    def visit(self, cursors: list[Cursor], holder: DeclarationFact | None = None, *, in_template: bool = False) -> None:
        """Record the members of a namespace, or of the class or enum `holder`."""
        for cursor in cursors:
            kind = cursor.kind
            if kind not in _DECLARATIONS and kind not in _OTHER_MEMBERS and kind != kinds.LINKAGE:
                continue
            file, offset = self._unit.place_of(cursor)
            recorder = self._recorders.get(file)
            includes_members = kind in kinds.RECORDS and self._note_member_files(cursor, file)
            if kind in (kinds.NAMESPACE, kinds.LINKAGE):
                if recorder and kind == kinds.NAMESPACE:
                    self._namespace(cursor, recorder, offset)
                if kind == kinds.LINKAGE or self._tree_path(file) is not None:
                    self.visit(self._unit.children(cursor))
            elif recorder and (kind in _ALIASES or using.is_using_enum(self._unit, recorder, cursor)):
                self._alias(cursor, recorder, offset, holder, in_template)
            elif recorder and kind in _OTHER_MEMBERS:
                self._other_member(cursor, recorder, offset, holder, in_template)
            elif recorder and not self._pass_over(cursor, recorder):
                self._declare(cursor, recorder, offset, in_template)
            elif includes_members:
                self.visit(self._unit.children(cursor), in_template=in_template or kind in _TEMPLATES)

    def _note_member_files(self, record: Cursor, file: int) -> bool:
        """Whether the class includes an owned file. Its own file may be another job's, or already read."""
        files = self._include_sites.inside(record, file)
        for each in files:
            if target := self.names.of(record).target:
                scope = self.names.scope_of(record).name
                self._recorders[each].includer = Includer(self.names.type_name(record), scope, target)
        return bool(files)

    def _pass_over(self, cursor: Cursor, recorder: Recorder) -> bool:
        """A parse for further branches has no need of the declarations that the earlier ones read whole."""
        if recorder.unread is None:
            return False
        start, end = self._unit.extent(cursor)
        if expansion := recorder.expansions.get(start):
            end = max(end, self._unit.extent(expansion)[1])
        stop = STATEMENT_STOP.search(recorder.active.code, max(end - 1, start))
        # After an error in its head, a declaration may go on beyond where Clang gave up.
        if recorder.needs(start, end) or (stop and stop[0] == b"{" and recorder.has_error(start, stop.end())):
            return False
        recorder.understood.append((start, end))
        recorder.previous_end = end
        return True

    def _namespace(self, cursor: Cursor, recorder: Recorder, offset: int) -> None:
        name = self._unit.spelling(cursor)
        if not name or name.startswith(HIDDEN_PREFIX):
            return
        source, (start, end) = recorder.source, self._unit.extent(cursor)
        target, scope = recorder.index(self.names.of(cursor).target), self.names.scope_of(cursor).name
        declaration = DeclarationFact(target, Kind.NAMESPACE, name, scope, "", *source.position(offset))
        declaration.first_line, declaration.last_line = source.line(start), source.line(max(end - 1, start))
        declaration.written = read_declaration(f"namespace {name}")
        declaration.labels = ["inline"] * bool(self._library.clang_Cursor_isInlineNamespace(cursor))
        # In `namespace a::b`, the comment is the innermost one's.
        if not re.compile(rb"\w+\s*::").match(source.code, offset):
            keyword = source.code.rfind(b"namespace", 0, offset) if source.code[start] == ord(":") else start
            declaration.comments = [
                comment for comment in recorder.comments.around(keyword, offset) if comment.style != "plain"
            ]
        recorder.add(declaration, offset, (start, end))

    def _other_member(
        self, cursor: Cursor, recorder: Recorder, offset: int, holder: DeclarationFact | None, in_template: bool
    ) -> None:
        children = self._unit.children(cursor)
        if cursor.kind == kinds.FRIEND and children and children[-1].kind in _DECLARATIONS:
            friend = children[-1]
            if friend.kind in kinds.FUNCTIONS:
                self._declare(friend, recorder, offset, in_template)
            self._befriend(holder, self.names.of(friend).target)
            return
        owner = self._index_here(recorder, holder)
        body = record_uses(self._unit, self.names, recorder, self._unit.descendants(cursor), owner)
        if cursor.kind == kinds.FRIEND and holder and owner != NONE and body.links:
            holder.friends.append(body.links[-1].target)
        elif cursor.kind == kinds.USING_DIRECTIVE:
            record_import(self._unit, self.names, recorder, cursor)
        recorder.accounted.update([offset] if cursor.kind == kinds.NAMESPACE_ALIAS else [])
        start, end = self._unit.extent(cursor)
        recorder.previous_end = end
        recorder.understood.append((start, end))
        OpenNames(self._unit, recorder, body, (start, end), owner).record(everywhere=True, in_template=in_template)

    def _alias(
        self, cursor: Cursor, recorder: Recorder, offset: int, holder: DeclarationFact | None, in_template: bool
    ) -> None:
        unit, scope, named = self._unit, self.names.scope_of(cursor), using.named_by(self._unit, cursor)
        targets, own = [recorder.index(self.names.of(each).target) for each in named], self.names.of(cursor).target
        if cursor.kind == kinds.NAMESPACE_ALIAS:
            recorder.facts.aliases += [(recorder.index(own), target) for target in targets]
        elif not holder:
            recorder.facts.imports += [target for target in targets if target != NONE]
        if own is None or not (holder or using.is_offered(unit, recorder, cursor)):
            self._other_member(cursor, recorder, offset, holder, in_template)
            return
        start, end = unit.extent(cursor)
        target = DeclarationKey("", 0, join(scope.name, own.name)) if cursor.kind == kinds.NAMESPACE_ALIAS else own
        position = recorder.source.position(offset)
        declaration = DeclarationFact(recorder.index(target), Kind.TYPEDEF, own.name, scope.name, own.usr, *position)
        declaration.owner, declaration.access = recorder.index(scope.owner), access_of(unit, cursor)
        declaration.aliased = targets
        self._read(cursor, recorder, declaration, (min(start, offset), offset, max(end, offset)), in_template)
        kind = self._kind(named[0], self.names.scope_of(named[0])) if named else None
        using.settle_kind(declaration, Kind.TYPEDEF if kind in TAG_KINDS and targets == [NONE] else kind, holder)

    def _befriend(self, holder: DeclarationFact | None, friend: DeclarationKey | None) -> None:
        """The facts of the class's own file number the friend, which a file of members may declare."""
        for recorder in self._recorders.values() if holder else ():
            if holder and self._index_here(recorder, holder) != NONE:
                holder.friends.append(recorder.index(friend))

    @staticmethod
    def _index_here(recorder: Recorder, holder: DeclarationFact | None) -> int:
        """A class can take members from another file, whose facts do not number it."""
        return holder.target if holder and any(held is holder for held in recorder.open_types) else NONE

    def _declare(self, cursor: Cursor, recorder: Recorder, offset: int, in_template: bool) -> None:
        start, end = self._unit.extent(cursor)
        scope = self.names.scope_of(cursor)
        target = self.names.of(cursor).target
        kind = self._kind(cursor, scope)
        if target and not target.name.isidentifier() and (guide := _DEDUCTION_GUIDE.match(self._unit.spelling(cursor))):
            self._deduction_guide(cursor, recorder, replace(target, name=guide[1]), (start, offset, end))
            return
        if kind is None or target is None or scope.in_function:
            return
        if recorder.distrusted and kind not in RECORD_KINDS:
            start = statement_start(recorder.active.code, start, offset)
        if recorder.distrusted and is_misread(self._unit, cursor, recorder, kind, start, offset):
            return  # It is read from its text, with the other leftovers.
        if offset in recorder.name_offsets and not target.usr and kind in CALLABLE_KINDS:
            return  # An instantiation has its template's place.
        if kind in RECORD_KINDS and self._stands_for_another(cursor, recorder, start):
            return
        if cursor.kind == kinds.UNEXPOSED_DECL and target.name.startswith("["):
            self._bindings(cursor, recorder, scope, (start, end))
        if cursor.kind == kinds.UNEXPOSED_DECL and (start == offset or not target.name.isidentifier()):
            return  # Such as one name of a structured binding.
        is_type = kind in TAG_KINDS
        name = self.names.type_name(cursor) if is_type else target.name
        if not name or HIDDEN_PREFIX in name or HIDDEN_PREFIX in scope.name or name.startswith("<"):
            self._anonymous_code(cursor, recorder, (start, end))
            return
        declaration = DeclarationFact(NONE, kind, name, scope.name, "", 0, 0)
        identify(self._unit, self.names, cursor, recorder, declaration, target)
        declaration.owner = recorder.index(scope.owner)
        declaration.line, declaration.column = recorder.source.position(offset)
        in_template = in_template or cursor.kind in _TEMPLATES or bool(TEMPLATE_USR.search(declaration.usr))
        self._read(cursor, recorder, declaration, (min(start, offset), offset, max(end, offset)), in_template)

    def _bindings(self, cursor: Cursor, recorder: Recorder, scope: EnclosingScope, span: tuple[int, int]) -> None:
        """The names in `auto [x, y] = f()`."""
        for binding in self._unit.children(cursor):
            if binding.kind == kinds.UNEXPOSED_DECL and (target := self.names.of(binding).target):
                position = recorder.source.position(offset := self._unit.place_of(binding)[1])
                declaration = DeclarationFact(
                    recorder.index(target), Kind.VARIABLE, target.name, scope.name, "", *position
                )
                self._read(cursor, recorder, declaration, (span[0], offset, span[1]), in_template=False)

    def _deduction_guide(
        self, cursor: Cursor, recorder: Recorder, target: DeclarationKey, offsets: tuple[int, int, int]
    ) -> None:
        """It is listed with its class, where that is documented."""
        name = target.name
        template = next((each for each in self._unit.children(cursor)[::-1] if self._unit.spelling(each) == name), None)
        scope = self.names.inside(self._library.clang_getCursorReferenced(template)) if template else None
        scope = scope if scope and scope.owner else self.names.scope_of(cursor)
        position = recorder.source.position(offsets[1])
        declaration = DeclarationFact(recorder.index(target), Kind.FUNCTION, name, scope.name, "", *position)
        declaration.owner, declaration.labels = recorder.index(scope.owner), ["deduction guide"]
        self._read(cursor, recorder, declaration, offsets, in_template=True)

    def _kind(self, cursor: Cursor, scope: EnclosingScope) -> Kind | None:
        is_template = cursor.kind in _TEMPLATES
        kind = _KINDS.get(self._library.clang_getTemplateCursorKind(cursor) if is_template else cursor.kind)
        return Kind.FIELD if kind is Kind.VARIABLE and scope.owner else kind

    def _stands_for_another(self, cursor: Cursor, recorder: Recorder, start: int) -> bool:
        """An anonymous union's members are its class's, and an explicit instantiation is its template."""
        if self._library.clang_Cursor_isAnonymousRecordDecl(cursor):
            self.visit(self._unit.children(cursor))
            return True
        template = self._library.clang_getSpecializedCursorTemplate(cursor)
        if template.kind in kinds.INVALID or not (
            _INSTANTIATION.match(recorder.source.code, start) or not self._unit.printed(cursor).startswith("template")
        ):
            return False
        places = (recorder.index(self.names.of(named).target) for named in (cursor, template))
        recorder.facts.aliases.append((next(places), next(places)))
        self._anonymous_code(cursor, recorder, self._unit.extent(cursor))
        return True

    def _anonymous_code(self, cursor: Cursor, recorder: Recorder, span: tuple[int, int]) -> None:
        body = record_uses(self._unit, self.names, recorder, self._unit.descendants(cursor), NONE)
        recorder.owners.append((*span, NONE))
        recorder.understood.append(span)
        recorder.previous_end = span[1]
        opener = recorder.source.statements.find(b"{", *span) if cursor.kind in kinds.FUNCTIONS else NONE
        names = OpenNames(self._unit, recorder, body, (max(opener, span[0]), span[1]), NONE)
        if cursor.kind not in kinds.RECORDS or HIDDEN_PREFIX not in self._unit.spelling(cursor):
            names.record(everywhere=True, in_template=False)

    def _read(
        self,
        cursor: Cursor,
        recorder: Recorder,
        declaration: DeclarationFact,
        offsets: tuple[int, int, int],
        in_template: bool,
    ) -> None:
        start, name, end = offsets
        source, is_type = recorder.source, declaration.kind in TAG_KINDS
        members = self._unit.children(cursor) if is_type else []
        inner = self._head_cursors(members) if is_type else self._written_cursors(cursor)
        if declaration.kind is Kind.DESTRUCTOR:
            recorder.accounted.add(skip_space(source.code, name + 1))
        body = record_uses(self._unit, self.names, recorder, inner, declaration.target)
        location = self._library.clang_getCursorLocation(cursor)
        if location.raw & IN_MACRO:
            head = generated_head(
                self._unit, self.names, cursor, recorder, declaration, self._unit.expansion(location)[1], end
            )
        else:
            head = written_head(recorder, declaration, (start, name, end), body)
        start, end = head.start, head.end
        recorder.describe(declaration, head.declaration, name, (start, end))
        span = (start, head.signature_end if is_type else end)
        recorder.understood.append((start, skip_space(source.statements, span[1]) + 1) if is_type else span)
        if not location.raw & IN_MACRO or not is_type:
            unsure = declaration.invalid or cursor.kind == kinds.UNEXPOSED_DECL or recorder.has_error(*span)
            unsure = unsure or body.has_open_names or recorder.distrusted
            names = OpenNames(self._unit, recorder, body, span, declaration.target)
            names.record(everywhere=unsure, in_template=in_template)
        if is_type:
            declaration.bases = bases_of(self._unit, self.names, recorder, declaration, head, members)
            recorder.previous_end = head.signature_end
            recorder.open_types.append(declaration)
            self.visit(members, declaration, in_template=in_template)
            recorder.open_types.pop()
        recorder.previous_end = end

    def _head_cursors(self, members: list[Cursor]) -> list[Cursor]:
        parts = [cursor for cursor in members if cursor.kind not in _DECLARATIONS and cursor.kind not in _OTHER_MEMBERS]
        return [inner for cursor in parts for inner in (cursor, *self._unit.descendants(cursor))]

    def _written_cursors(self, cursor: Cursor) -> list[Cursor]:
        """Clang makes up the body of a defaulted method, but only in the units that call it."""
        cursors = self._unit.descendants(cursor)
        if cursor.kind == kinds.METHOD and self._library.clang_CXXMethod_isDefaulted(cursor):
            return list(takewhile(lambda inner: inner.kind != kinds.BLOCK, cursors))
        return cursors
