"""The names in a declaration that Clang left open: in broken code, in templates, in dropped macro arguments."""

from functools import cached_property

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import Mention, MentionFlags
from docgen.frontends.cpp.text import expressions
from docgen.frontends.cpp.text.brackets import group_end, skip_space, skip_space_back
from docgen.frontends.cpp.text.expressions import KEYWORDS, Local
from docgen.frontends.cpp.text.source import WORD, decode, fold
from docgen.frontends.cpp.text.types import type_key
from docgen.frontends.cpp.walk.recorder import Recorder, between
from docgen.frontends.cpp.walk.uses import LocalFacts


class OpenNames:
    """Finds the mentions between two offsets."""

    def __init__(self, unit: Unit, recorder: Recorder, body: LocalFacts, span: tuple[int, int], owner: int) -> None:
        self._unit, self._recorder, self._body, self._span, self._owner = unit, recorder, body, span, owner
        self._code = recorder.source.statements

    def record(self, *, everywhere: bool, in_template: bool) -> None:
        """Macro arguments are always searched, and the rest only `everywhere`."""
        at, end = self._span
        context = MentionFlags.DEPENDENT if in_template else MentionFlags(0)
        for offset in between(self._recorder.expansion_offsets, at, end):
            name = WORD.match(self._code, offset)
            if offset < at or not name or not self._code.startswith(b"(", opener := skip_space(self._code, name.end())):
                continue
            if everywhere:
                self._search(at, offset, context)
            at = group_end(self._code, opener)
            self._search(opener, at, context | MentionFlags.DROPPED, self._recorder.expansions[offset])
        if everywhere:
            self._search(at, end, context)

    def _search(self, start: int, end: int, context: MentionFlags, macro: Cursor | None = None) -> None:
        recorder, code = self._recorder, self._code
        for word in WORD.finditer(code, start, end):
            offset = word.start()
            if offset in recorder.accounted or word[0] in KEYWORDS or offset in recorder.expansions:
                continue
            recorder.accounted.add(offset)
            if recorder.is_skipped(offset) or not (mention := self._mention(word[0], offset, context)):
                continue
            is_bare = mention.arguments is None and not mention.qualifier and not mention.context & MentionFlags.MEMBER
            if not (is_bare and macro is not None and self._unit.quotes_arguments(macro)):
                recorder.mentions.append(mention)

    def _mention(self, name: bytes, offset: int, context: MentionFlags) -> Mention | None:
        code, recorder = self._code, self._recorder
        start = expressions.qualifier_start(code, offset)
        access = expressions.member_access(code, start)
        overloads = recorder.overload_sets.get(offset)
        if start == offset and not access and not overloads and self._local(name, offset):
            return None
        mention = Mention(self._owner, decode(name), *recorder.source.position(offset))
        mention.qualifier = fold(code[start:offset])
        if overloads is not None:
            # Clang saw this one, so no macro dropped it.
            context &= ~MentionFlags.DROPPED
            mention.candidates = [recorder.index(target) for target in overloads if target]
            if len(mention.candidates) < len(overloads):
                context |= MentionFlags.FOREIGN
        if access:
            context |= MentionFlags.MEMBER | (MentionFlags.ARROW if access[1] else 0)
            context |= self._describe_receiver(mention, access[0])
            if not (mention.receiver_type or mention.receiver_at or mention.candidates):
                return None
        arguments = expressions.arguments_after(code, offset + len(name))
        if arguments is not None:
            mention.arguments = [type_key(self._argument_type(argument, offset)) for argument in arguments]
        mention.context = int(context)
        return mention

    def _describe_receiver(self, mention: Mention, end: int) -> MentionFlags:
        """A local that is `auto` leads on to its initialiser."""
        context, code, before = MentionFlags(0), self._code, end
        while end and (receiver := expressions.receiver_before(code, end)):
            context |= MentionFlags.INDEXED if receiver.indexed else 0
            name, end = code[receiver.start : receiver.end], 0
            is_plain = not code.endswith((b".", b"->", b"::"), 0, skip_space_back(code, receiver.start))
            local = self._local(name, receiver.start) if is_plain else None
            if receiver.cast_to or name == b"this":
                mention.receiver_type = type_key(receiver.cast_to) or "this"
            elif local is None:
                mention.receiver_at = self._recorder.source.position(receiver.start)
            elif not receiver.called and local.offset < before:
                mention.receiver_type = type_key(self._type_of(local))
                if not mention.receiver_type:
                    end, before = local.value_end, local.offset
                    context |= MentionFlags.INDEXED if local.is_element else 0
        return context

    def _argument_type(self, argument: bytes, offset: int) -> str:
        if argument.endswith(b"..."):
            return "..."
        local = self._local(argument, offset)
        return self._type_of(local) if local else expressions.literal_type(argument)

    def _type_of(self, local: Local) -> str:
        if local.type and not local.type.startswith("auto"):
            return local.type
        cursor = self._body.locals.get(local.offset)
        if cursor is None or cursor.kind != kinds.VARIABLE or self._unit.library.clang_isInvalidDeclaration(cursor):
            return ""
        name = self._unit.type_name(cursor)
        return "" if "auto" in name or "type-parameter" in name or "dependent" in name or "(" in name else name

    def _local(self, name: bytes, offset: int) -> Local | None:
        """The nearest declaration before `offset` whose block is still open there."""
        for local in reversed(self._locals.get(name, ())):
            if local.offset <= offset and self._is_open(local.offset, offset):
                return local
        return None

    def _is_open(self, declared: int, used: int) -> bool:
        depth = 0
        for brace in between(self._braces, declared, used):
            depth += 1 if self._code[brace] == ord("{") else -1
            if depth < 0:
                return False
        return True

    @cached_property
    def _braces(self) -> list[int]:
        return [match.start() for match in expressions.BRACE.finditer(self._code, *self._span)]

    @cached_property
    def _locals(self) -> dict[bytes, list[Local]]:
        code, (start, end) = self._code, self._span
        own_name = self._recorder.name_offsets
        found = {
            name: [local for local in declared if local.offset not in own_name]
            for name, declared in expressions.locals_in(code, start, end).items()
        }
        for offset in self._body.locals:
            word = WORD.match(code, offset)
            if word and all(local.offset != offset for local in found.get(word[0], ())):
                found[word[0]] = sorted([*found.get(word[0], ()), Local(offset, "")])
        return found
