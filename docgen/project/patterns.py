"""The two kinds of pattern that choose files: those of a `.gitignore`, and Doxygen's wildcards."""

import fnmatch
import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_TRAILING_SPACES = re.compile(r"((?:\\.|[^\\])*?) *")


def as_prefix(folder: os.PathLike[str] | str) -> str:
    """With one slash at its end."""
    return os.fspath(folder).rstrip("/") + "/"


class _Rule(NamedTuple):
    expression: re.Pattern[bytes]
    ignores: bool
    folders_only: bool


class GitPatterns:
    """The lines of one `.gitignore`. Each speaks of a path itself: the walk keeps out of an ignored folder."""

    def __init__(self, folder: os.PathLike[str] | str, lines: Iterable[str]) -> None:
        self._folder = as_prefix(folder)
        self.unreadable: list[str] = []
        """The lines that git would pass over."""
        self._rules = [rule for line in lines if (rule := self._rule(line))][::-1]

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """True if the absolute `path` is ignored, False if a `!` takes it back, and None if no line matches."""
        name = os.fsencode(path.removeprefix(self._folder))  # To git, `?` is one byte.
        for expression, ignores, folders_only in self._rules:
            if (is_folder or not folders_only) and expression.match(name):
                return ignores
        return None

    def nearest_verdict(self, folder: str) -> bool | None:
        """The verdict on `folder`, or else on the nearest folder above it that has one."""
        while folder.startswith(self._folder) and folder != self._folder:
            if (verdict := self.verdict(folder, True)) is not None:
                return verdict
            folder = folder.rpartition("/")[0]
        return None

    def _rule(self, line: str) -> _Rule | None:
        from wcmatch import glob  # Most runs ask git, and have no `exclude`.

        if not line.strip() or line.startswith("#"):
            return None
        whole = _TRAILING_SPACES.fullmatch(line)
        text = whole[1].removeprefix("!") if whole else ""
        if not text.strip("/"):
            self.unreadable.append(line)
            return None
        body = text.removesuffix("/")
        pattern = re.sub(r"\*{3,}", "**", body.removeprefix("/") if "/" in body else f"**/{body}")
        expressions, _ = glob.translate(
            os.fsencode(pattern), flags=glob.GLOBSTAR | glob.DOTGLOB | glob.CASE | glob.FORCEUNIX
        )
        return _Rule(re.compile(expressions[0]), not line.startswith("!"), text.endswith("/"))


class Wildcards:
    """Match a name, or a path from `base`. A `*` crosses `/`."""

    def __init__(self, patterns: Sequence[str], base: os.PathLike[str], *, any_case: bool = False) -> None:
        self._base = as_prefix(base)
        expressions = [fnmatch.translate(self._from_base(pattern)) for pattern in patterns]
        self._expression = re.compile("|".join(expressions), re.IGNORECASE * any_case) if patterns else None

    def __bool__(self) -> bool:
        return self._expression is not None

    def match(self, path: str) -> bool:
        """Whether one of them matches the absolute `path`."""
        if self._expression is None:
            return False
        relative = path.removeprefix(self._base) if path.startswith(self._base) else os.path.relpath(path, self._base)
        return bool(self._expression.match(path.rpartition("/")[2]) or self._expression.match(f"/{relative}"))

    def _from_base(self, pattern: str) -> str:
        pattern = pattern.removeprefix(".") if pattern.startswith("./") else pattern
        return f"/{pattern}" if "/" in pattern and not pattern.startswith(("*", "/")) else pattern
