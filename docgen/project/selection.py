"""What the settings take from a source folder, and what they leave out."""

import os
from collections.abc import Sequence
from pathlib import Path

from docgen.config import Settings
from docgen.model.diagnostics import InputError
from docgen.project.patterns import GitPatterns, Wildcards, as_prefix


class Selection:
    """`exclude`, `exclude_patterns` and `file_patterns`. Paths are absolute."""

    def __init__(self, settings: Settings, base: Path, root: Path) -> None:
        start = base if base.is_relative_to(root) else root
        self._exclude = _exclusions(settings.exclude, base, root, start)
        self._excluded = Wildcards(settings.exclude_patterns, start)
        self._wanted = Wildcards(settings.file_patterns, start, any_case=True)
        self._named = Wildcards([each for each in settings.file_patterns if each[-1:] != "*"], start, any_case=True)

    def takes(self, path: str, is_folder: bool) -> bool:
        """For an entry of a folder that is taken."""
        if self._excluded.match(path) or any(rules.verdict(path, is_folder) for rules in self._exclude):
            return False
        return is_folder or not self._wanted or self._wanted.match(path)

    def takes_source(self, folder: str) -> bool:
        """For a folder that `sources` names."""
        return not any(rules.nearest_verdict(folder) for rules in self._exclude)

    def asks_for(self, path: str) -> bool:
        """Whether `file_patterns` names the file's very extension."""
        return self._named.match(path)


def _exclusions(patterns: Sequence[str], base: Path, root: Path, start: Path) -> list[GitPatterns]:
    """Patterns that lead out of `base` are restated from the root."""
    restated, plain = [], []
    for line in patterns:
        sign, pattern = "!" * line.startswith("!"), line.removeprefix("!")
        if pattern.startswith(("../", as_prefix(root))):
            restated.append(f"{sign}/{os.path.relpath(base / pattern, root)}")
        else:
            plain.append(sign + (pattern.removeprefix(".") if pattern.startswith("./") else pattern))
    groups = [GitPatterns(folder, lines) for folder, lines in ((root, restated), (start, plain)) if lines]
    for line in (line for group in groups for line in group.unreadable):
        raise InputError(f"`exclude` holds a bad pattern ({line!r}): write it as in a .gitignore")
    return groups
