"""The encodings that a project may name for its files."""

import codecs

_ASCII = bytes(range(ord(" "), ord("\\"))) + b"abc\n"


def text_encoding(name: str) -> str | None:
    """`name`, if it is an encoding in which ASCII stands for itself, as a compiler needs it to."""
    try:
        return name if _ASCII.decode(name, errors="replace") == _ASCII.decode() else None
    except (LookupError, ValueError):
        return None


def encoding_of(data: bytes, named: str) -> str:
    """A byte-order mark overrules the encoding that the project names."""
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else named
