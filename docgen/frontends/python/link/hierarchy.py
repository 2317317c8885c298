"""Base classes, and the method resolution order."""

from collections.abc import Iterator
from itertools import takewhile

from docgen.frontends.python import terms as t
from docgen.frontends.python.link.annotations import allowed_by, standard_name
from docgen.frontends.python.link.entities import Entity, EntityDefinition, ModuleSource
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.standard_classes import has_attribute
from docgen.frontends.python.link.values import ClassOf, External, Instance, Value, Values

Ancestor = Entity | External

_ENUMS = frozenset({"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "ReprEnum"})
_EMPTY_BASES = frozenset({"object", "Generic", "Protocol", "ABC"})


def class_statement(cls: Entity) -> EntityDefinition:
    """The definition whose bases count. A stub's are the most exact."""
    with_bases = [part for part in cls.parts if part.definition.bases]
    return next((part for part in with_bases if part.unit.is_stub), (with_bases or cls.parts)[0])


def ancestor_of(solver: Solver, unit: ModuleSource, base: int) -> Ancestor:
    """The class that a base names."""
    term = unit.summary.terms[base]
    values = solver.values(unit, term.owner if isinstance(term, t.Subscript) else base)
    for value in values:
        if isinstance(value, ClassOf) and isinstance(value.instance, Instance):
            return value.instance.of
    return next((value for value in values if isinstance(value, External)), External(""))


def direct_bases(solver: Solver, cls: Entity) -> list[Ancestor]:
    """In the order written."""
    unit, definition, _ = class_statement(cls)
    return [ancestor_of(solver, unit, base) for _, base in definition.bases]


def base_instances(solver: Solver, cls: Entity) -> Iterator[Value]:
    """Each base with its type arguments."""
    unit, definition, _ = class_statement(cls)
    for _, base in definition.bases:
        yield from allowed_by(solver.values(unit, base))


def resolution_order(solver: Solver, cls: Entity) -> list[Ancestor]:
    """The class and its ancestors, by C3 linearisation."""
    order = solver.orders.get(cls)
    if order is None:
        solver.orders[cls] = [cls]
        bases = [base for base in direct_bases(solver, cls) if base is not cls]
        lines: list[list[Ancestor]] = [
            list(resolution_order(solver, base)) if isinstance(base, Entity) else [base] for base in bases
        ]
        merged = lines[0] if len(lines) == 1 else _merged([*lines, bases])
        order = solver.orders[cls] = [cls, *(ancestor for ancestor in merged if ancestor is not cls)]
    return order


def _merged(lines: list[list[Ancestor]]) -> list[Ancestor]:
    order: list[Ancestor] = []
    while lines := [line for line in lines if line]:
        free = (line[0] for line in lines if not any(line[0] in other[1:] for other in lines))
        head = next(free, lines[0][0])  # Python would refuse such a class.
        order.append(head)
        lines = [[ancestor for ancestor in line if ancestor != head] for line in lines]
    return order


def find_member(solver: Solver, cls: Entity, name: str, after: Entity | None = None) -> Entity | None:
    """The first definition of a name along the resolution order, from the start or behind the class `after`."""
    order = resolution_order(solver, cls)
    for ancestor in order[order.index(after) + 1 :] if after in order else order:
        if isinstance(ancestor, Entity):
            if name in ancestor.members:
                return ancestor.members[name]
        elif name == "__init__" and standard_name(ancestor) not in _EMPTY_BASES:
            return None
    return None


def is_shadowed_externally(solver: Solver, member: Entity, cls: Entity, after: Entity | None = None) -> bool | None:
    """Whether a class outside the tree defines the name too, earlier in the order. None if that is not known."""
    order = resolution_order(solver, cls)
    start = order.index(after) + 1 if after in order else 0
    earlier = takewhile(lambda ancestor: ancestor is not member.parent, order[start:])
    answers = {has_attribute(ancestor, member.name) for ancestor in earlier if isinstance(ancestor, External)}
    return True if True in answers else None if None in answers else False


def metaclass_of(solver: Solver, cls: Entity) -> Entity | None:
    """The nearest one along the resolution order, if the tree defines it."""
    for ancestor in resolution_order(solver, cls):
        for unit, definition, _ in ancestor.parts if isinstance(ancestor, Entity) else ():
            if definition.metaclass is not None:
                found = ancestor_of(solver, unit, definition.metaclass)
                return found if isinstance(found, Entity) else None
    return None


def derives_from(solver: Solver, cls: Entity, *standard_names: str) -> bool:
    """Whether one of these standard classes is an ancestor."""
    return any(standard_name(ancestor) in standard_names for ancestor in resolution_order(solver, cls))


def is_enum(solver: Solver, cls: Entity) -> bool:
    """Whether the class is an enumeration."""
    return cls.kind == "class" and ("enum" in cls.labels or derives_from(solver, cls, *_ENUMS))


def is_enumerator(solver: Solver, member: Entity) -> bool:
    """Whether the member is one of the constants of an enumeration."""
    if member.kind != "variable" or not isinstance(member.parent, Entity) or "instance" in member.labels:
        return False
    is_reserved = member.name.startswith("__") or (member.name[0] == "_" == member.name[-1])
    has_value = "enum" in member.parent.labels or any(
        part.definition.values or part.unit.is_stub for part in member.parts
    )
    return has_value and not is_reserved and is_enum(solver, member.parent)


def is_instance_of(solver: Solver, value: Value, classes: Values) -> bool:
    """Whether an object surely belongs to the class of one of `classes`, which are objects too."""
    if isinstance(value, Instance):
        order = resolution_order(solver, value.of)
        return any(isinstance(other, Instance) and other.of in order for other in classes)
    family = getattr(value, "family", None)
    return family is not None and any(getattr(other, "family", None) == family for other in classes)
