"""What the tokens of a binding refer to: as the compiler saw it, and by name where it could not see."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from operator import itemgetter

from docgen.frontends.bindings.libraries import BINDINGS, MARKS
from docgen.frontends.cpp.text.macro_expansion import leading_to
from docgen.frontends.cpp.text.syntax import Name, names_in, parse
from docgen.frontends.cpp.text.tokens import Token
from docgen.frontends.cpp.text.types import as_value, parameter_key, without_arguments, without_scopes
from docgen.frontends.steps import TrackedTable, grouped_table, note, shared
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.relations import reachable
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Location, Symbol, without_further_places
from docgen.runtime.tracking import Fact

TYPE_KINDS = RECORD_KINDS | {Kind.ENUM, Kind.TYPEDEF}
MAX_ALIASES = 8
TOO_INDIRECT = f"a binding goes through more than {MAX_ALIASES} aliases, casts or constants here, and is not followed"

_MODULE_TYPE = re.compile(rf"\b(?:{'|'.join(BINDINGS.namespaces)})::(?:{'|'.join(BINDINGS.module_types)})\b")
_NUMBER = re.compile(r"(?:(?:un)?signed|short|long|int|float|double| )+|(?:u?int\w*|(?:Py_)?s?size|ptrdiff)_t")


class NativeIndex:
    """The symbols and references of the C and C++ code. All reads go through `tables`, which record them."""

    def __init__(self, native: Extraction) -> None:
        symbols, references = native.symbols, native.references
        self.by_id = TrackedTable("by_id", lambda: {each.id: without_further_places(each) for each in symbols})
        self._by_name = grouped_table(
            "by_name", lambda: ((_bare_name(s), (s.id, s.kind)) for s in symbols if "using" not in s.labels)
        )
        self._references = grouped_table("references", lambda: ((each.file, each) for each in references))
        self._includes = grouped_table(
            "includes", lambda: ((file.path, i.target) for file in native.files for i in file.includes if i.target)
        )
        self._conditions = grouped_table(
            "conditions", lambda: ((f.path, c) for f in native.files for c in f.conditions)
        )
        self.bodies = grouped_table(
            "bodies",
            lambda: ((p.file, (p, s)) for s in symbols if s.kind in CALLABLE_KINDS for p in s.locations),
        )
        """The places of each file's functions."""
        macros = [symbol for symbol in symbols if symbol.kind is Kind.MACRO]
        self.leading_to = TrackedTable(
            "leading_to", lambda: {kind: sorted(leading_to(macros, words)) for kind, words in MARKS.items()}
        )
        """For each kind of `MARKS`, its words and the macros that write one."""
        self.module_takers = grouped_table("module_takers", lambda: (("", s) for s in symbols if _takes_module(s)))
        """Under the empty key, the functions whose first parameter is a module."""
        self.tables = list(vars(self).values())
        self._sorted: dict[str, tuple[list[Reference], set[Fact]]] = {}
        self._visible: dict[str, set[str]] = {}
        """Only the one step fills it, so it hides no read."""

    def report(self, place: Token | Location, message: str) -> None:
        """Say that something is left out."""
        note(place.file, place.line, message)

    def with_name(self, name: str, kinds: Collection[Kind] = frozenset(Kind)) -> Sequence[Symbol]:
        """The symbols of an unqualified name. A namesake of another kind is not read, so it may move."""
        return [self.by_id[id] for id, kind in self._by_name[name] if kind in kinds]

    def visible_from(self, path: str) -> set[str]:
        """A file, and all that it includes."""
        if path not in self._visible:
            self._visible[path] = set(reachable([path], self._includes.__getitem__))
        return self._visible[path]

    def location(self, token: Token) -> Location:
        """Of the name that a token spells, with what the `#if` directives around it demand."""
        branches = reversed(self._conditions[token.file])
        condition = next((condition for first, last, condition in branches if first <= token.line <= last), None)
        column, last_line = token.column + (token.kind == "string" and token.is_written), max(token.line, token.end[0])
        return Location(token.file, token.line, column, "definition", token.line, last_line, condition or None)

    def function_around(self, token: Token) -> Symbol | None:
        """The innermost one whose definition holds the token."""
        around = [(p.first_line, s) for p, s in self.bodies[token.file] if p.first_line <= token.line <= p.last_line]
        return max(around, key=itemgetter(0))[1] if around else None

    def references_in(self, file: str, start: tuple[int, int], end: tuple[int, int]) -> list[Reference]:
        """From one position up to and including another."""
        references = shared(self._sorted, file, lambda: sorted(self._references[file], key=_position))
        first = bisect_left(references, start, key=_position)
        return references[first : bisect_left(references, (end[0], end[1] + 1), key=_position)]

    def seen_at(self, token: Token) -> list[tuple[Symbol, bool]]:
        """What the C++ front end found at a token, and whether that is exact."""
        position = token.line, token.column
        references = (
            r for r in self.references_in(token.file, position, position) if r.kind is not ReferenceKind.MACRO
        )
        found = {reference.target: reference.exact for reference in references}
        return [(self.by_id[i], exact) for i, exact in found.items() if self.by_id[i].name.startswith(token.text)]

    def resolve(self, name: Name, kinds: Collection[Kind]) -> list[Symbol]:
        """What a name can mean: one symbol, or the overloads that a cast may choose among."""
        seen = [(symbol, exact) for symbol, exact in self.seen_at(name.token) if symbol.kind in kinds]
        if exact := [symbol for symbol, is_exact in seen if is_exact]:
            return exact[:1]
        return self.look_up(name.parts, kinds, name.token.file) or [symbol for symbol, _ in seen]

    def look_up(
        self, parts: Sequence[str], kinds: Collection[Kind], file: str, depth_left: int = MAX_ALIASES
    ) -> list[Symbol]:
        """The symbols whose qualified name ends in `parts`, among those that `file` can see."""
        named = self.with_name(parts[-1].replace(" ", ""), kinds)
        visible = self.visible_from(file)
        named = [s for s in named if any(place.file in visible for place in s.locations) and not s.primary]
        matching = [symbol for symbol in named if _scopes(symbol)[-len(parts) :][:-1] == list(parts[:-1])]
        if len(parts) == 1:
            free = [s for s in matching if not s.parent or self.by_id[s.parent].kind not in RECORD_KINDS]
            matching = free or [symbol for symbol in matching if symbol.kind in TYPE_KINDS]
        if matching or len(parts) == 1 or not depth_left:
            return matching
        owners = self.look_up(parts[:-1], TYPE_KINDS, file, depth_left - 1)
        owner = self.underlying(owners[0], depth_left - 1) if owners else None
        if owner:
            return [member for member in self.members(owner, parts[-1]) if member.kind in kinds]
        is_namespace = bool(self.with_name(parts[0], [Kind.NAMESPACE]))
        is_outside = (
            is_namespace or parts[0] in BINDINGS.namespaces or (len(parts) > 2 and not self.with_name(parts[1]))
        )
        return [] if is_outside else self.look_up(parts[1:], kinds, file, depth_left - 1)

    def members(self, cls: Symbol, name: str, *, inherited: bool = True) -> list[Symbol]:
        """A class's own members of a name, else those of its bases."""
        pending, seen = [cls], {cls.id}
        while pending:
            current = pending.pop()
            found = [symbol for symbol in self.with_name(name) if symbol.parent == current.id]
            if found or not inherited:
                return found
            bases = [self.by_id[b.target] for b in current.bases if b.target and b.target not in seen]
            seen.update(base.id for base in bases)
            pending += reversed(bases)
        return []

    def underlying(self, symbol: Symbol, depth_left: int = MAX_ALIASES) -> Symbol | None:
        """The class or enum that an alias stands for."""
        if symbol.kind is not Kind.TYPEDEF:
            return symbol
        names = [
            name
            for name in names_in(parse(symbol.declaration.type.text))
            if name.last not in ("const", "struct", "enum")
        ]
        if not depth_left:
            self.report(symbol.locations[0], TOO_INDIRECT)
        if not (names and depth_left):
            return None
        found = self.look_up(names[0].parts, TYPE_KINDS, symbol.locations[0].file, depth_left - 1)
        return next((self.underlying(other, depth_left - 1) for other in found if other is not symbol), None)


def accepting(candidates: Sequence[Symbol], types: Sequence[str]) -> list[Symbol]:
    """The overloads that suit these parameter types best."""
    wanted = [without_scopes(parameter_key(text)) for text in types]

    def score(symbol: Symbol) -> tuple[int, int, int, bool]:
        own = [without_scopes(parameter.key) for parameter in symbol.declaration.parameters]
        pairs = list(zip(own, wanted, strict=False))
        alike = sum(as_value(left) == as_value(right) for left, right in pairs)
        convertible = sum(all(_NUMBER.fullmatch(as_value(key)) for key in pair) for pair in pairs)
        return alike, convertible, sum(left == right for left, right in pairs), len(own) == len(wanted)

    fitting = [symbol for symbol in candidates if symbol.declaration.takes(len(wanted))]
    best = max(map(score, fitting), default=None)
    return [symbol for symbol in fitting if score(symbol) == best]


def _bare_name(symbol: Symbol) -> str:
    return symbol.name.replace(" ", "") if symbol.name.startswith("operator") else symbol.name.partition("<")[0]


def _takes_module(symbol: Symbol) -> bool:
    written = symbol.declaration
    return any(_MODULE_TYPE.search(each.type.text) for each in written.parameters[:1])


def _position(reference: Reference) -> tuple[int, int]:
    return reference.line, reference.column


def _scopes(symbol: Symbol) -> list[str]:
    return without_arguments(symbol.qualified_name.removesuffix(symbol.name)).split("::")
