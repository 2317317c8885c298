"""What is to be parsed, and the jobs that do it."""

from dataclasses import dataclass, field
from pathlib import Path

from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.text.conditions import Assignment
from docgen.frontends.cpp.walk.job import Edit, ParseJob, counter_probe


@dataclass
class Pass:
    """Some main files, parsed under one set of macros."""

    mains: list[str]
    wanted: set[str]
    """The files whose facts are needed, if a main reaches them."""
    defines: Assignment = field(default_factory=dict)
    forced: dict[str, list[Edit]] = field(default_factory=dict)
    is_default: bool = False
    forced_includes: frozenset[str] = frozenset()
    """Wanted files that only a forced branch includes."""
    unread: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    """For each wanted file that was parsed before, the lines of the branches that were skipped so far."""


@dataclass
class Task:
    """The parse of a main file; or, where `headers` is set, a precompiled header that its children are parsed on."""

    main: str
    """For a precompiled header, the first of its users."""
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
    headers: list[str] = field(default_factory=list)
    children: list["Task"] = field(default_factory=list)

    def all_mains(self) -> list[str]:
        return [main for child in self.children for main in child.all_mains()] if self.headers else [self.main]

    @property
    def umbrella(self) -> str:
        """The text of the precompiled header."""
        names = (self.job.templates.get(name, name) for name in self.headers)
        spelled = (name if name.startswith("<") else f'"{Path(self.job.root, name)}"' for name in names)
        return "".join(f"#include {name}\n" for name in spelled) + counter_probe(self.content)
