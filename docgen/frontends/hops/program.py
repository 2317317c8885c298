"""The linked symbols and references, and the definitions that have been read."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from docgen.frontends.bindings.syntax import sequences
from docgen.frontends.bindings.tokens import Token
from docgen.frontends.hops.conventions import CallPattern
from docgen.frontends.hops.expressions import CALLS, Body, Expression, Form
from docgen.frontends.hops.parser import Parser
from docgen.frontends.hops.reading import Reader
from docgen.frontends.hops.texts import Texts
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Location, Symbol

VALUE_KINDS = frozenset({Kind.VARIABLE, Kind.FIELD})
_Spot = tuple[int, int]


class Program:
    """Collects the hops, each once."""

    def __init__(self, texts: Texts, native: Extraction, marks: frozenset[str]) -> None:
        self.references = native.references
        self.symbols = {symbol.id: symbol for symbol in native.symbols}
        self.named: dict[str, list[Symbol]] = defaultdict(list)
        self.members: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in native.symbols:
            self.named[symbol.name].append(symbol)
            self.members[symbol.parent or ""].append(symbol)
        self._macros = [symbol for symbol in native.symbols if symbol.kind is Kind.MACRO]
        self.reader = Reader(texts, self._macros, marks)
        self.hops: dict[tuple[str, str, str, int], Reference] = {}
        self.diagnostics = self.reader.diagnostics
        self._spots: dict[str, dict[_Spot, list[Reference]]] = {}
        self._bodies: dict[tuple[str, str, int], tuple[Body, dict[_Spot, list[Expression]]]] = {}

    @cached_property
    def references_to(self) -> dict[str, list[Reference]]:
        table = defaultdict(list)
        for reference in self.references:
            table[reference.target].append(reference)
        return table

    @cached_property
    def _references_in(self) -> dict[str, list[Reference]]:
        table = defaultdict[str, list[Reference]](list)
        for path, run in groupby(self.references, attrgetter("file")):
            table[path] += run
        return table

    def add_hop(self, source: str, target: str, at: Token, reason: str, backend: str = "", exact: bool = False) -> None:
        if source != target:
            hop = Reference(source, target, ReferenceKind.CALL, exact, at.file, at.line, at.column, 0, reason, backend)
            self.hops.setdefault((source, target, at.file, at.line), hop)

    def references_at(self, token: Token) -> list[Reference]:
        """Those to a symbol of the token's name. What a macro writes stands where the macro is used."""
        if token.file not in self._spots:
            spots = self._spots[token.file] = defaultdict(list)
            for reference in self._references_in.get(token.file, ()):
                spots[reference.line, reference.column].append(reference)
        found = self._spots[token.file].get((token.line, token.column), ())
        return [each for each in found if self.symbols[each.target].name.partition("<")[0] == token.text]

    def meanings(self, token: Token) -> list[Symbol]:
        """The symbols that a word can name."""
        found = [self.symbols[id] for id in dict.fromkeys(each.target for each in self.references_at(token))]
        if found:
            return found
        namesakes = self.named.get(token.text, ())
        declared = [each for each in namesakes if any(_is_at(place, token) for place in each.locations)]
        return declared or ([] if token.is_written else self.functions_named(token))

    def named_by(self, record: Symbol, name: str) -> list[Symbol]:
        """What a name in a class's list of bases means."""
        uses = (each for each in self._references_in.get(record.locations[0].file, ()) if each.source == record.id)
        return [self.symbols[id] for id in dict.fromkeys(each.target for each in uses) if self.symbols[id].name == name]

    def functions_named(self, token: Token) -> list[Symbol]:
        """For a name that Clang did not see: those of its file, or else the only one that other files share."""
        found = [each for each in self.named.get(token.text, ()) if each.kind is Kind.FUNCTION]
        own = [each for each in found if any(place.file == token.file for place in each.locations)]
        shared = [each for each in found if "local" not in each.labels]
        return own or (shared if len(shared) == 1 else [])

    def symbols_of(self, expression: Expression, kinds: Iterable[Kind]) -> list[Symbol]:
        if expression.local or expression.form not in (Form.NAME, Form.MEMBER):
            return []
        return [symbol for symbol in self.meanings(expression.token) if symbol.kind in kinds]

    def callees(self, call: Expression) -> list[Symbol]:
        """The functions that a call names, or the constructors that can take its arguments."""
        found = self.symbols_of(call.parts[0], CALLABLE_KINDS)
        records = () if found else self.symbols_of(call.parts[0], RECORD_KINDS)
        return found or [each for record in records for each in self.constructors(record, len(call.parts) - 1)]

    def constructors(self, record: Symbol, argument_count: int) -> list[Symbol]:
        return viable([each for each in self.members[record.id] if each.kind is Kind.CONSTRUCTOR], argument_count)

    def bodies(self, symbol: Symbol) -> Iterator[Body]:
        """One for each definition."""
        return (self._read(symbol, place)[0] for place in symbol.locations if _has_body(symbol, place))

    def expressions_at(self, reference: Reference) -> Iterator[tuple[Body, Expression]]:
        """The names that a reference stands for."""
        source, name = self.symbols.get(reference.source), self.symbols[reference.target].name.partition("<")[0]
        for place in source.locations if source else ():
            is_around = place.file == reference.file and place.first_line <= reference.line <= place.last_line
            if source and is_around and _has_body(source, place):
                body, spots = self._read(source, place)
                found = spots.get((reference.line, reference.column), ())
                yield from ((body, each) for each in found if each.token.text == name and not each.local)

    def _owners_of(self, path: str, word: str) -> list[Symbol]:
        """The functions and variables of a file whose text holds a word."""
        lines = [number for number, line in enumerate(self.reader.lines(path), 1) if word in line]
        return [
            symbol
            for symbol, place in self._definitions_in.get(path, ())
            if any(place.first_line <= line <= place.last_line for line in lines)
        ]

    def callers_by_name(self, path: str, names: Collection[str]) -> Iterator[tuple[Symbol, Body, Expression]]:
        """Each call of one of some names in a file, whether or not Clang understood it."""
        words = set(re.findall(r"\w+", "\n".join(self.reader.lines(path)))).intersection(names)
        for owner in {each.id: each for word in sorted(words) for each in self._owners_of(path, word)}.values():
            for body in self.bodies(owner):
                calls = (each for each in body.expressions if each.form is Form.CALL and each.token.file == path)
                yield from (
                    (owner, body, each) for each in calls if each.token.text in words and not each.parts[0].local
                )

    def macros_using(self, marks: Iterable[str]) -> list[str]:
        """Some names, and those of the macros whose replacement leads to one."""
        names = list(marks)
        for used in names:
            names += [
                each.name for each in self._macros if used in each.declaration.initializer and each.name not in names
            ]
        return names

    @cached_property
    def _definitions_in(self) -> dict[str, list[tuple[Symbol, Location]]]:
        table = defaultdict(list)
        for symbol in self.symbols.values():
            for place in symbol.locations:
                if _has_body(symbol, place):
                    table[place.file].append((symbol, place))
        return table

    def _read(self, symbol: Symbol, place: Location) -> tuple[Body, dict[_Spot, list[Expression]]]:
        key = (symbol.id, place.file, place.line)
        if key not in self._bodies:
            parser, spots = Parser(symbol), defaultdict(list)
            read = parser.function if symbol.kind in CALLABLE_KINDS else parser.variable
            try:
                for tokens in sequences(self.reader.tokens(place.file, place.first_line, place.last_line)):
                    if found := [at for at, token in enumerate(tokens) if _is_at(place, token)]:
                        read(tokens, found[0])
                        break
            except RecursionError:
                message = f"{symbol.name} is nested too deeply to follow its pointers and template arguments"
                self.diagnostics.add(Diagnostic(place.file, place.line, "note", message))
            for expression in parser.body.expressions:
                if expression.name:
                    spots[expression.token.line, expression.token.column].append(expression)
            self._bodies[key] = parser.body, spots
        return self._bodies[key]


def viable(overloads: Sequence[Symbol], argument_count: int) -> list[Symbol]:
    """Those that can take that many arguments."""
    found = []
    for function in overloads:
        fixed = [each for each in function.declaration.parameters if "..." not in each.type.text]
        most = len(fixed) if len(fixed) == len(function.declaration.parameters) else argument_count
        if sum(not each.default for each in fixed) <= argument_count <= most:
            found.append(function)
    return found


def argument(call: Expression, patterns: Iterable[CallPattern], role: str) -> Expression | None:
    """The argument that has a role in the first pattern that the call matches."""
    if call.form not in CALLS:
        return None
    name = [part.token.text for part in call.parts[0].name]
    for pattern in patterns:
        if name[-len(pattern.name) :] == pattern.name and role in pattern.arguments[: len(call.parts) - 1]:
            return call.parts[1 + pattern.arguments.index(role)]
    return None


def _has_body(symbol: Symbol, place: Location) -> bool:
    if symbol.kind in CALLABLE_KINDS:
        return place.role == "definition" and not symbol.declared_by
    return symbol.kind in VALUE_KINDS or symbol.kind is Kind.TYPEDEF


def _is_at(place: Location, token: Token) -> bool:
    return (place.line, place.column, place.file) == (token.line, token.column, token.file)
