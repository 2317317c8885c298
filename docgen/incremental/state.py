"""What one build leaves in the cache for the next build of the same output folder."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from docgen.incremental.layout import Layout
from docgen.model.diagnostics import Diagnostic
from docgen.output.folder import Stamp
from docgen.runtime.services import Store

T = TypeVar("T")

ANY_PAGE = "*"


def file_of(url: str) -> str:
    """The file that a server answers `url` with."""
    return url + "index.html" if url.endswith("/") or not url else url


class Style(Struct, frozen=True):
    """What the reference pages take from MkDocs's settings."""

    title: str
    directory_urls: bool


class NavEntry(Struct, frozen=True):
    """A reference page that MkDocs knows of."""

    title: str
    url: str


class HostSite(Struct):
    """What MkDocs made: the hand-written pages, the theme's files, and the layouts of the reference pages."""

    files: list[str] = []
    layouts: dict[str, Layout] = {}
    """By the URL of a page in `nav`; under `ANY_PAGE` for any other."""
    site_url: str = ""
    sitemap: str = ""
    """As MkDocs wrote it, without the reference pages."""
    warnings: list[str] = []
    key: str = ""
    """Stands for all that MkDocs read but the index, where that is known."""

    def fingerprint(self) -> bytes:
        """All that the jobs see of the host site."""
        return msgspec.msgpack.encode([self.layouts, self.files])


class Counts(Struct):
    """The size of the index."""

    files: int = 0
    symbols: int = 0
    references: int = 0
    unresolved: int = 0
    pages: int = 0


class Product(Struct, array_like=True):
    """What a job gave."""

    files: list[str] = []
    diagnostics: list[Diagnostic] = []
    url: str | None = None


class State(Struct):
    """The default is that of no earlier build."""

    configuration: str = ""
    """Stands for all that any page may depend on unrecorded: settings, templates and versions."""
    sources: str = ""
    """Stands for all that the front ends were given. Empty after a fault that may not come again."""
    inputs: dict[str, str] = {}
    """The digests of what the front ends read outside the tree."""
    read_files: dict[str, str] = {}
    """The digests of what the later stages read with `CodeIndex.read`."""
    texts: dict[str, str] = {}
    """The digests of the files of the tree."""
    snapshot: dict[str, str] = {}
    ledger: str = ""
    """Tells this build's ledger from another's."""
    style: Style = Style("", False)
    navigation: list[NavEntry] = []
    host: HostSite = msgspec.field(default_factory=HostSite)
    products: dict[str, Product] = {}
    stamps: dict[str, Stamp] = {}
    diagnostics: list[Diagnostic] = []
    counts: Counts = msgspec.field(default_factory=Counts)


def load(store: Store, key: str, kind: type[T]) -> T | None:
    """What was saved under `key`, if it is still there and whole."""
    try:
        return msgspec.msgpack.decode(store.get(key) or b"", type=kind)
    except msgspec.DecodeError:
        return None
