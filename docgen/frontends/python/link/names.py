"""What a name stands for, by imports and scope alone."""

import builtins
from collections.abc import Iterable
from typing import NamedTuple

from docgen.frontends.python import terms as t
from docgen.frontends.python.link.entities import Entity, Module, ModuleSource
from docgen.frontends.python.link.modules import Modules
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
_Seen = set[tuple[object, object]]


class NameResolver:
    """Follows imports and re-exports to the definition. Cycles end where they close."""

    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self._of_term: dict[tuple[ModuleSource, t.Term], Referents] = {}
        self._in_module: dict[tuple[Module, str], Referents] = {}
        self._exports: dict[Module, dict[str, None] | None] = {}
        self._starred: dict[Module, frozenset[str]] = {}

    def of_term(self, unit: ModuleSource, term: t.Term) -> Referents:
        """The referents of a term; none if the name is not defined."""
        found = self._of_term.get((unit, term))
        if found is None:
            found = self._of_term[unit, term] = self._referents(unit, term, set())
        return found

    def in_module(self, module: Module, name: str) -> Referents:
        """The referents of `module.name`."""
        found = self._in_module.get((module, name))
        if found is None:
            found = self._in_module[module, name] = self._attribute(module, name, set())
        return found

    def exports(self, module: Module) -> dict[str, None] | None:
        """The names in `__all__`, if the module has one."""
        if module not in self._exports:
            self._exports[module] = None
            unit = next((unit for unit in module.units if unit.summary.exports is not None), None)
            if unit:
                names = dict.fromkeys(unit.summary.exports or ())
                for term in unit.summary.borrowed_exports:
                    for other in self._modules_of(unit, term, set()):
                        names |= dict.fromkeys(sorted(self.starred_names(other)))
                self._exports[module] = names
        return self._exports[module]

    def starred_names(self, module: Module) -> frozenset[str]:
        """What `from module import *` binds."""
        if module not in self._starred:
            names: set[str] = set()
            pending, seen = [module], {module}
            while pending:
                current = pending.pop()
                exports = self.exports(current)
                units = current.units if exports is None else []
                own = exports or [name for unit in units for name in unit.summary.bindings]
                names.update(name for name in own if name[0] != "_" or (exports and current is module))
                stars = (self.modules.find(unit, star) for unit in units for star in unit.summary.stars)
                fresh = [star for star in dict.fromkeys(stars) if star and star not in seen]
                seen.update(fresh)
                pending += fresh
            self._starred[module] = frozenset(names)
        return self._starred[module]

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
                return self._star(unit, spelling, name, seen) or self._term(unit, otherwise, seen)
            case t.Either(options):
                if (unit, term) in seen:
                    return ()
                seen.add((unit, term))
                return _joined(self._term(unit, option, seen) for option in options)
            case t.Fallback(first, second):
                return _preferring(self._term(unit, first, set(seen)), self._term(unit, second, seen))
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
        found: Referents = ()
        if (module, name) not in seen:
            seen.add((module, name))
            for unit in module.units:
                bound = unit.summary.bindings.get(name)
                own = self._from_stars(unit, name, seen) if bound is None else self._term(unit, bound, seen)
                if any(not isinstance(referent, External) for referent in own):
                    return own
                found = found or own
        submodule = self.modules.submodule(module, name)
        return (submodule,) if submodule else found

    def _from_stars(self, unit: ModuleSource, name: str, seen: _Seen) -> Referents:
        return next(filter(None, (self._star(unit, star, name, seen) for star in reversed(unit.summary.stars))), ())

    def _star(self, unit: ModuleSource, spelling: str, name: str, seen: _Seen) -> Referents:
        module = self.modules.find(unit, spelling)
        return self._attribute(module, name, seen) if module and name in self.starred_names(module) else ()

    def _modules_of(self, unit: ModuleSource, index: int, seen: _Seen) -> list[Module]:
        term = unit.summary.terms[index]
        if isinstance(term, t.Attribute):
            found = _joined(self.in_module(owner, term.name) for owner in self._modules_of(unit, term.owner, seen))
        else:
            found = self._term(unit, index, seen)
        return [referent for referent in found if isinstance(referent, Module)]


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
