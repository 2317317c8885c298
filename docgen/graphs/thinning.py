"""Choosing the edges of a dense graph that a reader can follow."""

from functools import lru_cache
from typing import NamedTuple

import networkx as nx

from docgen.graphs.pruning import Pair

_SPARE_EDGES = 7
_MAX_RANKS = 5
_MAX_CYCLE_EDGES = 8


class Thinned(NamedTuple):
    """The edges to draw, and those of all edges that lie on a cycle."""

    pairs: tuple[Pair, ...]
    cyclic: frozenset[Pair]


@lru_cache(maxsize=4096)
def thin(count: int, pairs: tuple[Pair, ...]) -> Thinned:
    """The first of these that is readable: all edges; those that no longer path implies; a tree of shortest paths.

    Node 0 is the root, and keeps its edges. Each set of nodes that reach each other keeps a cycle.
    """
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_edges_from(pairs)
    condensed = nx.condensation(graph)
    part = condensed.graph["mapping"]
    cyclic = frozenset((first, second) for first, second in pairs if part[first] == part[second])
    ranks, implied = _longer_paths(condensed)
    if ranks <= _MAX_RANKS and len(cyclic) <= _MAX_CYCLE_EDGES:
        reduced = tuple(pair for pair in pairs if pair[0] == 0 or part[pair[1]] not in implied[part[pair[0]]])
        for candidate in (pairs, reduced):
            if len(candidate) <= count + _SPARE_EDGES:
                return Thinned(candidate, cyclic)
    kept = set(nx.bfs_edges(graph, 0))
    for component in {part[first] for first, _ in cyclic}:
        kept.update(_short_cycle(graph, condensed.nodes[component]["members"]))
    return Thinned(tuple(pair for pair in pairs if pair[0] == 0 or pair in kept), cyclic)


def _longer_paths(condensed: "nx.DiGraph[int]") -> tuple[int, dict[int, set[int]]]:
    """How many nodes the longest path has, and what each part reaches in two steps or more."""
    ranks: dict[int, int] = {}
    implied: dict[int, set[int]] = {}
    successors = dict(condensed.adjacency())
    for part in reversed(list(nx.topological_sort(condensed))):
        implied[part] = {far for near in successors[part] for far in (*successors[near], *implied[near])}
        ranks[part] = len(condensed.nodes[part]["members"]) + max(map(ranks.__getitem__, successors[part]), default=0)
    return max(ranks.values()), implied


def _short_cycle(graph: "nx.DiGraph[int]", members: set[int]) -> list[Pair]:
    """The edges of a shortest cycle through the member that is nearest the root."""
    if len(members) == 1:
        return []
    start = min(members)
    paths = nx.single_source_shortest_path(graph, start)
    cycle = min((paths[node] for node in graph.pred[start] if node in members and node != start), key=len)
    return list(zip(cycle, [*cycle[1:], start], strict=True))
