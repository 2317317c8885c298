"""The symbols between `@{` and `@}`, and between `@cond` and `@endcond`."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import PurePosixPath

from docgen.comments.conditions import read_condition
from docgen.comments.doxygen.structure import Mark
from docgen.documentation.file_structure import FileStructure, Membership
from docgen.model.doc import MemberGroup, Target
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol

_SCOPE_KINDS = RECORD_KINDS | {Kind.NAMESPACE, Kind.MODULE}
_FILE_END = 10**9

_Holder = Target | MemberGroup
_Placed = list[tuple[int, int, Symbol]]


class SymbolLines:
    """Where the symbols of one file stand."""

    def __init__(self, path: str, symbols: Sequence[Symbol], lines: Callable[[], Sequence[str]]) -> None:
        self.path = path
        self._lines = lines
        self._symbols = symbols

    @cached_property
    def by_line(self) -> _Placed:
        """The line of each place, a tie-breaker, and the symbol."""
        places = ((place, symbol) for symbol in self._symbols for place in symbol.locations if place.file == self.path)
        return sorted((place.line, number, symbol) for number, (place, symbol) in enumerate(places))

    @cached_property
    def _scopes(self) -> list[tuple[int, int, str]]:
        return [
            (place.first_line, place.last_line, symbol.id)
            for line, _, symbol in self.by_line
            if symbol.kind in _SCOPE_KINDS
            for place in symbol.locations
            if place.file == self.path and place.line == line
        ]

    @cached_property
    def _comment_lines(self) -> set[int]:
        return {comment.line for symbol in self._symbols for comment in symbol.comments if comment.file == self.path}

    def is_attached(self, line: int) -> bool:
        """Whether a symbol holds the comment that starts on a line."""
        return line in self._comment_lines

    def scope_at(self, line: int) -> str | None:
        """The innermost namespace, module or class around a line."""
        return next((scope for first, last, scope in reversed(self._scopes) if first <= line <= last), None)

    def main_class(self, sentence: str) -> Symbol | None:
        """The class that the file is named for; else the only one that a sentence names."""
        classes = [
            symbol
            for symbol in self._symbols
            if symbol.kind in RECORD_KINDS
            and (symbol.locations[0].file, symbol.locations[0].role) == (self.path, "definition")
        ]
        stem, words = (
            PurePosixPath(self.path).stem.lower().replace("_", "").replace("-", ""),
            re.findall(r"\w+", sentence),
        )
        found = [symbol for symbol in classes if symbol.name.lower().replace("_", "") == stem]
        found = found or [symbol for symbol in classes if symbol.name in words]
        return found[0] if len(found) == 1 else None

    def symbol_below(self, last_line: int) -> Target | None:
        """The symbol that starts right below a comment."""
        start = bisect_left(self.by_line, (last_line,))
        for line, _, symbol in self.by_line[start : start + 1]:
            first = min(place.first_line for place in symbol.locations if place.line == line)
            if first == last_line or (first == last_line + 1 and not self._ends_in_statement(last_line)):
                return Target("symbol", symbol.id)
        return None

    def _ends_in_statement(self, line: int) -> bool:
        after_comment = "".join(self._lines()[max(line - 1, 0) : line]).rpartition("*/")
        return bool(after_comment[1]) and after_comment[2].rstrip().endswith((";", "{"))


class Regions:
    """Takes a file's marks in order; `finish` adds what they enclose to the structure."""

    def __init__(self, lines: SymbolLines, structure: FileStructure, enabled: Collection[str]) -> None:
        self._lines = lines
        self._structure = structure
        self._enabled = enabled
        self._announced: _Holder | None = None
        self._open: list[tuple[_Holder | None, int, Target | None]] = []
        """What each `@{` opened, its line, and the innermost group from there on."""
        self._spans: list[tuple[_Holder, int, int]] = []
        self._plain_spans: list[tuple[int, int]] = []
        self.member_runs: list[list[Symbol]] = []
        """After `finish`: in each group of members, a documented one and the undocumented ones after it."""
        self._conditions: list[int | None] = []
        """For each open `@cond`, the line from which all is hidden."""

    @property
    def hiding(self) -> bool:
        """Whether a `@cond` hides what comes now."""
        return bool(self._conditions) and self._conditions[-1] is not None

    def hides(self, marks: Sequence[Mark]) -> bool:
        """Whether a `@cond` hides all of a comment with these marks."""
        return self.hiding and not any(mark.command == "endcond" for mark in marks)

    def announce(self, holder: _Holder, line: int) -> None:
        """Name what the next `@{` opens."""
        self._end_loose_member_group(line)
        self._announced = holder
        if isinstance(holder, Target) and (outer := self._group()):
            self._structure.memberships.append(Membership(outer, holder))

    def read(self, mark: Mark, line: int) -> None:
        """Take any mark; only brackets count."""
        if mark.command == "{":
            holder, self._announced = self._announced, None
            self._open.append((holder, line, holder if isinstance(holder, Target) else self._group()))
        elif mark.command == "}" and self._open:
            self._close(line)
        elif mark.command == "cond":
            shown, _ = read_condition(mark.argument, 0, self._enabled)
            self._conditions.append(self._conditions[-1] if self.hiding else None if shown else line)
        elif mark.command == "endcond" and self._conditions:
            self._end_condition(line)

    def finish(self) -> None:
        """Brackets that are still open end with the file."""
        self._end_loose_member_group(_FILE_END)
        while self._open:
            self._close(_FILE_END)
        while self._conditions:
            self._end_condition(_FILE_END)
        named = [(first, last) for holder, first, last in self._spans if isinstance(holder, MemberGroup)]
        for first, last in (*self._plain_spans, *named):
            self._find_runs(
                [symbol for _, _, symbol in self._lines.by_line[_between(self._lines.by_line, first, last)]]
            )
        for kind in (Target, MemberGroup) if self._spans else ():
            left = list(self._lines.by_line)
            enclosed = []
            # Inner brackets come first and take their symbols out: each is in the innermost group only.
            for holder, first, last in sorted(self._spans, key=lambda span: -span[1]):
                if isinstance(holder, kind):
                    inside = _between(left, first, last + 1)
                    enclosed.append((holder, [symbol for _, _, symbol in left[inside]]))
                    del left[inside]
            for holder, symbols in reversed(enclosed):
                self._enclose(holder, symbols)

    def _find_runs(self, symbols: list[Symbol]) -> None:
        run: list[Symbol] = []
        for symbol in (each for each in symbols if each.parent == symbols[0].parent):
            if symbol.comments:
                self.member_runs.append(run := [])
            run.append(symbol)

    def _group(self) -> Target | None:
        return self._open[-1][2] if self._open else None

    def _close(self, line: int) -> None:
        self._end_loose_member_group(line)
        holder, first, _ = self._open.pop()
        if holder:
            self._spans.append((holder, first, line))
        else:
            self._plain_spans.append((first, line))

    def _end_loose_member_group(self, line: int) -> None:
        """A `@name` without `@{` reaches to the next one."""
        if isinstance(self._announced, MemberGroup):
            self._spans.append((self._announced, self._announced.line, line))
        self._announced = None

    def _end_condition(self, last: int) -> None:
        first = self._conditions.pop()
        if first is None or self.hiding:
            return
        placed, path = self._lines.by_line, self._lines.path
        for _, _, symbol in placed[_between(placed, first, last)]:
            # Hiding a definition, or a reopened namespace, must not hide what another place declares.
            place = symbol.locations[0]
            if symbol.kind is not Kind.NAMESPACE and place.file == path and first <= place.line < last:
                self._structure.hidden.append(symbol.id)

    def _enclose(self, holder: _Holder, symbols: list[Symbol]) -> None:
        inside = {symbol.id for symbol in symbols if symbol.kind is not Kind.NAMESPACE}
        members = [symbol for symbol in symbols if symbol.id in inside and symbol.parent not in inside]
        if isinstance(holder, Target):
            # What `@memberof` gives to a class still stands in the group.
            members += [each for each in symbols if each.parent in inside and _is_free_function(each)]
            self._structure.memberships += [Membership(holder, Target("symbol", symbol.id)) for symbol in members]
        elif holder.title and members:
            scope = members[0].parent
            self._structure.member_groups += [(symbol.id, holder) for symbol in members if symbol.parent == scope]


def _between(placed: _Placed, first: int, end: int) -> slice:
    return slice(bisect_left(placed, (first,)), bisect_left(placed, (end,)))


def _is_free_function(symbol: Symbol) -> bool:
    return symbol.kind is Kind.FUNCTION and "deduction guide" not in symbol.labels
