"""Data as script files, because a page that is opened from disk may load a script but may not fetch."""

import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence

import msgspec

FOLDER = "assets/docgen/data"
_LONGEST_PLAIN = 1000


def data_script(value: Sequence[object] | Mapping[str, object]) -> bytes:
    """A call with one JSON argument; a long one is deflated into a string.

    Names from the documented code go in lists, never in an object's keys.
    """
    text = msgspec.json.encode(value)
    return b"docgenData(%s)" % (b'"%s"' % b64encode(zlib.compress(text, 3)) if len(text) > _LONGEST_PLAIN else text)


def data_file(name: str, value: Sequence[object] | Mapping[str, object]) -> dict[str, bytes]:
    """One piece of the site-wide data, by its URL."""
    return {f"{FOLDER}/{name}.js": data_script(value)}


class InternTable:
    """Numbers values as they come, so that a file spells each only once."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def number(self, value: object) -> int:
        """The value's position."""
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[object]:
        """All values, by position."""
        return list(self._numbers)
