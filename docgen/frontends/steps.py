"""Keeps the result of each step with what it read, so that an edit repeats only the steps that it touches."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar, cast

import msgspec
from msgspec import Struct

from docgen.model.diagnostics import Diagnostic
from docgen.model.relations import grouped
from docgen.runtime.digests import digest
from docgen.runtime.services import Store
from docgen.runtime.tracking import Fact, record, recorder

V = TypeVar("V")
_NOTE = "note"


class _Outcome(Struct, array_like=True):
    result: bytes
    notes: list[Diagnostic]


class _Kept(Struct, array_like=True):
    facts: list[tuple[str, str, str]] = []
    """A table, a key, and the digest of the value."""
    steps: dict[str, tuple[list[int], _Outcome]] = {}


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


def grouped_table(name: str, pairs: Callable[[], Iterable[tuple[str, V]]]) -> TrackedTable[list[V]]:
    """The values of each key, in their order."""
    return TrackedTable(name, lambda: grouped(pairs()), [])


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


class Steps(Generic[V]):
    """`key` stands for all that the steps depend on besides the `tables`. Each step gives a `kind`."""

    def __init__(self, store: Store, key: str, tables: Iterable[TrackedTable[Any]], kind: type[V]) -> None:
        self._store, self._key, self._tables = store, key, {table.name: table for table in tables}
        self._decode = msgspec.msgpack.Decoder(kind).decode
        held = store.get(key)
        self._before = msgspec.msgpack.decode(held, type=_Kept) if held else _Kept()
        self._digests: dict[Fact, str] = {}
        self._holding: set[int] = set()
        self._done: dict[str, tuple[set[Fact] | None, _Outcome]] = {}

    def run(self, name: str, step: Callable[[], V]) -> V:
        numbers, outcome = self._before.steps.get(name, ((), None))
        if outcome is not None and all(map(self._holds, set(numbers) - self._holding)):
            self._done[name] = None, outcome
            return self._decode(outcome.result)
        found, reads = record(step)
        notes = {fact for fact in reads if fact[0] == _NOTE}
        said = sorted(Diagnostic(path, line, "note", text) for _, path, line, text in notes)
        self._done[name] = reads - notes, _Outcome(msgspec.msgpack.encode(found), said)
        return found

    def notes(self) -> list[Diagnostic]:
        """Those of all steps so far."""
        return [each for _, outcome in self._done.values() for each in outcome.notes]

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
