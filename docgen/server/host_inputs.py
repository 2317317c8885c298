"""What MkDocs, its plugins and its hooks have read, and so whether MkDocs must run again."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from docgen.runtime.opened import WRITTEN, Stamps, changed, note_trees, recording, stamp

NO_FILES = ("/proc/", "/sys/", "/dev/")


class HostInputs:
    """A path stays among them, because a plugin may keep what it has read from one run to the next."""

    def __init__(self) -> None:
        self.stamps: Stamps = {}
        self._key = os.urandom(8).hex()

    @contextmanager
    def run(self, watched: Iterable[str], scratch: Path) -> Iterator[str]:
        """Gives a key that changes when the inputs do. `watched` are those that plugins name to the server."""
        if changed(self.stamps):
            self._key = os.urandom(8).hex()
            self.stamps = {path: old if old is WRITTEN else stamp(path) for path, old in self.stamps.items()}
        known = set(self.stamps)
        try:
            with recording(self.stamps):
                note_trees(watched)
                yield self._key
        finally:
            for path in self.stamps.keys() - known:
                if Path(path).is_relative_to(scratch) or path.startswith(NO_FILES) or _was_temporary(Path(path)):
                    del self.stamps[path]


def _was_temporary(path: Path) -> bool:
    top = Path(tempfile.gettempdir())
    return path == top or (path.is_relative_to(top) and not (top / path.relative_to(top).parts[0]).exists())
