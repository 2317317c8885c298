"""What a site publishes of each symbol. It holds no line numbers, so that most edits leave it as it is."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from msgspec import Struct

from docgen.model.declarations import Role, text_of
from docgen.model.symbols import Kind, Language, Symbol
from docgen.render.context import Context
from docgen.render.placement import SCOPE_KINDS, has_page
from docgen.runtime.tracking import memoised, stored


class InventoryEntry(Struct, frozen=True, array_like=True, gc=False):
    """A symbol that the site shows."""

    id: str
    parent: str | None
    kind: Kind
    language: Language
    name: str
    qualified_name: str
    public_name: str | None
    url: str
    has_page: bool
    file: str
    before: str
    """The signature up to the name, without the template head."""
    after: str
    """The signature after the name."""
    access: str
    labels: list[str]
    bases: list[str]
    """As written, or the qualified name where that is known."""
    template_parameters: list[str]


class InventoryEntries:
    """One for each build."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def all(self) -> list[InventoryEntry]:
        """Namespaces and modules, then the rest file by file."""
        return [*self._scopes(), *(entry for path in self._context.listings.paths() for entry in self._first_in(path))]

    @memoised
    def _scopes(self) -> list[InventoryEntry]:
        subjects = self._context.listings.subjects()
        return entries_of(self._context, map(self._context.index.symbol, subjects["namespaces"] + subjects["modules"]))

    @stored
    def _first_in(self, path: str) -> list[InventoryEntry]:
        symbols = (each for each in self._context.index.symbols_in(path) if each.kind not in SCOPE_KINDS)
        return entries_of(self._context, (symbol for symbol in symbols if symbol.locations[0].file == path))


def anchors_of(context: Context) -> Iterator[tuple[str, str, str]]:
    """The name, title and URL of each `@section` and `@anchor` that the site shows."""
    urls = context.urls
    pages = {"file": urls.file, "directory": urls.directory, "group": urls.group, "page": urls.page}
    for label in context.docs.anchors():
        if url := pages.get(label.target.kind, urls.symbol)(label.target.name):
            yield label.name, label.title, f"{url.partition('#')[0]}#{quote(label.target.anchor)}"


def entries_of(context: Context, symbols: Iterable[Symbol]) -> list[InventoryEntry]:
    """Of those that the site shows."""
    return [_entry(context, symbol, url) for symbol in symbols if (url := context.urls.symbol(symbol.id))]


def _entry(context: Context, symbol: Symbol, url: str) -> InventoryEntry:
    _, before, after = ([], [], []) if has_page(symbol) else symbol.declaration.around_name()
    return InventoryEntry(
        symbol.id,
        symbol.parent,
        symbol.kind,
        symbol.language,
        symbol.name,
        symbol.qualified_name,
        symbol.public_name,
        url,
        has_page(symbol),
        symbol.locations[0].file if symbol.locations else "",
        text_of(piece for piece in before if piece.role is not Role.SCOPE),
        text_of(after),
        symbol.access,
        symbol.labels,
        [context.index.symbol(base.target).qualified_name if base.target else base.text for base in symbol.bases],
        [each.name for each in symbol.declaration.template_parameters],
    )
