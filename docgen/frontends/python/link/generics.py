"""Type variables: finding what they stand for, and putting that in."""

from collections.abc import Iterator, Mapping

from docgen.frontends.python.link.annotations import allowed_by
from docgen.frontends.python.link.entities import Entity
from docgen.frontends.python.link.hierarchy import base_instances, class_statement, resolution_order
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    NONE,
    SELF,
    ClassOf,
    Function,
    Indirect,
    Instance,
    Standard,
    TypeVariable,
    Value,
    Values,
    concrete,
    union,
)

Bindings = dict[str, Values]
MAX_NESTING = 6


def variables_in(values: Values) -> Iterator[TypeVariable]:
    """In the order in which they are written."""
    for value in values:
        if isinstance(value, TypeVariable):
            yield value
        elif isinstance(value, ClassOf):
            yield from variables_in((value.instance,))
        elif isinstance(value, Instance | Standard):
            for part in value.arguments:
                yield from variables_in(part)


def type_parameters(solver: Solver, cls: Entity) -> list[TypeVariable]:
    """Those in `class A[T]`, else those in `Generic[T]`, else those in any base."""
    unit, definition, _ = class_statement(cls)
    bases = tuple(base_instances(solver, cls))
    listed = tuple(base for base in bases if isinstance(base, Standard) and base.family in ("Generic", "Protocol"))
    declared = allowed_by(solver.any_of(unit, definition.type_parameters))
    return list(dict.fromkeys([*variables_in(declared), *variables_in(listed), *variables_in(bases)]))


def bindings_of(solver: Solver, instance: Instance) -> Bindings:
    """What the type parameters of an object's own class stand for."""
    if not instance.arguments:
        return {}
    names = (parameter.name for parameter in type_parameters(solver, instance.of))
    return dict(zip(names, instance.arguments, strict=False))


def seen_as(solver: Solver, instance: Instance, ancestor: Entity) -> Instance:
    """An object as one of an ancestor class, with the type arguments that the classes between pass on."""
    for _ in resolution_order(solver, instance.of):
        if instance.of is ancestor:
            return instance
        bases = substituted(solver, tuple(base_instances(solver, instance.of)), bindings_of(solver, instance))
        leading = (b for b in bases if isinstance(b, Instance) and ancestor in resolution_order(solver, b.of))
        instance = next(leading, Instance(ancestor))
    return Instance(ancestor)


def standard_base(solver: Solver, instance: Instance) -> Standard | None:
    """The `list[A]` that an object's class derives from."""
    for ancestor in resolution_order(solver, instance.of):
        for base in base_instances(solver, ancestor) if isinstance(ancestor, Entity) else ():
            if isinstance(base, Standard) and base.family in ("iterable", "mapping", "tuple") and base.arguments:
                assert isinstance(ancestor, Entity)
                found = substituted(solver, (base,), bindings_of(solver, seen_as(solver, instance, ancestor)))[0]
                return found if isinstance(found, Standard) else None
    return None


def receiver_bindings(solver: Solver, receiver: Value | None, member: Entity) -> Bindings:
    """What `Self` and the type parameters stand for in a member that is reached through `receiver`."""
    if receiver is None or not isinstance(member.parent, Entity):
        return {}
    itself = receiver.instance if isinstance(receiver, ClassOf) else receiver
    instance = next((value for value in concrete((itself,)) if isinstance(value, Instance)), None)
    inherited = bindings_of(solver, seen_as(solver, instance, member.parent)) if instance else {}
    return inherited | {SELF: (itself,)}


def substituted(solver: Solver, values: Values, bindings: Mapping[str, Values], depth: int = 0) -> Values:
    """The values with type variables replaced. Types that grow with each round of a recursion are cut off."""
    return union(_substituted(solver, value, bindings, depth) for value in values)


def _substituted(solver: Solver, value: Value, bindings: Mapping[str, Values], depth: int) -> Values:
    match value:
        case TypeVariable(name):
            return bindings.get(name, (value,))
        case ClassOf(instance):
            return tuple(ClassOf(inner) for inner in _substituted(solver, instance, bindings, depth))
        case Function(function, receiver) if receiver is not None:
            return tuple(Function(function, inner) for inner in _substituted(solver, receiver, bindings, depth))
        case Instance(_, arguments) | Standard(_, arguments) if arguments:
            if depth == MAX_NESTING:
                solver.give_up(f"a generic type nests more than {MAX_NESTING} deep")
            inner = tuple(substituted(solver, part, bindings, depth + 1) for part in arguments if depth < MAX_NESTING)
            return (Instance(value.of, inner) if isinstance(value, Instance) else Standard(value.family, inner),)
    return (value,)


def unify(solver: Solver, expected: Values, given: Values, bindings: Bindings) -> None:
    """Add what the type variables in `expected` stand for, if `given` is passed for it."""
    if NONE in expected:
        given = tuple(value for value in given if value != NONE)
    for pattern in expected:
        if isinstance(pattern, TypeVariable):
            if pattern.name != SELF and given:
                bindings[pattern.name] = union([bindings.get(pattern.name, ()), given])
            continue
        for value in given:
            for inner, part in _paired(solver, pattern, value):
                unify(solver, inner, part, bindings)


def _paired(solver: Solver, pattern: Value, value: Value) -> list[tuple[Values, Values]]:
    match pattern, value:
        case ClassOf(inner), ClassOf(instance):
            return [((inner,), (instance,))]
        case Standard("callable", [result]), ClassOf(instance):
            return [(result, (instance,))]
        case Standard("callable", [result]), Indirect():
            return [(result, value.result)]
        case Standard("iterable", [element]), Standard("tuple", parts):
            return [(element, union(parts))]
        case Standard(), Standard() if pattern.family in (value.family, "iterable"):
            return list(zip(pattern.arguments, value.arguments, strict=False))
        case Instance(cls, arguments), Instance() if arguments:
            return list(zip(arguments, seen_as(solver, value, cls).arguments, strict=False))
    return []
