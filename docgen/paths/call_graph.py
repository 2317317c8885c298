"""The part of the call graph that leads to some targets, as plain data without line numbers."""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from docgen.model.references import WITH_OUT
from docgen.model.relations import inverted, reachable
from docgen.paths.objects import HOLDING_KINDS, Objects
from docgen.paths.protocols import ReferenceLike, SymbolLike

RUNNABLE_KINDS = frozenset({"function", "method", "constructor", "destructor", "property", "macro"})
CALL, HOP, CANDIDATE = 1, 2, 1_000
"""The costs of steps: any chain of certain ones is preferred to one with a guess."""


class CallNode(Struct, array_like=True):
    """Sets of classes are bit masks as bytes, since the cache stores no large integers."""

    calls: list[tuple[str, int, bool, str]]
    """Each target and cost, whether the call can reach the target's overrides, and the only device that takes it."""
    is_operator: bool
    """It chooses the device anew."""
    overrides: list[tuple[str, bytes]]
    """Each override that leads on, with the classes whose objects run it."""
    override_count: int
    heirs: bytes
    """All subclasses of a virtual method's class."""
    classes: bytes
    """Those whose objects this function or its callees make, name or find in a field."""
    held: tuple[bytes, bytes]
    """Those whose objects it has in its own hands, and so can pass on: always, and for some subclass."""


CallGraph = dict[str, CallNode]


def call_graph(
    symbols: Mapping[str, SymbolLike],
    references: Iterable[ReferenceLike],
    bases: Mapping[str, Sequence[str]],
    targets: Collection[str],
    kinds: Collection[str],
    farthest: int = sys.maxsize,
    device_of: Callable[[str], str] = lambda backend: "",
) -> CallGraph:
    """The symbols from which at most `farthest` overrides and references of these `kinds` lead to a target."""
    calls: dict[str, dict[str, int]] = defaultdict(dict)
    named: dict[str, set[str]] = defaultdict(set)
    devices: dict[tuple[str, str], str] = {}
    for use in references:
        if not use.source:
            continue
        target = symbols[use.target]
        if target.kind in HOLDING_KINDS and target.id != symbols[use.source].parent:
            named[use.source].add(target.id)
        if use.kind in kinds and (use.kind != "use" or target.kind in RUNNABLE_KINDS):
            cost = CALL if use.exact else HOP if use.reason and not use.reason.endswith(WITH_OUT) else CANDIDATE
            if target.id not in calls[use.source]:
                if use.backend:
                    devices[use.source, target.id] = device_of(use.backend)
            elif devices.get((use.source, target.id), "") != device_of(use.backend):
                devices.pop((use.source, target.id), None)
            calls[use.source][target.id] = min(cost, calls[use.source].get(target.id, cost))
    for symbol in symbols.values():
        if symbol.parent and is_constructor(symbol):  # Calling a class runs its constructor.
            calls[symbol.parent].setdefault(symbol.id, CALL)
    overriders = inverted({symbol.id: symbol.overrides for symbol in symbols.values() if symbol.overrides})
    callers, kept, ring = inverted(calls), set(targets), set(targets)
    for _ in range(farthest):
        if not (ring := {each for id in ring for each in (*callers.get(id, ()), *symbols[id].overrides)} - kept):
            break
        kept |= ring
    # A candidate may be any class's member, and would bring all their objects.
    certain = {
        id: [each for each, cost in own.items() if cost < CANDIDATE or symbols[each].kind == "function"]
        for id, own in calls.items()
    }
    objects = Objects(symbols, bases, [symbols[id].parent or "" for id in kept if id in overriders], named, certain)
    graph = {}
    for id in sorted(kept):
        symbol, overriding = symbols[id], sorted(set(reachable([id], lambda each: overriders.get(each, ()))) - {id})
        graph[id] = CallNode(
            [
                (target, cost, objects.dispatches(symbol, target, overriders), devices.get((id, target), ""))
                for target, cost in calls[id].items()
                if target in kept
            ],
            "operator" in symbol.labels,
            [(each, _packed(objects.running(each, overriders))) for each in overriding if each in kept],
            len(overriding),
            _packed(objects.heirs(symbol.parent or "") if overriding else 0),
            _packed(objects.at(symbol)),
            (_packed(objects.held.get(id, 0)), _packed(objects.held_for_heirs.get(id, 0))),
        )
    return graph


def is_constructor(symbol: SymbolLike) -> bool:
    """Whether calling the symbol's class runs it."""
    return symbol.kind == "constructor" or (symbol.kind == "method" and symbol.qualified_name.endswith(".__init__"))


def _packed(mask: int) -> bytes:
    return mask.to_bytes((mask.bit_length() + 7) // 8)
