"""The best chains from one symbol. A virtual call leads to the overrides of the classes whose objects are at hand."""

from collections.abc import Iterator
from heapq import heappop, heappush

from docgen.paths.call_graph import CALL, CallGraph, CallNode

FEW_OVERRIDES = 3
"""A call that no object at hand answers leads to all overrides, if there are at most this many."""
_ANY_OVERRIDE = 1_000_000

_State = tuple[str, bool]
"""A symbol, and whether the call of it can reach its overrides."""


class Chains:
    """With `every_override`, a virtual call leads to all overrides, but only where no other chain does."""

    def __init__(self, graph: CallGraph, start: str, *, every_override: bool = False) -> None:
        self._graph, self._every_override = graph, every_override
        self._classes, self._guessing = 0, set[str]()
        self._before: dict[_State, _State | None] = {}
        self._best: dict[str, _State] = {}
        if start in graph:
            self._find_objects(start)
            self._search(start)

    def reached(self) -> list[str]:
        """Nearest first."""
        return list(self._best)

    def to(self, end: str) -> list[str]:
        """The chain with both its ends; empty if there is none."""
        chain, state = [], self._best.get(end)
        while state:
            chain.append(state[0])
            state = self._before[state]
        return chain[::-1]

    def _find_objects(self, start: str) -> None:
        """Each function that is reached brings objects, which can answer virtual calls that were met before."""
        graph, seen, virtual = self._graph, set[_State](), list[str]()
        waiting = [(start, True)]
        while waiting:
            while waiting:
                if (state := waiting.pop()) not in seen:
                    seen.add(state)
                    node = graph[state[0]]
                    self._classes |= int.from_bytes(node.classes)
                    waiting += [(target, dispatches) for target, _, dispatches in node.calls]
                    virtual += [state[0]] if state[1] and node.overrides else []
            waiting = self._unseen_overrides(virtual, seen)
            if not waiting:
                self._guessing.update(id for id in virtual if self._is_unanswered(graph[id]))
                waiting = self._unseen_overrides(virtual, seen)

    def _unseen_overrides(self, methods: list[str], seen: set[_State]) -> list[_State]:
        return [(each, False) for id in methods for each in self._running(id) if (each, False) not in seen]

    def _is_unanswered(self, node: CallNode) -> bool:
        return node.override_count <= FEW_OVERRIDES and not self._classes & int.from_bytes(node.heirs)

    def _running(self, method: str) -> list[str]:
        overrides = self._graph[method].overrides
        return [id for id, classes in overrides if method in self._guessing or self._classes & int.from_bytes(classes)]

    def _search(self, start: str) -> None:
        queue: list[tuple[int, _State, _State | None]] = [(0, (start, True), None)]
        while queue:
            cost, state, before = heappop(queue)
            if state not in self._before:
                self._before[state] = before
                self._best.setdefault(state[0], state)
                for following, step in self._steps(*state):
                    if following not in self._before:
                        heappush(queue, (cost + step, following, state))

    def _steps(self, id: str, dispatches: bool) -> Iterator[tuple[_State, int]]:
        node = self._graph[id]
        yield from (((target, onward), cost) for target, cost, onward in node.calls)
        if dispatches and node.overrides:
            running = self._running(id)
            yield from (((each, False), CALL) for each in running)
            if self._every_override:
                yield from (((each, False), _ANY_OVERRIDE) for each, _ in node.overrides if each not in running)
