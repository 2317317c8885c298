"""What the tokens of a binding refer to: as the compiler saw it, and by name where it could not see."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cache
from operator import itemgetter

from docgen.frontends.bindings.libraries import BINDINGS
from docgen.frontends.cpp.text.syntax import Name, names_in, parse
from docgen.frontends.cpp.text.tokens import Token
from docgen.frontends.cpp.text.types import as_value, parameter_key, without_arguments, without_scopes
from docgen.frontends.native_code import NativeCode
from docgen.layers.steps import note
from docgen.layers.views import FILE, symbols_by
from docgen.model.references import Reference, ReferenceKind
from docgen.model.relations import reachable
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Location, Symbol

TYPE_KINDS = RECORD_KINDS | {Kind.ENUM, Kind.TYPEDEF}
MAX_ALIASES = 8
TOO_INDIRECT = f"a binding goes through more than {MAX_ALIASES} aliases, casts or constants here, and is not followed"

_MODULE_TYPE = re.compile(rf"\b(?:{'|'.join(BINDINGS.namespaces)})::(?:{'|'.join(BINDINGS.module_types)})\b")
_NUMBER = re.compile(r"(?:(?:un)?signed|short|long|int|float|double| )+|(?:u?int\w*|(?:Py_)?s?size|ptrdiff)_t")
MODULE_TAKERS = symbols_by("module takers", lambda each: [""] * _takes_module(each))


class NativeIndex(NativeCode):
    """The symbols and references of the C and C++ code, for one step."""

    def __init__(self, code: NativeCode) -> None:
        super().__init__(code.layer, code.texts)
        self.bodies = cache(self._bodies)
        self._sorted = cache(lambda path: sorted(self.references_in(path), key=_position))
        self._visible: dict[str, set[str]] = {}

    def _bodies(self, path: str) -> list[tuple[Location, Symbol]]:
        """The places of a file's functions."""
        return [(place, symbol) for symbol, place in self.declared_in(path) if symbol.kind in CALLABLE_KINDS]

    def module_takers(self) -> Sequence[Symbol]:
        """The functions whose first parameter is a module."""
        return self.layer.read(MODULE_TAKERS, "")

    def report(self, place: Token | Location, message: str) -> None:
        """Say that something is left out."""
        note(place.file, place.line, message)

    def with_name(self, name: str, kinds: Collection[Kind] = frozenset(Kind)) -> Sequence[Symbol]:
        """The symbols of an unqualified name. A namesake of another kind is not read, so it may move."""
        named = self.outlines_by_bare_name(name)
        return [self.symbol(each.id) for each in named if each.kind in kinds and "using" not in each.labels]

    def visible_from(self, path: str) -> set[str]:
        """A file, and all that it includes."""
        if path not in self._visible:
            self._visible[path] = set(reachable([path], self.included))
        return self._visible[path]

    def location(self, token: Token) -> Location:
        """Of the name that a token spells, with what the `#if` directives around it demand."""
        branches = (each for file in self.layer.read(FILE, token.file) for each in reversed(file.conditions))
        condition = next((condition for first, last, condition in branches if first <= token.line <= last), None)
        column, last_line = token.column + (token.kind == "string" and token.is_written), max(token.line, token.end[0])
        return Location(token.file, token.line, column, "definition", token.line, last_line, condition or None)

    def function_around(self, token: Token) -> Symbol | None:
        """The innermost one whose definition holds the token."""
        around = [(p.first_line, s) for p, s in self.bodies(token.file) if p.first_line <= token.line <= p.last_line]
        return max(around, key=itemgetter(0))[1] if around else None

    def references_between(self, file: str, start: tuple[int, int], end: tuple[int, int]) -> list[Reference]:
        """From one position up to and including another."""
        references = self._sorted(file)
        first = bisect_left(references, start, key=_position)
        return references[first : bisect_left(references, (end[0], end[1] + 1), key=_position)]

    def seen_at(self, token: Token) -> list[tuple[Symbol, bool]]:
        """What the C++ front end found at a token, and whether that is exact."""
        position = token.line, token.column
        references = (
            r for r in self.references_between(token.file, position, position) if r.kind is not ReferenceKind.MACRO
        )
        found = {reference.target: reference.exact for reference in references}
        return [(self.symbol(i), exact) for i, exact in found.items() if self.symbol(i).name.startswith(token.text)]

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
            free = [s for s in matching if not s.parent or self.symbol(s.parent).kind not in RECORD_KINDS]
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
            bases = [self.symbol(b.target) for b in current.bases if b.target and b.target not in seen]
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
        return next((self.underlying(other, depth_left - 1) for other in found if other.id != symbol.id), None)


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


def _takes_module(symbol: Symbol) -> bool:
    written = symbol.declaration
    return any(_MODULE_TYPE.search(each.type.text) for each in written.parameters[:1])


def _position(reference: Reference) -> tuple[int, int]:
    return reference.line, reference.column


def _scopes(symbol: Symbol) -> list[str]:
    return without_arguments(symbol.qualified_name.removesuffix(symbol.name)).split("::")
