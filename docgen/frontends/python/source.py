"""The text of a Python file."""

from importlib.util import decode_source
from pathlib import Path


def is_cython(path: str) -> bool:
    """Whether a file is in Cython's dialect."""
    return path.lower().endswith((".pyx", ".pxd", ".pxi"))


def decode(path: Path) -> tuple[str, Exception | None]:
    """The text as Python reads it. Where Python refuses, a text that a source page can still show, and the cause."""
    try:
        return decode_source(path.read_bytes()), None
    except (SyntaxError, UnicodeError, LookupError) as error:
        return path.read_text(encoding="utf-8-sig", errors="replace"), error


def read_source(path: Path) -> str:
    """The text of a Python file, as lines and columns count it."""
    return decode(path)[0]
