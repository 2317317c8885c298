"""What an expression can be when the program runs."""

from collections.abc import Iterable

from msgspec import Struct

from docgen.frontends.python.link.entities import Entity, Module

MAX_CHOICES = 64


class Opaque(Struct, frozen=True):
    """Anything at all."""


class External(Struct, frozen=True):
    """A module, class or function that is not in the tree, by its dotted name."""

    name: str


class Instance(Struct, frozen=True):
    """An object of a class in the tree, with the class's type arguments."""

    of: Entity
    arguments: "tuple[Values, ...]" = ()


class Standard(Struct, frozen=True):
    """An object of a class outside the tree.

    Containers and the like go by their family, with type arguments: iterable, mapping, tuple, awaitable, context,
    callable. `text` is the value of a constant.
    """

    family: str
    arguments: "tuple[Values, ...]" = ()
    text: str = ""
    entries: "tuple[tuple[str, Values], ...]" = ()
    """The functions and classes in a mapping whose keys are all constant, by key."""


class TypeVariable(Struct, frozen=True):
    """An object whose type is a type variable. `self` is one too, so that `return self` keeps a subclass."""

    name: str
    bound: "Values" = ()


class ClassOf(Struct, frozen=True):
    """The class of an object."""

    instance: "Value"


class TypeForm(Struct, frozen=True):
    """An annotation such as `A | None` or `list[A]`, by the objects that it allows."""

    allowed: "Values"


class Function(Struct, frozen=True):
    """A function in the tree, and the object or class that it is bound to."""

    of: Entity
    receiver: "Value | None" = None


class StandardMethod(Struct, frozen=True):
    """A method of an object outside the tree."""

    receiver: Standard
    name: str


class Super(Struct, frozen=True):
    """What `super()` gives."""

    after: Entity
    receiver: "Value"


class NativeName(Struct, frozen=True):
    """A C function or variable that ctypes takes from a library."""

    name: str


class Hop(Struct, frozen=True):
    """A call that a library makes on its caller's behalf. A plain call has no reason."""

    callee: "Value"
    reason: str = ""
    backend: str = ""
    is_sure: bool = True


class Indirect(Struct, frozen=True):
    """Something callable that a library made, and that calls others: a partial, a launch, `Function.apply`."""

    hops: tuple[Hop, ...]
    result: "Values"


Value = (
    Opaque
    | External
    | Instance
    | Standard
    | TypeVariable
    | ClassOf
    | TypeForm
    | Function
    | StandardMethod
    | Super
    | NativeName
    | Indirect
    | Module
)
Values = tuple[Value, ...]

OPAQUE = Opaque()
ANYTHING: Values = (OPAQUE,)
TOO_MANY: Values = (*ANYTHING,)
"""Equal to `ANYTHING`. The solver knows it by its identity, and reports it."""
NONE = Standard("NoneType")
LIBRARY = Standard("library")
SELF = "Self"


def union(choices: Iterable[Values]) -> Values:
    """All the choices, without repeats and in a fixed order."""
    merged = tuple({value: None for values in choices for value in values})
    if len(merged) > MAX_CHOICES:
        merged = tuple({Standard(v.family) if isinstance(v, Standard) and v.text else v: None for v in merged})
    if len(merged) <= MAX_CHOICES:
        return merged
    return TOO_MANY if any(isinstance(value, Function | ClassOf | Instance) for value in merged) else ANYTHING


def wrapped(family: str, *arguments: Values) -> Values:
    """An object of a standard family."""
    return (Standard(family, arguments),)


def argument(value: Standard | Instance, position: int) -> Values:
    """A type argument, which may not be known."""
    return value.arguments[position] if -len(value.arguments) <= position < len(value.arguments) else ANYTHING


def mapped(mapping: Standard, key: str) -> Values:
    """What a mapping can hold under a constant key, or under any if `key` is empty."""
    return union(values for name, values in mapping.entries if name == key) or argument(mapping, 1)


def concrete(values: Values) -> Values:
    """The values with each type variable replaced by its bound."""
    return union((value.bound or ANYTHING) if isinstance(value, TypeVariable) else (value,) for value in values)


def text_of(values: Values) -> str:
    """The text of a constant; empty for anything else."""
    return values[0].text if len(values) == 1 and isinstance(values[0], Standard) else ""
