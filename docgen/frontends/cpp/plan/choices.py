"""Macros that only a build system defines, where a header takes no branch or an `#error` without one."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docgen.frontends.cpp.infer.graph import Likelihood
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.text.conditions import ANY_VALUE, Assignment, parse, solutions
from docgen.frontends.cpp.text.directives import TOP, Branch
from docgen.model.diagnostics import Diagnostic
from docgen.model.relations import grouped
from docgen.project.file_types import is_header

_MOST_GROUPS = 6
_MOST_OPTIONS = 4
_SAMPLES = 2
_NOT_TRIED = "the build takes a branch here, and docgen tries only {} {}: if names are unresolved, set defines"
_THIS_PLATFORM = re.compile("WIN" if sys.platform == "win32" else "POSIX|UNIX|LINUX|PTHREAD")


class Choice(NamedTuple):
    """The macros that left the fewest errors in units that include `file`."""

    file: str
    line: int
    defines: Assignment
    errors_without: int
    errors_with: int


def choose_macros(
    project: NativeSources, count_errors: Callable[[list[str], Assignment], int], notes: list[Diagnostic]
) -> list[Choice]:
    """Try each open choice on a few units. Only fewer errors make a macro stay."""
    chosen: list[Choice] = []
    defines: Assignment = {}
    groups = sorted(_open_groups(project), key=lambda group: -len(group[3]))
    for path, line, _, _ in groups[_MOST_GROUPS:]:
        notes.append(Diagnostic(path, line, "note", _NOT_TRIED.format(_MOST_GROUPS, "such choices")))
    for path, line, options, users in groups[:_MOST_GROUPS]:
        if any(name in defines for option in options for name in option):
            continue
        direct = [unit for unit in users if unit in project.includers[path]] or users
        samples = sorted(direct, key=lambda unit: _noise(project, unit))[:_SAMPLES]
        if not (without := count_errors(samples, defines)):
            continue
        best = Choice(path, line, {}, without, without)
        for option in options[:_MOST_OPTIONS]:
            if best.errors_with and (errors := count_errors(samples, defines | option)) < best.errors_with:
                best = best._replace(defines=option, errors_with=errors)
        if best.errors_with and len(options) > _MOST_OPTIONS:
            notes.append(Diagnostic(path, line, "note", _NOT_TRIED.format(_MOST_OPTIONS, "of its branches")))
        if best.defines:
            chosen.append(best)
            defines = defines | best.defines
    return chosen


def _noise(project: NativeSources, unit: str) -> tuple[bool, int]:
    """A good sample has no other cause for errors, and much code."""
    graph = project.graph(project.profile(unit), {})
    return graph.lacks_headers(graph.reach(unit)), -project.sources.scans[unit].weight


def _open_groups(project: NativeSources) -> Iterator[tuple[str, int, list[Assignment], list[str]]]:
    for path, scan in project.sources.scans.items():
        if not (scan.directives.branches and is_header(path) and path in project.includers):
            continue
        groups = grouped((branch.group, (index, branch)) for index, branch in enumerate(scan.directives.branches))
        for members in groups.values():
            if (len(members) > 1 or members[0][1].has_error) and (options := _options(project, path, members)):
                users = [unit for unit in project.units if path in project.graph(project.profile(unit), {}).reach(unit)]
                if users:
                    yield path, members[0][1].line, options, users


def _options(project: NativeSources, path: str, members: list[tuple[int, Branch]]) -> list[Assignment]:
    directives = project.sources.scans[path].directives
    graph = project.graph(project.profile(project.includers[path][0]), {})
    parent = members[0][1].parent
    if parent != TOP and graph.chance(directives.branches[parent].condition) < Likelihood.LIKELY:
        return []
    taken = [branch for _, branch in members if graph.chance(branch.condition)]
    if any(not branch.has_error for branch in taken):
        return []
    found = zip(directives.includes, graph.closures.resolver.includes(path), strict=True)
    absent = {line.branch for line, each in found if each.outcome is Outcome.MISSING}
    providing = {line.branch for line in directives.includes} | {define.branch for define in directives.defines}
    wanted = [
        (branch, True)
        for index, branch in members
        if not branch.has_error and index not in absent and (taken or index in providing)
    ]
    options: list[Assignment] = []
    for branch, holds in wanted or [(branch, False) for branch in taken]:
        for solved in solutions(parse(branch.test), holds, {}):
            option: Assignment = {
                name: 1 if value == ANY_VALUE else value for name, value in solved.items() if value is not None
            }
            is_ours = all(not name.startswith("_") and name not in project.macros.defined for name in option)
            if option and is_ours and option not in options:
                options.append(option)
    return sorted(options, key=lambda option: not _THIS_PLATFORM.search(" ".join(option).upper()))
