"""One difference between two versions of a symbol."""

from typing import NamedTuple


class Reason(NamedTuple):
    """It breaks if code that worked with the old version may fail, or mean something else, with the new one."""

    text: str
    breaks: bool
