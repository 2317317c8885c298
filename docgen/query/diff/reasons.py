"""One difference between two versions of a symbol."""

from typing import NamedTuple


class Reason(NamedTuple):
    """It breaks if code that worked with the old version may fail, or mean something else, with the new one."""

    text: str
    breaks: bool


def value_change(old: str, new: str) -> str:
    """The words for an initial value that differs."""
    if old and new:
        return f"the value changed from `{old}` to `{new}`"
    return f"now has the value `{new}`" if new else f"no longer has the value `{old}`"
