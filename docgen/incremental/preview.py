"""Lets a browser have its page as soon as that is rendered, while the rest of the site still is."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

MOST_PAGES = 4


class Preview:
    """Between a build and the threads of a web server. Files are named by their path in the site."""

    def __init__(self, refresh: Callable[[], None] = lambda: None) -> None:
        self.pages: list[str] = []
        """Those that browsers have asked for last. A build renders them first."""
        self._refresh, self._changed = refresh, threading.Condition()
        self._staging: Path | None = None
        self._ready: set[str] = set()

    @contextmanager
    def shown(self, staging: Path) -> Iterator[None]:
        """Refreshes the browsers. In the block, they get only the files that were added: no other may be current."""
        self._set(staging)
        try:
            self._refresh()
            yield
        finally:
            self._set(None)

    def add(self, names: Iterable[str]) -> None:
        """Files that are staged, or that the site holds as they will be."""
        with self._changed:
            self._ready.update(names)
            self._changed.notify_all()

    def wait_for(self, name: str) -> Path | None:
        """Returns when the file is current. Gives the folder to try before the site's, if there is one."""
        with self._changed:
            if name.endswith(".html"):
                self.pages = [*dict.fromkeys([name, *self.pages])][:MOST_PAGES]
            self._changed.wait_for(lambda: self._staging is None or name in self._ready)
            return self._staging

    def _set(self, staging: Path | None) -> None:
        with self._changed:
            self._staging, self._ready = staging, set()
            self._changed.notify_all()
