"""Follows a change of some facts up through the memoised results, and stops at each that comes out the same.

A result may be computed from an earlier build's that is not yet known to be outdated. It is computed again when that
one turns out to be.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress

from docgen.runtime.ledger import Ledger, fact_id, split
from docgen.runtime.memos import Memos
from docgen.runtime.tracking import Computed, Fact, record, recorder


def propagate(changed: Iterable[Fact], ledger: Ledger, memos: Memos) -> set[bytes]:
    """Brings `ledger` and `memos` up to date, and gives the ids of all that has changed or must be done again."""
    return _Propagation(ledger, memos).run(changed)


class _Propagation:
    def __init__(self, ledger: Ledger, memos: Memos) -> None:
        self._ledger, self._memos = ledger, memos
        self._reached: set[bytes] = set()
        self._doubtful: set[bytes] = set()
        """Those that have read something changed, and were not computed since."""
        self._queue: deque[bytes] = deque()
        self._unforgotten: list[bytes] = []
        self._fresh: dict[bytes, Computed] = {}
        self._new_readers: dict[bytes, bytearray] = defaultdict(bytearray)
        """They join the ledger at the end: to add them one by one would search a much read fact's list each time."""

    def run(self, changed: Iterable[Fact]) -> set[bytes]:
        for fact in changed:
            self._memos.forget(fact)
            self._doubt_readers(fact_id(fact))
        self._take_computed()
        while self._queue:
            if (id := self._queue.popleft()) in self._doubtful:
                self._check(id)
        self._ledger.absorb(Ledger({read: bytes(ids) for read, ids in self._new_readers.items()}))
        recorder.computed = list(self._fresh.values())
        return self._reached

    def _check(self, id: bytes) -> None:
        if fact := self._ledger.fact(id):
            with suppress(Exception):  # Such as for a symbol that is gone. Whoever still asks for it meets the error.
                record(self._memos.method(fact[0]), *fact[1:])
            self._take_computed()
        if id in self._doubtful:
            self._doubtful.remove(id)
            if fact:
                self._ledger.results[id] = b""
            self._reached.add(id)
            self._doubt_readers(id)
            self._forget_doubtful()

    def _take_computed(self) -> None:
        """They are in the order in which they ended, so each comes after those that it read."""
        computed, recorder.computed = recorder.computed or [], []
        results = self._ledger.results
        for result in computed:
            self._fresh[id := fact_id(result[0])] = result
            before, was_doubtful = results.get(id), id in self._doubtful
            if before and not was_doubtful:
                continue
            self._doubtful.discard(id)
            part = Ledger.of([(id, result)])
            self._ledger.take_results(part)
            for read in part.readers:
                self._new_readers[read] += id
            if was_doubtful and not (before and before == results[id]):
                self._reached.add(id)
                self._doubt_readers(id)
        self._forget_doubtful()

    def _doubt_readers(self, id: bytes) -> None:
        for reader in split(self._ledger.readers.get(id, b"") + self._new_readers.get(id, b"")):
            # What cannot be computed here is given up once. Reads of different builds may form a circle.
            is_given_up = reader in self._reached and not self._ledger.results.get(reader) and reader not in self._fresh
            if reader not in self._doubtful and not is_given_up:
                self._doubtful.add(reader)
                self._queue.append(reader)
                self._unforgotten.append(reader)

    def _forget_doubtful(self) -> None:
        for id in self._doubtful.intersection(self._unforgotten):
            self._ledger.values[id] = b""
            if fact := self._fresh.pop(id)[0] if id in self._fresh else self._ledger.fact(id):
                self._memos.forget(fact)
        self._unforgotten = []
