"""The folding trees of the index pages."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate

from markupsafe import Markup

from docgen.render.views.model import Branch, Link

_ROWS_OPEN = 400
_ROWS_IN_PAGE = 4000

Describe = Callable[[str], tuple[Link, str, Markup]]
"""Gives a node's link, kind and brief."""


def flatten(roots: Sequence[str], children: Callable[[str], Sequence[str]], describe: Describe) -> list[Branch]:
    """The rows of a tree. A node that comes twice is unfolded once.

    The top levels start open as far as they fit a few screens. A huge tree loses its lowest levels, which the pages
    of their parents list.
    """
    nodes: list[tuple[str, int]] = []
    unfolded: set[str] = set()
    pending = [(root, 0) for root in reversed(roots)]
    while pending:
        node, depth = pending.pop()
        nodes.append((node, depth))
        if node not in unfolded:
            unfolded.add(node)
            pending += ((child, depth + 1) for child in reversed(children(node)))
    rows_down_to = list(accumulate(count for _, count in sorted(Counter(depth for _, depth in nodes).items())))
    open_levels = sum(rows <= _ROWS_OPEN for rows in rows_down_to) - 1
    if len(roots) == 1:
        open_levels = max(open_levels, 1)
    kept_levels = max(1, sum(rows <= _ROWS_IN_PAGE for rows in rows_down_to))
    nodes = [(node, depth) for node, depth in nodes if depth < kept_levels]
    next_depths = [*(depth for _, depth in nodes[1:]), 0]
    return [
        Branch(*describe(node), following > depth, depth < open_levels, max(0, depth - following))
        for (node, depth), following in zip(nodes, next_depths, strict=False)
    ]
