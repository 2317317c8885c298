"""What one build leaves in the cache for the next."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from docgen.incremental.layout import Layout
from docgen.index.code_index import CodeIndex
from docgen.model.diagnostics import CommentCounts, Diagnostic
from docgen.output.folder import Stamp
from docgen.runtime.digests import digest
from docgen.runtime.ledger import Ledger, fact_id
from docgen.runtime.services import Store
from docgen.runtime.store import DiskStore
from docgen.runtime.tracking import Fact, recorder

T = TypeVar("T")

ANY_PAGE = "*"
LEDGER, CHANGES = "ledger", "changes"
"""The names in the database of the build whose ledger it has, and of the facts that have changed since."""
FILE_ON_DISK = CodeIndex.file_on_disk.__qualname__


def file_of(url: str) -> str:
    """The file that a server answers `url` with."""
    return url + "index.html" if url.endswith("/") or not url else url


def job_fact(name: str) -> Fact:
    """A job as a reader in the ledger."""
    return "job", name


class Style(Struct, frozen=True):
    """What the reference takes from the site around it."""

    title: str = ""
    directory_urls: bool = False
    home_page: bool = False
    """The site has none of its own, and the reference gives it one."""
    overview: str = ""
    """The name of the reference's first page, where a page of the site has taken the address of its folder."""
    search_index: bool = False
    """The theme searches MkDocs's index, and has no room for docgen's box."""


class NavEntry(Struct, frozen=True):
    """A reference page that MkDocs knows of."""

    title: str
    url: str


class HostSite(Struct):
    """What MkDocs made: the hand-written pages, the theme's files, and the layouts of the reference pages."""

    files: list[str] = []
    sources: dict[str, str] = {}
    """Where each of its pages comes from, from the root of the tree."""
    shared: dict[str, bytes] = {}
    """Its part of the files that the reference adds to. They are not among `files`."""
    layouts: dict[str, Layout] = {}
    """By the URL of a page in `nav`; under `ANY_PAGE` for any other."""
    site_url: str = ""
    sitemap: str = ""
    """As MkDocs wrote it, without the reference pages."""
    warnings: list[str] = []
    key: str = ""
    """Stands for all that MkDocs read but the index, where that is known."""


class Counts(Struct):
    """The size of the index."""

    files: int = 0
    symbols: int = 0
    references: int = 0
    unresolved: int = 0
    pages: int = 0
    comments: CommentCounts = CommentCounts()


class Product(Struct, array_like=True, gc=False):
    """What a job gave."""

    archive: str
    """The key under which the cache holds its result."""
    files: list[str]
    diagnostics: list[Diagnostic]
    url: str | None
    """Of the page, if the job is one."""
    comments: CommentCounts | None = None


class Reads(Struct):
    """What some jobs read, and the results that were memoised on the way."""

    ledger: bytes
    files: list[tuple[str, str]]
    """Those that `CodeIndex.read` gave, with the digest of what it gave."""
    tables: dict[bytes, bytes]
    """The ledger's values that rest on the whole tree."""

    @staticmethod
    def take(known: Ledger, jobs: Mapping[str, set[Fact]]) -> "Reads | None":
        """All since the last call in this process that `known` lacks. None if no reads are recorded."""
        if recorder.computed is None:
            return None
        on_disk = [(fact[1], content) for fact, content, _ in recorder.computed if fact[0] == FILE_ON_DISK]
        files = [(path, "" if content is None else digest(content)) for path, content in on_disk]
        news = known.news((job_fact(name), reads) for name, reads in jobs.items())
        tables = {id: news.values[id] for name in news.tables if (id := fact_id((name,))) in news.values}
        return Reads(news.packed(), files, tables)


class State(Struct):
    """The default is that of no earlier build."""

    configuration: str = ""
    """Stands for all that any page may depend on unrecorded: settings, templates and versions."""
    sources: str = ""
    """Stands for all that the front ends were given. Empty after a fault that may not come again."""
    root: str = ""
    inputs: dict[str, str] = {}
    """The digests of what the front ends read outside the tree."""
    read_files: dict[str, str] = {}
    """The digests of what the later stages read with `CodeIndex.read`."""
    texts: dict[str, str] = {}
    """The digests of the files of the tree."""
    database: str = ""
    """The name of the one that holds the index and the ledger."""
    ledger: str = ""
    """Tells this build's ledger from another's."""
    style: Style = Style()
    navigation: list[NavEntry] = []
    host: HostSite = msgspec.field(default_factory=HostSite)
    products: dict[str, Product] = {}
    stamps: dict[str, Stamp] = {}
    diagnostics: list[Diagnostic] = []
    counts: Counts = msgspec.field(default_factory=Counts)


def open_store(cache: Path) -> Store:
    """The part of the cache that holds states and rendered pages."""
    return DiskStore(cache, "site")


def load(store: Store, key: str, kind: type[T]) -> T | None:
    """What was saved under `key`, if it is still there and whole."""
    try:
        return msgspec.msgpack.decode(store.get(key) or b"", type=kind)
    except msgspec.DecodeError:
        return None
