"""Which branches of which files have been seen by a parse, and the facts that are kept of each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from docgen.frontends.cpp.facts import FileFacts
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.text.conditions import Assignment
from docgen.frontends.cpp.text.directives import TOP, Branch
from docgen.frontends.cpp.text.line_ranges import LineRanges
from docgen.model.symbols import CALLABLE_KINDS


@dataclass
class FirstParse:
    """The first parse that reached a file."""

    host: str
    profile: Profile
    defines: Assignment
    is_default: bool
    distrusted: bool


@dataclass
class FileCoverage:
    """Each line's facts come from one parse: the first in which its branch was compiled."""

    branches: list[Branch]
    first_parse: FirstParse | None = None
    parts: list[FileFacts] = field(default_factory=list)
    covered: set[int] = field(default_factory=set)

    @cached_property
    def _branch_at(self) -> list[int]:
        lines = [TOP] * (max((branch.end_line for branch in self.branches), default=0) + 1)
        for index, branch in enumerate(self.branches):
            lines[branch.line + 1 : branch.end_line] = [index] * (branch.end_line - branch.line - 1)
        return lines

    def branch_at(self, line: int) -> int:
        """The innermost branch around a line."""
        return self._branch_at[line] if line < len(self._branch_at) else TOP

    def condition_at(self, line: int) -> str | None:
        index = self.branch_at(line) if self.branches else TOP
        return None if index == TOP else self.branches[index].condition

    def unread(self) -> list[int]:
        """The branches that no parse has compiled."""
        return [index for index in range(len(self.branches)) if index not in self.covered]

    def absorb(self, facts: FileFacts, first_parse: FirstParse) -> None:
        new = set(compiled(facts, self.branches, self.unread()))
        self.covered |= new
        if self.first_parse is None:
            self.first_parse = first_parse
        elif new:
            facts.declarations = [each for each in facts.declarations if self.branch_at(each.line) in new]
            # A function's head may stand in a branch, and its body after the `#endif`.
            defined = {each.target for each in facts.declarations if each.is_definition and each.kind in CALLABLE_KINDS}
            facts.pack(
                [each for each in facts.uses() if each.owner in defined or self.branch_at(each.line) in new],
                [each for each in facts.mentions() if each.owner in defined or self.branch_at(each.line) in new],
            )
            facts.errors = [each for each in facts.errors if self.branch_at(each[0]) in new]
        else:
            return
        self.parts.append(facts)


class Parsed(Protocol):
    """What the parses of a tree have given."""

    @property
    def files(self) -> Mapping[str, FileCoverage]: ...

    def first_parse(self, path: str) -> FirstParse | None:
        """As in `files`, without reading any facts."""


def compiled(facts: FileFacts, branches: list[Branch], among: Iterable[int]) -> list[int]:
    """Those of some branches that the parse did not skip."""
    skipped = LineRanges(facts.skipped)
    return [index for index in among if not skipped.cover(branches[index].line, branches[index].end_line)]
