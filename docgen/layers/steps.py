"""Keeps the result of each step with what it read, so that an edit repeats only the steps that it touches."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from docgen.model.diagnostics import Diagnostic
from docgen.runtime.database import Database
from docgen.runtime.digests import digest
from docgen.runtime.ledger import fact_id
from docgen.runtime.store import decoder
from docgen.runtime.tracking import Fact, record, recorder

V = TypeVar("V")
_NOTE, _CHANCE = "note", ("chance",)


class _Outcome(Struct, array_like=True, gc=False):
    reads: bytes
    """The ids of the facts, joined."""
    result: bytes
    notes: list[Diagnostic]


def note(path: str, line: int, message: str) -> None:
    """It travels with the reads, and so reaches every step that shares the result during which it was made."""
    recorder.reads.add((_NOTE, path, line, message))


def run_again() -> None:
    """The running step has met a fault that may not come again."""
    recorder.reads.add(_CHANCE)


def shared(memo: dict[Any, tuple[V, set[Fact]]], key: Hashable, compute: Callable[[], V]) -> V:
    """A result that several steps use counts as read by each, with all that it read."""
    if key not in memo:
        memo[key] = record(compute)
    value, reads = memo[key]
    recorder.reads |= reads
    return value


def name_of(*arguments: object) -> str:
    """For a step that depends on plain data, beside what it reads."""
    return digest(msgspec.msgpack.encode(arguments))


class Steps:
    """One for a build. A step's name must stand for all that it depends on and does not record as read."""

    def __init__(self, database: Database, changed: Iterable[Fact]) -> None:
        """`changed` are the facts that differ from the last build's."""
        self._kept = database.relation("steps", _Outcome)
        self._before = {name: outcome for name, (outcome,) in self._kept.all()}
        self._changed = frozenset(_as_numbers(b"".join(map(fact_id, [*changed, _CHANCE]))))
        self._id = cache(fact_id)
        self._notes: list[Diagnostic] = []

    def run(self, name: str, kind: type[V], step: Callable[[], V]) -> V:
        """Once for each name."""
        outcome = self._before.pop(name, None)
        if outcome and self._changed.isdisjoint(_as_numbers(outcome.reads)):
            self._notes += outcome.notes
            kept: V = decoder(kind).decode(outcome.result)
            return kept
        found, reads = record(step)
        notes = {fact for fact in reads if fact[0] == _NOTE}
        said = sorted(Diagnostic(path, line, "note", text) for _, path, line, text in notes)
        self._notes += said
        outcome = _Outcome(b"".join(map(self._id, reads - notes)), msgspec.msgpack.encode(found), said)
        self._kept.put(name, [outcome])
        return found

    def close(self) -> list[Diagnostic]:
        """Gives the notes of all steps. Those that this build has not run would miss its changes, and are dropped."""
        for name in self._before:
            self._kept.put(name, [])
        return self._notes


def _as_numbers(ids: bytes) -> memoryview:
    return memoryview(ids).cast("Q")
