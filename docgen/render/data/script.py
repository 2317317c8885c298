"""Data as script files, because a page that is opened from disk may load a script but may not fetch."""

import zlib
from base64 import b64encode

import msgspec

FOLDER = "assets/docgen/data"
_LONGEST_PLAIN = 1000


def data_script(value: object) -> bytes:
    """A call with one JSON argument. Names from the documented code go in lists, never in an object's keys."""
    return b"docgenData(" + msgspec.json.encode(value) + b")"


def data_file(name: str, value: object) -> dict[str, bytes]:
    """One piece of the site-wide data, by its URL."""
    return {f"{FOLDER}/{name}.js": data_script(value)}


def packed_script(value: list[object] | dict[str, object]) -> bytes:
    """As `data_script`, but a long value is deflated into a string. For the files that grow with the references."""
    text = msgspec.json.encode(value)
    return data_script(b64encode(zlib.compress(text, 1)).decode() if len(text) > _LONGEST_PLAIN else msgspec.Raw(text))


class Table:
    """Numbers values as they come, so that a file spells each only once."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def number(self, value: object) -> int:
        """The value's position."""
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[object]:
        """All values, by position."""
        return list(self._numbers)
