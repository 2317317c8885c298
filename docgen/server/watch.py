"""Notices saves by looking at file times. Unlike a watch on whole folders, it sees only what a build has read."""

import os
import threading
import time
from collections.abc import Callable, Iterable

MIN_SECONDS = 0.05
IDLE_SHARE = 0.95

Stamps = dict[str, tuple[int, int] | None]


def stamps_of(paths: Iterable[str]) -> Stamps:
    """A folder's stamp changes when an entry comes or goes."""
    return {path: _stamp(path) for path in paths}


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


class Watcher:
    """Calls `on_change`, from a thread of its own, once for each round of changes."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._stamps: Stamps = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._poll, daemon=True).start()

    def watch(self, paths: Iterable[str]) -> None:
        """Add paths. Those that are known keep their stamps, so that a save during a build is not lost."""
        with self._lock:
            self._stamps |= stamps_of(path for path in paths if path not in self._stamps)

    def _poll(self) -> None:
        while True:
            started = time.thread_time()
            with self._lock:
                before, self._stamps = self._stamps, stamps_of(self._stamps)
                changed = before != self._stamps
            if changed:
                self._on_change()
            time.sleep(max(MIN_SECONDS, (time.thread_time() - started) / (1 - IDLE_SHARE)))
