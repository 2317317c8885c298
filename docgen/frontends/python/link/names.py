"""What a name stands for, by imports and scope alone."""

import builtins
from collections.abc import Iterable
from typing import NamedTuple

from docgen.frontends.python import terms as t
from docgen.frontends.python.link.entities import Entity, Module, Unit
from docgen.frontends.python.link.modules import Modules
from docgen.frontends.python.link.values import Outside

_BUILT_IN = frozenset(dir(builtins)) | {"__file__", "__path__", "__class__", "__builtins__"}


class Computed(NamedTuple):
    """A name that is no symbol, such as the variable of a module's `for` loop."""

    unit: Unit
    term: int


class Spare(NamedTuple):
    """What stands in if an import of the tree's own code fails."""

    meaning: Entity | Module


Meaning = Entity | Module | Outside | Computed | Spare
Meanings = tuple[Meaning, ...]
_Seen = set[tuple[object, object]]


class Names:
    """Follows imports and re-exports to the definition. Cycles end where they close."""

    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self._of_term: dict[tuple[Unit, t.Term], Meanings] = {}
        self._in_module: dict[tuple[Module, str], Meanings] = {}
        self._exports: dict[Module, dict[str, None] | None] = {}
        self._starred: dict[Module, frozenset[str]] = {}

    def of_term(self, unit: Unit, term: t.Term) -> Meanings:
        """The meanings of a term; none if the name is not defined."""
        found = self._of_term.get((unit, term))
        if found is None:
            found = self._of_term[unit, term] = self._meanings(unit, term, set())
        return found

    def in_module(self, module: Module, name: str) -> Meanings:
        """The meanings of `module.name`."""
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

    def _term(self, unit: Unit, index: int, seen: _Seen) -> Meanings:
        term = unit.summary.terms[index]
        return self._meanings(unit, term, seen) if type(term) in t.NAMING_TERMS else (Computed(unit, index),)

    def _meanings(self, unit: Unit, term: t.Term, seen: _Seen) -> Meanings:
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

    def _global(self, unit: Unit, name: str, early: bool, seen: _Seen) -> Meanings:
        summary = unit.summary
        if not early and name in summary.bindings:
            return self._term(unit, summary.bindings[name], seen)
        if found := self._from_stars(unit, name, seen):
            return found
        if name in _BUILT_IN:
            return (Outside(f"builtins.{name}"),)
        if found := self._attribute(unit.module, name, seen):
            return found
        outside = [star for star in summary.stars if self.modules.find(unit, star) is None]
        return tuple(Outside(f"{star}.{name}") for star in outside)

    def _imported(self, unit: Unit, spelling: str, name: str, seen: _Seen) -> Meanings:
        module = self.modules.find(unit, spelling)
        if module is None:
            return (Outside(f"{spelling}.{name}" if name else spelling),)
        return self._attribute(module, name, seen) if name else (module,)

    def _attribute(self, module: Module, name: str, seen: _Seen) -> Meanings:
        found: Meanings = ()
        if (module, name) not in seen:
            seen.add((module, name))
            for unit in module.units:
                bound = unit.summary.bindings.get(name)
                own = self._from_stars(unit, name, seen) if bound is None else self._term(unit, bound, seen)
                if any(not isinstance(meaning, Outside) for meaning in own):
                    return own
                found = found or own
        submodule = self.modules.submodule(module, name)
        return (submodule,) if submodule else found

    def _from_stars(self, unit: Unit, name: str, seen: _Seen) -> Meanings:
        return next(filter(None, (self._star(unit, star, name, seen) for star in reversed(unit.summary.stars))), ())

    def _star(self, unit: Unit, spelling: str, name: str, seen: _Seen) -> Meanings:
        module = self.modules.find(unit, spelling)
        return self._attribute(module, name, seen) if module and name in self.starred_names(module) else ()

    def _modules_of(self, unit: Unit, index: int, seen: _Seen) -> list[Module]:
        term = unit.summary.terms[index]
        if isinstance(term, t.Attribute):
            found = _joined(self.in_module(owner, term.name) for owner in self._modules_of(unit, term.owner, seen))
        else:
            found = self._term(unit, index, seen)
        return [meaning for meaning in found if isinstance(meaning, Module)]


def _joined(choices: Iterable[Meanings]) -> Meanings:
    return tuple({meaning: None for meanings in choices for meaning in meanings})


def _preferring(first: Meanings, second: Meanings) -> Meanings:
    if not any(isinstance(meaning, Entity | Module) for meaning in first):
        return _joined([first, second])
    spares = (meaning.meaning if isinstance(meaning, Spare) else meaning for meaning in second)
    return (*first, *(Spare(spare) for spare in spares if isinstance(spare, Entity | Module) and spare not in first))
