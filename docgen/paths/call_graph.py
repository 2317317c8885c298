"""The part of the call graph that leads to some targets, as plain data without line numbers."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from docgen.model.relations import grouped, reachable
from docgen.model.symbols import RECORD_KINDS

RUNNABLE_KINDS = frozenset({"function", "method", "constructor", "destructor", "property", "macro"})
CALL, HOP, CANDIDATE = 1, 2, 1_000
"""The costs of steps: any chain of certain ones is preferred to one with a guess."""


class SymbolLike(Protocol):
    """What the model's symbols and the export's have in common."""

    @property
    def id(self) -> str: ...
    @property
    def qualified_name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def language(self) -> str: ...
    @property
    def parent(self) -> str | None: ...
    @property
    def labels(self) -> Sequence[str]: ...
    @property
    def overrides(self) -> Sequence[str]: ...


class ReferenceLike(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def target(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def exact(self) -> bool: ...
    @property
    def reason(self) -> str: ...
    @property
    def backend(self) -> str: ...


class CallNode(Struct, array_like=True):
    """Sets of classes are bit masks as bytes, since the cache stores no large integers."""

    calls: list[tuple[str, int, bool]]
    """Each target and cost, and whether the call can reach the target's overrides."""
    overrides: list[tuple[str, bytes]]
    """Each override that leads on, with the classes whose objects run it."""
    override_count: int
    heirs: bytes
    """All subclasses of a virtual method's class."""
    classes: bytes
    """Those whose objects this function, its callees or its class's other members make or name."""


CallGraph = dict[str, CallNode]


def call_graph(
    symbols: Mapping[str, SymbolLike],
    references: Iterable[ReferenceLike],
    bases: Mapping[str, Sequence[str]],
    targets: Collection[str],
    kinds: Collection[str],
    farthest: int = sys.maxsize,
) -> CallGraph:
    """The symbols from which at most `farthest` overrides and references of these `kinds` lead to a target."""
    calls: dict[str, dict[str, int]] = defaultdict(dict)
    named: dict[str, set[str]] = defaultdict(set)
    for use in references:
        if not use.source:
            continue
        target = symbols[use.target]
        if target.kind in RECORD_KINDS and target.id != symbols[use.source].parent:
            named[use.source].add(target.id)
        if use.kind in kinds and (use.kind != "use" or target.kind in RUNNABLE_KINDS):
            cost = CALL if use.exact else HOP if use.reason else CANDIDATE
            calls[use.source][target.id] = min(cost, calls[use.source].get(target.id, cost))
    for symbol in symbols.values():
        if symbol.parent and is_constructor(symbol):  # Calling a class runs its constructor.
            calls[symbol.parent].setdefault(symbol.id, CALL)
    overriders = _reversed({symbol.id: symbol.overrides for symbol in symbols.values() if symbol.overrides})
    callers, kept, ring = _reversed(calls), set(targets), set(targets)
    for _ in range(farthest):
        if not (ring := {each for id in ring for each in (*callers.get(id, ()), *symbols[id].overrides)} - kept):
            break
        kept |= ring
    objects = _Objects(symbols, bases, [symbols[id].parent or "" for id in kept if id in overriders])
    # A candidate may be any class's member, and would bring all their objects.
    objects.spread(named, {id: [each for each, cost in own.items() if cost < CANDIDATE] for id, own in calls.items()})
    graph = {}
    for id in sorted(kept):
        symbol, overriding = symbols[id], sorted(_reached([id], overriders) - {id})
        graph[id] = CallNode(
            # An override that calls its base's version names it outright, and reaches nothing else.
            [(target, cost, target not in symbol.overrides) for target, cost in calls[id].items() if target in kept],
            [(each, _packed(objects.running(each, overriders))) for each in overriding if each in kept],
            len(overriding),
            _packed(objects.heirs(symbol.parent or "") if overriding else 0),
            _packed(objects.at(symbol)),
        )
    return graph


def is_constructor(symbol: SymbolLike) -> bool:
    """Whether calling the symbol's class runs it."""
    return symbol.kind == "constructor" or (symbol.kind == "method" and symbol.qualified_name.endswith(".__init__"))


class _Objects:
    """Which classes of some hierarchies each function has objects of, as bit masks."""

    def __init__(self, symbols: Mapping[str, SymbolLike], bases: Mapping[str, Sequence[str]], roots: list[str]) -> None:
        self._symbols, self._derived = symbols, _reversed(bases)
        self._bits = {id: 1 << number for number, id in enumerate(sorted(_reached(roots, self._derived)))}
        self._masks: dict[str, int] = defaultdict(int)
        self._of_members: dict[str, int] = defaultdict(int)

    def spread(self, named: Mapping[str, set[str]], calls: Mapping[str, Collection[str]]) -> None:
        callers = _reversed(calls) if self._bits else {}
        masks = self._masks
        for id in {*named, *calls} if self._bits else ():
            for record in self._used(named.get(id, set()), calls.get(id, ())):
                masks[id] |= self._bits.get(record, 0)
        waiting = {id: None for id, mask in masks.items() if mask}
        while waiting:
            mask = masks[id := next(iter(waiting))]
            del waiting[id]
            for caller in callers.get(id, ()):
                if mask & ~masks[caller]:
                    masks[caller] |= mask
                    waiting[caller] = None
        for id, mask in masks.items():
            for record in self._classes_around(id) if mask else ():
                self._of_members[record] |= mask

    def _used(self, named: set[str], callees: Collection[str]) -> set[str]:
        """To name a class only for its static methods makes no object."""
        members = [self._symbols[id] for id in callees]
        with_object = {each.parent or "" for each in members if "static" not in each.labels}
        return (named - {each.parent for each in members}) | with_object

    def _classes_around(self, id: str) -> Iterator[str]:
        parent = self._symbols[id].parent
        while parent and self._symbols[parent].kind in RECORD_KINDS:
            yield parent
            parent = self._symbols[parent].parent

    def at(self, symbol: SymbolLike) -> int:
        """A method works on what the other members of its class hold or have made."""
        own = "" if "static" in symbol.labels else symbol.parent or ""
        return self._masks.get(symbol.id, 0) | self._bits.get(own, 0) | self._of_members.get(own, 0)

    def heirs(self, record: str) -> int:
        return sum(self._bits.get(id, 0) for id in _reached([record], self._derived) - {record})

    def running(self, method: str, overriders: Mapping[str, list[str]]) -> int:
        """Its class, and the subclasses that inherit it."""
        mask = self._family(method)
        for further in overriders.get(method, ()):
            mask &= ~self._family(further)
        return mask

    def _family(self, method: str) -> int:
        record = self._symbols[method].parent or ""
        return self._bits.get(record, 0) | self.heirs(record)


def _packed(mask: int) -> bytes:
    return mask.to_bytes((mask.bit_length() + 7) // 8)


def _reversed(edges: Mapping[str, Collection[str]]) -> dict[str, list[str]]:
    return grouped((target, source) for source, targets in edges.items() for target in targets)


def _reached(starts: Iterable[str], *edges: Mapping[str, Collection[str]]) -> set[str]:
    return set(reachable(starts, lambda id: (each for table in edges for each in table.get(id, ()))))
