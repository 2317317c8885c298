"""Changes to a folder that are all undone if one of them fails."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path


class Transaction:
    """Each step is one rename, so that a kill cuts no file short. Each notes its undoing first, for Ctrl-C."""

    def __init__(self, backups: Path) -> None:
        self._backups = backups
        self._undo: list[Callable[[], object]] = []

    def add(self, source: Path, target: Path) -> None:
        """Move a file or folder to where nothing is."""
        self._undo.append(partial(target.rename, source))
        source.rename(target)

    def replace(self, source: Path, target: Path) -> None:
        """Move a file over another, so that a reader always finds one of the two."""
        backup = self._backup()
        try:
            os.link(target, backup)
        except OSError:  # Not all file systems have hard links.
            shutil.copy2(target, backup)
        self._undo.append(partial(backup.replace, target))
        source.replace(target)

    def remove(self, target: Path, top: Path) -> None:
        """Remove a file, and the folders below `top` that it leaves empty."""
        self.add(target, self._backup())
        with suppress(OSError):  # At the first folder that holds more.
            while (target := target.parent) != top:
                self._undo.append(partial(target.mkdir, exist_ok=True))
                target.rmdir()

    def roll_back(self) -> None:
        """A step that was noted and not taken fails to be undone, and harms nothing."""
        for undo in reversed(self._undo):
            with suppress(OSError):
                undo()

    def _backup(self) -> Path:
        return self._backups / str(len(self._undo))


@contextmanager
def transaction(backups: Path) -> Iterator[Transaction]:
    """`backups` is an empty folder on the same file system."""
    steps = Transaction(backups)
    try:
        yield steps
    except BaseException:
        steps.roll_back()
        raise
