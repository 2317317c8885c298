"""The name under which a package offers each of its symbols."""

from docgen.frontends.python.link.entities import Entity, Module
from docgen.frontends.python.link.names import NameResolver


def is_private(name: str) -> bool:
    """Whether a name starts with an underscore and is not a special one such as `__init__`."""
    return name.startswith("_") and not (name.startswith("__") and name.endswith("__"))


def offered_names(names: NameResolver) -> dict[Entity, str]:
    """The best dotted name of each symbol that a package re-exports or some `__all__` lists."""
    offers: dict[Entity, list[str]] = {}
    for module in names.modules.all:
        for name in _offered_by(names, module):
            for referent in names.in_module(module, name)[:1]:
                if isinstance(referent, Entity) and referent.id and _may_offer(module, referent):
                    offers.setdefault(referent, []).append(f"{module.name}.{name}")
    return {
        entity: min([entity.qualified_name, *found], key=lambda name: _rank(name, entity))
        for entity, found in offers.items()
    }


def _offered_by(names: NameResolver, module: Module) -> list[str]:
    exports = names.exports(module)
    if exports is not None:
        return list(exports)
    stars = any(unit.summary.stars for unit in module.units)
    return sorted(names.starred_names(module)) if module.is_package or stars else []


def _may_offer(module: Module, entity: Entity) -> bool:
    """A script that imports a library does not rename it; a package may front for a private top-level module."""
    home = entity.qualified_name.partition(".")[0]
    if not module.is_package and not any(is_private(part) for part in entity.qualified_name.split(".")):
        return home == module.name.partition(".")[0] and entity.parent is module
    return home == module.name.partition(".")[0] or is_private(home) or entity.parts[0].unit.bound is not None


def _rank(name: str, entity: Entity) -> tuple[bool, int, bool, bool, str]:
    parts = name.split(".")
    return any(map(is_private, parts)), len(parts), parts[-1] != entity.name, name != entity.qualified_name, name
