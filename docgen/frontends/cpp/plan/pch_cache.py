"""The precompiled headers on disk. They stay between builds, so that one edit costs one quick parse."""

import os
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

from docgen.frontends.cpp.plan.tasks import Task
from docgen.runtime.digests import digest
from docgen.runtime.services import Store

_OTHER_TREES_KEPT = 3
_IN_USE_SECONDS = 3600


class PchCache:
    """Holds only what the latest plan for this tree uses."""

    def __init__(self, store: Store, root: Path) -> None:
        self._store, self._root = store, root
        self.folder = store.folder("precompiled") / digest(str(root))
        self.folder.mkdir(exist_ok=True)
        os.utime(self.folder)
        self._live: set[str] = set()
        self._stamps: dict[Path, str] = {}

    def place(self, task: Task, parent: Path | None) -> Path:
        """Where the task's precompiled header belongs."""
        name = digest(task.key, parent.name if parent else "", *task.job.arguments)
        self._live.add(name)
        return self.folder / f"{name}.pch"

    def holds(self, task: Task, path: Path, parent: Path | None) -> bool:
        """Whether the file is whole, and was built from these very files on this very parent."""
        if path in self._stamps:
            return True
        stamp = self._stamp(task, path, parent)
        if stamp and self._store.get(f"precompiled {path}") == stamp.encode():
            self._stamps[path] = stamp
        return path in self._stamps

    def accept(self, task: Task, path: Path, parent: Path | None) -> None:
        """Take in a file that was just built."""
        self._stamps[path] = self._stamp(task, path, parent)
        self._store.put(f"precompiled {path}", self._stamps[path].encode())

    def _stamp(self, task: Task, path: Path, parent: Path | None) -> str:
        try:
            checksum = zlib.crc32(path.read_bytes())
            # Clang knows a `#pragma once` header again by its time, and a parent likewise.
            times = [str((self._root / name).stat().st_mtime_ns) for name in sorted(task.files)]
            return digest(str((checksum, path.stat().st_mtime_ns)), self._stamps.get(parent or Path(), ""), *times)
        except OSError:
            return ""

    def prune(self, generated: set[Path]) -> None:
        """Drop what this build did not plan for, and the folders of all but the latest few other trees."""
        with suppress(OSError):  # Another build may be pruning too.
            for path in self.folder.iterdir():
                if path not in generated and path.name.partition(".")[0] not in self._live:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
            others = sorted(set(self.folder.parent.iterdir()) - {self.folder}, key=lambda path: -path.stat().st_mtime)
            for rank, path in enumerate(others):
                if rank >= _OTHER_TREES_KEPT and time.time() - path.stat().st_mtime > _IN_USE_SECONDS / (1 + rank):
                    shutil.rmtree(path)
