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


def is_same_text(old: str, new: str) -> bool:
    """Whether two values differ in white space and in the kind of their quotes at most."""
    return "".join(old.split()).replace("'", '"') == "".join(new.split()).replace("'", '"')
