"""The configuration that a library keeps for its documentation: the `#if` branches that it takes, and its macros.

Such code need not compile, so no parse is made with these macros. Each branch is parsed like any other.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.plan.coverage import FileCoverage
from docgen.frontends.cpp.text.conditions import Assignment, evaluate, names_in, parse
from docgen.frontends.cpp.text.directives import TOP
from docgen.frontends.cpp.text.macro_expansion import Macro, read_definition
from docgen.frontends.cpp.text.partial_conditions import without_macros
from docgen.model.relations import grouped
from docgen.model.symbols import RawComment


class Side(Enum):
    """Who sees a line."""

    BOTH = auto()
    COMPILER = auto()
    DOCUMENTATION = auto()


class _Definition(NamedTuple):
    name: str
    macro: Macro
    path: str
    line: int
    side: Side
    is_active: bool
    """On its side."""


class DocumentationConfig:
    """From the settings `documentation_defines` and `expand_macros`, and from what their branches define."""

    def __init__(self, project: NativeSources, files: Mapping[str, FileCoverage], paths: Iterable[str]) -> None:
        """`paths` are the files whose macros may count."""
        self._files, self._documented = files, project.sources.documented
        self.sources: set[str] = set()
        """Those whose macros do."""
        given = dict(filter(None, map(read_definition, project.settings.documentation_defines)))
        self._macros = {name: macro for name, macro in given.items() if macro}
        self._redefined: dict[str, list[tuple[int, str, Macro]]] = {}
        """By file, the macros to expand that are defined anew for each of their uses."""
        self._switches = {name for name, macro in given.items() if not macro}
        self._sides: dict[str, Side] = {}
        if self._switches or project.settings.expand_macros:
            self._add_defines(project, paths)

    def __bool__(self) -> bool:
        return bool(self._switches or self._macros or self._redefined)

    def macros_at(self, places: list[tuple[str, int]]) -> dict[str, Macro]:
        """What signatures show in the place of each macro, below these lines of these files."""
        near = {name: macro for path, line in places for at, name, macro in self._redefined.get(path, ()) if at < line}
        return near | self._macros if near else self._macros

    def side(self, path: str, line: int) -> Side:
        """Of a line of a documented file."""
        condition = self._files[path].condition_at(line) if self._switches and path in self._documented else None
        return self.side_of(condition) if condition else Side.BOTH

    def side_of(self, condition: str) -> Side:
        """Of the text under a condition."""
        if condition not in self._sides:
            node = parse(condition)
            others = frozenset(names_in(node) - self._switches)
            with_them, without = (evaluate(node, self._assignment(value), others) for value in (1, None))
            is_decided = with_them != without and 0 in (with_them, without)
            side = Side.DOCUMENTATION if without == 0 else Side.COMPILER
            self._sides[condition] = side if is_decided else Side.BOTH
        return self._sides[condition]

    def for_users(self, condition: str | None) -> str | None:
        """The condition that a user's build must meet, which knows nothing of the documentation's macros."""
        if not condition or self._switches.isdisjoint(re.findall(r"\w+", condition)):
            return condition
        rest = without_macros(condition, self._assignment(None))
        rest = rest or without_macros(condition, self._assignment(1))
        return rest if isinstance(rest, str) else None

    def disable(self, comments: list[RawComment]) -> list[RawComment]:
        """A file's free comments, with those that only the compiler sees turned off."""
        return [
            replace(each, role="disabled") if self.side(each.file, each.line) is Side.COMPILER else each
            for each in comments
        ]

    def _assignment(self, value: int | None) -> Assignment:
        return dict.fromkeys(self._switches, value)

    def _add_defines(self, project: NativeSources, paths: Iterable[str]) -> None:
        by_name = grouped((each.name, each) for path in paths for each in self._definitions(project, path))
        for name, found in by_name.items():
            own = [each for each in found if each.side is Side.DOCUMENTATION and each.is_active]
            if len(own) == len(found) and own[0].macro in (Macro(None, ""), Macro(None, "1")):
                self._switches.add(name)
            asked = [each for each in found if each.is_active and name in project.settings.expand_macros]
            self.sources.update(each.path for each in found if own or asked)
            chosen = own if len(found) > len(own) > 0 else asked
            if len({each.macro for each in chosen}) == 1:
                self._macros.setdefault(name, chosen[0].macro)
            else:
                for each in chosen:
                    self._redefined.setdefault(each.path, []).append((each.line, name, each.macro))
        self._sides.clear()

    def _definitions(self, project: NativeSources, path: str) -> Iterator[_Definition]:
        directives, parts = project.sources.scans[path].directives, self._files[path].parts
        for define in directives.defines:
            condition = "" if define.branch == TOP else directives.branches[define.branch].condition
            side = self.side_of(condition) if condition else Side.BOTH
            if side is Side.DOCUMENTATION:
                is_active = self.for_users(condition) is None
            else:
                is_active = not any(first < define.line < last for first, last in (parts[0].skipped if parts else ()))
            yield _Definition(define.name, Macro.of(define), path, define.line, side, is_active)
