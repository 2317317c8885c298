"""Modules and what they define. A stub, a source file and a binding of one name make one entity."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from docgen.frontends.python.link.layout import ModulePath
from docgen.frontends.python.summary import MODULE, NO_PARENT, Definition, FileSummary, mangled
from docgen.model.symbols import Symbol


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
        """Whether it is a `.pyi` file."""
        return self.summary.path.lower().endswith(".pyi")


class EntityDefinition(NamedTuple):
    """One of the definitions of an entity."""

    unit: ModuleSource
    definition: Definition
    position: int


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


def add_entities(unit: ModuleSource) -> None:
    """Give each definition of a unit its entity, which other definitions of the name may share."""
    module = unit.module
    for position, definition in enumerate(unit.summary.definitions):
        name = definition.name
        if definition.parent == NO_PARENT:
            entity = Entity(None, name, name, None)
        elif definition.parent == MODULE:
            entity = module.members.setdefault(
                name, Entity(f"{module.id}:{name}", name, f"{module.name}.{name}", module)
            )
        else:
            outer = unit.entities[definition.parent]
            entity = Entity(outer.id and f"{outer.id}.{name}", name, f"{outer.qualified_name}.{name}", outer)
            entity = outer.members.setdefault(mangled(name, outer.name), entity)
        entity.all_parts.append(EntityDefinition(unit, definition, position))
        unit.entities.append(entity)
