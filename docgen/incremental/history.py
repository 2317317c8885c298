"""Compares a build with the last one of the same output folder."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from docgen.config import Settings
from docgen.incremental.state import State, load
from docgen.index.code_index import CodeIndex
from docgen.project.compile_database import load_commands
from docgen.project.locate import Project
from docgen.project.tree import Tree
from docgen.runtime.digests import PACKAGE, code_digest, digest, folder_digest, libraries_digest, path_digest
from docgen.runtime.ledger import Ledger, fact_id
from docgen.runtime.store import DiskStore
from docgen.runtime.tracking import Fact

FILE_ON_DISK = CodeIndex.file_on_disk.__qualname__
LIBRARY_BYTES = 16 << 20
"""An input as large as this is libclang and no header, and hashing it would be a tenth of a warm build."""


def job_fact(name: str) -> Fact:
    """A job as a reader in the ledger."""
    return "job", name


class History:
    """`last` is the last build's state if it followed the same configuration, and `now` grows into this build's."""

    def __init__(self, cache_folder: Path, output: Path, project: Project, tree: Tree) -> None:
        self._store = DiskStore(cache_folder, "site")
        self._key = str(output)
        self._input_digest = cache(lambda path: _input_digest(tree.root / path))
        self.now = State(
            configuration=_configuration(project.settings, tree),
            sources=_sources(project, tree),
            texts={file.path: file.digest for file in (*tree.native, *tree.python, *tree.prose)},
        )
        last = load(self._store, f"state {self._key}", State)
        self.last = last if last and last.configuration == self.now.configuration else State()
        self.ledger = Ledger()
        self._reached: set[bytes] | None = None
        read = self.last.read_files
        self._changed_files = [path for path in read if read[path] != _file_digest(Path(path))]
        self.same_input = (
            self.last.sources == self.now.sources
            and not self._changed_files
            and self.last.inputs == self.digests_of(self.last.inputs)
        )
        """Whether the index, and all else that the jobs read, must be as it was."""

    def digests_of(self, inputs: Iterable[str]) -> dict[str, str]:
        """Of the files and folders that a front end names."""
        return {path: self._input_digest(path) for path in inputs}

    def compare(self, index: CodeIndex, owner: object) -> None:
        """Work out what the changes reach. `owner` leads to all memoising objects."""
        from docgen.index.changes import Snapshot

        snapshot = Snapshot(index, self._store, self.last.snapshot)
        self.now.snapshot = snapshot.digests
        if not self.last.ledger or (facts := snapshot.changed_facts()) is None:
            return
        stored = load(self._store, f"ledger {self._key}", tuple[str, Ledger])
        if stored and stored[0] == self.last.ledger:
            facts += [("lines", path) for path, _ in self.now.texts.items() ^ self.last.texts.items()]
            facts += [(FILE_ON_DISK, path) for path in self._changed_files]
            self.ledger = stored[1]
            self._reached = self.ledger.reach(facts, [owner])
            self.now.read_files = {path: _file_digest(Path(path)) for path in self.last.read_files}

    def forget(self) -> None:
        """Treat all of the last build's work as outdated."""
        self.last, self.same_input, self.ledger, self._reached = State(), False, Ledger(), None

    def still_holds(self, job: str) -> bool:
        """Whether all that the job read in the last build is as it was. Only after `compare`."""
        return self._reached is not None and fact_id(job_fact(job)) not in self._reached

    def save(self, ledgers: Iterable[Ledger] | None) -> None:
        """Keep `now` for the next build, with what was read; None where nothing was analysed."""
        if ledgers is not None:
            self.ledger.absorb(ledgers)
            self.now.ledger = os.urandom(8).hex()
            self._store.put(f"ledger {self._key}", msgspec.msgpack.encode((self.now.ledger, self.ledger)))
        if self.now != self.last:
            self._store.put(f"state {self._key}", msgspec.msgpack.encode(self.now))


def _input_digest(path: Path) -> str:
    with suppress(OSError):
        if (status := path.stat()).st_size > LIBRARY_BYTES:
            return f"{status.st_size} {status.st_mtime_ns}"
    return path_digest(path)


def _file_digest(path: Path) -> str:
    return "" if path.is_dir() else path_digest(path)


def _configuration(settings: Settings, tree: Tree) -> str:
    searched = [tree.base / folder for folder in (*settings.example_paths, *settings.image_paths)]
    return digest(
        code_digest(),
        folder_digest(PACKAGE.parent / "templates") if not (PACKAGE / "templates").is_dir() else "",
        folder_digest(tree.base / settings.templates) if settings.templates else "",
        libraries_digest(),
        msgspec.msgpack.encode([settings, [file.path for file in tree.prose]]),
        os.path.relpath(tree.base, tree.root),
        *(path_digest(tree.base / name) for name in settings.inventories),
        *(name for folder in searched for name in _visible_names(folder)),
    )


def _visible_names(folder: Path) -> list[str]:
    names = (f"/{path.relative_to(folder)}" for path in folder.rglob("*"))
    return sorted(name for name in names if "/." not in name)


def _sources(project: Project, tree: Tree) -> str:
    commands = load_commands(tree, project.settings) if tree.native else None
    given = [tree.native, tree.python, tree.prose, tree.diagnostics, project.diagnostics, commands]
    return digest(str(tree.root), msgspec.msgpack.encode(given))
