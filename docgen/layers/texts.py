"""The texts of a tree's source files, for the stages that read tokens."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from docgen.project.tree import SourceFile, Tree
from docgen.runtime.database import Database
from docgen.runtime.tracking import Fact, recorder

V = TypeVar("V")

_NAME, _COLLECTED = "texts", "collected"


class Texts:
    """As UTF-8. A file that cannot be read is empty: its front end reports that."""

    def __init__(self, tree: Tree, database: Database) -> None:
        self._tree, self._database = tree, database
        self._digests = {file.path: file.digest for file in (*tree.native, *tree.python)}
        self.before = database.load(_NAME, dict[str, str]) or {}
        """The digest of each file in the last build. Empty for one that was saved during that."""
        self.edited = {path for path, _ in self._digests.items() ^ self.before.items()}
        self._collected_before, self._collected = database.load(_COLLECTED, list[str]) or [], list[str]()
        self.unrecorded = lru_cache(maxsize=256)(self._read)

    @property
    def changed(self) -> set[Fact]:
        return {(_NAME, path) for path in self.edited}

    def __getitem__(self, path: str) -> bytes:
        self.count_as_read([path])
        return self.unrecorded(path)

    def count_as_read(self, paths: Iterable[str]) -> None:
        """For what another process reads."""
        recorder.reads.update((_NAME, path) for path in paths)

    def collect(
        self, name: str, files: Iterable[SourceFile], kind: type[V], find: Callable[[bytes], list[V]]
    ) -> dict[str, list[V]]:
        """What `find` finds in each file, if anything. It looks only into the edited ones, if the last build asked."""
        self._collected.append(name)
        by_file = dict[str, list[kind]]  # type: ignore[valid-type]
        before = self._database.load(name, by_file) if name in self._collected_before else None
        paths = [file.path for file in files]
        found = {path: find(self.unrecorded(path)) for path in paths if before is None or path in self.edited}
        found = {path: own for path in paths if (own := found.get(path, (before or {}).get(path)))}
        if found != before:
            self._database.save(name, found)
        return found

    def save(self) -> None:
        """After the last read."""
        self._database.save(_COLLECTED, self._collected)
        if (digests := self._digests | dict.fromkeys(self._tree.saved_since(), "")) != self.before:
            self._database.save(_NAME, digests)

    def _read(self, path: str) -> bytes:
        try:
            return self._tree.as_utf8(path) if path in self._digests else b""
        except OSError:
            return b""
