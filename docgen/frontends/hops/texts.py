"""Finds the files that hold a word."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from docgen.project.tree import SourceFile, Tree

_MANY_WORDS = 16
"""Past this, one pass over a text is faster than one for each word."""


class Texts:
    def __init__(self, tree: Tree, files: Iterable[SourceFile]) -> None:
        self._texts: dict[str, str] = {}
        for file in files:
            with suppress(OSError):  # Its front end has reported it.
                self._texts[file.path] = tree.text(file.path)
        self.lines = cache(lambda path: self._texts.get(path, "").split("\n"))

    def files_with(self, words: Iterable[str]) -> list[str]:
        wanted = set(words)
        if len(wanted) > _MANY_WORDS:
            return [path for path, text in self._texts.items() if not wanted.isdisjoint(re.findall(r"\w+", text))]
        return [path for path, text in self._texts.items() if any(word in text for word in wanted)]
