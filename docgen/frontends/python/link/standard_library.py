"""What the standard library's functions do with the types that pass through them."""

from collections.abc import Callable
from contextlib import suppress
from importlib.util import resolve_name

from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.link.annotations import FAMILY, allowed_by, standard_name
from docgen.frontends.python.link.entities import Module, ModuleSource
from docgen.frontends.python.link.functions import Arguments
from docgen.frontends.python.link.members import attribute_values
from docgen.frontends.python.link.operators import awaited, elements, operate, unpacked
from docgen.frontends.python.link.shared_libraries import library_call
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    ANYTHING,
    NONE,
    ClassOf,
    External,
    Hop,
    Indirect,
    Instance,
    Standard,
    StandardMethod,
    Super,
    TypeForm,
    TypeVariable,
    Values,
    argument,
    mapped,
    text_of,
    union,
    wrapped,
)

Caller = Callable[[Values, Arguments], Values]
"""Gives the result of calling a value."""

_SAME_ELEMENTS = frozenset(["sorted", "reversed", "iter", "aiter", "tuple", "islice", "cycle", "sample"])
_SAME_OBJECT = frozenset(["copy", "deepcopy", "replace", "proxy", "staticmethod"])
_SCALARS = frozenset(["str", "int", "float", "bool", "bytes", "ExitStack", "AsyncExitStack"])


def standard_call(solver: Solver, unit: ModuleSource, function: External, arguments: Arguments, call: Caller) -> Values:
    """What a function or class outside the tree gives."""
    if foreign := library_call(function, arguments.positional):
        return foreign
    name = PYTHON.containers.get(function.name) or standard_name(function)
    if name == "import_module":
        spelling, package = text_of(arguments.at(0, "name")) or "?", text_of(arguments.at(1, "package"))
        if package:
            with suppress(ImportError):
                spelling = resolve_name(spelling, package)
        module = solver.names.modules.find(unit, spelling)
        return (module,) if isinstance(module, Module) else ANYTHING
    found = _container(solver, name, arguments, call) or _typing(name, arguments)
    return found or _other(solver, name, arguments, call) or ANYTHING


def _container(solver: Solver, name: str, arguments: Arguments, call: Caller) -> Values:
    first, second = arguments.at(0), arguments.at(1)
    if name in _SAME_ELEMENTS or FAMILY.get(name) == "iterable":
        return wrapped("iterable", elements(solver, first) if first else ANYTHING)
    match name:
        case "defaultdict":
            return wrapped("mapping", ANYTHING, call(first, Arguments()) if first else ANYTHING)
        case "dict" | "OrderedDict" | "MappingProxyType":
            if first and all(isinstance(value, Standard) and value.family == "mapping" for value in first):
                return first
            pairs = elements(solver, first)
            items = union([unpacked(solver, pairs, 1), *arguments.keywords.values()])
            return wrapped("mapping", unpacked(solver, pairs, 0) or ANYTHING, items or ANYTHING)
        case "enumerate":
            return wrapped("iterable", wrapped("tuple", (Standard("int"),), elements(solver, first)))
        case "zip" | "product" | "zip_longest":
            return wrapped("iterable", wrapped("tuple", *(elements(solver, part) for part in arguments.positional)))
        case "chain":
            return wrapped("iterable", elements(solver, union(arguments.positional)))
        case "from_iterable":
            return wrapped("iterable", elements(solver, elements(solver, first)))
        case "filter" | "takewhile" | "dropwhile":
            return wrapped("iterable", elements(solver, second))
        case "map":
            return wrapped("iterable", call(first, Arguments([elements(solver, second)], open=True)))
        case "range":
            return wrapped("iterable", (Standard("int"),))
        case "next" | "choice" | "heappop":
            return union([elements(solver, first), second])
        case "min" | "max":
            return union(arguments.positional) if second else elements(solver, first)
    return ()


def _typing(name: str, arguments: Arguments) -> Values:
    match name:
        case "cast":
            return allowed_by(arguments.at(0, "typ"))
        case "TypeVar":
            bound = allowed_by(union([*arguments.positional[1:], arguments.keywords.get("bound", ())]))
            return (TypeForm((TypeVariable(text_of(arguments.at(0)), bound),)),)
        case "NewType":
            return (TypeForm(allowed_by(arguments.at(1))),)
    return ()


def _other(solver: Solver, name: str, arguments: Arguments, call: Caller) -> Values:
    first, second = arguments.at(0), arguments.at(1)
    if name in _SAME_OBJECT:
        return first
    if name in _SCALARS:
        return (Standard(name),)
    match name, first:
        case "super", [ClassOf(Instance(after))]:
            return tuple(Super(after, receiver) for receiver in second)
        case "type", _ if not second:
            return tuple(ClassOf(value) for value in first if value != NONE)
        case "__new__", _:
            return allowed_by(first)
        case "getattr", _ if text_of(second):
            return union([attribute_values(solver, first, text_of(second)), arguments.at(2)])
        case "property", _:
            return wrapped("property", arguments.at(0, "fget"))
        case "field", _:
            factory = arguments.keywords.get("default_factory")
            return call(factory, Arguments()) if factory else arguments.keywords.get("default", ())
        case "partial" | "partialmethod", _:
            hops = (
                Hop(value, "a partial calls the function that it wraps", is_sure=len(first) == 1) for value in first
            )
            return (
                Indirect(tuple(hops), call(first, Arguments(arguments.positional[1:], arguments.keywords, open=True))),
            )
        case "ref", _:
            return wrapped("callable", first)
        case "closing" | "aclosing" | "nullcontext", _:
            return wrapped("context", first)
        case "run", _:
            return awaited(first)
        case "create_task" | "ensure_future" | "wait_for" | "shield", _:
            return first
        case "gather", _ if not arguments.open:
            return wrapped("awaitable", wrapped("tuple", *map(awaited, arguments.positional)))
    return ()


def standard_method_call(solver: Solver, method: StandardMethod, arguments: Arguments) -> Values:
    """What a method of a standard container gives."""
    receiver = method.receiver
    first, second = argument(receiver, 0), argument(receiver, 1)
    match receiver.family, method.name:
        case "iterable" | "mapping", "copy" | "union" | "difference" | "intersection":
            return (receiver,)
        case ("iterable", "pop" | "popleft" | "get" | "get_nowait" | "send") | ("awaitable", "result"):
            return first
        case "mapping", "get" | "pop" | "setdefault":
            return union([mapped(receiver, text_of(arguments.at(0, "key"))), arguments.at(1, "default")])
        case "mapping", "keys":
            return wrapped("iterable", first)
        case "mapping", "values":
            return wrapped("iterable", second)
        case "mapping", "items":
            return wrapped("iterable", wrapped("tuple", first, second))
        case "mapping", "popitem":
            return wrapped("tuple", first, second)
        case _, "enter_context":
            return operate(solver, "__enter__", arguments.at(0))
    return ANYTHING
