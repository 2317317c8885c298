"""Who read which fact in earlier builds, and so what a change of some facts reaches.

Results are not kept, only their digests. A memoised result whose reads have changed is computed again, and the change
goes no further if the digest is the same.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import PurePath
from types import MethodType
from typing import Any

import msgspec
from msgspec import Struct

from docgen.runtime.tracking import Fact, recorder

ID_BYTES = 8
FEW_READERS = 64
"""Searching the joined ids for so many is quicker than splitting them."""
PLAIN_TYPES = frozenset({str, int, bool, type(None)})


def _plain(value: Any) -> str:
    if isinstance(value, str | PurePath):
        return "".join(str(value))
    raise TypeError(type(value))


_encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode


def fact_id(fact: Fact) -> bytes:
    """The same in every process."""
    return blake2b(_encode(fact), digest_size=ID_BYTES).digest()


def entry_of(fact: Fact, value: Any) -> bytes:
    """The value's digest, then the fact. Empty if the result cannot be computed again and compared."""
    if not PLAIN_TYPES.issuperset(map(type, fact)):
        return b""
    try:
        return blake2b(_encode(value), digest_size=ID_BYTES).digest() + _encode(fact)
    except (TypeError, ValueError, OverflowError, RecursionError):
        return b""


class Ledger(Struct):
    """A reader stays listed after it has stopped reading a fact, which costs a needless check and no more."""

    readers: dict[bytes, bytes] = {}
    """The ids of those that read a fact, joined, by its id."""
    results: dict[bytes, bytes] = {}
    """What `entry_of` gives for each memoised result, by its id."""
    tables: set[str] = set()
    """The memoised methods without arguments. They rest on the whole tree, and any job may need them."""

    checked: set[bytes] = set()
    """Those that `reach` has found to read a changed fact."""

    def news(self, jobs: Iterable[tuple[Fact, set[Fact]]]) -> "Ledger":
        """What this ledger lacks: the reads of some jobs, and of the results memoised since the last call."""
        computed, recorder.computed = recorder.computed or [], []
        readers = defaultdict(list)
        results = {}
        for fact, value, reads in computed:
            reader = fact_id(fact)
            if self.results.get(reader) and reader not in self.checked:
                continue
            results[reader] = entry_of(fact, value)
            for read in reads:
                readers[read].append(reader)
        for job, reads in jobs:
            reader = fact_id(job)
            for read in reads:
                readers[read].append(reader)
        tables = {fact[0] for fact, _, _ in computed if len(fact) == 1}
        return Ledger({fact_id(read): b"".join(ids) for read, ids in readers.items()}, results, tables)

    def absorb(self, parts: Iterable["Ledger"]) -> None:
        """Add what was recorded since."""
        self.checked = set()
        added = defaultdict(list)
        for part in parts:
            self.results.update(part.results)
            self.tables |= part.tables
            for read, ids in part.readers.items():
                added[read].append(ids)
        for read, runs in added.items():
            known, ids = self.readers.get(read), b"".join(runs)
            if known is None:
                self.readers[read] = ids
            elif len(ids) <= FEW_READERS * ID_BYTES:
                self.readers[read] = known + b"".join({reader for reader in _split(ids) if reader not in known})
            else:
                self.readers[read] = b"".join({*_split(known), *_split(ids)})

    def reach(self, changed: Iterable[Fact], owners: "Owners") -> set[bytes]:
        """The ids of all that must be done again."""
        pending = [fact_id(fact) for fact in changed]
        reached: set[bytes] = set()
        while pending:
            for reader in _split(self.readers.get(pending.pop(), b"")):
                if reader not in self.checked:
                    self.checked.add(reader)
                    if not self._still_holds(reader, owners):
                        reached.add(reader)
                        pending.append(reader)
        return reached

    def _still_holds(self, reader: bytes, owners: "Owners") -> bool:
        if not (entry := self.results.get(reader)):
            return False
        name, *arguments = msgspec.msgpack.decode(entry[ID_BYTES:])
        try:
            now = entry_of((name, *arguments), owners.method(name)(*arguments))
        except Exception:  # Such as for a symbol that is gone. Whoever still asks for it meets the error again.
            now = b""
        self.results[reader] = now
        return now == entry


class Owners:
    """The memoising objects to which `root` leads by attributes: one of each class."""

    def __init__(self, root: object) -> None:
        self.objects: dict[str, object] = {}
        self._by_class: dict[str, object] = {}
        pending = [root]
        for owner in pending:
            kind = type(owner)
            name = f"{kind.__module__}.{kind.__qualname__}"
            if name.startswith("docgen.") and name not in self.objects and hasattr(owner, "__dict__"):
                self.objects[name] = owner
                self._by_class = {base.__qualname__: owner for base in kind.__mro__} | self._by_class
                pending += vars(owner).values()

    def method(self, name: str) -> MethodType:
        """By the name that its facts bear."""
        owner, _, method = name.rpartition(".")
        found: MethodType = getattr(self._by_class[owner], method)
        return found


def _split(ids: bytes) -> Iterator[bytes]:
    return (ids[start : start + ID_BYTES] for start in range(0, len(ids), ID_BYTES))
