"""Keeps the result of each step with what it read, so that an edit repeats only the steps that it touches."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar, cast

import msgspec
from msgspec import Struct

from docgen.model.diagnostics import Diagnostic
from docgen.model.references import Reference
from docgen.runtime.digests import digest
from docgen.runtime.services import Store
from docgen.runtime.tracking import Fact, record, recorder

V = TypeVar("V")
_NOTE = "note"


class Findings(Struct, array_like=True):
    """Each step fills its own parts."""

    hops: list[Reference] = []
    launches: list[Reference] = []
    """The uses that are calls after all."""
    stored: list[Reference] = []
    """From a field, a variable or a function's result to a function whose address it is given."""
    cpu_kernels: list[str] = []
    entries: list[tuple[str, str, str, str]] = []
    """A registry's look-up, a key, a function and its backend."""
    lookups: list[str] = []
    """The look-ups whose names a file holds."""
    diagnostics: list[Diagnostic] = []


class _Kept(Struct, array_like=True):
    facts: list[tuple[str, str, str]] = []
    """A table, a key, and the digest of the value."""
    steps: dict[str, tuple[list[int], Findings]] = {}


class TrackedTable(Generic[V]):
    """A look-up whose use is recorded."""

    def __init__(self, name: str, values: Callable[[], Mapping[str, V]], default: V | None = None) -> None:
        self.name, self._values, self._default = name, cache(values), default

    def __getitem__(self, key: str) -> V:
        """For a key that is there, or a table with a default."""
        return cast(V, self.get(key))

    def get(self, key: str) -> V | None:
        recorder.reads.add((self.name, key))
        return self._values().get(key, self._default)


def note(path: str, line: int, message: str) -> None:
    """It travels with the reads, and so reaches every step that shares the result during which it was made."""
    recorder.reads.add((_NOTE, path, line, message))


def shared(memo: dict[Any, tuple[V, set[Fact]]], key: Hashable, compute: Callable[[], V]) -> V:
    """A result that several steps use counts as read by each, with all that it read."""
    if key not in memo:
        memo[key] = record(compute)
    value, reads = memo[key]
    recorder.reads |= reads
    return value


class Steps:
    """`key` stands for all that the steps depend on besides the `tables`."""

    def __init__(self, store: Store, key: str, tables: Mapping[str, TrackedTable[Any]]) -> None:
        self._store, self._key, self._tables = store, key, tables
        held = store.get(key)
        self._before = msgspec.msgpack.decode(held, type=_Kept) if held else _Kept()
        self._digests: dict[Fact, str] = {}
        self._holding: set[int] = set()
        self._done: dict[str, tuple[set[Fact] | None, Findings]] = {}

    def run(self, name: str, step: Callable[[], Findings]) -> Findings:
        numbers, found = self._before.steps.get(name, (None, None))
        if numbers is not None and found is not None and all(map(self._holds, set(numbers) - self._holding)):
            self._done[name] = None, found
            return found
        found, reads = record(step)
        notes = {fact for fact in reads if fact[0] == _NOTE}
        found.diagnostics += sorted(Diagnostic(path, line, "note", text) for _, path, line, text in notes)
        self._done[name] = reads - notes, found
        return found

    def findings(self) -> list[Findings]:
        return [found for _, found in self._done.values()]

    def save(self) -> None:
        if all(reads is None for reads, _ in self._done.values()):
            return
        kept, numbers = _Kept(), dict[Fact, int]()
        for name, (reads, found) in self._done.items():
            facts = reads if reads is not None else (self._before.facts[at][:2] for at in self._before.steps[name][0])
            kept.steps[name] = [numbers.setdefault(fact, len(numbers)) for fact in facts], found
        kept.facts = [(fact[0], fact[1], self._digest(fact)) for fact in numbers]
        self._store.put(self._key, msgspec.msgpack.encode(kept))

    def _holds(self, number: int) -> bool:
        table, key, before = self._before.facts[number]
        if self._digest((table, key)) == before:
            self._holding.add(number)
        return number in self._holding

    def _digest(self, fact: Fact) -> str:
        if fact not in self._digests:
            value, _ = record(self._tables[fact[0]].get, fact[1])
            self._digests[fact] = digest(msgspec.msgpack.encode(value))
        return self._digests[fact]
