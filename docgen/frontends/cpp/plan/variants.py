"""Reaching the branches that the default configuration skips.

Where macros alone can switch a branch on, they are defined for the whole unit, so that its headers agree with it.
Elsewhere the `#if` line itself is rewritten for the parse. Files whose requests agree share one set of macros.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from docgen.frontends.cpp.infer.graph import Likelihood
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.plan.coverage import FileCoverage, FirstParse
from docgen.frontends.cpp.plan.tasks import Pass
from docgen.frontends.cpp.text.conditions import Assignment, combine, evaluate, names_in, parse, solutions
from docgen.frontends.cpp.text.directives import DEEPEST, TOP, Branch
from docgen.frontends.cpp.text.scan import Scan
from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Language
from docgen.project.file_types import is_header

_ATTEMPTS = 2
"""First inside a unit that includes the file, then with the file on its own."""
MOST_PARSES = 256
"""Of one file. Each branch of an `#elif` chain takes one, and each reads the whole chain."""


@dataclass
class _Request:
    """Branches of one file that can be compiled together."""

    path: str
    first_parse: FirstParse
    defines: Assignment = field(default_factory=dict)
    edits: list[tuple[int, str]] = field(default_factory=list)
    chosen: dict[int, int] = field(default_factory=dict)
    """The branch to take, by its group."""
    is_retry: bool = False


class Variants:
    """Gives the passes of one round at a time."""

    def __init__(self, project: NativeSources, files: dict[str, FileCoverage], base: Assignment) -> None:
        self._project, self._files, self._base = project, files, base
        self._attempts: Counter[tuple[str, int]] = Counter()
        self._parses: Counter[str] = Counter()
        self.revealed = revealed_lines(project.sources.scans.values())

    def passes(self) -> list[Pass]:
        """Empty when no branch is left that is worth another parse."""
        unseen = {path for path, file in self._files.items() if file.first_parse is None}
        requests = [request for path in self._files if (request := self._request(path, unseen))]
        passes = []
        for language in Language:
            for defines, members in _agreeing(
                request for request in requests if request.first_parse.profile.language is language
            ):
                defines = self._base | {name: value for name, value in defines.items() if value is not None}
                for request in members:
                    request.edits = self._edits(request, defines)
                # A rewritten header cannot be precompiled, so it is kept from the other units that include it.
                apart = [request for request in members if request.edits and request.path in self._project.includers]
                together = [
                    request for request in members if not (request.edits and request.path in self._project.includers)
                ]
                passes += [self._pass(defines, part, unseen) for part in (together, apart) if part]
        return passes

    def unread(self) -> Iterator[Diagnostic]:
        """For each file whose code no parse has seen whole, once there are no more passes."""
        for path, file in self._files.items():
            if line := self._project.sources.scans[path].directives.too_deep:
                message = f"#if nests more than {DEEPEST} deep here, so the inactive code inside is not documented"
                yield Diagnostic(path, line, "warning", message)
            left = [
                branch
                for index, branch in enumerate(file.branches if file.first_parse else ())
                if branch.has_code and index not in file.covered
                if not is_commented_out(branch, self._project.macros.tested)
            ]
            if left:
                what = "this branch" + f" and {len(left) - 1} more are" * (len(left) > 1) + " is" * (len(left) == 1)
                if self._parses[path] == MOST_PARSES:
                    message = f"{what} not documented: a file is parsed in at most {MOST_PARSES} further configurations"
                    yield Diagnostic(path, left[0].line, "warning", message)
                else:
                    yield Diagnostic(path, left[0].line, "note", f"{what} not documented: no parse could enter there")

    def _request(self, path: str, unseen: set[str]) -> _Request | None:
        file = self._files[path]
        if file.first_parse is None or len(file.covered) == len(file.branches) or self._parses[path] == MOST_PARSES:
            return None
        request, given = _Request(path, file.first_parse), dict[str, int | None]()
        for index in self._open_branches(path, unseen):
            chain = {file.branches[each].group: each for each in _ancestry(file.branches, index)}
            if any(request.chosen.get(group, branch) != branch for group, branch in chain.items()):
                continue
            condition = parse(file.branches[index].condition)
            solved = next(solutions(condition, True, _only(given, names_in(condition))), None)
            if solved is None and request.chosen:
                continue
            given |= solved or {}
            request.chosen |= chain
            request.is_retry = request.is_retry or self._attempts[path, index] > 0
            self._attempts[path, index] += 1
        inherited = {name: value for name, value in file.first_parse.defines.items() if name not in self._base}
        request.defines = inherited | {name: value for name, value in given.items() if self._is_free(name, value)}
        self._parses[path] += bool(request.chosen)
        return request if request.chosen else None

    def _open_branches(self, path: str, unseen: set[str]) -> list[int]:
        file, scan = self._files[path], self._project.sources.scans[path]
        assert file.first_parse is not None
        found = self._project.closures(file.first_parse.profile.search).resolver.includes(path)
        including = {
            line.branch for line, each in zip(scan.directives.includes, found, strict=True) if each.path in unseen
        }
        return [
            index
            for index, branch in enumerate(file.branches)
            if (branch.has_code or index in including)
            and index not in file.covered
            and self._attempts[path, index] < _ATTEMPTS
            and not is_commented_out(branch, self._project.macros.tested)
        ]

    def _is_free(self, name: str, value: int | None) -> bool:
        project = self._project
        if name in project.macros.defined or name in project.predefined or name in self._base:
            return False
        return name in project.macros.tested and (value is None or self.revealed[name] > 0)

    def _pass(self, defines: Assignment, requests: list[_Request], unseen: set[str]) -> Pass:
        step = Pass([], {request.path for request in requests} | unseen, defines)
        step.unread = {request.path: self._files[request.path].unread() for request in requests}
        hosted, reached = [], set[str]()
        for request in requests:
            if request.edits:
                step.forced[request.path] = request.edits
                step.forced_includes |= (
                    self._project.closures(request.first_parse.profile.search).reach(request.path) & unseen
                )
            if request.first_parse.host == request.path or request.is_retry:
                step.mains.append(request.path)
                reached |= self._project.graph(self._project.profile(request.path), defines).reach(request.path)
            else:
                hosted.append((request.path, request.first_parse))
        for path, first_parse in hosted:
            if path not in reached:
                host = self._lightest_host(path, first_parse)
                reach = self._project.graph(first_parse.profile, defines).reach(host)
                step.mains.append(host if path in reach else path)
                reached |= reach if path in reach else {path}
        step.mains = sorted(set(step.mains))
        return step

    def _lightest_host(self, path: str, first_parse: FirstParse) -> str:
        project = self._project
        direct = [
            each for each in project.includers.get(path, ()) if not is_header(each) and self._files[each].first_parse
        ]
        hosts = [first_parse.host, *(each for each in direct if project.profile(each) == first_parse.profile)]
        closures = project.closures(first_parse.profile.search)
        return min(hosts, key=lambda host: len(closures.reach(host)))

    def _edits(self, request: _Request, defines: Assignment) -> list[tuple[int, str]]:
        file = self._files[request.path]
        graph, edits = self._project.graph(request.first_parse.profile, defines), list[tuple[int, str]]()
        for group, chosen in sorted(request.chosen.items()):
            if graph.chance(file.branches[chosen].condition) >= Likelihood.LIKELY and not request.is_retry:
                continue
            for index in range(group, chosen + 1):
                branch = file.branches[index]
                if branch.group == group and branch.test:
                    edits.append((index, f"#{'if' if index == group else 'elif'} {int(index == chosen)}"))
        return edits


def revealed_lines(scans: Iterable[Scan]) -> Counter[str]:
    """The lines that defining a macro shows, less those that it hides. One such as NO_THREADS is never shared."""
    lines = Counter[str]()
    for branch in (branch for scan in scans for branch in scan.directives.branches):
        size = branch.end_line - branch.line
        for name, value in next(solutions(parse(branch.test), True, {}), {}).items():
            lines[name] += -size if value is None else size
    return lines


def _only(values: Assignment, names: Iterable[str]) -> Assignment:
    return {name: values[name] for name in names if name in values}


def _agreeing(requests: Iterable[_Request]) -> list[tuple[Assignment, list[_Request]]]:
    groups: list[tuple[Assignment, list[_Request]]] = []
    for request in requests:
        for defines, members in groups:
            if (both := combine(_only(defines, request.defines), request.defines)) is not None:
                defines.update(both)
                members.append(request)
                break
        else:
            groups.append((dict(request.defines), [request]))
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
