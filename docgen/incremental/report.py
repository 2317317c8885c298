"""What a build has to tell."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from docgen.incremental.state import Counts
from docgen.model.diagnostics import CommentCounts, Diagnostic

MAX_LINES = 40
MAX_NAMES = 10
SEVERITIES = ("error", "warning", "note")


@dataclass(frozen=True)
class Report:
    """The outcome of a build."""

    root: Path
    output: Path
    counts: Counts
    diagnostics: list[Diagnostic]
    mkdocs_warnings: list[str] = field(default_factory=list)
    rendered: int = 0
    """How many jobs ran: pages, data files and checks of comments."""
    written: int = 0
    seconds: float = 0
    left_over: list[str] = field(default_factory=list)
    """The files of a site that was taken over which docgen cannot tell from the user's."""

    @property
    def problems(self) -> int:
        """How many errors and warnings there are."""
        return len(self.mkdocs_warnings) + sum(item.severity != "note" for item in self.diagnostics)

    def folded(self, *, everything: bool = False, but_for: Collection[Diagnostic] = ()) -> Iterator[tuple[str, str]]:
        """Severity and line. One message at many places is one line, and the gravest come first."""
        groups = defaultdict(list)
        for item in sorted(self.diagnostics, key=lambda item: SEVERITIES.index(item.severity)):
            if item not in but_for:
                groups[item if everything else (item.severity, item.message)].append(item)
        shown = list(groups.values())[: None if everything else MAX_LINES]
        for first, *others in shown:
            repeats = f" (and at {_counted(len(others), 'more place')})" if others else ""
            line = f"{self._place(first.file)}:{first.line}: {first.severity}: {first.message}{repeats}"
            yield first.severity, "".join(letter if letter.isprintable() else " " for letter in line)
        if len(groups) > len(shown):
            yield "note", f"... and {_counted(len(groups) - len(shown), 'more message')}: --verbose prints them all"
        if names := self.left_over:
            listed = ", ".join(names if everything or len(names) <= MAX_NAMES else [*names[:MAX_NAMES], "..."])
            count = _counted(len(names), "file")
            yield "note", f"{self.output}: note: kept {count} that may not be docgen's or MkDocs's: {listed}"

    def summary(self) -> str:
        """What was documented, what could not be resolved, and where the site is."""
        counts = self.counts
        sizes = {"file": counts.files, "symbol": counts.symbols, "reference": counts.references, "page": counts.pages}
        severities = Counter(item.severity for item in self.diagnostics)
        severities["warning"] += len(self.mkdocs_warnings)
        remarks = [_counted(number, severity) for severity, number in sorted(severities.items()) if number]
        advice = ": `docgen doctor` says why" if counts.unresolved else ""
        return "\n".join(
            [
                ", ".join(_counted(number, noun) for noun, number in sizes.items()),
                ", ".join([*remarks, _counted(counts.unresolved, "unresolved name") + advice]),
                *([str(counts.comments)] if counts.comments != CommentCounts() else []),
                f"Site: {self.output / 'index.html'} ({_counted(self.written, 'file')} written, {self.seconds:.1f} s)",
            ]
        )

    def _place(self, path: str) -> str:
        """From the working folder if the file lies below it, so that an editor can follow the line."""
        absolute = Path(os.path.normpath(self.root / path))
        return (
            str(absolute.relative_to(Path.cwd()))
            if self.root.is_relative_to(Path.cwd()) and absolute.is_relative_to(Path.cwd())
            else path
        )


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
