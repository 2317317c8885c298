"""The name under which a package offers each of its symbols."""

from collections.abc import Iterable

from docgen.frontends.python.link.entities import Entity, Module
from docgen.frontends.python.link.names import NameResolver, is_private, name_rank


def offered_names(names: NameResolver) -> dict[Entity, str]:
    """The best dotted name of each symbol that a package re-exports or some `__all__` lists."""
    offered: dict[Entity, str] = {}
    packages = names.stars.set_of(module for module in names.modules.all if module.is_package)
    for module in names.modules.all:
        has_all, takers = names.exports(module) is not None, names.stars.takers(module)
        if not (has_all or module.is_package or any(unit.summary.stars for unit in module.units)):
            takers &= ~names.stars.set_of([module])
        for name in names.own_names(module) if takers else ():
            for entity in names.in_module(module, name)[:1]:
                if isinstance(entity, Entity) and entity.id:
                    own = names.stars.set_of([module])
                    wanted = (
                        own if name[0] == "_" else takers if name_rank(entity.qualified_name)[0] else packages | own
                    )
                    _offer(names, entity, name, names.stars.members(takers & wanted), offered)
    return offered


def _offer(
    names: NameResolver, entity: Entity, name: str, modules: Iterable[Module], offered: dict[Entity, str]
) -> None:
    """The modules come best first, so the search ends at one that offers the entity or could not do better."""
    for module in modules:
        best, dotted = offered.get(entity, entity.qualified_name), f"{module.name}.{name}"
        if _rank(dotted, entity) > _rank(best, entity) and (entity in offered or not is_private(entity.name)):
            return
        if names.in_module(module, name)[:1] == (entity,) and _may_offer(module, entity):
            offered[entity] = min(best, dotted, key=lambda each: _rank(each, entity))
            return


def _may_offer(module: Module, entity: Entity) -> bool:
    """A script that imports a library does not rename it; a package may front for a private top-level module."""
    home = entity.qualified_name.partition(".")[0]
    if not module.is_package and not name_rank(entity.qualified_name)[0]:
        return home == module.name.partition(".")[0] and entity.parent is module
    return home == module.name.partition(".")[0] or is_private(home) or entity.parts[0].unit.bound is not None


def _rank(name: str, entity: Entity) -> tuple[bool, int, bool, bool, str]:
    return *name_rank(name)[:2], not name.endswith(f".{entity.name}"), name != entity.qualified_name, name
