"""Digests of content, by which the cache is keyed."""

import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_LIBRARY_BYTES = 16 << 20


def digest(*parts: bytes | str) -> str:
    """32 hexadecimal digits that depend on each part and on where it ends."""
    state = hashlib.sha1(usedforsecurity=False)
    for part in parts:
        data = part.encode(errors="surrogateescape") if isinstance(part, str) else part
        state.update(b"%d:" % len(data))
        state.update(data)
    return state.hexdigest()[:32]


def folder_digest(folder: Path) -> str:
    """Of the names and bytes of all files below `folder`."""
    files = sorted(path for path in folder.rglob("*") if "__pycache__" not in path.parts and path.is_file())
    return digest(*(digest(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files))


@cache
def code_digest(*packages: str) -> str:
    """Of docgen's own source: all of it, or the subpackages named."""
    return digest(*(folder_digest(PACKAGE / package) for package in packages or ["."]))


def listing_digest(names: Iterable[str]) -> str:
    """Of a folder with these entries."""
    return digest(*sorted(name for name in names if not name.startswith(".")))


def input_digest(path: Path) -> str:
    """Of a file or folder that a front end names: `path_digest`, but for a file that would take long to read."""
    with suppress(OSError):
        if (status := path.stat()).st_size > _LIBRARY_BYTES:
            return f"{status.st_size} {status.st_mtime_ns}"
    return path_digest(path)


def path_digest(path: Path) -> str:
    """Of a file's bytes, or of the names in a folder. Empty for anything else."""
    try:
        if path.is_dir():
            return listing_digest(os.listdir(path))  # noqa: PTH208
        return digest(path.read_bytes()) if path.is_file() else ""
    except (OSError, ValueError):
        return ""


@cache
def libraries_digest(pattern: str = "*") -> str:
    """Of the versions of Python and of the installed packages whose names match."""
    installed = {path.name for folder in sys.path if folder for path in Path(folder).glob(f"{pattern}.dist-info")}
    return digest(sys.version, *sorted(installed))
