"""Reaching the branches that the default configuration skips.

Where macros alone can switch a branch on, they are defined for the whole unit, so that its headers agree with it.
Elsewhere the `#if` line itself is rewritten for the parse. Files whose wishes agree share one set of macros.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from docgen.frontends.cpp.infer.graph import Chance
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.profiles import is_header
from docgen.frontends.cpp.plan.coverage import FileCoverage, Sighting
from docgen.frontends.cpp.plan.tasks import Pass
from docgen.frontends.cpp.text.conditions import Assignment, combine, evaluate, parse, solutions
from docgen.frontends.cpp.text.directives import TOP, Branch
from docgen.frontends.cpp.walk.job import Edit
from docgen.model.symbols import Language

_ATTEMPTS = 2
"""First inside a unit that includes the file, then with the file on its own."""


@dataclass
class _Wish:
    """Branches of one file that can be compiled together."""

    path: str
    sighting: Sighting
    defines: Assignment = field(default_factory=dict)
    edits: list[Edit] = field(default_factory=list)
    chosen: dict[int, int] = field(default_factory=dict)
    """The branch to take, by its group."""
    is_retry: bool = False


class Variants:
    """Gives the passes of one round at a time."""

    def __init__(self, project: NativeSources, files: dict[str, FileCoverage], base: Assignment) -> None:
        self._project, self._files, self._base = project, files, base
        self._attempts: Counter[tuple[str, int]] = Counter()

    def passes(self) -> list[Pass]:
        """Empty when no branch is left that is worth another parse."""
        unseen = {path for path, file in self._files.items() if file.sighting is None}
        wishes = [wish for path in self._files if (wish := self._wish(path, unseen))]
        passes = []
        for language in Language:
            for defines, members in _agreeing(wish for wish in wishes if wish.sighting.profile.language is language):
                defines = self._base | {name: value for name, value in defines.items() if value is not None}
                for wish in members:
                    wish.edits = self._edits(wish, defines)
                # A rewritten header cannot be precompiled, so it is kept from the other units that include it.
                apart = [wish for wish in members if wish.edits and wish.path in self._project.includers]
                together = [wish for wish in members if not (wish.edits and wish.path in self._project.includers)]
                passes += [self._pass(defines, part, unseen) for part in (together, apart) if part]
        return passes

    def _wish(self, path: str, unseen: set[str]) -> _Wish | None:
        file = self._files[path]
        if file.sighting is None or len(file.covered) == len(file.branches):
            return None
        wish, given = _Wish(path, file.sighting), dict[str, int | None]()
        for index in self._open_branches(path, unseen):
            chain = {file.branches[each].group: each for each in _ancestry(file.branches, index)}
            if any(wish.chosen.get(group, branch) != branch for group, branch in chain.items()):
                continue
            solved = next(solutions(parse(file.branches[index].condition), True, given), None)
            if solved is None and wish.chosen:
                continue
            given = solved or given
            wish.chosen |= chain
            wish.is_retry = wish.is_retry or self._attempts[path, index] > 0
            self._attempts[path, index] += 1
        inherited = {name: value for name, value in file.sighting.defines.items() if name not in self._base}
        wish.defines = inherited | {name: value for name, value in given.items() if self._is_free(name, value)}
        return wish if wish.chosen else None

    def _open_branches(self, path: str, unseen: set[str]) -> list[int]:
        file, scan = self._files[path], self._project.sources.scans[path]
        assert file.sighting is not None
        found = self._project.closures(file.sighting.profile.search).resolver.includes(path)
        doors = {line.branch for line, each in zip(scan.directives.includes, found, strict=True) if each.path in unseen}
        return [
            index
            for index, branch in enumerate(file.branches)
            if (branch.has_code or index in doors)
            and index not in file.covered
            and self._attempts[path, index] < _ATTEMPTS
            and not is_commented_out(branch, self._project.macros.tested)
        ]

    def _is_free(self, name: str, value: int | None) -> bool:
        project = self._project
        if name in project.macros.defined or name in project.predefined or name in self._base:
            return False
        return name in project.macros.tested and (value is None or self._revealed[name] > 0)

    @cached_property
    def _revealed(self) -> Counter[str]:
        """The lines that defining a macro shows, less those that it hides. One such as NO_THREADS is never shared."""
        lines = Counter[str]()
        for scan in self._project.sources.scans.values():
            for branch in scan.directives.branches:
                size = branch.end_line - branch.line
                for name, value in next(solutions(parse(branch.test), True, {}), {}).items():
                    lines[name] += -size if value is None else size
        return lines

    def _pass(self, defines: Assignment, wishes: list[_Wish], unseen: set[str]) -> Pass:
        step = Pass([], {wish.path for wish in wishes} | unseen, defines)
        step.unread = {wish.path: self._files[wish.path].unread_lines() for wish in wishes}
        hosted, reached = [], set[str]()
        for wish in wishes:
            if wish.edits:
                step.forced[wish.path] = wish.edits
                step.strangers |= self._project.closures(wish.sighting.profile.search).reach(wish.path) & unseen
            if wish.sighting.host == wish.path or wish.is_retry:
                step.mains.append(wish.path)
                reached |= self._project.graph(self._project.profile(wish.path), defines).reach(wish.path)
            else:
                hosted.append((wish.path, wish.sighting))
        for path, sighting in hosted:
            if path not in reached:
                host = self._lightest_host(path, sighting)
                reach = self._project.graph(sighting.profile, defines).reach(host)
                step.mains.append(host if path in reach else path)
                reached |= reach if path in reach else {path}
        step.mains = sorted(set(step.mains))
        return step

    def _lightest_host(self, path: str, sighting: Sighting) -> str:
        project = self._project
        direct = [
            each for each in project.includers.get(path, ()) if not is_header(each) and self._files[each].sighting
        ]
        hosts = [sighting.host, *(each for each in direct if project.profile(each) == sighting.profile)]
        closures = project.closures(sighting.profile.search)
        return min(hosts, key=lambda host: len(closures.reach(host)))

    def _edits(self, wish: _Wish, defines: Assignment) -> list[Edit]:
        file = self._files[wish.path]
        graph, edits = self._project.graph(wish.sighting.profile, defines), list[Edit]()
        for group, chosen in sorted(wish.chosen.items()):
            if graph.chance(file.branches[chosen].condition) >= Chance.LIKELY and not wish.is_retry:
                continue
            for index in range(group, chosen + 1):
                branch = file.branches[index]
                if branch.group == group and branch.test:
                    edits.append((*branch.span, f"#{'if' if index == group else 'elif'} {int(index == chosen)}"))
        return edits


def _agreeing(wishes: Iterable[_Wish]) -> list[tuple[Assignment, list[_Wish]]]:
    groups: list[tuple[Assignment, list[_Wish]]] = []
    for wish in wishes:
        for defines, members in groups:
            if (both := combine(defines, wish.defines)) is not None:
                defines.update(both)
                members.append(wish)
                break
        else:
            groups.append((dict(wish.defines), [wish]))
    return groups


def is_commented_out(branch: Branch, macros: frozenset[str]) -> bool:
    """Whether no macro could switch it on, as with `#if 0`."""
    return evaluate(parse(branch.condition), {}, macros) == 0


def _ancestry(branches: list[Branch], index: int) -> list[int]:
    chain = []
    while index != TOP:
        chain.append(index)
        index = branches[index].parent
    return chain
