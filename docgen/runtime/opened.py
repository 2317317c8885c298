"""Which files and folders this thread reads, whoever's code does it, and how each stood just before."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

Stamp = tuple[int, int, int] | None
"""A file's size and its two times of change, of which no program can set the second. None if it is absent."""
Stamps = dict[str, Stamp]

WRITTEN: Stamp = (-1, 0, 0)
"""That of a file which the thread has written, and which is therefore no input."""

_EVENTS = frozenset({"open", "os.scandir", "os.listdir", "os.rename"})
_WRITING = os.O_WRONLY | os.O_RDWR
_stamps: ContextVar[Stamps | None] = ContextVar("stamps", default=None)


def stamp(path: str) -> Stamp:
    """A folder's changes when an entry comes or goes."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def changed(stamps: Stamps) -> list[str]:
    """The paths that no longer stand as they did."""
    return [path for path, before in stamps.items() if before is not WRITTEN and stamp(path) != before]


def note(paths: Iterable[str | os.PathLike[str]]) -> None:
    """Count paths as read: those that are only looked for, or that another process reads."""
    if (stamps := _stamps.get()) is not None:
        for path in paths:
            if (name := os.path.abspath(path)) not in stamps:  # noqa: PTH100
                stamps[name] = stamp(name)


def note_trees(tops: Iterable[str]) -> None:
    """As `note`, with all that lies below them."""
    if _stamps.get() is not None:
        for top in tops:
            note([top])
            for folder, _, names in os.walk(top, followlinks=True):
                note(f"{folder}/{name}" for name in names)


@contextmanager
def recording(stamps: Stamps | None) -> Iterator[None]:
    """Add to `stamps` what is read in the block. An outer recording does not see it."""
    _listen()
    token = _stamps.set(stamps)
    try:
        yield
    finally:
        _stamps.reset(token)


@cache
def _listen() -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or (stamps := _stamps.get()) is None:
            return
        path = arguments[event == "os.rename"]
        if isinstance(path, str | os.PathLike) and not str(path).endswith(".pyc"):
            if event == "os.rename" or (event == "open" and arguments[2] & _WRITING):
                stamps[os.path.abspath(path)] = WRITTEN  # noqa: PTH100
            else:
                note([path])

    sys.addaudithook(hear)
