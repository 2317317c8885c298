"""The names of pages: small, hashable and picklable, so that any worker can render any page."""

from typing import NamedTuple


class PageKey(NamedTuple):
    """One page of the site."""

    kind: str
    """`symbol`, `file`, `source`, `directory`, `group`, `page`, `index` or `home`."""
    name: str = ""
    """A symbol's id, a path, or the name of a group, a page or an index."""
