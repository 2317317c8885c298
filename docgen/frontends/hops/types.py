"""The classes that types and expressions stand for once a template's parameters are bound."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.frontends.cpp.text.syntax import NamePart, Tokens, parse
from docgen.frontends.cpp.text.types import TEMPLATES
from docgen.frontends.hops.conventions import CONVENTIONS
from docgen.frontends.hops.expressions import CALLS, Expression, Form, ParsedDefinition, type_name
from docgen.frontends.hops.program import VALUE_KINDS, Program
from docgen.layers.steps import note
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Symbol

Bindings = tuple[tuple[str, "BoundType"], ...]
_DEEPEST_TYPE = 40
"""Steps through aliases, members and arguments. It ends the types that are made of themselves."""


class BoundType(NamedTuple):
    """A class or a function, with what is known of its template's arguments and those of the classes around it."""

    id: str
    bindings: Bindings = ()
    is_argument: bool = False
    """It is an argument of the template that is being read, or was found through one."""

    def as_argument(self) -> "BoundType":
        return self if self is ANY_TYPE else self._replace(is_argument=True)

    def holds_argument(self) -> bool:
        return self.is_argument or any(value.holds_argument() for _, value in self.bindings)

    def plain(self) -> "BoundType":
        return BoundType(self.id, tuple((name, value.plain()) for name, value in self.bindings))


ANY_TYPE = BoundType("", (), True)
"""Stands for every argument, to ask whether a template has dependent calls at all."""


class TypeContext(NamedTuple):
    body: ParsedDefinition
    bindings: Bindings = ()
    depth: int = 0

    def deeper(self) -> "TypeContext":
        return self._replace(depth=self.depth + 1)

    def is_too_deep(self) -> bool:
        """If so, a note says where the search ended."""
        owner = self.body.owner
        for place in owner.locations[:1] if self.depth > _DEEPEST_TYPE else ():
            message = f"a type in {owner.name} takes more than {_DEEPEST_TYPE} steps, so no hop is made through it"
            note(place.file, place.line, message)
        return self.depth > _DEEPEST_TYPE


class Types:
    """None is a type that is unknown, or no class of the project."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def parameters_around(self, symbol: Symbol) -> list[str]:
        """Those of its template, and of its classes' templates."""
        parent = self._program.find(symbol.parent or "")
        return [*_parameters(symbol), *(self.parameters_around(parent) if parent else ())]

    def callees(self, scope: TypeContext, call: Expression) -> list[BoundType]:
        callee, arguments = call.parts[0], call.parts[1:]
        if callee.form is Form.MEMBER:
            found = self._members(scope, self.of_value(scope, callee.parts[0]), callee.name[-1])
        elif callee.token.text in TEMPLATES.factories and callee.name and callee.name[-1].arguments:
            found = list(filter(None, [self.of_type(scope, callee.name[-1].arguments[0])]))
        elif callee.form is Form.NAME and not self._is_value(callee):
            found = self._named(scope, callee.name)
        else:
            held = self.of_value(scope, callee)
            found = self._members(scope, held, NamePart(parse("operator")[0], None), "operator()")
        if ANY_TYPE in found:
            return [ANY_TYPE]
        functions = [each for value in found for each in self._functions(value, len(arguments))]
        return [self._deduced(scope, each, arguments) for each in functions]

    def _functions(self, called: BoundType, argument_count: int) -> list[BoundType]:
        symbol = self._program.symbol(called.id)
        if symbol.kind in RECORD_KINDS:
            return [called._replace(id=each.id) for each in self._program.constructors(symbol, argument_count)]
        return [called] if symbol.kind in CALLABLE_KINDS and symbol.declaration.takes(argument_count) else []

    def _deduced(self, scope: TypeContext, function: BoundType, arguments: Sequence[Expression]) -> BoundType:
        symbol, bindings = self._program.symbol(function.id), dict(function.bindings)
        names = _parameters(symbol)
        for parameter, given in zip(symbol.declaration.parameters if names else (), arguments, strict=False):
            name = parameter.key.rstrip("&*").removesuffix(" const")
            if name in names and name not in bindings and (value := self.of_value(scope, given)):
                bindings[name] = value
        return function._replace(bindings=tuple(bindings.items()))

    def _is_value(self, name: Expression) -> bool:
        return not name.local.is_alias if name.local else bool(self._program.symbols_of(name, VALUE_KINDS))

    def of_value(self, scope: TypeContext, value: Expression) -> BoundType | None:
        if (scope := scope.deeper()).is_too_deep():
            return None
        if value.form is Form.ELEMENT:
            return self.of_value(scope, value.parts[0])
        if value.form in CALLS:
            callee = value.parts[0]
            if callee.token.text in TEMPLATES.factories and callee.name and callee.name[-1].arguments:
                return self.of_type(scope, callee.name[-1].arguments[0])
            if callee.token.text in CONVENTIONS.wrappers and value.parts[1:] and "cast" not in callee.token.text:
                return self.of_value(scope, value.parts[1])
            is_type = callee.form is Form.NAME and not self._is_value(callee)
            return self._record(self._named(scope, callee.name)) if is_type else None
        if value.local and "auto" in (token.text for token in value.local.type):
            first = value.local.uses[0].parent
            is_set = first and first.form is Form.ASSIGNMENT and first.order < value.order
            return self.of_value(scope, first.parts[1]) if first and is_set else None
        if value.local:
            return self._record(filter(None, [self.of_type(scope, value.local.type)]))
        if value.token.text == "this":
            return BoundType(scope.body.owner.parent, scope.bindings) if scope.body.owner.parent else None
        if value.form is Form.MEMBER:
            found = self._members(scope, self.of_value(scope, value.parts[0]), value.name[-1])
        else:
            found = self._named(scope, value.name) if value.name else []
        for each in found:
            if each is ANY_TYPE or self._program.symbol(each.id).kind in VALUE_KINDS:
                return each if each is ANY_TYPE else self._declared(scope, each)
        return None

    def of_type(self, scope: TypeContext, tokens: Tokens) -> BoundType | None:
        name = type_name(tokens)[0]
        if name and name[-1].token.text in TEMPLATES.pointers and name[-1].arguments:
            return self.of_type(scope, name[-1].arguments[0])
        found = self._named(scope, name) if name else []
        return found[0] if len(found) == 1 else self._record(found)

    def _record(self, found: "Sequence[BoundType] | Iterator[BoundType]") -> BoundType | None:
        symbol = self._program.symbol
        return next((each for each in found if each is ANY_TYPE or symbol(each.id).kind in RECORD_KINDS), None)

    def _named(self, scope: TypeContext, name: Sequence[NamePart]) -> list[BoundType]:
        if (scope := scope.deeper()).is_too_deep():
            return []
        (first, *rest), bound = name, dict(scope.bindings)
        if first.token.text in bound:
            value = bound[first.token.text]
            found: Sequence[BoundType | None] = [value if value is ANY_TYPE else self._instance(scope, value, first)]
        elif alias := scope.body.aliases.get(first.token.text):
            found = [self.of_type(scope, alias.type)]
        else:
            owner, word = scope.body.owner, first.token
            meanings = self._program.meanings(word) if word.file else self._program.named_by(owner, word.text)
            meanings = [each for each in meanings if each.kind is not Kind.NAMESPACE]
            if not meanings and rest and word.text not in self.parameters_around(owner):
                return self._named(scope, rest)
            found = [value for each in meanings for value in self._in_scope(scope, each, first)]
        result = list(filter(None, found))
        for part in rest:
            result = self._members(scope, self._record(result), part)
        return result

    def _in_scope(self, scope: TypeContext, symbol: Symbol, part: NamePart) -> Sequence[BoundType | None]:
        """A member of the definition's own class has that class's bindings, and an inherited one those of the base."""
        owner, holder = scope.body.owner, self._program.find(symbol.parent or "")
        if self._is_inside(owner, symbol.parent):
            return [self._instance(scope, BoundType(symbol.id, scope.bindings), part)]
        if holder and _parameters(holder) and owner.parent:
            return self._members(scope, BoundType(owner.parent, scope.bindings), part)
        return [self._instance(scope, BoundType(symbol.id), part)]

    def _is_inside(self, symbol: Symbol, record: str | None) -> bool:
        parent = self._program.find(symbol.parent or "")
        return (
            parent is not None
            and parent.kind in RECORD_KINDS
            and (parent.id == record or self._is_inside(parent, record))
        )

    def _instance(self, scope: TypeContext, named: BoundType, part: NamePart) -> BoundType | None:
        """With the arguments that are written behind the name, and with an alias replaced."""
        symbol, bindings = self._program.symbol(named.id), dict(named.bindings)
        values = [self.of_type(scope, tokens) for tokens in part.arguments or ()]
        if part.arguments is not None or symbol.kind in CALLABLE_KINDS:
            bindings = {name: value for name, value in bindings.items() if name not in _parameters(symbol)}
        bindings |= {name: value for name, value in zip(_parameters(symbol), values, strict=False) if value}
        named = named._replace(bindings=tuple(bindings.items()))
        if symbol.kind is Kind.TYPEDEF:
            return self._declared(scope, named)
        return (
            self._specialised(named, values) if part.arguments and self._program.specialisations(symbol.id) else named
        )

    def _specialised(self, primary: BoundType, values: Sequence[BoundType | None]) -> BoundType | None:
        """Only a full specialisation for classes is matched. Where another could apply, the type is unknown."""
        if ANY_TYPE in values:
            return ANY_TYPE
        others = self._program.specialisations(primary.id)
        if None in values or any(each.declaration.template_parameters for each in others):
            return None
        names = [self._program.symbol(value.id).name for value in values if value]
        for other in others:
            written = type_name(parse(other.name))[0][-1].arguments or ()
            if [part.token.text for tokens in written for part in type_name(tokens)[0][-1:]] == names:
                return BoundType(other.id, (), primary.holds_argument())
        return primary

    def _declared(self, scope: TypeContext, named: BoundType) -> BoundType | None:
        """The type of a field or a variable, or what an alias stands for."""
        symbol = self._program.symbol(named.id)
        for body in self._program.bodies(symbol):
            if found := self.of_type(TypeContext(body, named.bindings, scope.depth), body.type):
                return found.as_argument() if named.is_argument else found
        return None

    def _members(self, scope: TypeContext, holder: BoundType | None, part: NamePart, name: str = "") -> list[BoundType]:
        if holder is None or holder is ANY_TYPE or (scope := scope.deeper()).is_too_deep():
            return [ANY_TYPE] if holder is ANY_TYPE else []
        own = [each for each in self._program.members(holder.id) if each.name == (name or part.token.text)]
        if own:
            return list(filter(None, (self._instance(scope, holder._replace(id=each.id), part) for each in own)))
        record = self._program.symbol(holder.id)
        inside = TypeContext(ParsedDefinition(record), holder.bindings, scope.depth)
        for base in record.bases:
            written = type_name(parse(base.text))[0]
            inherited = dict(holder.bindings).get(base.text)
            if base.target and written:
                inherited = self._instance(inside, BoundType(base.target), written[-1])
            if inherited and (
                found := self._members(scope, inherited.as_argument() if holder.is_argument else inherited, part, name)
            ):
                return found
        return []


def _parameters(symbol: Symbol) -> list[str]:
    return [parameter.name for parameter in symbol.declaration.template_parameters]
