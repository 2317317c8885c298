"""What the calls, base classes and decorators of other people's libraries do, as their data files say."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from docgen.frontends.operators import operator_name, python_name
from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON, FrameworkMethod, KernelDecorator
from docgen.frontends.python.link.entities import Entity, ModuleSource
from docgen.frontends.python.link.functions import Arguments
from docgen.frontends.python.link.hierarchy import resolution_order
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import (
    ANYTHING,
    ClassOf,
    External,
    Function,
    Hop,
    Indirect,
    Instance,
    Standard,
    Value,
    Values,
    concrete,
    text_of,
    wrapped,
)

KERNELS = {name: kernel for kernel in PYTHON.kernels for name in kernel.names}
_METHODS = {name: method for method in PYTHON.methods for name in method.names}


def dotted_name(value: Value | Entity) -> str:
    """Of a function or a class, whether its library is outside the tree or in it."""
    match value:
        case External(name):
            return name
        case Entity() as entity:
            return entity.qualified_name
        case Function(entity) | ClassOf(Instance(entity)):
            return entity.qualified_name
    return ""


def decorators_of(solver: Solver, entity: Entity) -> Iterator[tuple[Value, ModuleSource, t.Call]]:
    """What each decorator can be, with the arguments that it is given."""
    for unit, definition, _ in entity.parts:
        for index in definition.decorators:
            term = unit.summary.terms[index]
            call = term if isinstance(term, t.Call) else t.Call(index)
            yield from ((value, unit, call) for value in solver.values(unit, call.callee))


def framework_method(solver: Solver, receiver: Value, name: str) -> FrameworkMethod | None:
    """The method of this name that a library's base class gives the receiver, unless a subclass has its own."""
    method = _METHODS.get(name)
    if method is None:
        return None
    match concrete((receiver.instance if isinstance(receiver, ClassOf) else receiver,)):
        case [Instance(cls)]:
            for ancestor in resolution_order(solver, cls):
                if any(fnmatchcase(dotted_name(ancestor), pattern) for pattern in method.bases):
                    return method
                if isinstance(ancestor, Entity) and name in ancestor.members and name != "__call__":
                    break
    return None


def launch(function: Value, kernel: KernelDecorator) -> Indirect:
    """A kernel with its grid."""
    return Indirect((Hop(function, kernel.reason, kernel.backend),), ANYTHING)


def framework_call(callee: Value, arguments: Arguments) -> Values:
    """What a function or a class of a library gives; nothing if no data file knows it."""
    name, first = dotted_name(callee), arguments.at(0)
    if isinstance(callee, External) and (name in PYTHON.wrappers or name in KERNELS):
        if first == ANYTHING:
            return first
        functions = tuple(value for value in first if isinstance(value, Function | Instance | Indirect | External))
        return tuple(launch(f, KERNELS[name]) if name in KERNELS else f for f in functions) or (callee,)
    if isinstance(callee, External) and name in PYTHON.pipelines:
        steps = [*((values, len(values) == 1) for values in arguments.positional), (arguments.unpacked, False)]
        hops = (Hop(value, PYTHON.pipelines[name], is_sure=is_sure) for values, is_sure in steps for value in values)
        return (Indirect(tuple(hops), ANYTHING),)
    if registry := PYTHON.registries.get(name):
        given = arguments.by_role(registry.parameters)
        parts = (given.get("namespace", ()), given.get("backend", ()))
        match callee:
            case ClassOf(Instance(cls)):
                return (Instance(cls, parts),)
        return (Standard(name, parts),)
    registration = PYTHON.registrations.get(name)
    if registration and registration.defines and "function" in registration.parameters.values():
        given = arguments.by_role(registration.parameters)
        if operator := operator_name(text_of(given.get("name", ()))):
            made = (External(python_name(operator)),)
            return made if "function" in given else wrapped("callable", made)
    return ()
