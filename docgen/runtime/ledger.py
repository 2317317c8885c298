"""Who read which fact in earlier builds, and a digest of each memoised result."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import PurePath
from typing import Any

import msgspec
import zstandard
from msgspec import Struct

from docgen.runtime.database import Database
from docgen.runtime.tracking import STORED, Computed, Fact, recorder

ID_BYTES = 8
FEW_READERS = 64
"""Searching the joined ids for so many is quicker than splitting them."""
MANY_READS = 300
"""A job with more has their digest among the `results`: most often it reads the same again, and that is no news."""
_TABLES = "tables of the ledger"
PLAIN_TYPES = frozenset({str, int, bool, type(None)})


def _plain(value: Any) -> str:
    if isinstance(value, str | PurePath):
        return "".join(str(value))
    raise TypeError(type(value))


_encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode
_EMPTY = blake2b(digest_size=ID_BYTES)


def _hashed(data: bytes) -> bytes:
    state = _EMPTY.copy()  # Twice as quick as a new one.
    state.update(data)
    return state.digest()


def fact_id(fact: Fact) -> bytes:
    """The same in every process."""
    return _hashed(_encode(fact))


class Ledger(Struct):
    """A reader stays listed after it has stopped reading a fact, which costs a needless check and no more."""

    readers: dict[bytes, bytes] = {}
    """The ids of those that read a fact, joined, by its id."""
    results: dict[bytes, bytes] = {}
    """The digest of each memoised result and then its fact, by its id. Empty if it is not plain data, or failed."""
    values: dict[bytes, bytes] = {}
    """The results that are `stored`. Empty for one that is outdated."""
    tables: set[str] = set()
    """The memoised methods without arguments. They rest on the whole tree, and any job may need them."""

    @staticmethod
    def kept_in(database: Database) -> "Ledger":
        """It reads only what it is asked for, and holds what it is told until `save`."""
        tables = database.load(_TABLES, set[str]) or set()
        return Ledger(database.by_id("readers"), database.by_id("results"), database.by_id("values"), tables)

    def save(self, database: Database, *, afresh: bool) -> None:
        """Add all that it was told. `afresh` drops what the database had."""
        for name in ("readers", "results", "values"):
            database.by_id(name).write(getattr(self, name), afresh=afresh)
        database.save(_TABLES, self.tables)

    @staticmethod
    def of(results: Iterable[tuple[bytes, Computed]], jobs: Iterable[tuple[Fact, set[Fact]]] = ()) -> "Ledger":
        """Of some results, each with its id, and the reads of some jobs."""
        ledger, readers = Ledger(), defaultdict(list)
        for reader, (fact, value, reads) in results:
            ledger._enter(reader, fact, value)
            for read in reads:
                readers[read].append(reader)
        for job, reads in jobs:
            reader = fact_id(job)
            for read in reads:
                readers[read].append(reader)
        ledger.readers = dict(zip(map(_hashed, map(_encode, readers)), map(b"".join, readers.values()), strict=True))
        return ledger

    @staticmethod
    def joined(parts: Iterable[bytes]) -> "Ledger":
        """Of some that were `packed`. It may list a reader twice, where two workers have computed the same."""
        whole, runs = Ledger(), defaultdict[bytes, bytearray](bytearray)
        for packed in parts:
            whole.take_results(part := msgspec.msgpack.decode(zstandard.decompress(packed), type=Ledger))
            for read, ids in part.readers.items():
                runs[read] += ids
        whole.readers = dict(zip(runs, map(bytes, runs.values()), strict=True))
        return whole

    def packed(self) -> bytes:
        """As it travels from a worker, and waits until the workers have given back their memory."""
        return zstandard.compress(msgspec.msgpack.encode(self), 1)

    def _enter(self, id: bytes, fact: Fact, value: Any) -> None:
        self.results[id] = b""
        if len(fact) == 1:
            self.tables.add(fact[0])
        if PLAIN_TYPES.issuperset(map(type, fact)):
            try:
                encoded = _encode(value)
            except (TypeError, ValueError, OverflowError, RecursionError):
                return
            self.results[id] = _hashed(encoded) + _encode(fact)
            if fact[0] in STORED:
                self.values[id] = encoded

    def news(self, jobs: Iterable[tuple[Fact, set[Fact]]]) -> "Ledger":
        """What this ledger lacks: the reads of some jobs, and of the results memoised since the last call."""
        computed, recorder.computed = recorder.computed or [], []
        new_jobs, digests = [], {}
        for job, reads in jobs:
            if len(reads) > MANY_READS:
                found = digests[id := fact_id(("reads of", *job))] = _hashed(b"".join(sorted(map(_encode, reads))))
                if found == self.results.get(id):
                    continue
            new_jobs.append((job, reads))
        news = Ledger.of(((id, each) for each in computed if not self.results.get(id := fact_id(each[0]))), new_jobs)
        news.results |= digests
        return news

    def absorb(self, part: "Ledger") -> None:
        """Add what was recorded since."""
        self.take_results(part)
        readers = self.readers
        for read, ids in part.readers.items():
            if (known := readers.get(read)) is None:
                readers[read] = ids
            elif ids in known:
                continue
            elif len(ids) <= FEW_READERS * ID_BYTES:
                readers[read] = known + b"".join([reader for reader in split(ids) if reader not in known])
            else:
                readers[read] = b"".join({*split(known), *split(ids)})

    def take_results(self, part: "Ledger") -> None:
        """As `absorb`, without the readers."""
        self.results.update(part.results)
        self.values.update(part.values)
        self.tables |= part.tables

    def fact(self, id: bytes) -> Fact | None:
        """That of a result which can be computed again and compared."""
        return tuple(msgspec.msgpack.decode(entry[ID_BYTES:])) if (entry := self.results.get(id)) else None

    def recall(self, fact: Fact) -> bytes | None:
        """The encoded value of a `stored` result."""
        return self.values.get(fact_id(fact))


def split(ids: bytes) -> Iterator[bytes]:
    """The ids that were joined."""
    return (ids[start : start + ID_BYTES] for start in range(0, len(ids), ID_BYTES))
