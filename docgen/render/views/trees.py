"""The folding trees of the index pages."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate

from markupsafe import Markup

from docgen.render.exposure import mark
from docgen.render.views.model import Link, TreeRow

_ROWS_OPEN = 400
_ROWS_IN_PAGE = 4000

Children = Callable[[str], Sequence[str]]
Describe = Callable[[str], tuple[Link, str, Markup]]
"""Gives a node's link, kind and brief."""


def flatten(
    roots: Sequence[str], children: Children, describe: Describe, exposure: Callable[[str], int] = lambda node: 0
) -> list[TreeRow]:
    """The rows of a tree, with public ones first on each level. A node that comes twice is unfolded once.

    The top levels start open as far as they fit a few screens. A huge tree loses its lowest levels, which the pages
    of their parents list; such a parent says so.
    """
    nodes: list[tuple[str, int, str]] = []
    unfolded: set[str] = set()
    pending = [(root, 0, 0) for root in sorted(roots, key=exposure)[::-1]]
    while pending:
        node, depth, around = pending.pop()
        nodes.append((node, depth, mark(exposure(node), around)))
        if node not in unfolded:
            unfolded.add(node)
            pending += ((child, depth + 1, exposure(node)) for child in sorted(children(node), key=exposure)[::-1])
    rows_down_to = list(accumulate(count for _, count in sorted(Counter(node[1] for node in nodes).items())))
    open_levels = sum(rows <= _ROWS_OPEN for rows in rows_down_to) - 1
    kept_levels = max(1, sum(rows <= _ROWS_IN_PAGE for rows in rows_down_to))
    nodes = [node for node in nodes if node[1] < kept_levels]
    next_depths = [*(node[1] for node in nodes[1:]), 0]
    branches: list[TreeRow] = []
    for (node, depth, word), following in zip(nodes, next_depths, strict=False):
        link, kind, brief = describe(node)
        if depth + 1 == kept_levels and (count := len(children(node))):
            link = link._replace(note=f"{count:,} more on its page")
        is_open = not word and (depth < open_levels or not branches)
        branches.append(
            TreeRow(link._replace(mark=word), kind, brief, following > depth, is_open, max(0, depth - following))
        )
    return branches
