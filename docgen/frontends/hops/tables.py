"""Which field of which class an item between braces initialises."""

from collections.abc import Sequence

from docgen.frontends.cpp.text.syntax import Tokens
from docgen.frontends.hops.conventions import CONVENTIONS
from docgen.frontends.hops.expressions import Expression, Form, ParsedDefinition, type_name
from docgen.frontends.hops.program import VALUE_KINDS, Program
from docgen.frontends.hops.types import Bindings, TypeContext, Types
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol


class FunctionTables:
    """An item is known by its `positions`: one in each pair of braces around it, outermost first."""

    def __init__(self, program: Program) -> None:
        self._program, self._types = program, Types(program)

    def record_named(self, name: Expression) -> Symbol | None:
        found = self._element([name.token]) if name.form is Form.NAME and not name.local else None
        return found[0] if found and found[1] == 0 else None

    def row(self, body: ParsedDefinition, braces: Expression, positions: list[int]) -> tuple[Symbol, list[int]] | None:
        """The class of the row that holds an item of the outermost `braces`, and the item's positions in the row."""
        whole = braces.parent
        if whole and whole.form is Form.CALL and (record := self.record_named(whole.parts[0])):
            return record, [whole.parts.index(braces) - 1, *positions]
        declared, is_element = self._declared_type(body, braces)
        if not (found := self._element(declared)):
            return None
        record, depth = found
        is_array = depth == _dimension_count(declared)
        held = self._types.of_type(TypeContext(body), declared)
        # A container may put its rows in further braces, as a map does.
        for skipped in range(max(depth - is_element, 0), len(positions))[: 1 if is_array else None]:
            row = self._through_argument(record, held.bindings if held else (), positions[skipped:])
            if self.member(*row):
                return row
        return None

    def _through_argument(self, record: Symbol, bindings: Bindings, positions: list[int]) -> tuple[Symbol, list[int]]:
        """Where a field's type is a template parameter, the inner braces are a row of its argument."""
        field = self.member(record, positions[:1]) if positions[1:] else None
        bound = dict(bindings).get(field[0].declaration.key) if field else None
        return (self._program.symbol(bound.id), positions[1:]) if bound else (record, positions)

    def member(self, record: Symbol, positions: Sequence[int]) -> tuple[Symbol, int] | None:
        """The field, or else the constructor and the position of its parameter."""
        members, (position, *inner) = self._program.members(record.id), positions
        constructors = [each for each in members if each.kind is Kind.CONSTRUCTOR and "default" not in each.labels]
        if constructors:
            fitting = [each for each in constructors if len(each.declaration.parameters) > position]
            return (fitting[0], position) if len(fitting) == 1 and not inner else None
        fields = [each for each in members if each.kind is Kind.FIELD and "static" not in each.labels]
        fields.sort(key=lambda each: (each.locations[0].line, each.locations[0].column))
        if record.bases or not 0 <= position < len(fields):
            return None
        declared = self._type_of(fields[position])
        if (found := self._element(declared)) and inner[found[1] :]:
            return self.member(found[0], inner[found[1] :])
        return (fields[position], 0) if len(inner) <= _dimension_count(declared) else None

    def _declared_type(self, body: ParsedDefinition, braces: Expression) -> tuple[Tokens, bool]:
        """That of what the braces initialise, and whether they are one element of it."""
        whole = braces.parent
        if whole is None:
            return (), False
        if whole.form is Form.RETURN:
            return body.type, False
        target = whole.parts[0]
        if whole.form is Form.ASSIGNMENT:
            is_element = target.form is Form.ELEMENT
            return self._type_at(target.parts[0] if is_element else target), is_element
        if whole.form is Form.CALL and target.form is Form.MEMBER and target.token.text in CONVENTIONS.inserters:
            return self._type_at(target.parts[0]), True
        position = whole.parts.index(braces) - 1
        callees = self._program.callees(whole) if whole.form is Form.CALL else ()
        bodies = (each for callee in callees for each in self._program.bodies(callee))
        return next((each.parameters[position].type for each in bodies if each.parameters[position:]), ()), False

    def _type_at(self, name: Expression) -> Tokens:
        if name.local:
            return name.local.type
        return next((self._type_of(symbol) for symbol in self._program.symbols_of(name, VALUE_KINDS)), ())

    def _type_of(self, symbol: Symbol) -> Tokens:
        return max((body.type for body in self._program.bodies(symbol)), key=len, default=())

    def _element(self, tokens: Tokens, seen: frozenset[str] = frozenset()) -> tuple[Symbol, int] | None:
        """The class of a type's elements, and how many arrays and containers lie around them."""
        program, depth, (name, _) = self._program, _dimension_count(tokens), type_name(tokens)
        if braces := next((token for token in tokens if token.text == "{"), None):
            first = next((token for token in braces.items[::-1] if program.meanings(token)), None)
            record = program.find(program.meanings(first)[0].parent or "") if first else None
            return (record, depth) if record else None
        meanings = program.meanings(name[-1].token) if name else []
        for symbol in meanings:
            if symbol.kind in RECORD_KINDS:
                return symbol, depth
            if symbol.kind is Kind.TYPEDEF and symbol.id not in seen:
                twins = (each for each in program.named(symbol.name) if each.qualified_name == symbol.qualified_name)
                if record := next((each for each in twins if each.kind in RECORD_KINDS), None):
                    return record, depth
                found = self._element(self._type_of(symbol), seen | {symbol.id})
                return found and (found[0], found[1] + depth)
        # The elements of a container are of its last type, be it a vector's or a map's.
        arguments = [each for each in (name[-1].arguments or () if name else ()) if each[0].kind == "word"]
        found = self._element(arguments[-1], seen) if arguments and not meanings else None
        return found and (found[0], found[1] + depth + 1)


def _dimension_count(tokens: Tokens) -> int:
    return sum(token.text == "[" for token in tokens)
