"""Data as script files, because a page that is opened from disk may load a script but may not fetch."""

import zlib
from base64 import b64encode
from collections.abc import Mapping

import msgspec

FOLDER = "assets/docgen/data"


def data_script(value: object) -> bytes:
    """A call with one JSON argument. Names from the documented code go in lists, never in an object's keys."""
    return b"docgenData(" + msgspec.json.encode(value) + b")"


def data_file(name: str, value: object) -> dict[str, bytes]:
    """One piece of the site-wide data, by its URL."""
    return {f"{FOLDER}/{name}.js": data_script(value)}


def fragments(html: Mapping[str, str]) -> bytes:
    """The markup that each "Show more" button of a page is replaced by, by the button's `data-key`.

    It is deflated to a sixth, since these lists are seldom read and grow with the number of references.
    """
    return data_script(b64encode(zlib.compress(msgspec.json.encode(list(html.items())), 1)).decode())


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
