"""The URL of everything, relative to the site's root. None needs quoting, so each is also a file's path."""

import re
from collections.abc import Iterator

from docgen.config import Settings
from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.doc import MAIN_PAGE
from docgen.model.symbols import Kind, Symbol
from docgen.render.anchors import assign_anchors
from docgen.render.keys import PageKey
from docgen.render.naming import is_python
from docgen.render.paths import PathRequest, assign_paths
from docgen.render.placement import SCOPE_KINDS, Visibility, declaring_page, documenting_page, has_page, page_subjects
from docgen.render.slugs import segment
from docgen.runtime.tracking import memoised, stored

_SECTIONS = {Kind.NAMESPACE: "namespaces", Kind.MODULE: "modules", Kind.CONCEPT: "concepts"}
# Which namesake keeps the plain URL. Published links depend on it, so it does not follow `file_roles`.
_TEST_PATH = re.compile(
    r"(?i:(^|[/_.-])(unit_?|g|conf)?test(s|ing|suite|utils?)?[/_.-])|(^|/)Test[A-Z]|[a-z0-9]Tests?[./]"
)
"""Not `file_roles.is_test`, which may learn more: this decides which namesake has the plain URL, so it must stay."""


class Urls:
    """Lazy and memoised. Hidden symbols keep their names, so that settings move no page."""

    def __init__(
        self, index: CodeIndex, docs: Documentation, settings: Settings, directory_urls: bool, overview: str = ""
    ) -> None:
        """`overview` names the first page, if that is not to have the address of the reference's folder."""
        self.folder = settings.reference_path
        self._overview = overview
        self._index = index
        self._docs = docs
        self._settings = settings
        self._ending = "/" if directory_urls else ".html"
        self._visibility = Visibility(index, docs, settings)

    def of(self, key: PageKey) -> str:
        """A page."""
        if key.kind == "home" and key.name != "root" and self._overview:
            return f"{self.folder}/{self._overview}{self._ending}"
        if key.kind == "home":
            return ("" if key.name == "root" else f"{self.folder}/") + ("" if self._ending == "/" else "index.html")
        return f"{self.folder}/{self._stem(*key)}{self._ending}"

    @memoised
    def symbol(self, id: str) -> str | None:
        """Where a symbol is documented; None if it is not shown."""
        symbol = self._index.symbol(id)
        if (symbol.parent is not None and self.symbol(symbol.parent) is None) or not self._visibility.shows(symbol):
            return None
        page = documenting_page(symbol, self._index, self._docs)
        if page is None:
            return None
        if has_page(symbol):
            return self.of(page)
        anchor = self.anchors(*page).get(id)
        return anchor and f"{self.of(page)}#{anchor}"

    @memoised
    def symbol_or_source(self, id: str) -> str:
        """Where a symbol is documented or, if it is not shown, where it is defined."""
        if url := self.symbol(id):
            return url
        symbol = self._index.symbol(id)
        for location in sorted(symbol.locations, key=lambda location: location.role != "definition"):
            return self.source(location.file, location.line)
        return self.symbol_or_source(symbol.parent) if symbol.parent else self.of(PageKey("home"))

    @memoised
    def is_named(self, id: str) -> bool:
        """Whether lists, graphs and the search name the symbol: a private one too, but not one that is hidden."""
        return self.symbol(id) is not None or self._visibility.names(self._index.symbol(id))

    def file(self, path: str) -> str:
        """A file's reference page."""
        return f"{self.folder}/{self._stem('file', path)}{self._ending}"

    def source(self, path: str, line: int | None = None) -> str:
        """A file's source page; its reference page where source pages are turned off."""
        if not self._settings.source_pages:
            return self.file(path)
        page = f"{self.folder}/{self._stem('source', path)}{self._ending}"
        return f"{page}#L{line}" if line else page

    def directory(self, path: str) -> str:
        """A directory's page; the file list for the root."""
        return self.of(PageKey("index", "files") if path in ("", ".") else PageKey("directory", path))

    def group(self, name: str) -> str:
        """The page of a `@defgroup`."""
        return self.of(PageKey("group", name))

    def page(self, name: str) -> str:
        """A `@page` or a Markdown file."""
        return self.of(PageKey("home") if name == MAIN_PAGE else PageKey("page", name))

    @memoised
    def _stem(self, kind: str, name: str) -> str:
        """Stands between the tables and their users, so that one new page makes no other page stale."""
        match kind:
            case "symbol":
                return self._symbol_paths()[name]
            case "file" | "directory":
                return f"files/{self._file_paths().get(name) or segment(name)}"
            case "source":
                return f"source/{self._file_paths().get(name) or segment(name)}"
            case "group":
                return f"groups/{self._group_paths().get(name) or segment(name)}"
            case "page":
                return f"pages/{self._page_paths().get(name) or segment(name)}"
            case _:
                return name

    @stored
    def anchors(self, kind: str, name: str) -> dict[str, str]:
        """By id. A file's page keeps the anchors of what its groups document, so that links to them lead on."""
        return assign_anchors(self._named_members(PageKey(kind, name)))

    def group_members(self, name: str) -> list[Symbol]:
        """With their variants, of which often one alone has the comment that names the group."""
        members = map(self._index.symbol, self._docs.groups()[name].members)
        ids = dict.fromkeys(id for member in members for id in (member.id, *member.variants))
        return [self._index.symbol(id) for id in ids]

    def _named_members(self, page: PageKey) -> Iterator[tuple[Symbol, str]]:
        """The members that have an anchor on a page, each with the name that it goes by there."""
        index = self._index
        if page.kind == "group":
            members = [one for one in self.group_members(page.name) if documenting_page(one, index, self._docs) == page]
        else:
            found = index.children(page.name) if page.kind == "symbol" else index.symbols_in(page.name)
            members = [one for one in found if declaring_page(one, index) == page]
        for member in members:
            is_nested = (
                page.kind != "symbol" and member.parent and index.symbol(member.parent).kind is not Kind.NAMESPACE
            )
            if is_nested or has_page(member):
                continue
            yield member, member.name
            if member.kind is Kind.ENUM:
                prefix = "" if member.name.startswith("(") else f"{member.name}."
                yield from ((value, prefix + value.name) for value in index.children(member.id))

    @stored
    def _symbol_paths(self) -> dict[str, str]:
        return assign_paths(map(self._request, page_subjects(self._index)))

    def _request(self, symbol: Symbol) -> PathRequest:
        file = symbol.locations[0].file if symbol.locations else ""
        names = (_SECTIONS.get(symbol.kind, "classes"), *self._names(symbol))
        is_test = bool(_TEST_PATH.search(file))
        return PathRequest(names, f"{is_test:d} {symbol.condition or ''} {file} {symbol.declaration.text}", symbol.id)

    def _names(self, symbol: Symbol) -> tuple[str, ...]:
        if is_python(symbol):
            return tuple(symbol.qualified_name.split("."))
        if symbol.parent is None:
            outer: tuple[str, ...] = ()
            at_file_scope = True
        else:
            parent = self._index.outlines.symbol(symbol.parent)
            outer, at_file_scope = self._names(parent), parent.kind in SCOPE_KINDS
        if at_file_scope and "local" in symbol.labels and symbol.locations and symbol.kind is not Kind.NAMESPACE:
            # Any other file may come to hold a class of the same name.
            return (*outer, symbol.locations[0].file.rpartition("/")[2], symbol.name)
        return (*outer, symbol.name)

    @stored
    def _file_paths(self) -> dict[str, str]:
        paths = set(self._index.paths())
        return _paths_of(paths | directories_of(paths))

    @memoised
    def _group_paths(self) -> dict[str, str]:
        return _paths_of(set(self._docs.groups()))

    @memoised
    def _page_paths(self) -> dict[str, str]:
        return _paths_of(set(self._docs.pages()) - {MAIN_PAGE})


def _paths_of(names: set[str]) -> dict[str, str]:
    return assign_paths(PathRequest(tuple(name.split("/")), "", name) for name in names)


def directories_of(paths: set[str]) -> set[str]:
    """Every directory above the files, but for the root."""
    found: set[str] = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in found:
            found.add(path)
    return found
