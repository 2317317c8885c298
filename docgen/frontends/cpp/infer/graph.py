"""The include graph of one profile under one set of macros."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from docgen.frontends.cpp.infer.search import HeaderSearch, IncludeTarget, Outcome
from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.text.conditions import Assignment, evaluate, names_in, parse
from docgen.frontends.cpp.text.directives import TOP, IncludeLine
from docgen.runtime.digests import digest

_DEEPEST_RECURSION = 3


class Likelihood(IntEnum):
    """Whether a branch is compiled."""

    NEVER = 0
    """Unless a system header defines one of its macros."""
    MAYBE = 1
    LIKELY = 2
    """Unless a system header defines one of its macros."""
    CERTAIN = 3


class IncludeEdge(NamedTuple):
    line: IncludeLine
    found: IncludeTarget
    chance: Likelihood


class Closures:
    """What does not depend on macros: all the files that a file could include."""

    def __init__(self, sources: Sources, resolver: HeaderSearch) -> None:
        self.sources, self.resolver = sources, resolver
        self._reach: dict[str, frozenset[str]] = {}
        self._prints: dict[str, int] = {}
        self._outlines: dict[str, int] = {}

    def reach(self, path: str) -> frozenset[str]:
        """The file itself, and all that it includes in any branch."""
        if path not in self._reach:
            self._reach[path] = _reach(path, self._targets, self._reach)
        return self._reach[path]

    def _targets(self, path: str) -> list[str]:
        return [found.path for found in self.resolver.includes(path) if found.path]

    def fingerprint(self, paths: frozenset[str]) -> str:
        """Of the files' code and of where their includes lead."""
        return self._summed(paths, self._prints, lambda path: self.sources.scans[path].code)

    def outline(self, paths: frozenset[str]) -> str:
        """As `fingerprint`, but blind to edits that leave the directives and the rough size as they are."""
        return self._summed(paths, self._outlines, lambda path: self.sources.scans[path].outline)

    def _summed(self, paths: frozenset[str], prints: dict[str, int], content: Callable[[str], str]) -> str:
        for path in paths.difference(prints):
            leads = "\0".join([found.path or found.outcome for found in self.resolver.includes(path)])
            prints[path] = int(digest(path, content(path), leads), 16)
        return hex(sum(map(prints.__getitem__, paths)))


def _reach(
    start: str, targets: Callable[[str], list[str]], known: dict[str, frozenset[str]], depth: int = 0
) -> frozenset[str]:
    """Keeps the answers for the nearest headers too, which many files share."""
    seen, waiting = {start}, [start]
    for path in waiting:
        for target in targets(path):
            if target in seen:
                continue
            if path == start and depth < _DEEPEST_RECURSION and target not in known:
                known[target] = _reach(target, targets, known, depth + 1)
            if target in known:
                seen |= known[target]
            else:
                seen.add(target)
                waiting.append(target)
    return frozenset(seen)


@dataclass
class MacroUsage:
    """Which files define and which test each macro."""

    definers: dict[str, set[str]]
    testers: dict[str, set[str]]

    @staticmethod
    def of(sources: Sources) -> "MacroUsage":
        usage = MacroUsage({}, {})
        for path, scan in sources.scans.items():
            for define in scan.directives.defines:
                usage.definers.setdefault(define.name, set()).add(path)
            for branch in scan.directives.branches:
                for name in names_in(parse(branch.test)):
                    usage.testers.setdefault(name, set()).add(path)
        return usage

    @cached_property
    def defined(self) -> frozenset[str]:
        return frozenset(self.definers)

    @cached_property
    def tested(self) -> frozenset[str]:
        return frozenset(self.testers)

    @cached_property
    def partners(self) -> dict[str, set[str]]:
        """For each file, those whose order with it matters: one defines a macro that the other tests."""
        partners: dict[str, set[str]] = {}
        for name in self.defined & self.tested:
            for ours, theirs in ((self.definers[name], self.testers[name]), (self.testers[name], self.definers[name])):
                for path in ours:
                    partners.setdefault(path, set()).update(theirs)
        return partners


class IncludeGraph:
    """Follows only the includes that may be compiled."""

    def __init__(self, closures: Closures, macros: MacroUsage, known: Assignment) -> None:
        self.closures, self.macros, self.known = closures, macros, known
        self.sources = closures.sources
        self._chances: dict[str, Likelihood] = {}
        self._edges: dict[str, list[IncludeEdge]] = {}
        self._reach: dict[str, frozenset[str]] = {}
        self._lacks: dict[str, bool] = {}

    def chance(self, condition: str) -> Likelihood:
        if condition not in self._chances:
            node = parse(condition)
            value = evaluate(node, self.known, self.macros.defined)
            chance = Likelihood.MAYBE if value is None else Likelihood.LIKELY if value else Likelihood.NEVER
            self._chances[condition] = Likelihood.CERTAIN if evaluate(node, self.known, self.macros.tested) else chance
        return self._chances[condition]

    def edges(self, path: str) -> list[IncludeEdge]:
        if path not in self._edges:
            self._edges[path] = [edge for edge in self._all_edges(path) if edge.chance]
        return self._edges[path]

    def _all_edges(self, path: str) -> Iterator[IncludeEdge]:
        directives = self.sources.scans[path].directives
        for line, found in zip(directives.includes, self.closures.resolver.includes(path), strict=True):
            chance = (
                Likelihood.CERTAIN if line.branch == TOP else self.chance(directives.branches[line.branch].condition)
            )
            yield IncludeEdge(line, found, chance)

    def reach(self, path: str) -> frozenset[str]:
        """The file itself, and all that it may include."""
        if path not in self._reach:
            self._reach[path] = _reach(path, self._targets, self._reach)
        return self._reach[path]

    def _targets(self, path: str) -> list[str]:
        return [edge.found.path for edge in self.edges(path) if edge.found.path]

    def lacks_headers(self, paths: frozenset[str]) -> bool:
        """Whether any of the files includes a header that is absent, or stands for one."""
        for path in paths.difference(self._lacks):
            self._lacks[path] = path in self.sources.templates or any(
                edge.chance >= Likelihood.LIKELY and edge.found.outcome not in (Outcome.PROJECT, Outcome.EXTERNAL)
                for edge in self.edges(path)
            )
        return any(map(self._lacks.__getitem__, paths))
