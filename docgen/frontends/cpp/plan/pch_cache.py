"""The precompiled headers on disk. They stay between builds, so that one edit costs one quick parse."""

import os
import shutil
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.standins import write_once
from docgen.frontends.cpp.plan.dependencies import Dependencies
from docgen.frontends.cpp.plan.tasks import Task
from docgen.runtime.digests import digest
from docgen.runtime.services import Store

_OTHER_TREES_KEPT = 3
_IN_USE_SECONDS = 3600


class Precompiled(Struct):
    """A file that units can be parsed on."""

    counter: int
    """The value of `__COUNTER__` at its end."""
    dependencies: list[str] | None
    """None if a header was saved while it was built: then nothing that is parsed on it may be kept."""
    stamp: str = ""


class PchCache:
    """Holds only what the latest plan for this tree uses."""

    def __init__(self, project: NativeSources, store: Store) -> None:
        self._store, self._sources = store, project.sources
        self._folder = store.folder("precompiled") / digest(str(self._sources.root))
        self._folder.mkdir(exist_ok=True)
        os.utime(self._folder)
        self.dependencies = Dependencies(project, store, self._folder)
        self._live: set[str] = set()
        self._ready: dict[Path, Precompiled] = {}
        self._times: dict[str, int] = {}

    def write(self, files: Mapping[str, str]) -> Path:
        """A folder of generated headers."""
        os.utime(home := write_once(self._folder, files))
        return home

    def place(self, task: Task, parent: Path | None) -> Path:
        """Where the task's precompiled header belongs. Passes that differ in nothing that it sees share it."""
        self._live.add(name := digest(task.content, parent.name if parent else "", *task.job.arguments))
        return self._folder / f"{name}.pch"

    def find(self, task: Task, path: Path, parent: Path | None) -> Precompiled | None:
        """If the file is whole, and was built from these very files on this very parent."""
        for name in task.files:
            self._time(name)
        if path not in self._ready and (held := self._store.get(f"precompiled {path}")):
            known = msgspec.msgpack.decode(held, type=Precompiled)
            is_current = known.dependencies is not None and self.dependencies.hold(known.dependencies, task.profile)
            if is_current and known.stamp and known.stamp == self._stamp(task, path, parent, known):
                self._ready[path] = known
        return self._ready.get(path)

    def __getitem__(self, path: Path) -> Precompiled:
        return self._ready[path]

    def accept(self, task: Task, path: Path, parent: Path | None, built: Precompiled) -> None:
        """Take in a file that was just built."""
        built.stamp = self._stamp(task, path, parent, built)
        self._ready[path] = built
        self._store.put(f"precompiled {path}", msgspec.msgpack.encode(built))

    def saved_since(self) -> list[str]:
        """The headers that were saved after `find` saw them. A unit reads their text when it needs it, unchecked."""
        return [name for name, before in self._times.items() if _modified(self._sources.absolute(name)) != before]

    def _time(self, name: str) -> int:
        if name not in self._times:
            self._times[name] = _modified(self._sources.absolute(name))
        return self._times[name]

    def _stamp(self, task: Task, path: Path, parent: Path | None, built: Precompiled) -> str:
        try:
            checksum = zlib.crc32(path.read_bytes())
        except OSError:
            return ""
        # Clang knows a `#pragma once` header again by its time, and a parent likewise.
        names = [*sorted(task.files), *self.dependencies.files(built.dependencies or ())]
        files = [(self._sources.digest(name), self._time(name)) for name in names]
        return digest(repr((checksum, _modified(path), files)), self._ready[parent].stamp if parent else "")

    def prune(self) -> None:
        """Drop what this build did not plan for, and the folders of all but the latest few other trees."""
        with suppress(OSError):  # Another build may be pruning too.
            for path in self._folder.iterdir():
                if path.is_dir():
                    if time.time() - path.stat().st_mtime > _IN_USE_SECONDS:
                        shutil.rmtree(path)
                elif path.name.partition(".")[0] not in self._live:
                    path.unlink()
            others = sorted(set(self._folder.parent.iterdir()) - {self._folder}, key=lambda path: -path.stat().st_mtime)
            for rank, path in enumerate(others):
                if rank >= _OTHER_TREES_KEPT and time.time() - path.stat().st_mtime > _IN_USE_SECONDS / (1 + rank):
                    shutil.rmtree(path)


def _modified(path: str | Path) -> int:
    try:
        return os.stat(path).st_mtime_ns  # noqa: PTH116
    except OSError:
        return 0
