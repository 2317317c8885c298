"""What `.gitignore` files and the `exclude` setting leave out."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from docgen.model.diagnostics import InputError
from docgen.project.git import tracked_but_ignored

Rules = tuple[tuple[str, GitIgnoreSpec], ...]
"""Each `.gitignore` in force with its folder, the innermost first."""


class GitIgnore:
    """Git ignores no file that it tracks, and the pattern for a program often matches a folder of that name too."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def rules_within(self, path: str, rules: Rules) -> Rules | None:
        """None if the path is ignored; else the rules for what it holds. A folder's path ends with a slash."""
        verdicts = (spec.check_file(path.removeprefix(folder)).include for folder, spec in rules)
        if not next((verdict for verdict in verdicts if verdict is not None), False):
            return rules
        if self._tracked is not None:
            return rules if path.rstrip("/") in self._tracked else None
        # An archive of a repository does not say what was tracked. A package or a folder of headers surely was.
        is_source = path.endswith("/") and (Path(path, "__init__.py").is_file() or Path(path).parent.name == "include")
        return () if is_source else None

    @cached_property
    def _tracked(self) -> set[str] | None:
        files = tracked_but_ignored(self._root)
        if files is None:
            return None
        return {str(self._root / path) for file in map(PurePosixPath, files) for path in (file, *file.parents)}


def as_prefix(folder: Path | str) -> str:
    """With one slash at its end."""
    return str(folder).rstrip("/") + "/"


def exclusions(patterns: Sequence[str], base: Path, root: Path) -> Rules:
    """Patterns start at `base`; those that lead out of it are restated from the root."""
    lines = [
        "/" + os.path.relpath(base / pattern, root) if pattern.startswith(("../", as_prefix(root))) else pattern
        for pattern in patterns
    ]
    restated = [line for line in lines if line not in patterns]
    plain = [line.removeprefix(".") if line.startswith("./") else line for line in lines if line in patterns]
    try:
        groups = [(root, restated), (base if base.is_relative_to(root) else root, plain)]
        return tuple((as_prefix(folder), GitIgnoreSpec.from_lines(group)) for folder, group in groups if group)
    except ValueError as error:
        raise InputError(f"`exclude` holds a bad pattern ({error}): write it as in a .gitignore") from None


def inherited_rules(source: Path) -> Rules:
    """The rules from the folders above `source`, up to its repository, unless they ignore `source` itself."""
    folders = [source, *source.parents]
    depth = next((depth for depth, folder in enumerate(folders) if (folder / ".git").exists()), 1)
    rules = tuple(rule for folder in folders[1 : depth + 1] for rule in own_rules(folder))
    path = as_prefix(source)
    return tuple((folder, spec) for folder, spec in rules if not spec.match_file(path.removeprefix(folder)))


def own_rules(folder: Path) -> Rules:
    """Those of the folder's `.gitignore`."""
    path = folder / ".gitignore"
    if not path.is_file():
        return ()
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return ((as_prefix(folder), GitIgnoreSpec.from_lines(filter(_is_pattern, lines))),)


def _is_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read, where pathspec raises."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True
