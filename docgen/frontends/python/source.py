"""The text of a Python file."""

from importlib.util import decode_source
from io import BytesIO, TextIOWrapper
from pathlib import Path


def is_cython(path: str) -> bool:
    """Whether a file is in Cython's dialect."""
    return path.lower().endswith((".pyx", ".pxd", ".pxi"))


def decode(data: bytes) -> tuple[str, Exception | None]:
    """The text as Python reads it. Where Python refuses, a text that a source page can still show, and the cause."""
    try:
        return decode_source(data), None
    except (SyntaxError, UnicodeError, LookupError) as error:
        return TextIOWrapper(BytesIO(data), "utf-8-sig", "replace").read(), error


def read_source(path: Path) -> str:
    """The text of a Python file, as lines and columns count it."""
    return decode(path.read_bytes())[0]
