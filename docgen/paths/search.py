"""The best chains from one symbol. A virtual call leads to the overrides of the classes whose objects are at hand."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush

from docgen.paths.call_graph import CALL, CallGraph, CallNode

FEW_OVERRIDES = 3
"""A call that no object at hand answers leads to all overrides, if there are at most this many."""
_ANY_OVERRIDE = 1_000_000

_Call = tuple[str, bool]
"""A symbol, and whether the call of it can reach its overrides."""
_State = tuple[str, bool, str]
"""With the device that the chain has chosen, if any."""
_Tree = dict[_State, _State | None]
"""The step before each, nearest first."""


class Chains:
    """With `every_override`, a virtual call leads to all overrides, but only where no other chain does."""

    def __init__(self, graph: CallGraph, start: str, *, every_override: bool = False) -> None:
        self._graph, self._every_override = graph, every_override
        self._classes, self._guessing = 0, set[str]()
        self._before: _Tree = {}
        self._best: dict[str, _State] = {}
        self._detours: dict[tuple[str, int], list[_State]] = {}
        if start in graph:
            self._find_objects(start)
            self._before = self._search([(start, True, "")])
            for state in self._before:
                self._best.setdefault(state[0], state)

    def reached(self) -> list[str]:
        """Nearest first."""
        return list(self._best)

    def to(self, end: str) -> list[str]:
        """The chain with both its ends; empty if there is none."""
        return [id for id, *_ in self._by_holder(_way_to(self._best.get(end), self._before))]

    def _by_holder(self, chain: list[_State]) -> list[_State]:
        """An override runs because some function has an object of its class, so the chain is led through that one."""
        for at in range(len(chain) - 1, 0, -1):
            method, (override, dispatches, _) = chain[at - 1][0], chain[at]
            classes = 0 if dispatches else int.from_bytes(dict(self._graph[method].overrides).get(override, b""))
            for rank in (0, 1) if classes else ():
                if any(self._holds(id, classes, rank) for id, *_ in chain[:at]):
                    break
                if (key := (override, rank)) not in self._detours:
                    self._detours[key] = []  # The way to the holder may ask for it again.
                    self._detours[key] = self._detour(override, classes, rank)
                if self._detours[key]:
                    return [*self._detours[key], *chain[at + 1 :]]
        return chain

    def _detour(self, override: str, classes: int, rank: int) -> list[_State]:
        """From the start, by a function that holds one of the classes, to the override."""
        ways = {each: _way_to(each, self._before) for each in self._holders if self._holds(each[0], classes, rank)}
        tree = self._search([each for each, way in ways.items() if all(id != override for id, *_ in way)], override)
        onward = _way_to(next((state for state in tree if state[0] == override), None), tree)
        return [*self._by_holder(ways[onward[0]]), *onward[1:]] if onward else []

    @cached_property
    def _holders(self) -> list[_State]:
        return [state for state in self._before if any(self._graph[state[0]].held)]

    def _holds(self, id: str, classes: int, rank: int) -> bool:
        return bool(int.from_bytes(self._graph[id].held[rank]) & classes)

    def _find_objects(self, start: str) -> None:
        """Each function that is reached brings objects, which can answer virtual calls that were met before."""
        graph, seen, virtual = self._graph, set[_Call](), list[str]()
        waiting = [(start, True)]
        while waiting:
            while waiting:
                if (state := waiting.pop()) not in seen:
                    seen.add(state)
                    node = graph[state[0]]
                    self._classes |= int.from_bytes(node.classes)
                    waiting += [(target, dispatches) for target, _, dispatches, _ in node.calls]
                    virtual += [state[0]] if state[1] and node.overrides else []
            waiting = self._unseen_overrides(virtual, seen)
            if not waiting:
                self._guessing.update(id for id in virtual if self._is_unanswered(graph[id]))
                waiting = self._unseen_overrides(virtual, seen)

    def _unseen_overrides(self, methods: list[str], seen: set[_Call]) -> list[_Call]:
        return [(each, False) for id in methods for each in self._running(id) if (each, False) not in seen]

    def _is_unanswered(self, node: CallNode) -> bool:
        return node.override_count <= FEW_OVERRIDES and not self._classes & int.from_bytes(node.heirs)

    def _running(self, method: str) -> list[str]:
        overrides = self._graph[method].overrides
        return [id for id, classes in overrides if method in self._guessing or self._classes & int.from_bytes(classes)]

    def _search(self, starts: list[_State], until: str = "") -> _Tree:
        tree: _Tree = {}
        queue: list[tuple[int, _State, _State | None]] = [(0, start, None) for start in sorted(starts)]
        while queue:
            cost, state, before = heappop(queue)
            if state not in tree:
                tree[state] = before
                if state[0] == until:
                    break
                for following, step in self._steps(*state):
                    if following not in tree:
                        heappush(queue, (cost + step, following, state))
        return tree

    def _steps(self, id: str, dispatches: bool, device: str) -> Iterator[tuple[_State, int]]:
        node = self._graph[id]
        device = "" if node.is_operator else device
        for target, cost, onward, only in node.calls:
            if not (device and only) or device == only:
                yield (target, onward, only or device), cost
        if dispatches and node.overrides:
            running = self._running(id)
            yield from (((each, False, device), CALL) for each in running)
            if self._every_override:
                yield from (((each, False, device), _ANY_OVERRIDE) for each, _ in node.overrides if each not in running)


def _way_to(state: _State | None, tree: _Tree) -> list[_State]:
    way = []
    while state:
        way.append(state)
        state = tree[state]
    return way[::-1]
