"""The constructor that a decorator such as `dataclass` makes of a class's fields."""

from collections.abc import Callable

from msgspec.structs import replace

from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import PYTHON, RecordDecorator
from docgen.frontends.python.link.annotations import standard_name
from docgen.frontends.python.link.entities import Entity, EntityDefinition, RecordField
from docgen.frontends.python.link.frameworks import decorators_of, dotted_name
from docgen.frontends.python.link.hierarchy import resolution_order
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.values import text_of
from docgen.frontends.python.summary import Definition
from docgen.frontends.python_signatures import Link, read_signature
from docgen.model.declarations import Declaration

_RECORDS = {name: record for record in PYTHON.records for name in record.names}


def add_constructor(solver: Solver, cls: Entity) -> None:
    """Give a record class its `__init__`, unless it has one or asks for none."""
    found = _decorator(solver, cls)
    if found is None or found[1].get("init") == "False" or "__init__" in cls.members or not cls.id:
        return
    ancestors = (ancestor for ancestor in reversed(resolution_order(solver, cls)) if isinstance(ancestor, Entity))
    fields = {name: field for ancestor in ancestors for name, field in _own_fields(solver, ancestor).items()}
    unit, statement, position = cls.parts[0]
    place = replace(statement.location, role="declaration")
    definition = Definition("__init__", "function", position, place, labels=["generated"])
    constructor = Entity(f"{cls.id}.__init__", "__init__", f"{cls.qualified_name}.__init__", cls)
    constructor.all_parts.append(EntityDefinition(unit, definition, position))
    constructor.fields = [field for field in fields.values() if field]
    cls.members["__init__"] = constructor


def constructor_declaration(
    fields: list[RecordField], declared: Callable[[EntityDefinition], Declaration]
) -> Declaration:
    """`declared` gives a field's declaration, with its links."""
    text, has_marker = "def __init__(self", False
    links: list[Link] = []
    for field in sorted(fields, key=lambda field: field.is_keyword_only):
        text += f", *, {field.name}" if field.is_keyword_only and not has_marker else f", {field.name}"
        has_marker = field.is_keyword_only
        annotation = declared(field.part).type.pieces
        text += ": " if annotation else ""
        for piece in annotation:
            links += [(len(text), len(text) + len(piece.text), piece.target)] if piece.target else []
            text += piece.text
        text += (" = " if annotation else "=") + field.default if field.default else ""
    return read_signature(text + ") -> None", links)


def _decorator(solver: Solver, cls: Entity) -> tuple[RecordDecorator, dict[str, str]] | None:
    for value, unit, call in decorators_of(solver, cls):
        if record := _RECORDS.get(dotted_name(value)):
            return record, {name: text_of(solver.values(unit, term)) for name, term in call.keywords}
    return None


def _own_fields(solver: Solver, cls: Entity) -> dict[str, RecordField | None]:
    """None for a field that the constructor does not take."""
    found = _decorator(solver, cls)
    if found is None:
        return {}
    record, settings = found
    is_keyword_only = settings.get("kw_only") == "True"
    fields: dict[str, RecordField | None] = {}
    for member in cls.members.values():
        part = member.parts[0]
        if member.kind != "variable" or "instance" in part.definition.labels:
            continue
        annotation, options = _annotation_name(solver, part), _field_options(solver, part, record)
        is_annotated = part.definition.annotation is not None and (
            record.annotated or settings.get("auto_attribs") == "True"
        )
        if annotation == "KW_ONLY":
            is_keyword_only = True
        elif annotation != "ClassVar" and (is_annotated or options is not None):
            default = part.definition.initial_value if options is None else _default(options)
            options = options or {}
            name = options.get("alias", "").strip("'\"") or member.name.lstrip("_" if record.strips_underscores else "")
            field = RecordField(name, part, default, options.get("kw_only", str(is_keyword_only)) == "True")
            fields[member.name] = None if options.get("init") == "False" else field
    return fields


def _annotation_name(solver: Solver, part: EntityDefinition) -> str:
    index = part.definition.annotation or t.UNKNOWN
    term = part.unit.summary.terms[index]
    values = solver.values(part.unit, term.owner if isinstance(term, t.Subscript) else index)
    return standard_name(values[0]) if values else ""


def _field_options(solver: Solver, part: EntityDefinition, record: RecordDecorator) -> dict[str, str] | None:
    """The arguments of the `field(...)` that a variable is given; None if it is given anything else."""
    call = part.unit.summary.terms[next(iter(part.definition.values), t.UNKNOWN)]
    callees = solver.values(part.unit, call.callee) if isinstance(call, t.Call) else ()
    return part.definition.options if any(dotted_name(v) in record.field_functions for v in callees) else None


def _default(options: dict[str, str]) -> str:
    factory = options.get("default_factory") or options.get("factory")
    if factory:
        return f"{factory}()" if factory.replace(".", "").isidentifier() else "..."
    return options.get("default") or options.get("0", "").removeprefix("...")
