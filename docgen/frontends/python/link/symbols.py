"""Entities to the symbols of the model."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from docgen.frontends.python import terms as t
from docgen.frontends.python.link import hierarchy
from docgen.frontends.python.link.annotations import FAMILY, standard_name
from docgen.frontends.python.link.entities import Entity, EntityDefinition, Module, ModuleSource
from docgen.frontends.python.link.members import entity_values
from docgen.frontends.python.link.names import is_private
from docgen.frontends.python.link.public_names import offered_names
from docgen.frontends.python.link.records import constructor_declaration
from docgen.frontends.python.link.solver import Solver
from docgen.frontends.python.link.targets import ResolvedUse
from docgen.frontends.python.link.values import ClassOf, Standard, TypeForm, TypeVariable
from docgen.frontends.python.source import is_cython
from docgen.frontends.python.summary import mangled
from docgen.model.declarations import Declaration
from docgen.model.symbols import Base, Kind, Language, Location, Symbol

_INTERNAL_LABELS = frozenset(
    {"accessor", "alias", "contextmanager", "enum", "late", "overload", "property", "prototype"}
)
_MAIN_GUARDS = ('__name__ == "__main__"', "__name__ == '__main__'")


class SymbolWriter:
    """`found` has the targets of each used term, which become the links of signatures."""

    def __init__(self, solver: Solver, found: Mapping[ModuleSource, Mapping[int, list[ResolvedUse]]]) -> None:
        self._solver = solver
        self._found = found
        self._offered = offered_names(solver.names)

    def symbols(self, module: Module) -> Iterator[Symbol]:
        """The module and all that is in it, in source order."""
        yield _module_symbol(module)
        yield from self._members(module, None)

    def _members(self, holder: Module | Entity, public_prefix: str | None) -> Iterator[Symbol]:
        for entity in sorted(holder.members.values(), key=_source_order):
            if entity.id and (entity.inherited is None or "late" not in entity.labels):
                public_name = f"{public_prefix}.{entity.name}" if public_prefix else self._offered.get(entity)
                public_name = None if public_name == entity.qualified_name else public_name
                yield self._symbol(entity, holder, public_name)
                if entity.kind == "class":
                    yield from self._members(entity, public_name)

    def _symbol(self, entity: Entity, holder: Module | Entity, public_name: str | None) -> Symbol:
        assert entity.id
        shown, *overloads = _shown_parts(entity)
        symbol = Symbol(entity.id, entity.name, entity.qualified_name, self._kind(entity), Language.PYTHON, holder.id)
        value = next(filter(None, (part.definition.initial_value for part in entity.parts)), "")
        symbol.declaration = replace(self._declaration(shown), initializer=value)
        if entity.fields is not None:
            symbol.declaration = constructor_declaration(entity.fields, self._declaration)
        symbol.overloads = [self._declaration(part) for part in overloads]
        symbol.labels = [label for label in entity.labels if label not in _INTERNAL_LABELS]
        parts = sorted(entity.parts, key=lambda part: (part.unit.is_stub, not _is_implementation(part)))
        symbol.locations = list(dict.fromkeys(map(_location, parts)))
        symbol.comments = [*entity.docstrings, *(comment for part in parts for comment in part.definition.comments)]
        for binding in (part.unit.bound[part.position] for part in parts if part.unit.bound):
            symbol.locations = list(dict.fromkeys([*binding.locations, *symbol.locations]))
            symbol.overloads = symbol.overloads if shown.unit.is_stub else binding.overloads
        conditions = {place.condition for place in symbol.locations}
        symbol.condition = conditions.pop() if len(conditions) == 1 else None
        symbol.public_name = public_name
        symbol.supplies = [name for part in parts for name in part.definition.supplies]
        is_hidden = is_private(entity.name) or entity.name == "__all__" or symbol.condition in _MAIN_GUARDS
        symbol.access = "private" if is_hidden and entity not in self._offered else "public"
        if entity.kernel and "kernel" not in symbol.labels:
            symbol.labels.append("device")
        if symbol.kind in (Kind.CLASS, Kind.ENUM):
            self._describe_class(entity, symbol)
        elif entity.kind == "function" and isinstance(holder, Entity):
            symbol.overrides = self._overridden(entity, holder)
        if entity.kind == "function" and any(part.definition.yields for part in entity.parts):
            symbol.labels += [] if "contextmanager" in entity.labels else ["generator"]
        return symbol

    def _kind(self, entity: Entity) -> Kind:
        solver, is_member = self._solver, isinstance(entity.parent, Entity)
        if entity.kind == "class" and "alias" not in entity.labels:
            return Kind.ENUM if hierarchy.is_enum(solver, entity) else Kind.CLASS
        if entity.kind == "function":
            return Kind.FUNCTION if not is_member else Kind.PROPERTY if "property" in entity.labels else Kind.METHOD
        if hierarchy.is_enumerator(solver, entity):
            return Kind.ENUMERATOR
        if "property" in entity.labels:
            return Kind.PROPERTY
        if "alias" in entity.labels or (not is_member and self._is_alias(entity)):
            return Kind.TYPEDEF
        if is_member and any(isinstance(v, Standard) and v.family == "property" for v in entity_values(solver, entity)):
            return Kind.PROPERTY
        return Kind.FIELD if is_member else Kind.VARIABLE

    def _is_alias(self, variable: Entity) -> bool:
        unit, definition, _ = variable.parts[0]
        if definition.annotation is not None or len(definition.values) != 1:
            return False
        match self._solver.values(unit, definition.values[0]):
            case [TypeForm([TypeVariable()])]:
                return False
            case [TypeForm()]:
                return True
            case [ClassOf()]:
                return not isinstance(unit.summary.terms[definition.values[0]], t.Call)
            case [value]:
                return standard_name(value) in (*FAMILY, "int", "float", "str", "bytes", "Any")
        return False

    def _declaration(self, part: EntityDefinition) -> Declaration:
        if part.unit.bound:
            return part.unit.bound[part.position].declaration

        def target_of(use: str) -> str:
            found = self._found[part.unit][part.unit.summary.uses[int(use)].term]
            return next((target.id if target.exact else "" for target in found if target.is_spelled), "")

        return part.definition.declaration.retargeted(target_of)

    def _describe_class(self, cls: Entity, symbol: Symbol) -> None:
        texts = (text for text, _ in hierarchy.class_statement(cls).definition.bases)
        bases = hierarchy.direct_bases(self._solver, cls)
        ids = (base.id if isinstance(base, Entity) and base is not cls else None for base in bases)
        symbol.bases = [Base(text, found) for text, found in zip(texts, ids, strict=True)]
        if any(standard_name(base) == "Protocol" for base in bases):
            symbol.labels.append("protocol")

    def _overridden(self, method: Entity, cls: Entity) -> list[str]:
        """What each base would supply, but for what another of those overrides already."""
        if method.name in ("__init__", "__new__"):
            return []
        solver, key = self._solver, mangled(method.name, cls.name)
        bases = (base for base in hierarchy.direct_bases(solver, cls) if isinstance(base, Entity))
        found = {member: None for base in bases if (member := hierarchy.find_member(solver, base, key))}
        holders = [member.parent for member in found if isinstance(member.parent, Entity)]
        hidden = {ancestor for holder in holders for ancestor in hierarchy.resolution_order(solver, holder)[1:]}
        return [m.id for m in found if m.id and m.kind == "function" and m.parent not in hidden and m is not method]


def _module_symbol(module: Module) -> Symbol:
    name = module.name.rpartition(".")[2]
    symbol = Symbol(
        module.id, name, module.name, Kind.MODULE, Language.PYTHON, module.parent.id if module.parent else None
    )
    symbol.labels = ["package"] if module.is_package else []
    for unit in module.units:
        summary = unit.summary
        if unit.bound:
            symbol.labels += ["extension"]
            symbol.locations += unit.bound[-1].locations
        else:
            whole = Location(summary.path, 1, 0, "definition", 1, summary.last_line)
            symbol.locations.append(replace(whole, role="declaration") if unit.is_stub else whole)
        if summary.comment and not symbol.comments:
            symbol.comments = [summary.comment]
    return symbol


def _source_order(entity: Entity) -> tuple[bool, str, int, int]:
    unit, definition, position = entity.parts[0]
    if unit.bound:
        return False, "", 0, position
    return unit.is_stub, unit.summary.path, definition.location.line, definition.location.column


def _is_implementation(part: EntityDefinition) -> bool:
    return not {"overload", "accessor", "prototype"} & set(part.definition.labels)


def _location(part: EntityDefinition) -> Location:
    is_declaration = part.unit.is_stub or (
        {"overload", "prototype"} & set(part.definition.labels) and not part.unit.bound
    )
    return replace(part.definition.location, role="declaration") if is_declaration else part.definition.location


def _shown_parts(entity: Entity) -> list[EntityDefinition]:
    """The definition whose signature is shown, and then the overloads. A stub knows the types best."""
    stubs = [part for part in entity.parts if part.unit.is_stub and not is_cython(part.unit.summary.path)]
    parts = stubs if stubs and (entity.kind != "class" or stubs[0].definition.bases) else entity.parts
    overloads = [part for part in parts if "overload" in part.definition.labels]
    main = next(filter(_is_implementation, parts), None)
    if entity.kind == "variable":
        main = next((part for part in parts if part.definition.annotation is not None), main)
    return [main, *overloads] if main else overloads or parts[:1]
