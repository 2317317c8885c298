"""What git ignores. Git itself is asked where it can answer; elsewhere the `.gitignore` files are read."""

from pathlib import Path
from typing import Protocol

from docgen.project.git import ignored_paths
from docgen.project.patterns import GitPatterns, as_prefix

IGNORE_FILE = ".gitignore"
_PRIVATE_FILE = ".git/info/exclude"


class Ignores(Protocol):
    """Answers for the entries of one folder, by their real paths."""

    def has(self, path: str, is_folder: bool) -> bool:
        """Whether the entry is ignored."""

    def within(self, folder: str) -> "Ignores":
        """The same for a subfolder that is not ignored, and is no repository of its own."""


class AskedOfGit:
    """Git's own list, which knows what is tracked, and the user's private rules."""

    def __init__(self, folder: Path, paths: list[str]) -> None:
        prefix = as_prefix(folder)
        self._paths = {prefix + path.removesuffix("/") for path in paths}

    def has(self, path: str, is_folder: bool) -> bool:
        return path in self._paths

    def within(self, folder: str) -> Ignores:
        return self


class ReadFromFiles:
    """The files of rules that are in force, the innermost first."""

    def __init__(self, rules: tuple[GitPatterns, ...]) -> None:
        self._rules = rules

    @classmethod
    def at(cls, folder: Path) -> "ReadFromFiles":
        """A folder that was asked for is read even if it is ignored, so the rules that ignore it do not count."""
        rules = (rule for holder, path in rule_files(folder) for rule in _read(holder, path))
        return cls(tuple(rule for rule in rules if not rule.nearest_verdict(str(folder))))

    def has(self, path: str, is_folder: bool) -> bool:
        return self.matches(path, is_folder) and not (is_folder and _was_surely_tracked(Path(path)))

    def matches(self, path: str, is_folder: bool) -> bool:
        """What the patterns alone say."""
        verdicts = (rule.verdict(path, is_folder) for rule in self._rules)
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def within(self, folder: str) -> Ignores:
        inherited = () if self.matches(folder, True) else self._rules
        return ReadFromFiles(_read(Path(folder), Path(folder, IGNORE_FILE)) + inherited)


def ignores_at(folder: Path) -> Ignores:
    """For a folder at which a walk starts, or the top of a repository."""
    paths = ignored_paths(folder) if repository_top(folder) else None
    is_ignored_whole = paths is not None and "./" in paths and repository_top(folder) != folder
    return ReadFromFiles.at(folder) if paths is None or is_ignored_whole else AskedOfGit(folder, paths)


def repository_top(folder: Path) -> Path | None:
    """The nearest folder, from `folder` up, that holds a `.git`."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def rule_files(folder: Path) -> list[tuple[Path, Path]]:
    """The files whose rules would hold in `folder`, the strongest first, each after the folder that it speaks of."""
    folders, top = [folder, *folder.parents], repository_top(folder)
    files = [(each, each / IGNORE_FILE) for each in folders[: folders.index(top) + 1 if top else 2]]
    return [*files, (top, top / _PRIVATE_FILE)] if top else files


def _read(folder: Path, path: Path) -> tuple[GitPatterns, ...]:
    if not path.is_file():
        return ()
    return (GitPatterns(folder, path.read_text(encoding="utf-8-sig", errors="surrogateescape").split("\n")),)


def _was_surely_tracked(folder: Path) -> bool:
    """Git ignores nothing that it tracks, and the pattern for a program often matches a folder of that name too.

    An archive of a repository does not say what was tracked. A package or a folder of headers surely was.
    """
    return (folder / "__init__.py").is_file() or folder.parent.name == "include"
