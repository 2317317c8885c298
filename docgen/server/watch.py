"""Notices saves by looking at file times. Unlike a watch on whole folders, it sees only what a build has read."""

import threading
import time
from collections.abc import Callable, Iterable

from docgen.runtime.opened import Stamps, changed, stamp

MIN_SECONDS = 0.05
IDLE_SHARE = 0.95


class Watcher:
    """Calls `on_change`, from a thread of its own, once for each round of changes."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._stamps: Stamps = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._poll, daemon=True).start()

    def watch(self, stamps: Stamps) -> None:
        """The stamps are from before the files were read, so that a save during a build is not lost."""
        with self._lock:
            self._stamps |= stamps

    def watch_since(self, paths: Iterable[str], started_ns: int) -> None:
        """For what workers have read. A new path that has changed since the build started counts as a save."""
        with self._lock:
            for path in set(paths) - self._stamps.keys():
                found = stamp(path)
                self._stamps[path] = found if found and found[-1] < started_ns else None

    def _poll(self) -> None:
        while True:
            started = time.thread_time()
            with self._lock:
                saved = changed(self._stamps)
                self._stamps |= {path: stamp(path) for path in saved}
            if saved:
                self._on_change()
            time.sleep(max(MIN_SECONDS, (time.thread_time() - started) / (1 - IDLE_SHARE)))
