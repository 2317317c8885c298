"""What a function of the tree returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from docgen.frontends.python.link.annotations import allowed_by, unwrapped
from docgen.frontends.python.link.entities import Entity, EntityDefinition
from docgen.frontends.python.link.generics import Bindings, receiver_bindings, substituted, unify, variables_in
from docgen.frontends.python.link.hierarchy import is_instance_of
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    ANYTHING,
    NONE,
    OPAQUE,
    SELF,
    Function,
    Instance,
    Standard,
    TypeVariable,
    Value,
    Values,
    concrete,
    union,
    wrapped,
)
from docgen.frontends.python.summary import FormalParameter

_SCALARS = frozenset({"NoneType", "str", "bytes", "int", "bool", "float", "slice"})
_WIDER = {"bool": ("int", "float"), "int": ("float",)}


@dataclass
class Arguments:
    """What a call passes. An `open` one may pass more."""

    positional: Sequence[Values] = ()
    keywords: dict[str, Values] = field(default_factory=dict)
    open: bool = False
    unpacked: Values = ()
    """What the positional arguments from the first `*` on can be."""

    def by_role(self, roles: Mapping[str, str]) -> dict[str, Values]:
        """The arguments that are given, for the names of parameters in order and what each stands for."""
        return {role: given for at, (name, role) in enumerate(roles.items()) if (given := self.at(at, name))}

    def at(self, position: int, keyword: str = "") -> Values:
        """An argument, by position or by name; no values if it is absent."""
        return self.positional[position] if position < len(self.positional) else self.keywords.get(keyword, ())


def signatures(function: Entity) -> list[EntityDefinition]:
    """The definitions that say what the function takes and gives: overloads, else a stub's, else the source's."""
    parts = [part for part in function.parts if "accessor" not in part.definition.labels] or function.parts
    if len(parts) == 1:
        return parts
    overloads = [part for part in parts if "overload" in part.definition.labels]
    return (
        overloads or [part for part in parts if part.unit.is_stub and part.definition.annotation is not None] or parts
    )


def result_of(solver: Solver, function: Function, arguments: Arguments) -> Values:
    """What a call gives."""
    results = []
    for part in _applicable(solver, function, arguments):
        returned = _returned(solver, part)
        if variables := list(variables_in(returned)):
            bindings = argument_bindings(solver, part, function, arguments)
            bindings |= receiver_bindings(solver, function.receiver, function.of)
            open_ones = {v.name: v.bound or ANYTHING for v in variables if v.name == SELF and function.of.id}
            returned = substituted(solver, returned, open_ones | bindings)
        results.append(returned)
    return union(results)


def argument_bindings(solver: Solver, part: EntityDefinition, function: Function, arguments: Arguments) -> Bindings:
    """What the arguments of a call say of the function's type variables."""
    bindings: Bindings = {}
    if function.receiver is not None:
        arguments = Arguments([(function.receiver,), *arguments.positional], arguments.keywords, arguments.open)
    for formal, given in _matched(part.definition.formals, arguments) or ():
        if formal.annotation is not None:
            unify(solver, allowed_by(solver.values(part.unit, formal.annotation)), given, bindings)
    return {name: values for name, values in bindings.items() if values != ANYTHING}


def _returned(solver: Solver, part: EntityDefinition) -> Values:
    unit, definition, _ = part
    if definition.annotation is not None:
        returned = allowed_by(solver.values(unit, definition.annotation))
    elif definition.yields:
        returned = wrapped("iterable", solver.any_of(unit, definition.yields))
    else:
        returned = solver.any_of(unit, definition.values) if definition.values else ANYTHING
    if "contextmanager" in definition.labels:
        return wrapped("context", unwrapped(returned, "iterable"))
    return wrapped("awaitable", returned) if "async" in definition.labels and not definition.yields else returned


def _applicable(solver: Solver, function: Function, arguments: Arguments) -> list[EntityDefinition]:
    """Of overloads, the first that fits; or all that may fit, where an argument is not known."""
    parts = signatures(function.of)
    if len(parts) == 1 or "overload" not in function.of.labels:
        return parts
    if function.receiver is not None:
        arguments = Arguments([(function.receiver,), *arguments.positional], arguments.keywords, arguments.open)
    fitting = []
    for part in parts:
        pairs = _matched(part.definition.formals, arguments)
        verdicts = [False] if pairs is None else [_fits(solver, part, formal, given) for formal, given in pairs]
        if False not in verdicts:
            fitting.append(part)
            if None not in verdicts and not arguments.open:
                break
    return fitting or parts


def _matched(formals: Sequence[FormalParameter], arguments: Arguments) -> list[tuple[FormalParameter, Values]] | None:
    """Each argument with its parameter; None if the call does not suit the parameters."""
    by_name = {formal.name: formal for formal in formals}
    rest = {len(formal.name) - len(formal.name.lstrip("*")): formal for formal in formals}
    positional = [formal for formal in formals if formal.positional]
    taken = [positional[at] if at < len(positional) else rest.get(1) for at in range(len(arguments.positional))]
    taken += [by_name.get(name) or rest.get(2) for name in arguments.keywords]
    if None in taken or (not arguments.open and any(formal.required and formal not in taken for formal in formals)):
        return None
    given = [*arguments.positional, *arguments.keywords.values()]
    return [(formal, values) for formal, values in zip(taken, given, strict=True) if formal]


def _fits(solver: Solver, part: EntityDefinition, formal: FormalParameter, given: Values) -> bool | None:
    if formal.annotation is None:
        return True
    expected = allowed_by(solver.values(part.unit, formal.annotation))
    if any(value == OPAQUE or isinstance(value, TypeVariable) for value in expected):
        return True
    verdicts = {_is_among(solver, value, expected) for value in concrete(given)}
    return verdicts.pop() if len(verdicts) == 1 else None


def _is_among(solver: Solver, value: Value, expected: Values) -> bool | None:
    if isinstance(value, Standard) and value.family in _SCALARS:
        families = (value.family, *_WIDER.get(value.family, ()))
        same = [other for other in expected if isinstance(other, Standard) and other.family in families]
        if same:
            return any(other.text in ("", value.text) for other in same) or (False if value.text else None)
        is_closed = value == NONE or all(
            isinstance(o, Instance) or getattr(o, "family", "") in _SCALARS for o in expected
        )
        return False if is_closed else None
    if is_instance_of(solver, value, expected):
        return True
    if isinstance(value, Instance | Standard):
        is_closed = all(isinstance(o, Instance) or getattr(o, "family", "") in _SCALARS for o in expected)
        return False if is_closed else None
    return None
