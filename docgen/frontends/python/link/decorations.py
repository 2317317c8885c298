"""What is settled about definitions before uses are resolved: by their decorators, bases and later docstrings."""

from collections.abc import Sequence

from docgen.frontends.python import terms as t
from docgen.frontends.python.link.entities import Entity, ModuleSource
from docgen.frontends.python.link.frameworks import KERNELS, decorators_of, dotted_name
from docgen.frontends.python.link.hierarchy import derives_from, find_member
from docgen.frontends.python.link.members import look_up
from docgen.frontends.python.link.records import add_constructor
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import ClassOf, Instance
from docgen.frontends.python.summary import mangled


def complete_entities(solver: Solver, units: Sequence[ModuleSource]) -> None:
    """Each step needs those before it."""
    entities = list(dict.fromkeys(entity for unit in units for entity in unit.entities))
    for entity in entities:
        if entity.kind == "function":
            _apply_decorators(solver, entity)
            solver.report_limit(entity.parts[0].unit, entity.parts[0].definition.location.line)
    _find_inherited_fields(solver, entities)
    for entity in entities:
        if entity.kind == "class":
            add_constructor(solver, entity)
    for unit in units:
        _assign_docstrings(solver, unit)


def _apply_decorators(solver: Solver, function: Entity) -> None:
    decorators = [value for value, _, _ in decorators_of(solver, function)]
    for decorator in decorators:
        if kernel := KERNELS.get(dotted_name(decorator)):
            function.kernel = kernel
            if any(dotted_name(other) in kernel.entry_points for other in decorators):
                function.add_label("kernel")
        match decorator:
            case ClassOf(Instance(cls)) if derives_from(solver, cls, "property", "cached_property"):
                function.add_label("property")


def _find_inherited_fields(solver: Solver, entities: Sequence[Entity]) -> None:
    """`self.name = ...` makes no new field if a base has that property, or that field and this is no initialiser."""
    for field in (entity for entity in entities if entity.kind == "variable"):
        cls = field.parent
        if isinstance(cls, Entity) and all("instance" in part.definition.labels for part in field.parts):
            inherited = find_member(solver, cls, mangled(field.name, cls.name), cls)
            if inherited and ("late" in field.labels or "property" in inherited.labels):
                field.inherited = inherited
    for field in entities:
        seen = {field}
        while field.inherited and field.inherited.inherited and field.inherited not in seen:
            seen.add(field.inherited)
            field.inherited = field.inherited.inherited


def _assign_docstrings(solver: Solver, unit: ModuleSource) -> None:
    for index, comment in unit.summary.docstrings:
        term = unit.summary.terms[index]
        if isinstance(term, t.Attribute):
            found = [referent for referent, _ in look_up(solver, solver.values(unit, term.owner), term.name).found]
        else:
            found = list(solver.names.of_term(unit, term))
        for entity in found:
            if isinstance(entity, Entity):
                entity.docstrings.append(comment)
        solver.report_limit(unit, comment.line)
