"""The value of a symbol, and what `receiver.name` refers to."""

from typing import NamedTuple

from docgen.frontends.operators import OPERATORS, operator_at
from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.link.annotations import allowed_by, standard_name
from docgen.frontends.python.link.entities import Entity, EntityDefinition, Module
from docgen.frontends.python.link.frameworks import dotted_name, framework_method
from docgen.frontends.python.link.functions import Arguments, result_of
from docgen.frontends.python.link.generics import receiver_bindings, standard_base, substituted
from docgen.frontends.python.link.hierarchy import (
    find_member,
    is_enum,
    is_enumerator,
    is_shadowed_externally,
    metaclass_of,
    resolution_order,
)
from docgen.frontends.python.link.names import Computed, ImportFallback, Referent, Referents
from docgen.frontends.python.link.shared_libraries import library_named
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    ANYTHING,
    LIBRARY,
    NONE,
    OPAQUE,
    ClassOf,
    External,
    Function,
    Hop,
    Indirect,
    Instance,
    NativeName,
    Standard,
    StandardMethod,
    Super,
    TypeVariable,
    Value,
    Values,
    concrete,
    union,
)

_BUILT_IN_TYPES: dict[str, type] = {kind.__name__: kind for kind in (type(None), str, bytes, int, float, bool, tuple)}
_BUILT_IN_TYPES |= {"iterable": list, "mapping": dict}


_Found = tuple[Referent | NativeName | None, ...]
"""None stands for anything of which nothing is known."""
_UNKNOWN: _Found = (None,)


class AttributeLookup(NamedTuple):
    """The referents of an attribute, each with the object that it was reached through."""

    found: list[tuple[Referent | NativeName, Value]]
    is_open: bool
    """Whether the receiver may also be something of which nothing is known."""


def look_up(solver: Solver, receivers: Values, name: str, proxies: tuple[Entity, ...] = ()) -> AttributeLookup:
    """What `receiver.name` refers to. `proxies` are the `__getattr__` methods that the look-up has passed."""
    found: list[tuple[Referent | NativeName, Value]] = []
    is_open = False
    for receiver in receivers:
        for value in concrete((receiver,)) if isinstance(receiver, TypeVariable) else (receiver,):
            through = receiver.receiver if isinstance(receiver, Super) else receiver
            referents = _referents(solver, value, name)
            found += [(referent, through) for referent in referents if referent is not None]
            is_open |= None in referents
            if isinstance(value, Instance) and not any(referents):
                forwarded = _forwarded(solver, value, name, proxies)
                found += forwarded.found
                is_open |= forwarded.is_open
    return AttributeLookup(found, is_open)


def _forwarded(solver: Solver, proxy: Instance, name: str, proxies: tuple[Entity, ...]) -> AttributeLookup:
    """Through a `__getattr__` that asks another object, as a wrapper around a shared library does."""
    method = find_member(solver, proxy.of, "__getattr__")
    if method is None or method in proxies:
        return AttributeLookup([], False)
    held = union(solver.any_of(part.unit, part.definition.forwards) for part in method.parts)
    return look_up(
        solver, substituted(solver, held, receiver_bindings(solver, proxy, method)), name, (*proxies, method)
    )


def _referents(solver: Solver, value: Value, name: str) -> _Found:
    match value:
        case Instance(cls):
            is_closed = all(isinstance(ancestor, Entity) for ancestor in resolution_order(solver, cls))
            return _member(solver, cls, name) or (() if is_closed and name[:2] != "__" else _UNKNOWN)
        case Module():
            return solver.names.in_module(value, name) or _UNKNOWN
        case ClassOf(instance):
            return tuple(referent for each in concrete((instance,)) for referent in _on_class(solver, each, name))
        case Super(after, receiver):
            own = concrete((receiver.instance if isinstance(receiver, ClassOf) else receiver,))[0]
            cls = own.of if isinstance(own, Instance) and after in resolution_order(solver, own.of) else after
            return _member(solver, cls, name, after) or _UNKNOWN
        case External(outer) if outer.count(".") < 8:
            return (External(f"{outer}.{name}"),)
        case Standard("library"):
            return (NativeName(name),)
        case Standard(family) if family in _BUILT_IN_TYPES and not hasattr(_BUILT_IN_TYPES[family], name):
            return ()
    return _UNKNOWN


def _member(solver: Solver, cls: Entity, name: str, after: Entity | None = None) -> _Found:
    """A base from outside the tree may stand before the class that defines the name."""
    member = find_member(solver, cls, name, after)
    if member is None:
        return ()
    is_shadowed = member.parent is not cls and is_shadowed_externally(solver, member, cls, after)
    return (member, None) if is_shadowed is None else _UNKNOWN if is_shadowed else (member,)


def _on_class(solver: Solver, instance: Value, name: str) -> _Found:
    if not isinstance(instance, Instance):
        return _UNKNOWN
    found = _referents(solver, instance, name)
    metaclass = None if any(found) else metaclass_of(solver, instance.of)
    return (_member(solver, metaclass, name) or found) if metaclass else found


def attribute_values(solver: Solver, receivers: Values, name: str) -> Values:
    """What `receiver.name` can be."""
    return union(_attribute_values(solver, receiver, name) for receiver in receivers)


def _attribute_values(solver: Solver, receiver: Value, name: str) -> Values:
    if name == "__class__":
        return () if receiver == NONE else (ClassOf(receiver),)
    if (
        isinstance(receiver, External)
        and receiver.name in PYTHON.shared_library_loaders
        and name not in PYTHON.shared_library_functions
    ):
        return library_named(name)
    if isinstance(receiver, Standard) and receiver not in (NONE, LIBRARY):
        return (StandardMethod(receiver, name),)
    if name != "__call__" and (supplied := supplied_method(solver, receiver, name)):
        return (supplied,)
    found, is_open = look_up(solver, (receiver,), name)
    if found:
        return union([*(member_values(solver, *pair) for pair in found), ANYTHING if is_open else ()])
    return () if receiver == NONE else _undeclared(solver, receiver, name)


def supplied_method(solver: Solver, receiver: Value, name: str) -> Indirect | None:
    """A method that a library's base class supplies, with the methods of the subclass that it runs."""
    method = framework_method(solver, receiver, name)
    if method is None or not method.runs:
        return Indirect((), (receiver,)) if method else None
    hops: list[Hop] = []
    for run, reason in method.runs.items():
        values = attribute_values(solver, (receiver,), run)
        hops += [Hop(value, reason, is_sure=len(values) == 1) for value in values if isinstance(value, Function)]
    first = hops[0].callee if hops and hops[0].reason == next(iter(method.runs.values())) else None
    return Indirect(
        tuple(hops), result_of(solver, first, Arguments(open=True)) if isinstance(first, Function) else ANYTHING
    )


def _undeclared(solver: Solver, receiver: Value, name: str) -> Values:
    """What a standard base class or `__getattr__` supplies."""
    if name == "__new__":
        return (External("builtins.__new__"),)
    own = concrete((receiver.receiver if isinstance(receiver, Super) else receiver,))[0]
    if isinstance(own, Instance):
        if base := standard_base(solver, own):
            return (StandardMethod(base, name),)
        if fallback := find_member(solver, own.of, "__getattr__"):
            return result_of(solver, Function(fallback, receiver), Arguments([ANYTHING]))
    return ANYTHING


def member_values(solver: Solver, referent: Referent | NativeName, receiver: Value) -> Values:
    """The value of a member as it is reached through an object or a class."""
    if isinstance(referent, NativeName):
        return (referent,)
    if not isinstance(referent, Entity) or isinstance(receiver, Module) or referent.kind == "class":
        return referent_values(solver, (referent,))
    if referent.inherited and referent.inherited.kind == "function":
        referent = referent.inherited
    is_class = isinstance(receiver, ClassOf)
    if referent.kind == "function" and "property" in referent.labels:
        return ANYTHING if is_class else result_of(solver, Function(referent, receiver), Arguments())
    values = entity_values(solver, referent)
    if referent.kind == "variable":
        values = substituted(solver, values, receiver_bindings(solver, receiver, referent))
        if "instance" in referent.labels and len(referent.parts) == 1:
            return values
    return union(_bound(solver, value, receiver) for value in values)


def _bound(solver: Solver, value: Value, receiver: Value) -> Values:
    """The descriptor protocol: a function becomes a method, and `__get__` is called."""
    is_class = isinstance(receiver, ClassOf)
    match value:
        case Function(function, None) if "staticmethod" not in function.labels and function.name != "__new__":
            if "classmethod" in function.labels:
                return (Function(function, receiver if is_class else ClassOf(receiver)),)
            return (value if is_class else Function(function, receiver),)
        case Standard("property", [getters]) if not is_class:
            bound = (Function(getter.of, receiver) if isinstance(getter, Function) else None for getter in getters)
            return union(result_of(solver, getter, Arguments()) if getter else ANYTHING for getter in bound)
        case Instance(cls) if getter := find_member(solver, cls, "__get__"):
            passed: list[Values] = [(NONE,), (receiver,)] if is_class else [(receiver,), (ClassOf(receiver),)]
            return result_of(solver, Function(getter, value), Arguments(passed))
    return (value,)


def referent_values(solver: Solver, referents: Referents) -> Values:
    """What a name with these referents can be."""
    return union(_referent_values(solver, referent) for referent in referents) if referents else ANYTHING


def _referent_values(solver: Solver, referent: Referent) -> Values:
    if isinstance(referent, Entity):
        return entity_values(solver, referent)
    if isinstance(referent, Computed):
        return solver.values(referent.unit, referent.term)
    if isinstance(referent, ImportFallback):
        return ()
    return (LIBRARY,) if isinstance(referent, External) and referent.name in PYTHON.shared_libraries else (referent,)


def entity_values(solver: Solver, entity: Entity) -> Values:
    """What a class, a function or a variable can be."""
    if entity.qualified_name == OPERATORS.variable:
        return (External(OPERATORS.package),)
    if entity.kind == "class":
        return (ClassOf(Instance(entity)),)
    if entity.kind == "function":
        return _decorated(solver, entity)
    if isinstance(entity.parent, Entity) and is_enumerator(solver, entity):
        return (Instance(entity.parent),)
    assigned = union(solver.any_of(part.unit, part.definition.values) for part in entity.parts)
    return declared_values(solver, entity) or assigned or (() if entity.parts[0].definition.values else ANYTHING)


def _decorated(solver: Solver, function: Entity) -> Values:
    """A decorator counts as a wrapper, unless it is known to give an operator or an object of the tree."""
    unit, definition, _ = function.parts[-1]
    if definition.decorated is not None:
        made = solver.values(unit, definition.decorated)
        if made and not function.kernel and all(isinstance(v, Instance) or operator_at(dotted_name(v)) for v in made):
            return made
        wrappers = (value for value in made if isinstance(value, Function) and value.of.id is None)
        return (Function(function), *(wrapper for wrapper in wrappers if _makes_an_object(solver, wrapper)))
    return (Function(function),)


def _makes_an_object(solver: Solver, wrapper: Function) -> bool:
    """Such a wrapper does not just hand on the result of the function that it wraps."""
    return any(isinstance(value, Instance) for value in result_of(solver, wrapper, Arguments(open=True)))


def declared_values(solver: Solver, variable: Entity) -> Values:
    """What the annotation of a variable allows, or that of the same field in a base class. Empty if there is none."""
    parts: list[EntityDefinition] = variable.parts[::-1]
    if isinstance(variable.parent, Entity) and "instance" in variable.labels and not is_enum(solver, variable.parent):
        inherited = find_member(solver, variable.parent, variable.name, variable.parent)
        parts += inherited.parts if inherited and inherited.kind == "variable" else []
    for unit, definition, _ in parts:
        if definition.annotation is not None:
            annotation = solver.values(unit, definition.annotation)
            if not any(standard_name(value) in ("Final", "ClassVar", "TypeAlias") for value in annotation):
                return allowed_by(annotation)
    return ()


def is_known(values: Values) -> bool:
    """Whether there are values, and nothing unknown is among them."""
    return bool(values) and OPAQUE not in values
