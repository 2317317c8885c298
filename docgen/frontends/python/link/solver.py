"""Works out the values of terms on demand, once each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from docgen.frontends.python.link.entities import Entity, ModuleSource
from docgen.frontends.python.link.names import NameResolver
from docgen.frontends.python.link.values import (
    ANYTHING,
    MAX_CHOICES,
    TOO_MANY,
    External,
    Function,
    Instance,
    Values,
    union,
)
from docgen.model.diagnostics import Diagnostic

MAX_DEPTH = 200
MAX_ROUNDS = 3

Rule = Callable[["Solver", ModuleSource, Any], Values]
_Key = tuple[ModuleSource, int]


class Solver:
    """A term that depends on itself, as in a loop or a recursion, is solved in rounds that start from nothing."""

    def __init__(self, names: NameResolver, rules: Mapping[type, Rule]) -> None:
        self.names = names
        self.orders: dict[Entity, list[Entity | External]] = {}
        """The method resolution order of each class, as far as it was asked for."""
        self._limit_reached = ""
        self._rules = rules
        self._solved: dict[_Key, Values] = {}
        self._active: set[_Key] = set()
        self._assumed: dict[_Key, Values] = {}
        self._circular: dict[_Key, None] = {}
        self._trail: list[_Key] = []

    def values(self, unit: ModuleSource, index: int) -> Values:
        """What a term can be."""
        key = unit, index
        found = self._solved.get(key)
        if found is not None:
            return found
        if key in self._active:
            self._circular[key] = None
            return self._assumed.get(key, ())
        if len(self._active) > MAX_DEPTH:
            self._limit_reached = f"a value depends on a chain of more than {MAX_DEPTH} others"
            return ANYTHING
        return self._apply(key) if self._active else self._solve(key)

    def any_of(self, unit: ModuleSource, indexes: Sequence[int]) -> Values:
        """What any of several terms can be."""
        return self._checked(union(self.values(unit, index) for index in indexes))

    def give_up(self, reason: str) -> None:
        """Say that a limit left a value unknown."""
        self._limit_reached = reason

    def report_limit(self, unit: ModuleSource, line: int) -> None:
        """If a value was given up since the last call, say so of the line that needed it."""
        if self._limit_reached:
            message = f"{self._limit_reached}, so what is reached through it has no references"
            unit.summary.diagnostics.append(Diagnostic(unit.summary.path, line, "note", message))
            self._limit_reached = ""

    def _checked(self, values: Values) -> Values:
        if values is not TOO_MANY:
            return values
        self._limit_reached = f"a value can be any of more than {MAX_CHOICES} things"
        return ANYTHING

    def _apply(self, key: _Key) -> Values:
        unit, index = key
        term = unit.summary.terms[index]
        self._active.add(key)
        try:
            found = self._solved[key] = self._checked(self._rules[type(term)](self, unit, term))
        finally:
            self._active.remove(key)
        self._trail.append(key)
        return found

    def _solve(self, key: _Key) -> Values:
        self._assumed = {}
        for _ in range(MAX_ROUNDS - 1):
            self._trail, self._circular = [], {}
            found = self._apply(key)
            if all(self._solved[circular] == self._assumed.get(circular, ()) for circular in self._circular):
                return found
            self._assumed |= {circular: self._solved[circular] for circular in self._circular}
            for solved in self._trail:
                del self._solved[solved]
        self._trail, self._circular = [], {}
        found = self._apply(key)
        if any(_in_tree(self._solved[each]) - _in_tree(self._assumed.get(each, ())) for each in self._circular):
            self._limit_reached = f"a value that depends on itself still grows after {MAX_ROUNDS} rounds"
        return found


def _in_tree(values: Values) -> set[Entity]:
    return {value.of for value in values if isinstance(value, Function | Instance)}
