"""What a name stands for, by imports and scope alone."""

import builtins
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import NamedTuple

from docgen.frontends.operators import OPERATORS
from docgen.frontends.python import terms as t
from docgen.frontends.python.link.entities import Entity, Module, ModuleSource
from docgen.frontends.python.link.modules import Modules
from docgen.frontends.python.link.star_imports import StarImports
from docgen.frontends.python.link.values import External

_BUILT_IN = frozenset(dir(builtins)) | {"__file__", "__path__", "__class__", "__builtins__"}


class Computed(NamedTuple):
    """A name that is no symbol, such as the variable of a module's `for` loop."""

    unit: ModuleSource
    term: int


class ImportFallback(NamedTuple):
    """What stands in if an import of the tree's own code fails."""

    referent: Entity | Module


Referent = Entity | Module | External | Computed | ImportFallback
Referents = tuple[Referent, ...]


@dataclass
class _Seen:
    """What one look-up has entered."""

    keys: set[tuple[object, object]] = field(default_factory=set)
    stars: dict[str, set[Module]] = field(default_factory=dict)


class NameResolver:
    """Follows imports and re-exports to the definition. Cycles end where they close."""

    def __init__(self, modules: Modules, generated: Iterable[str]) -> None:
        """`generated` are the dotted names that a framework's build would add to its modules."""
        self.modules = modules
        self._generated = {name.rsplit(".", cut)[0] for name in generated for cut in (0, 1)} | {OPERATORS.package}
        self._of_term: dict[tuple[ModuleSource, t.Term], Referents] = {}
        self._in_module: dict[tuple[Module, str], Referents] = {}
        self._exports: dict[Module, dict[str, None] | None] = {}
        self._star_sources: dict[ModuleSource, tuple[list[Module], int]] = {}
        passes_on = {
            module: [star for unit in module.units for star in self._imported_with_star(unit)]
            for module in modules.all
            if all(unit.summary.exports is None for unit in module.units)
        }
        self.stars = StarImports(sorted(modules.all, key=lambda module: name_rank(module.name)), passes_on)
        self._providers: dict[str, int] = defaultdict(int)
        """The set of the modules that offer a name of their own to a star import."""
        # An `__all__` that is put together from others is resolved with the help of those that are not.
        for module in sorted(modules.all, key=lambda m: any(unit.summary.borrowed_exports for unit in m.units)):
            itself = self.stars.set_of([module])
            for name in self.own_names(module):
                self._providers[name] |= itself
        self._in_module.clear()
        # A name that each link of a chain binds before its star import is then found in one step.
        for module in self.stars.order:
            for name in self.own_names(module) if any(unit.summary.stars for unit in module.units) else ():
                self.in_module(module, name)

    def of_term(self, unit: ModuleSource, term: t.Term) -> Referents:
        """The referents of a term; none if the name is not defined."""
        found = self._of_term.get((unit, term))
        if found is None:
            found = self._of_term[unit, term] = self._referents(unit, term, _Seen())
        return found

    def in_module(self, module: Module, name: str) -> Referents:
        """The referents of `module.name`."""
        found = self._in_module.get((module, name))
        if found is None:
            found = self._in_module[module, name] = self._attribute(module, name, _Seen())
        return found

    def exports(self, module: Module) -> dict[str, None] | None:
        """The names in `__all__`, if the module has one."""
        if module not in self._exports:
            self._exports[module] = None
            unit = next((unit for unit in module.units if unit.summary.exports is not None), None)
            if unit:
                names = dict.fromkeys(unit.summary.exports or ())
                for term in unit.summary.borrowed_exports:
                    for other in self._modules_of(unit, term, _Seen()):
                        names |= dict.fromkeys(self._starred_names(other))
                self._exports[module] = names
        return self._exports[module]

    def own_names(self, module: Module) -> Iterable[str]:
        """What `from module import *` binds, but for what the module itself imports with a star."""
        exports = self.exports(module)
        bound = (name for unit in module.units for name in unit.summary.bindings if name[0] != "_")
        return dict.fromkeys(bound) if exports is None else exports

    def _starred_names(self, module: Module) -> list[str]:
        return [name for source in self.stars.members(self.stars.sources(module)) for name in self.own_names(source)]

    def _imported_with_star(self, unit: ModuleSource) -> list[Module]:
        return [module for star in unit.summary.stars if (module := self.modules.find(unit, star))]

    def _term(self, unit: ModuleSource, index: int, seen: _Seen) -> Referents:
        term = unit.summary.terms[index]
        return self._referents(unit, term, seen) if type(term) in t.NAMING_TERMS else (Computed(unit, index),)

    def _referents(self, unit: ModuleSource, term: t.Term, seen: _Seen) -> Referents:
        match term:
            case t.Defined(definition):
                return (unit.entities[definition],)
            case t.Global(name, early):
                return self._global(unit, name, early, seen)
            case t.Imported(spelling, name):
                return self._imported(unit, spelling, name, seen)
            case t.Starred(spelling, name, otherwise):
                module = self.modules.find(unit, spelling)
                return (module and self._starred([module], name, seen)) or self._term(unit, otherwise, seen)
            case t.Either(options):
                if (unit, term) in seen.keys:
                    return ()
                seen.keys.add((unit, term))
                return _joined(self._term(unit, option, seen) for option in options)
            case t.Fallback(first, second):
                return _preferring(self._term(unit, first, _Seen(set(seen.keys))), self._term(unit, second, seen))
        return ()

    def _global(self, unit: ModuleSource, name: str, early: bool, seen: _Seen) -> Referents:
        summary = unit.summary
        if not early and name in summary.bindings:
            return self._term(unit, summary.bindings[name], seen)
        if found := self._from_stars(unit, name, seen):
            return found
        if name in _BUILT_IN:
            return (External(f"builtins.{name}"),)
        if found := self._attribute(unit.module, name, seen):
            return found
        outside = [star for star in summary.stars if self.modules.find(unit, star) is None]
        return tuple(External(f"{star}.{name}") for star in outside)

    def _imported(self, unit: ModuleSource, spelling: str, name: str, seen: _Seen) -> Referents:
        module = self.modules.find(unit, spelling)
        if module is None:
            return (External(f"{spelling}.{name}" if name else spelling),)
        return self._attribute(module, name, seen) if name else (module,)

    def _attribute(self, module: Module, name: str, seen: _Seen) -> Referents:
        found, dotted = self._in_module.get((module, name), ()), f"{module.name}.{name}"
        if found:
            return found
        if (module, name) not in seen.keys:
            seen.keys.add((module, name))
            for unit in module.units:
                bound = unit.summary.bindings.get(name)
                own = self._from_stars(unit, name, seen) if bound is None else self._term(unit, bound, seen)
                if any(not isinstance(referent, External) for referent in own):
                    return own
                found = found or own
        submodule = self.modules.submodule(module, name)
        return (submodule,) if submodule else (External(dotted),) if dotted in self._generated else found

    def _from_stars(self, unit: ModuleSource, name: str, seen: _Seen) -> Referents:
        if not unit.summary.stars:
            return ()
        if unit not in self._star_sources:
            modules = self._imported_with_star(unit)
            self._star_sources[unit] = modules, reduce(or_, map(self.stars.sources, modules), 0)
        modules, sources = self._star_sources[unit]
        return self._starred(modules, name, seen) if sources & self._providers.get(name, 0) else ()

    def _starred(self, modules: list[Module], name: str, seen: _Seen) -> Referents:
        """What star imports of these modules make of a name. A private one passes only from their own `__all__`."""
        candidates = self._providers.get(name, 0) & (self.stars.set_of(modules) if name[0] == "_" else -1)
        for provider in self.stars.providers(modules, candidates, seen.stars.setdefault(name, set())):
            if found := self._attribute(provider, name, seen):
                return found
        return ()

    def _modules_of(self, unit: ModuleSource, index: int, seen: _Seen) -> list[Module]:
        term = unit.summary.terms[index]
        if isinstance(term, t.Attribute):
            found = _joined(self.in_module(owner, term.name) for owner in self._modules_of(unit, term.owner, seen))
        else:
            found = self._term(unit, index, seen)
        return [referent for referent in found if isinstance(referent, Module)]


def is_private(name: str) -> bool:
    """Whether a name starts with an underscore and is not a special one such as `__init__`."""
    return name.startswith("_") and not (name.startswith("__") and name.endswith("__"))


def name_rank(dotted: str) -> tuple[bool, int, str]:
    """The dotted name that users would rather write comes first."""
    parts = dotted.split(".")
    return any(map(is_private, parts)), len(parts), dotted


def _joined(choices: Iterable[Referents]) -> Referents:
    return tuple({referent: None for referents in choices for referent in referents})


def _preferring(first: Referents, second: Referents) -> Referents:
    if not any(isinstance(referent, Entity | Module) for referent in first):
        return _joined([first, second])
    fallbacks = (referent.referent if isinstance(referent, ImportFallback) else referent for referent in second)
    return (
        *first,
        *(
            ImportFallback(fallback)
            for fallback in fallbacks
            if isinstance(fallback, Entity | Module) and fallback not in first
        ),
    )
