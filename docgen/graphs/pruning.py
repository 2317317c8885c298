"""Choosing the nodes of a large graph that a reader can take in."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

Neighbours = Callable[[str], Sequence[str]]
Pair = tuple[int, int]

MAX_NODES = 20
MAX_FAN = 14
MAX_DEPTH = 3
_CYCLE_SEARCH_NODES = 300


class Neighbourhood(NamedTuple):
    """The root comes first among `keys`; `pairs` and `hidden` go by position in it."""

    keys: list[str]
    pairs: list[Pair]
    hidden: list[int]
    rest: list[str]
    """The root's own neighbours that did not fit."""


def explore(root: str, neighbours: Neighbours, keep: Sequence[str] = (), depth: int = MAX_DEPTH) -> Neighbourhood:
    """Breadth first. A node other than the root shows all its new neighbours or none, so no choice is arbitrary."""
    around = {root: list(dict.fromkeys(neighbours(root)))}
    depths = dict.fromkeys([root, *keep], 0)
    fresh = [key for key in around[root] if key not in depths]
    shown = fresh if len(fresh) <= MAX_FAN else fresh[: MAX_FAN - 2]
    depths |= dict.fromkeys([*keep, *shown], 1)
    keys = list(depths)
    for key in keys:
        if key == root:
            continue
        around[key] = list(dict.fromkeys(neighbours(key)))
        new = [other for other in around[key] if other not in depths]
        if depths[key] < depth and len(keys) + len(new) <= MAX_NODES:
            depths |= dict.fromkeys(new, depths[key] + 1)
            keys += new
    position = {key: place for place, key in enumerate(keys)}
    pairs = [(position[key], position[other]) for key in keys for other in around[key] if other in position]
    hidden = [0] + [sum(other not in position for other in around[key]) for key in keys[1:]]
    return Neighbourhood(keys, pairs, hidden, [key for key in around[root] if key not in position])


def cycle_through(root: str, neighbours: Neighbours) -> list[str]:
    """The other nodes of a shortest cycle through the root; empty if there is none.

    Only the nearest nodes are searched, or all pages together would cost the square of the project's size.
    """
    reached_from = {root: root}
    queue = [root]
    for key in islice(queue, _CYCLE_SEARCH_NODES):
        for other in neighbours(key):
            if other == root and key != root:
                cycle = [key]
                while reached_from[cycle[-1]] != root:
                    cycle.append(reached_from[cycle[-1]])
                return cycle[::-1]
            if other not in reached_from:
                reached_from[other] = key
                queue.append(other)
    return []
