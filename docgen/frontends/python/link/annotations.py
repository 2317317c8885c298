"""Annotations: from the value of `list[A] | None` to the objects that it allows."""

from collections.abc import Sequence

from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.link.values import (
    ANYTHING,
    LIBRARY,
    NONE,
    SELF,
    ClassOf,
    External,
    Standard,
    TypeForm,
    TypeVariable,
    Value,
    Values,
    argument,
    union,
    wrapped,
)

_STANDARD_MODULES = frozenset(
    {"builtins", "typing", "typing_extensions", "types", "collections", "contextlib", "asyncio", "concurrent", "queue"}
    | {"weakref", "dataclasses", "functools", "itertools", "copy", "importlib", "enum", "abc", "heapq", "random"}
)
_FAMILIES = {
    "iterable": "list List set Set frozenset FrozenSet deque Deque Iterable Iterator Generator Sequence Collection "
    "MutableSequence AbstractSet MutableSet Reversible AsyncIterable AsyncIterator AsyncGenerator ValuesView KeysView "
    "UserList Queue SimpleQueue LifoQueue PriorityQueue WeakSet",
    "mapping": "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict ChainMap UserDict Counter "
    "MappingProxyType WeakValueDictionary WeakKeyDictionary",
    "tuple": "tuple Tuple",
    "awaitable": "Awaitable Coroutine Task Future",
    "context": "ContextManager AsyncContextManager AbstractContextManager AbstractAsyncContextManager",
    "callable": "Callable ref ReferenceType",
}
FAMILY = {name: family for family, names in _FAMILIES.items() for name in names.split()}
_TRANSPARENT = frozenset({"Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar"})
_SAYS_NOTHING = frozenset({"Any", "object", "type", "Type", "TypeAlias", "Literal"}) | _TRANSPARENT


def standard_name(value: object) -> str:
    """`List` for `typing.List`, whichever standard module it came from; empty for any other value."""
    if isinstance(value, External) and value.name.partition(".")[0] in _STANDARD_MODULES:
        return value.name.rpartition(".")[2]
    return ""


def allowed_by(annotation: Values) -> Values:
    """The objects that an annotation allows."""
    return union(_allowed_by(value) for value in annotation)


def _allowed_by(value: Value) -> Values:
    match value:
        case ClassOf(instance):
            return (instance,)
        case TypeForm(allowed):
            return allowed
        case Standard("NoneType"):
            return (NONE,)
        case External(name) if name in PYTHON.shared_library_classes:
            return (LIBRARY,)
        case External(name) if (short := standard_name(value)) not in _SAYS_NOTHING:
            if short in ("NoReturn", "Never"):
                return ()
            return (TypeVariable(SELF),) if short == SELF else (Standard(FAMILY.get(short) or short or name),)
    return ANYTHING


def generic_form(generic: External, indexes: Sequence[Values]) -> Values:
    """The value of `generic[indexes]`."""
    name = standard_name(generic)
    arguments = [allowed_by(index) for index in indexes] or [ANYTHING]
    if name in ("Optional", "Union"):
        return (TypeForm(union([*arguments, (NONE,) if name == "Optional" else ()])),)
    if name in _TRANSPARENT:
        return (TypeForm(arguments[0]),)
    if name in ("type", "Type"):
        return (TypeForm(tuple(ClassOf(value) for value in arguments[0])),)
    if name == "Literal":
        return (TypeForm(union(indexes)),)
    family = FAMILY.get(name) or name or generic.name
    if family == "tuple" and indexes[-1:] == [(Standard("ellipsis"),)]:
        family = "iterable"
    if family in ("callable", "awaitable"):
        arguments = arguments[-1:]
    return (TypeForm(wrapped(family, *arguments[: 1 if family == "iterable" else None])),)


def unwrapped(values: Values, family: str) -> Values:
    """The first type argument of each value of a family."""
    return union(argument(v, 0) if isinstance(v, Standard) and v.family == family else ANYTHING for v in values)
