"""Records are joined by id. These give a relation's look-up table, and its transitive closure."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    """The values of each key, in their order."""
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def reachable(starts: Iterable[K], neighbours: Callable[[K], Iterable[K]]) -> list[K]:
    """`starts` and all that they lead to: each once, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in neighbours(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def inverted(edges: Mapping[K, Iterable[K]]) -> dict[K, list[K]]:
    """The keys that lead to each value."""
    return grouped((target, source) for source, targets in edges.items() for target in targets)
