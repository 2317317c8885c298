"""The linked symbols and references, and the definitions that have been read."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from docgen.frontends.cpp.text.source import decode
from docgen.frontends.cpp.text.syntax import sequences, text_at
from docgen.frontends.cpp.text.tokens import Token
from docgen.frontends.hops.conventions import CallPattern
from docgen.frontends.hops.expressions import CALLS, Expression, Form, ParsedDefinition
from docgen.frontends.hops.parser import BodyParser
from docgen.frontends.hops.reading import Reader
from docgen.frontends.native_code import NativeCode
from docgen.layers.steps import note, shared
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Location, Symbol
from docgen.runtime.tracking import Fact

VALUE_KINDS = frozenset({Kind.VARIABLE, Kind.FIELD})
_Spot = tuple[int, int]
_Definition = tuple[ParsedDefinition, dict[_Spot, list[Expression]]]
"""With its names, by where they stand."""


class Program(NativeCode):
    """`marks` are the names that launch or register, each with those of the macros that lead to it."""

    def __init__(self, code: NativeCode, marks: Mapping[str, list[str]]) -> None:
        super().__init__(code.layer, code.texts)
        self.reader = Reader(code, marks)
        self._spots: dict[str, tuple[dict[_Spot, list[Reference | str]], set[Fact]]] = {}
        self._bodies: dict[str, dict[tuple[str, Location], tuple[_Definition, set[Fact]]]] = defaultdict(dict)
        self._callees: set[tuple[str, Location]] = set()

    def release(self, path: str) -> None:
        """Free what was read of a file, but for the definitions that calls lead into: others will call them too."""
        self._spots.pop(path, None)
        bodies = self._bodies.get(path, {})
        for key in [key for key in bodies if key not in self._callees]:
            for expression in bodies.pop(key)[0][0].expressions:  # The collector of cycles is off during a build.
                expression.parent = expression.local = None

    def named(self, name: str) -> list[Symbol]:
        return [self.symbol(each.id) for each in self.outlines_named(name)]

    def members(self, id: str) -> list[Symbol]:
        """A using-declaration stands for what it names."""
        return [one for each in self.children(id) for one in ([*map(self.symbol, each.aliased)] or [each])]

    def addresses(self, path: str) -> Iterator[Reference]:
        """The uses of a function that are no calls, and the calls in a variable's value, which a lambda may hold."""
        outline = cache(self.outline)
        for use in self.references_in(path):
            is_value = use.source and (use.kind is ReferenceKind.USE or outline(use.source).kind is Kind.VARIABLE)
            if is_value and outline(use.target).kind in CALLABLE_KINDS:
                yield use

    def template_calls(self, path: str) -> Iterator[Reference]:
        """The calls of a template, or of a member of one."""

        @cache
        def is_template(id: str) -> bool:
            symbol = self.outline(id)
            holder = self.outline(symbol.parent) if symbol.parent else symbol
            return bool(symbol.declaration.template_parameters or holder.declaration.template_parameters)

        calls = (use for use in self.references_in(path) if use.kind is ReferenceKind.CALL and use.source)
        return (use for use in calls if is_template(use.target))

    def _at(self, token: Token) -> list[Reference | str]:
        """The references that stand at a token, and the ids of what is declared there."""

        def spots() -> dict[_Spot, list[Reference | str]]:
            found = defaultdict[_Spot, list[Reference | str]](list)
            for use in self.references_in(token.file):
                found[use.line, use.column].append(use)
            for symbol, place in self.declared_in(token.file):
                found[place.line, place.column].append(symbol.id)
            return found

        return shared(self._spots, token.file, spots).get((token.line, token.column), [])

    def references_at(self, token: Token) -> list[Reference]:
        """Those to a symbol of the token's name. What a macro writes stands where the macro is used."""
        found = (each for each in self._at(token) if isinstance(each, Reference))
        return [each for each in found if self.outline(each.target).name.partition("<")[0] == token.text]

    def meanings(self, token: Token) -> list[Symbol]:
        """The symbols that a word can name."""
        found = [self.symbol(id) for id in dict.fromkeys(each.target for each in self.references_at(token))]
        if found:
            return found
        declared = [self.symbol(id) for id in self._at(token) if isinstance(id, str)]
        declared = [symbol for symbol in declared if symbol.name == token.text]
        return declared or ([] if token.is_written else self.functions_named(token))

    def named_by(self, record: Symbol, name: str) -> list[Symbol]:
        """What a name in a class's list of bases means."""
        uses = (each for each in self.references_in(record.locations[0].file) if each.source == record.id)
        return [self.symbol(id) for id in dict.fromkeys(each.target for each in uses) if self.symbol(id).name == name]

    def functions_named(self, token: Token) -> list[Symbol]:
        """For a name that Clang did not see: those of its file, or else the only one that other files share."""
        found = [each for each in self.named(token.text) if each.kind is Kind.FUNCTION]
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
        own = (each for each in self.members(record.id) if each.kind is Kind.CONSTRUCTOR)
        return [each for each in own if each.declaration.takes(argument_count)]

    def bodies(self, symbol: Symbol) -> Iterator[ParsedDefinition]:
        """One for each definition."""
        places = [place for place in symbol.locations if _has_body(symbol, place)]
        self._callees.update((symbol.id, place) for place in places)
        return (self._read(symbol, place)[0] for place in places)

    def expressions_at(self, reference: Reference) -> Iterator[tuple[ParsedDefinition, Expression]]:
        """The names that a reference stands for."""
        source, name = self.find(reference.source), self.outline(reference.target).name.partition("<")[0]
        for place in source.locations if source else ():
            is_around = place.file == reference.file and place.first_line <= reference.line <= place.last_line
            if source and is_around and _has_body(source, place):
                body, spots = self._read(source, place)
                found = spots.get((reference.line, reference.column), ())
                yield from ((body, each) for each in found if each.token.text == name and not each.local)

    def holds(self, path: str, words: Iterable[str]) -> bool:
        text = self.texts[path]
        return any(word.encode() in text for word in words)

    def tokens_of(self, path: str) -> list[Token]:
        """Of a whole file."""
        return self.reader.tokens(path, 1, self.texts[path].count(b"\n") + 1)

    def callers_by_name(
        self, path: str, names: Collection[str]
    ) -> Iterator[tuple[Symbol, ParsedDefinition, Expression]]:
        """Each call of one of some names in a file, whether or not Clang understood it."""
        words = set(re.findall(r"\w+", decode(self.texts[path]))).intersection(names)
        texts = enumerate(map(decode, self.reader.lines(path)), 1) if words else ()
        lines = [number for number, line in texts if any(word in line for word in words)]
        for symbol, place in self.declared_in(path) if lines else ():
            if any(place.first_line <= line <= place.last_line for line in lines) and _has_body(symbol, place):
                body = self._read(symbol, place)[0]
                calls = (each for each in body.expressions if each.form is Form.CALL and not each.parts[0].local)
                yield from ((body.owner, body, each) for each in calls if each.token.text in words)

    def _read(self, symbol: Symbol, place: Location) -> _Definition:
        return shared(self._bodies[place.file], (symbol.id, place), lambda: self._parse(symbol, place))

    def _parse(self, symbol: Symbol, place: Location) -> _Definition:
        parser, spots = BodyParser(self.symbol(symbol.id)), defaultdict(list)
        read = parser.function if symbol.kind in CALLABLE_KINDS else parser.variable
        self.texts.count_as_read([place.file])  # The reader keeps no record.
        try:
            for tokens in sequences(self.reader.tokens(place.file, place.first_line, place.last_line)):
                matching = (at for at, token in enumerate(tokens) if _names(token, place))
                if (name := next(matching, None)) is not None:
                    read(tokens, name)
                    break
        except RecursionError:
            note(
                place.file,
                place.line,
                f"{symbol.name} is nested too deeply to follow its pointers and template arguments",
            )
        for expression in parser.body.expressions:
            if expression.name:
                spots[expression.token.line, expression.token.column].append(expression)
        return parser.body, spots


def hop(source: str, target: str, at: Token, reason: str, backend: str = "", exact: bool = False) -> Reference:
    return Reference(source, target, ReferenceKind.CALL, exact, at.file, at.line, at.column, 0, reason, backend)


def argument(call: Expression, patterns: Iterable[CallPattern], role: str) -> Expression | None:
    """The argument that has a role in the first pattern that the call matches."""
    if call.form not in CALLS:
        return None
    name = [part.token.text for part in call.parts[0].name]
    for pattern in patterns:
        if name[-len(pattern.name) :] == pattern.name and role in pattern.arguments[: len(call.parts) - 1]:
            return call.parts[1 + pattern.arguments.index(role)]
    return None


def _names(token: Token, place: Location) -> bool:
    """Whether it is the name at the place, or the brackets around it in `void (*name)(int)`."""
    inner = token.items if token.text == "(" and text_at(token.items, 0) in ("*", "&") else [token]
    return any((each.line, each.column) == (place.line, place.column) for each in inner)


def _has_body(symbol: Symbol, place: Location) -> bool:
    if symbol.kind in CALLABLE_KINDS:
        return place.role == "definition" and not symbol.declared_by
    return symbol.kind in VALUE_KINDS or symbol.kind is Kind.TYPEDEF
