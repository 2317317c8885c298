"""The values of each kind of term."""

from docgen.frontends.python import terms as t
from docgen.frontends.python.link import operators
from docgen.frontends.python.link.annotations import allowed_by
from docgen.frontends.python.link.calls import arguments_of, call
from docgen.frontends.python.link.entities import Entity, ModuleSource
from docgen.frontends.python.link.generics import type_parameters
from docgen.frontends.python.link.hierarchy import is_instance_of
from docgen.frontends.python.link.members import (
    attribute_values,
    declared_values,
    entity_values,
    is_known,
    look_up,
    referent_values,
)
from docgen.frontends.python.link.solver import Rule, Solver
from docgen.frontends.python.link.values import (
    ANYTHING,
    NONE,
    SELF,
    ClassOf,
    Function,
    Instance,
    Standard,
    TypeForm,
    TypeVariable,
    Values,
    concrete,
    text_of,
    union,
    wrapped,
)


def _named(solver: Solver, unit: ModuleSource, term: t.Term) -> Values:
    return referent_values(solver, solver.names.of_term(unit, term))


def _defined(solver: Solver, unit: ModuleSource, term: t.Defined) -> Values:
    entity = unit.entities[term.definition]
    if term.value is None or entity.kind != "variable" or isinstance(entity.parent, Entity):
        return entity_values(solver, entity)
    assigned, declared = solver.values(unit, term.value), declared_values(solver, entity)
    return _most_exact(solver, declared, assigned) if declared else assigned


def _most_exact(solver: Solver, declared: Values, assigned: Values) -> Values:
    """An assigned object counts if it is known to be of the declared class, or of one derived from it."""
    if declared == ANYTHING:
        return assigned if is_known(assigned) and assigned != (NONE,) else declared
    is_generic = any(isinstance(value, Instance) and value.arguments for value in declared)
    objects = concrete(assigned)
    fits = all(isinstance(value, Instance) and is_instance_of(solver, value, declared) for value in objects)
    return assigned if objects and fits and not is_generic else declared


def _declared(solver: Solver, unit: ModuleSource, term: t.Declared) -> Values:
    return _most_exact(solver, allowed_by(solver.values(unit, term.annotation)), solver.values(unit, term.value))


def _assigned(solver: Solver, unit: ModuleSource, term: t.Assigned) -> Values:
    usual, assigned = solver.values(unit, term.attribute), solver.values(unit, term.value)
    attribute = unit.summary.terms[term.attribute]
    if isinstance(attribute, t.Attribute):
        for member, _ in look_up(solver, solver.values(unit, attribute.owner), attribute.name).found:
            if isinstance(member, Entity) and member.kind != "variable":
                return usual
            if isinstance(member, Entity) and declared_values(solver, member):
                return _most_exact(solver, usual, assigned)
    is_container = any(isinstance(value, Standard) and value.arguments for value in assigned)
    return assigned if not is_container or not is_known(usual) else usual


def _narrowed(solver: Solver, unit: ModuleSource, term: t.Narrowed) -> Values:
    values, named = solver.values(unit, term.value), solver.values(unit, term.classes)
    is_tuple = [isinstance(value, Standard) and value.family in ("tuple", "iterable") for value in named]
    classes = allowed_by(operators.elements(solver, named) if any(is_tuple) else named)
    members = [value for value in values if all(is_instance_of(solver, v, classes) for v in concrete((value,)))]
    if not term.holds:
        return tuple(value for value in values if value not in members)
    others = concrete(tuple(value for value in values if value not in members))
    wider = [value for value in others if isinstance(value, Instance)]
    if members and is_known(others or values):
        classes = tuple(cls for cls in classes if is_instance_of(solver, cls, tuple(wider)))
    elif not is_known(classes):
        return union([tuple(wider), classes])
    return union([tuple(members), classes])


def _receiver(solver: Solver, unit: ModuleSource, term: t.SelfParameter) -> Values:
    cls = unit.entities[term.definition]
    itself = TypeVariable(SELF, (Instance(cls, tuple((parameter,) for parameter in type_parameters(solver, cls))),))
    return (ClassOf(itself) if term.is_class else itself,)


def _call(solver: Solver, unit: ModuleSource, term: t.Call) -> Values:
    callees = solver.values(unit, term.callee)
    if callees == ANYTHING:
        return ANYTHING
    return call(solver, unit, callees, arguments_of(solver, unit, term))


def _operator(solver: Solver, unit: ModuleSource, term: t.Operator) -> Values:
    right = () if term.right is None else solver.values(unit, term.right)
    left = solver.values(unit, term.left)
    return (
        ANYTHING
        if left == ANYTHING and term.method != "__or__"
        else operators.operate(solver, term.method, left, right)
    )


def _subscript(solver: Solver, unit: ModuleSource, term: t.Subscript) -> Values:
    owners = solver.values(unit, term.owner)
    if owners == ANYTHING:
        return ANYTHING
    return operators.subscript(solver, owners, [solver.values(unit, index) for index in term.indexes])


def _display(solver: Solver, unit: ModuleSource, term: t.Display) -> Values:
    if term.family == "tuple" and term.items:
        return wrapped("tuple", *(_shallow(solver.values(unit, index)) for index in term.items))
    items = _shallow(solver.any_of(unit, term.items))
    if term.family != "dict":
        return wrapped("iterable", items)
    names = [text_of(solver.values(unit, key)) for key in term.keys]
    entries = zip(names, (solver.values(unit, item) for item in term.items), strict=True) if all(names) else ()
    callables = tuple(entry for entry in entries if not any(isinstance(value, Standard) for value in entry[1]))
    return (Standard("mapping", (_shallow(solver.any_of(unit, term.keys)), items), entries=callables),)


def _shallow(values: Values, depth: int = 0) -> Values:
    """Containers in containers are cut off at a depth, because each level multiplies the work."""
    return union(
        (Standard(v.family, tuple(_shallow(part, depth + 1) for part in v.arguments) if depth < 3 else ()),)
        if isinstance(v, Standard) and v.arguments
        else (v,)
        for v in values
    )


def _type_parameter(solver: Solver, unit: ModuleSource, term: t.TypeParameter) -> Values:
    bound = allowed_by(solver.values(unit, term.bound)) if term.bound else ()
    return (TypeForm((TypeVariable(term.name, bound),)),)


RULES: dict[type, Rule] = {
    t.Unknown: lambda solver, unit, term: ANYTHING,
    t.Keyword: lambda solver, unit, term: ANYTHING,
    t.Constant: lambda solver, unit, term: (Standard(term.type, (), term.text),),
    t.Undecorated: lambda solver, unit, term: (Function(unit.entities[term.definition]),),
    t.Copy: lambda solver, unit, term: solver.values(unit, term.value),
    t.Either: lambda solver, unit, term: solver.any_of(unit, term.options),
    t.Attribute: lambda solver, unit, term: attribute_values(solver, solver.values(unit, term.owner), term.name),
    t.Unpacked: lambda solver, unit, term: operators.unpacked(solver, solver.values(unit, term.value), term.position),
    t.Defined: _defined,
    t.Declared: _declared,
    t.Assigned: _assigned,
    t.Narrowed: _narrowed,
    t.SelfParameter: _receiver,
    t.TypeParameter: _type_parameter,
    t.Call: _call,
    t.Operator: _operator,
    t.Subscript: _subscript,
    t.Display: _display,
    **dict.fromkeys((t.Global, t.Imported, t.Starred, t.Fallback), _named),
}
