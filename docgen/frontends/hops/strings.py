"""The strings that an expression can have as its value."""

from collections.abc import Iterable, Sequence
from itertools import product
from os.path import commonprefix

from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.expressions import Expression, Form, LocalName, ParsedDefinition
from docgen.frontends.hops.program import VALUE_KINDS, Program, argument
from docgen.model.symbols import Kind, Symbol

Pattern = tuple[str | int | None, ...]
"""Text, the position of a parameter whose value stands there, or None for anything."""
Patterns = frozenset[Pattern]

ANYTHING: Patterns = frozenset({(None,)})
_EMPTY: Patterns = frozenset({()})
_MOST_PATTERNS = 256
"""More are taken as their common start, which loses no match."""
_FORMATTERS = [CallPattern.of(text) for text in CONVENTIONS.formatters]


class StringPatterns:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._of_symbols: dict[str, Patterns] = {}

    def of(self, body: ParsedDefinition, value: Expression) -> Patterns:
        if value.form is Form.STRING:
            return frozenset({(value.text,) if value.text else ()})
        if value.form is Form.SUM:
            return joined(self.of(body, part) for part in value.parts)
        if value.form is Form.CHOICE or (value.form is Form.LIST and len(value.parts) == 1):
            return _any_of(self.of(body, part) for part in value.parts)
        if value.form is Form.CALL:
            return self._of_call(body, value)
        if value.local:
            return self._of_local(body, value.local, value)
        symbols = self._program.symbols_of(value, {*VALUE_KINDS, Kind.ENUMERATOR})
        return _any_of(self._of_symbol(body, symbol, value) for symbol in symbols) or ANYTHING

    def _of_call(self, body: ParsedDefinition, call: Expression) -> Patterns:
        callee, *arguments = call.parts
        if callee.form is Form.MEMBER and callee.token.text in (*CONVENTIONS.accessors, "append"):
            parts = [callee.parts[0], *arguments[: callee.token.text == "append"]]
            return joined(self.of(body, part) for part in parts)
        if functions := self._program.symbols_of(callee, [Kind.FUNCTION, Kind.METHOD]):
            return _any_of(self.with_arguments(self._of_result(each), body, call) for each in functions)
        if arguments and (call.is_initialiser or callee.token.text in CONVENTIONS.wrappers):
            return self.of(body, arguments[0])
        return ANYTHING

    def with_arguments(self, patterns: Patterns, body: ParsedDefinition, call: Expression) -> Patterns:
        """The patterns of a callee, with a call's arguments in the place of its parameters."""

        def value(part: str | int | None) -> Patterns:
            if not isinstance(part, int):
                return frozenset({(part,)})
            return self.of(body, call.parts[part + 1]) if call.parts[part + 1 :] else ANYTHING

        return _any_of(joined(map(value, pattern)) for pattern in patterns)

    def _of_result(self, function: Symbol) -> Patterns:
        if function.id not in self._of_symbols and "virtual" not in function.labels:
            self._of_symbols[function.id] = ANYTHING
            self._of_symbols[function.id] = _any_of(
                self.of(body, each.parts[0])
                for body in self._program.bodies(function)
                for each in body.expressions
                if each.form is Form.RETURN
            )
        return self._of_symbols.get(function.id) or ANYTHING

    def _of_local(self, body: ParsedDefinition, local: LocalName, use: Expression) -> Patterns:
        start = _EMPTY if local.position is None else frozenset({(local.position,)})
        return self._after(body, start, local.uses, use)

    def _after(self, body: ParsedDefinition, value: Patterns, names: Iterable[Expression], use: Expression) -> Patterns:
        """A variable's value at `use`. A write in a branch that `use` is not in may or may not have happened."""
        for name in names:
            write = _write_to(name)
            if write and write[0].order < use.order:
                statement, parts, appends = write
                if format := argument(statement, _FORMATTERS, "format"):
                    new: Patterns = frozenset({(format.text.partition("%")[0], *[None] * ("%" in format.text))})
                else:
                    new = joined([value if appends else _EMPTY, *(self.of(body, part) for part in parts)])
                is_certain = statement.block == use.block[: len(statement.block)]
                value = new if is_certain else _any_of([value, new])
        return value

    def _of_symbol(self, body: ParsedDefinition, symbol: Symbol, use: Expression) -> Patterns:
        """What the same definition has just put there, or else what any does."""
        if symbol.kind is Kind.ENUMERATOR:
            return frozenset({(symbol.name,)})
        if own := self._after(body, frozenset(), self._names(body, symbol), use):
            return own
        if symbol.id not in self._of_symbols:
            self._of_symbols[symbol.id] = ANYTHING
            users = dict.fromkeys([symbol.id, *(each.source for each in self._program.references_to(symbol.id))])
            bodies = (each for id in users if id for each in self._program.bodies(self._program.symbol(id)))
            values = (
                self._after(each, frozenset(), self._names(each, symbol), _end_of(each))
                for each in bodies
                if each.expressions
            )
            self._of_symbols[symbol.id] = without_parameters(_any_of(values)) or ANYTHING
        return self._of_symbols[symbol.id]

    def _names(self, body: ParsedDefinition, symbol: Symbol) -> list[Expression]:
        namesakes = (each for each in body.expressions if each.token.text == symbol.name)
        return [each for each in namesakes if symbol in self._program.symbols_of(each, VALUE_KINDS)]


def joined(values: Iterable[Patterns]) -> Patterns:
    result = _EMPTY
    for value in values:
        result = _any_of([frozenset(_join(first, second) for first, second in product(result, value))])
    return result


def without_parameters(patterns: Patterns) -> Patterns:
    return frozenset(tuple(None if isinstance(part, int) else part for part in pattern) for pattern in patterns)


def _join(first: Pattern, second: Pattern) -> Pattern:
    if first and second and isinstance(first[-1], str) and isinstance(second[0], str):
        return (*first[:-1], first[-1] + second[0], *second[1:])
    return first + second[bool(first) and first[-1] is None and second[:1] == (None,) :]


def _any_of(values: Iterable[Patterns]) -> Patterns:
    patterns = frozenset[Pattern]().union(*values)
    if len(patterns) <= _MOST_PATTERNS:
        return patterns
    starts = [pattern[0] if pattern and isinstance(pattern[0], str) else "" for pattern in patterns]
    start = commonprefix(starts)  # noqa: RUF071
    return frozenset({(start, None)}) if start else ANYTHING


def _write_to(name: Expression) -> tuple[Expression, Sequence[Expression], bool] | None:
    """The statement that writes to a name, what it writes, and whether it appends."""
    whole = name.parent
    if whole is None:
        return None
    if name is argument(whole, _FORMATTERS, "text"):
        return whole, (), False
    is_streamed = whole.form is Form.SUM and whole.token.text == "<<"
    if whole.parts[0] is name and (whole.form in (Form.ASSIGNMENT, Form.APPEND) or is_streamed):
        return whole, whole.parts[1:], whole.form is not Form.ASSIGNMENT
    appended: list[Expression] = []
    statement = name
    while (member := statement.parent) and member.token.text == "append" and member.parent and member.is_called():
        statement = member.parent
        appended += statement.parts[1:2]
    return (statement, appended, True) if appended else None


def _end_of(body: ParsedDefinition) -> Expression:
    last = body.expressions[-1]
    return Expression(Form.OTHER, last.token, [], last.block[:1], last.order + 1)
