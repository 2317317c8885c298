"""The cache on disk: plain bytes with a checksum, replaced in one step so that builds can share it."""

import io
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from docgen.runtime.digests import digest

decoder: Callable[[Any], msgspec.msgpack.Decoder[Any]] = cache(msgspec.msgpack.Decoder)
"""Of a type that was stored as MessagePack."""

CHECKSUM_BYTES = 4
MAX_BYTES = 2 << 30
MAX_AGE_SECONDS = 30 * 24 * 3600
PRUNE_EVERY_SECONDS = 3600
CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n"
"""Fixed by the Cache Directory Tagging Specification: backup programs pass over such a folder."""


class DiskStore:
    """Entries that were put under another `version` read as absent."""

    def __init__(self, root: Path, version: str) -> None:
        self._root = root
        self._version = version

    def get(self, key: str) -> bytes | None:
        """What was put under `key`, unless it is damaged."""
        name = digest(self._version, key)
        try:
            # A warm build reads thousands of entries, and a `Path` for each costs as much as the reading.
            with io.FileIO(f"{self._root}/entries/{name}") as file:
                data = file.readall()
                if time.time() - os.fstat(file.fileno()).st_mtime > PRUNE_EVERY_SECONDS:
                    with suppress(OSError):
                        os.utime(file.fileno())  # Pruning drops what was used longest ago.
        except OSError:
            return None
        value = data[CHECKSUM_BYTES:]
        return value if data[:CHECKSUM_BYTES] == _checksum(name, value) else None

    def put(self, key: str, value: bytes) -> None:
        """Keep `value` if there is room: a build does not fail for want of a cache."""
        path = self._root / "entries" / digest(self._version, key)
        draft = path.with_suffix(f".{os.urandom(6).hex()}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_checksum(path.name, value) + value)
            draft.replace(path)
        except OSError:
            with suppress(OSError):
                draft.unlink()

    def folder(self, name: str) -> Path:
        """A folder for files that another program reads."""
        path = self._root / "folders" / name
        path.mkdir(parents=True, exist_ok=True)
        return path


def _checksum(name: str, value: bytes) -> bytes:
    return zlib.crc32(value, zlib.crc32(name.encode())).to_bytes(CHECKSUM_BYTES)


def prepare_cache(root: Path) -> bool:
    """Make the folder, and prune it now and then. False if it cannot be written."""
    stamp = root / "pruned"
    try:
        (root / "entries").mkdir(parents=True, exist_ok=True)
        if not stamp.exists() and len(list(root.iterdir())) == 1:
            (root / "CACHEDIR.TAG").write_text(CACHE_TAG)
            (root / ".gitignore").write_text("*\n")
        if not stamp.exists() or time.time() - stamp.stat().st_mtime > PRUNE_EVERY_SECONDS:
            stamp.touch()
            prune(root)
    except OSError:
        return False
    return os.access(root / "entries", os.W_OK)


def prune(root: Path, max_bytes: int = MAX_BYTES) -> None:
    """Drop the entries that no build has used for a month, and then the oldest until the rest fit."""
    entries = []
    for path in (root / "entries").glob("[0-9a-f]" * 32 + "*"):
        with suppress(OSError):  # Another build may be pruning too.
            status = path.stat()
            entries.append((status.st_mtime, status.st_size, path))
    kept_bytes = 0
    for used, size, path in sorted(entries, reverse=True):
        kept_bytes += size
        if kept_bytes > max_bytes or time.time() - used > MAX_AGE_SECONDS:
            path.unlink(missing_ok=True)
