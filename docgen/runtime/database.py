"""What the builds of one tree have worked out, in SQLite, so that the next reads and replaces only what it needs."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
import zstandard
from filelock import FileLock, Timeout

from docgen.config import Settings
from docgen.model.diagnostics import InputError
from docgen.runtime.digests import code_digest, digest, libraries_digest
from docgen.runtime.services import Store
from docgen.runtime.store import MAX_AGE_SECONDS, MAX_BYTES, decoder

T = TypeVar("T")

MOST_DATABASES = 12
_SMALL_BYTES = 1024
_ZSTD_MAGIC = zstandard.MAGIC_NUMBER.to_bytes(4, "little")
"""No longer MessagePack value starts so."""
_FOR_WRITING = """
PRAGMA synchronous = OFF;
PRAGMA locking_mode = EXCLUSIVE;  -- Else SQLite takes its lock anew for each query. Workers take none.
PRAGMA journal_mode = TRUNCATE;
"""


class Database:
    """One process writes it. Any other reads what was committed, and only while nothing is written."""

    def __init__(self, path: Path, *, writes: bool = False) -> None:
        self.path = path
        self.bytes_read = 0
        """Of the values that were decoded."""
        self._compress = zstandard.ZstdCompressor(1, write_checksum=True).compress
        self._decompress = zstandard.ZstdDecompressor().decompress
        self._connections: dict[int, sqlite3.Connection] = {}
        """By process: a fork must neither use nor close its parent's."""
        self._files: dict[int, str] = {}
        self._numbers: dict[str, int] = {}
        self._writer = os.getpid() if writes else None

    @property
    def _sql(self) -> sqlite3.Connection:
        if (found := self._connections.get(pid := os.getpid())) is None:
            uri = self.path.as_uri() + "?mode=ro&immutable=1" * (pid != self._writer)
            found = self._connections[pid] = sqlite3.connect(uri, uri=True, check_same_thread=False)
            found.executescript(_FOR_WRITING * (pid == self._writer) + "PRAGMA cache_size = -32768;")
        return found

    def prepare(self, version: str) -> None:
        """Raises `sqlite3.DatabaseError` for a file that is damaged, or of another version."""
        self._sql.executescript(
            "CREATE TABLE IF NOT EXISTS records (name TEXT UNIQUE, value BLOB);"
            "CREATE TABLE IF NOT EXISTS files (number INTEGER PRIMARY KEY, path TEXT);"
        )
        if (found := self.load("version", str)) is None:
            self.save("version", version)
        elif found != version:
            raise sqlite3.DatabaseError("another version")

    def commit(self) -> None:
        self._sql.commit()

    def close(self) -> None:
        """What was not committed is undone. Another process may write it until it is next used."""
        if found := self._connections.pop(os.getpid(), None):
            found.close()
        self._files = {}

    def load(self, name: str, kind: type[T]) -> T | None:
        """What was last saved under a name."""
        found = self._sql.execute("SELECT value FROM records WHERE name = ?", (name,)).fetchone()
        value: T | None = decoder(kind | None).decode(self._unpacked(found[0])) if found else None
        return value

    def save(self, name: str, value: object) -> None:
        self._sql.execute("REPLACE INTO records VALUES (?, ?)", (name, self._packed(value)))

    def relation(self, name: str, kind: type[T]) -> "Relation[T]":
        """It is made if it is not there."""
        if self._writer:
            self._sql.execute(f'CREATE TABLE IF NOT EXISTS "{name}" (key TEXT, file INTEGER, value BLOB)')
            for column in ("key", "file"):
                self._sql.execute(f'CREATE INDEX IF NOT EXISTS "{name} by {column}" ON "{name}" ({column})')
        return Relation(self, f'"{name}"', list[kind])  # type: ignore[valid-type]

    def by_id(self, name: str) -> "BytesById":
        """It is made if it is not there."""
        self._sql.execute(f'CREATE TABLE IF NOT EXISTS "{name}" (id INTEGER PRIMARY KEY, value BLOB)')
        return BytesById(self, f'"{name}"')

    def _packed(self, value: object) -> bytes:
        data = msgspec.msgpack.encode(value)
        return data if len(data) < _SMALL_BYTES else self._compress(data)

    def _unpacked(self, data: bytes) -> bytes:
        data = self._decompress(data) if data.startswith(_ZSTD_MAGIC) else data
        self.bytes_read += len(data)
        return data

    def _paths(self) -> dict[int, str]:
        if not self._files:
            self._files = dict(self._sql.execute("SELECT number, path FROM files"))
            self._numbers = {path: number for number, path in self._files.items()}
        return self._files

    def _number(self, path: str) -> int:
        files = self._paths()
        if path not in self._numbers:
            self._numbers[path] = number = len(files)
            files[number] = path
            self._sql.execute("INSERT INTO files VALUES (?, ?)", (number, path))
        return self._numbers[path]


class Relation(Generic[T]):
    """Lists of values by key, to which each file adds its own."""

    def __init__(self, database: Database, table: str, kind: type[list[T]]) -> None:
        self._database, self._table, self._decode = database, table, decoder(kind).decode

    def get(self, key: str) -> list[tuple[str, list[T]]]:
        """What each file has under the key, in the order of their paths."""
        database, paths = self._database, self._database._paths()
        rows = database._sql.execute(f"SELECT file, value FROM {self._table} WHERE key = ?", (key,))
        return sorted([(paths[file], self._decode(database._unpacked(value))) for file, value in rows])

    def has(self, key: str) -> bool:
        return bool(self._database._sql.execute(f"SELECT 1 FROM {self._table} WHERE key = ?", (key,)).fetchone())

    def all(self) -> Iterator[tuple[str, list[T]]]:
        """Each key with what one file has under it, in no order."""
        rows = self._database._sql.execute(f"SELECT key, value FROM {self._table}")
        return ((key, self._decode(self._database._unpacked(value))) for key, value in rows)

    def replace(self, path: str, entries: Iterable[tuple[str, object]]) -> None:
        """Take out all that a file has added, and put in these keys and lists."""
        database, number = self._database, self._database._number(path)
        database._sql.execute(f"DELETE FROM {self._table} WHERE file = ?", (number,))
        rows = [(key, number, database._packed(values)) for key, values in entries]
        database._sql.executemany(f"INSERT INTO {self._table} VALUES (?, ?, ?)", rows)

    def put(self, key: str, values: list[T]) -> None:
        """For a relation whose keys belong to no file. An empty list removes the key."""
        self._database._sql.execute(f"DELETE FROM {self._table} WHERE key = ?", (key,))
        if values:
            row = key, self._database._number(""), self._database._packed(values)
            self._database._sql.execute(f"INSERT INTO {self._table} VALUES (?, ?, ?)", row)


class BytesById(dict[bytes, bytes]):
    """Ids have eight bytes. What is set stays in memory; `get` alone falls back on the table."""

    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table, self._select = database, table, f"SELECT value FROM {table} WHERE id = ?"

    def get(self, id: bytes, default: Any = None) -> Any:
        if (found := dict.get(self, id)) is not None:
            return found
        row = self._database._sql.execute(self._select, (int.from_bytes(id, signed=True),)).fetchone()
        return row[0] if row else default

    def write(self, values: dict[bytes, bytes], *, afresh: bool) -> None:
        """To the table, which `afresh` empties first."""
        if afresh:
            self._database._sql.execute(f"DELETE FROM {self._table}")
        rows = ((int.from_bytes(id, signed=True), values[id]) for id in sorted(values))
        self._database._sql.executemany(f"REPLACE INTO {self._table} VALUES (?, ?)", rows)


def database_path(store: Store, root: Path, base: Path, settings: Settings) -> Path:
    """A tree has one for each set of settings."""
    return store.folder("databases") / f"{digest(str(root), str(base), msgspec.msgpack.encode(settings))}.sqlite"


@contextmanager
def open_database(path: Path, original: Path | None = None) -> Iterator[Database]:
    """Waits for any other build that writes it. It becomes a copy of `original`, if that is another and is there."""
    if not path.exists():
        _prune(path.parent)
    if original and original != path:
        with suppress(OSError), _lock(original, wait=False), _lock(path):
            shutil.copyfile(original, draft := path.with_suffix(".copy"))
            _remove(path)
            draft.replace(path)
    with _lock(path):
        try:
            with closing(_prepared(path, code_digest() + libraries_digest())) as database:
                os.utime(path)
                yield database
        except sqlite3.OperationalError as error:
            raise InputError(f"{path.parent} cannot be used ({error}): see that it has room") from None
        except (sqlite3.DatabaseError, zstandard.ZstdError) as error:
            _remove(path)
            raise InputError(f"{path} was damaged ({error}), and is removed: run docgen again") from None


def _prepared(path: Path, version: str) -> Database:
    database = Database(path, writes=True)
    try:
        database.prepare(version)
    except sqlite3.DatabaseError:
        database.close()
        _remove(path)
        database.prepare(version)
    return database


def _lock(path: Path, *, wait: bool = True) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=-1 if wait else 0)


def _remove(path: Path) -> None:
    for each in (path, path.with_name(f"{path.name}-journal")):
        each.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    """Make room for one more. The last one stays however large it is: the new one may be its copy."""
    with suppress(OSError):  # Another build may be pruning too.
        found = ((path.stat(), path) for path in folder.glob("*.sqlite"))
        latest, total = sorted(((status.st_mtime, status.st_size, path) for status, path in found), reverse=True), 0
        for rank, (used, size, path) in enumerate(latest, 1):
            total += size
            if rank >= MOST_DATABASES or (rank > 1 and total > MAX_BYTES) or time.time() - used > MAX_AGE_SECONDS:
                with suppress(Timeout), _lock(path, wait=False):
                    _remove(path)
