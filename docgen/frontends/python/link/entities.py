"""Modules and what they define. A stub, a source file and a binding of one name make one entity."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from docgen.frontends.python import terms as t
from docgen.frontends.python.libraries import KernelDecorator
from docgen.frontends.python.link.layout import ModulePath, is_stub
from docgen.frontends.python.summary import MODULE, NO_PARENT, Definition, FileSummary, mangled
from docgen.model.symbols import RawComment, Symbol


@dataclass(eq=False, repr=False)
class Module:
    """A namespace package has no units."""

    id: str
    name: str
    place: ModulePath
    is_package: bool = False
    parent: "Module | None" = None
    units: "list[ModuleSource]" = field(default_factory=list)
    """Source first, then bindings, then stubs."""
    members: "dict[str, Entity]" = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class ModuleSource:
    """A file of a module, or what native code binds into it."""

    summary: FileSummary
    module: Module
    folder: ModulePath
    bound: list[Symbol] | None = None
    """For a binding: the symbol of each definition, and last that of the module."""
    entities: "list[Entity]" = field(default_factory=list)
    """That of each definition."""

    @property
    def is_stub(self) -> bool:
        """Whether its file only declares."""
        return is_stub(self.summary.path)


class EntityDefinition(NamedTuple):
    """One of the definitions of an entity."""

    unit: ModuleSource
    definition: Definition
    position: int


class RecordField(NamedTuple):
    """A field, as the parameter of a generated constructor."""

    name: str
    part: EntityDefinition
    default: str
    is_keyword_only: bool


@dataclass(eq=False, repr=False)
class Entity:
    """A class, a function or a variable. One that is local to a function has no id, but still has a type."""

    id: str | None
    name: str
    qualified_name: str
    parent: "Entity | Module | None"
    all_parts: list[EntityDefinition] = field(default_factory=list)
    members: "dict[str, Entity]" = field(default_factory=dict)
    inherited: "Entity | None" = None
    """The member of a base class that `self.name = ...` sets, and that uses of this one lead to."""
    alternatives: "list[Entity]" = field(default_factory=list)
    """The earlier functions of its name under the same decorator, which may choose among them."""
    kernel: KernelDecorator | None = None
    """What compiles it for a device."""
    fields: list[RecordField] | None = None
    """Those that a generated constructor takes."""
    docstrings: list[RawComment] = field(default_factory=list)
    """Those that code assigns to it."""

    @cached_property
    def kind(self) -> str:
        """After `def f` and `f = wrap(f)`, `f` is a function. Of a bound name, a stub knows best."""
        written = [part for part in self.all_parts if not part.unit.bound]
        kinds = {part.definition.kind for part in written or self.all_parts}
        return "class" if "class" in kinds else "function" if "function" in kinds else "variable"

    @cached_property
    def parts(self) -> list[EntityDefinition]:
        """The definitions of its own kind, and its binding."""
        return [part for part in self.all_parts if part.definition.kind == self.kind or part.unit.bound]

    @cached_property
    def labels(self) -> list[str]:
        """Those of all its definitions."""
        return list(dict.fromkeys(label for part in self.parts for label in part.definition.labels))

    def add_label(self, label: str) -> None:
        """For what only linking shows."""
        if label not in self.labels:
            self.labels.append(label)


def add_entities(unit: ModuleSource) -> None:
    """Give each definition of a unit its entity, which other definitions of the name may share."""
    counts: Counter[tuple[int, str]] = Counter()
    for position, definition in enumerate(unit.summary.definitions):
        name = definition.name
        entity = Entity(None, name, name, None)
        if definition.parent != NO_PARENT:
            holder = unit.module if definition.parent == MODULE else unit.entities[definition.parent]
            key, entity.parent = name if isinstance(holder, Module) else mangled(name, holder.name), holder
            entity.qualified_name = f"{holder.name if isinstance(holder, Module) else holder.qualified_name}.{name}"
            if holder.id and definition.native is None:
                entity.id = f"{holder.id}{':' if isinstance(holder, Module) else '.'}{name}"
            if definition.is_redefinition and key in holder.members:
                counts[definition.parent, key] += 1
                _displace(holder.members, key, entity, counts[definition.parent, key])
                entity.alternatives = _alternatives(
                    unit, definition, holder.members[f"{key}#{counts[definition.parent, key]}"]
                )
            entity = holder.members.setdefault(key, entity)
        entity.all_parts.append(EntityDefinition(unit, definition, position))
        unit.entities.append(entity)


def _displace(members: dict[str, Entity], key: str, later: Entity, count: int) -> None:
    """The name now means the later function. The earlier one stays a member, under a key that no code can spell."""
    members[f"{key}#{count}"] = members.pop(key)
    later.id = later.id and f"{later.id}#{count + 1}"


def _alternatives(unit: ModuleSource, definition: Definition, earlier: Entity) -> list[Entity]:
    def decorators(of: Definition) -> set[int]:
        terms = unit.summary.terms
        return {term.callee if isinstance(term := terms[index], t.Call) else index for index in of.decorators}

    is_shared = definition.name != "_" and decorators(definition) & decorators(earlier.all_parts[-1].definition)
    return [*earlier.alternatives, earlier] if is_shared else []
