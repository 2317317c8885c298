"""What a call gives, and which functions it runs."""

from functools import partial

from docgen.frontends.python.link.annotations import allowed_by
from docgen.frontends.python.link.entities import Entity, ModuleSource
from docgen.frontends.python.link.functions import Arguments, argument_bindings, result_of, signatures
from docgen.frontends.python.link.generics import Bindings, type_parameters, unify
from docgen.frontends.python.link.hierarchy import class_statement, find_member
from docgen.frontends.python.link.members import declared_values
from docgen.frontends.python.link.operators import special_method
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.standard_library import standard_call, standard_method_call
from docgen.frontends.python.link.values import (
    ANYTHING,
    ClassOf,
    External,
    Function,
    Instance,
    Standard,
    StandardMethod,
    TypeForm,
    Value,
    Values,
    argument,
    concrete,
    union,
)


def call(solver: Solver, unit: ModuleSource, callees: Values, arguments: Arguments) -> Values:
    """What calling any of these gives."""
    return union(_call(solver, unit, callee, arguments) for callee in callees)


def _call(solver: Solver, unit: ModuleSource, callee: Value, arguments: Arguments) -> Values:
    match callee:
        case Function():
            return result_of(solver, callee, arguments)
        case ClassOf(Instance(cls, ())):
            return (_constructed(solver, cls, arguments),)
        case ClassOf() | TypeForm():
            return allowed_by((callee,))
        case External():
            return standard_call(solver, unit, callee, arguments, partial(call, solver, unit))
        case StandardMethod():
            return standard_method_call(solver, callee, arguments)
        case Standard("callable"):
            return argument(callee, 0)
        case Standard("NoneType"):
            return ()
    return union(result_of(solver, f, arguments) for f in special_method(solver, callee, "__call__")) or ANYTHING


def _constructed(solver: Solver, cls: Entity, arguments: Arguments) -> Instance:
    """The arguments of a generic class's constructor give its type arguments."""
    statement = class_statement(cls).definition
    parameters = type_parameters(solver, cls) if statement.bases or statement.type_parameters else []
    if not parameters:
        return Instance(cls)
    bindings: Bindings = {}
    initialiser = find_member(solver, cls, "__init__")
    if initialiser and initialiser.kind == "function":
        for part in signatures(initialiser):
            bindings = argument_bindings(solver, part, Function(initialiser, Instance(cls)), arguments) | bindings
    else:
        fields = (member for member in cls.members.values() if member.kind == "variable")
        for position, field in enumerate(fields):
            unify(solver, declared_values(solver, field), arguments.at(position, field.name), bindings)
    return Instance(cls, tuple(bindings.get(parameter.name) or parameter.bound or ANYTHING for parameter in parameters))


def functions_run(solver: Solver, callee: Value) -> list[Entity]:
    """What runs when a value is called: a function, a class with its constructors, or `__call__`."""
    if isinstance(callee, Function):
        return [callee.of]
    if isinstance(callee, ClassOf):
        classes = [value.of for value in concrete((callee.instance,)) if isinstance(value, Instance)]
        steps = ("__new__", "__init__", "__post_init__")
        return [*classes, *filter(None, (find_member(solver, cls, step) for cls in classes for step in steps))]
    return [function.of for function in special_method(solver, callee, "__call__")]
