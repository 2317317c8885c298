"""What is to be parsed, and the jobs that do it."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.text.conditions import Assignment
from docgen.frontends.cpp.walk.job import ParseJob, counter_probe


@dataclass
class Pass:
    """Some main files, parsed under one set of macros."""

    mains: list[str]
    wanted: set[str]
    """The files whose facts are needed, if a main reaches them."""
    defines: Assignment = field(default_factory=dict)
    forced: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    """For some files, the branches whose directive is written anew, each with that text."""
    is_default: bool = False
    is_trial: bool = False
    """Only its errors are counted."""
    forced_includes: frozenset[str] = frozenset()
    """Wanted files that only a forced branch includes."""
    unread: dict[str, list[int]] = field(default_factory=dict)
    """For each wanted file that was parsed before, the branches that were skipped so far."""


class Recipe(Struct, array_like=True, gc=False):
    """What the planner has decided about a task. The rest follows from the files' text."""

    main: str
    """For a precompiled header, the first of its users."""
    owned: tuple[str, ...] = ()
    shared: bool = False
    """The unit is parsed on a precompiled header."""
    headers: list[str] = []
    chain: str = ""
    """A digest of these headers and of those that they are precompiled on."""


@dataclass
class Task:
    """The parse of a main file; or, where `headers` is set, a precompiled header that its children are parsed on."""

    recipe: Recipe
    profile: Profile
    job: ParseJob
    content: str
    """A digest of the code that Clang is given."""
    key: str
    """Of the result: the content, and what is asked of it."""
    files: frozenset[str]
    """All that the key accounts for."""
    definitions: list[str]
    """The macros that docgen defines for these files."""
    children: list["Task"] = field(default_factory=list)

    @property
    def main(self) -> str:
        return self.recipe.main

    @property
    def headers(self) -> list[str]:
        return self.recipe.headers

    def all_mains(self) -> list[str]:
        return [main for child in self.children for main in child.all_mains()] if self.headers else [self.main]

    @property
    def umbrella(self) -> str:
        """The text of the precompiled header."""
        names = (self.job.templates.get(name, name) for name in self.headers)
        spelled = (name if name.startswith("<") else f'"{Path(self.job.root, name)}"' for name in names)
        return "".join(f"#include {name}\n" for name in spelled) + counter_probe(self.content)
