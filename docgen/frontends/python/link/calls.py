"""What a call gives, and which functions it runs."""

from functools import partial

from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON
from docgen.frontends.python.link.annotations import allowed_by
from docgen.frontends.python.link.entities import Entity, ModuleSource
from docgen.frontends.python.link.frameworks import framework_call
from docgen.frontends.python.link.functions import Arguments, argument_bindings, result_of, signatures
from docgen.frontends.python.link.generics import Bindings, type_parameters, unify
from docgen.frontends.python.link.hierarchy import class_statement, derives_from, find_member
from docgen.frontends.python.link.members import declared_values, supplied_method
from docgen.frontends.python.link.operators import special_method
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.standard_library import standard_call, standard_method_call
from docgen.frontends.python.link.values import (
    ANYTHING,
    ClassOf,
    External,
    Function,
    Hop,
    Indirect,
    Instance,
    NativeName,
    Standard,
    StandardMethod,
    TypeForm,
    Value,
    Values,
    argument,
    concrete,
    union,
    wrapped,
)

_CONSTRUCTION = ("__new__", "__init__", "__post_init__")


def arguments_of(solver: Solver, unit: ModuleSource, term: t.Call) -> Arguments:
    """What a call passes."""
    positional = [solver.values(unit, index) for index in term.arguments]
    keywords = {name: solver.values(unit, index) for name, index in term.keywords}
    return Arguments(positional, keywords, term.open, solver.any_of(unit, term.unpacked) if term.unpacked else ())


def call(solver: Solver, unit: ModuleSource, callees: Values, arguments: Arguments) -> Values:
    """What calling any of these gives."""
    return union(_call(solver, unit, callee, arguments) for callee in callees)


def _call(solver: Solver, unit: ModuleSource, callee: Value, arguments: Arguments) -> Values:
    if made := framework_call(callee, arguments):
        return made
    match callee:
        case Function():
            return result_of(solver, callee, arguments)
        case Indirect():
            return callee.result
        case ClassOf(Instance(cls)) if derives_from(solver, cls, "property") and not find_member(
            solver, cls, "__get__"
        ):
            return wrapped("property", arguments.at(0, "fget"))
        case External(name) if name in PYTHON.callers:
            return call(solver, unit, arguments.at(0), Arguments(open=True)) or ANYTHING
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
    if supplied := supplied_method(solver, callee, "__call__"):
        return supplied.result
    return union(result_of(solver, f, arguments) for f in special_method(solver, callee, "__call__")) or ANYTHING


def _constructed(solver: Solver, cls: Entity, arguments: Arguments) -> Instance:
    """The arguments of a generic class's constructor give its type arguments."""
    statement = class_statement(cls).definition
    parameters = type_parameters(solver, cls) if statement.bases or statement.type_parameters else []
    if not parameters:
        return Instance(cls)
    bindings: Bindings = {}
    initialiser = find_member(solver, cls, "__init__")
    if initialiser and initialiser.kind == "function" and initialiser.fields is None:
        for part in signatures(initialiser):
            bindings = argument_bindings(solver, part, Function(initialiser, Instance(cls)), arguments) | bindings
    else:
        fields = (member for member in cls.members.values() if member.kind == "variable")
        for position, field in enumerate(fields):
            unify(solver, declared_values(solver, field), arguments.at(position, field.name), bindings)
    return Instance(cls, tuple(bindings.get(parameter.name) or parameter.bound or ANYTHING for parameter in parameters))


def functions_run(solver: Solver, callee: Value) -> list[Hop]:
    """What runs when a value is called: a function, a class with its constructors, `__call__`, or a library's hops."""
    match callee:
        case Function() | NativeName() | External():
            return [Hop(callee)]
        case ClassOf(instance):
            classes = [value for value in concrete((instance,)) if isinstance(value, Instance)]
            steps = (find_member(solver, cls.of, step) for cls in classes for step in _CONSTRUCTION)
            return [*(Hop(ClassOf(cls)) for cls in classes), *(Hop(Function(step)) for step in steps if step)]
        case Indirect(hops):
            return [
                Hop(run.callee, run.reason or hop.reason, run.backend or hop.backend, run.is_sure and hop.is_sure)
                for hop in hops
                for run in functions_run(solver, hop.callee)
            ]
    supplied = supplied_method(solver, callee, "__call__")
    return [
        *map(Hop, special_method(solver, callee, "__call__")),
        *(functions_run(solver, supplied) if supplied else ()),
    ]
