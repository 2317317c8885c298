"""Notices saves by looking at file times. Unlike a watch on whole folders, it sees only what a build has read."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable

from docgen.runtime.opened import Stamps, changed, stamp

PAUSE_SECONDS = 0.02
MOST_RECENT = 16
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
        """A large tree is looked over seldom, and the files that were saved last, which come again, each time."""
        recent, next_round = deque[str](maxlen=MOST_RECENT), 0.0
        while True:
            started, is_round = time.thread_time(), time.monotonic() >= next_round
            with self._lock:
                saved = changed(self._stamps if is_round else {path: self._stamps[path] for path in recent})
                self._stamps |= {path: stamp(path) for path in saved}
            if is_round:
                next_round = time.monotonic() + (time.thread_time() - started) / (1 - IDLE_SHARE)
            if saved:
                recent += saved
                next_round = 0.0  # Others may have been saved with it.
                self._on_change()
            time.sleep(PAUSE_SECONDS)
