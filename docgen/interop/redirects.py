"""Pages under Doxygen's names that lead on to the new ones."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from docgen.config import DoxygenPages
from docgen.interop.doxygen_anchors import ANCHOR_DIGITS, anchors, imported_anchors
from docgen.interop.doxygen_names import (
    compound_kind,
    directory_page_name,
    doxygen_name,
    file_names,
    page_name,
    shown_paths,
)
from docgen.model.doc import MAIN_PAGE, Page
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol
from docgen.render.catalog import navigation
from docgen.render.context import Context
from docgen.render.keys import PageKey
from docgen.render.placement import has_page
from docgen.runtime.tracking import memoised, stored

_MEMBER_LISTS = ["", "_func", "_vars", "_type", "_enum", "_eval", "_defs", "_rela"]
_INDEXES = {
    "classes": ["annotated", "classes"],
    "hierarchy": ["hierarchy", "inherits"],
    "groups": ["topics", "modules"],
    "modules": ["namespaces"],
    "symbols": [f"{name}{part}" for name in ("functions", "globals", "namespacemembers") for part in _MEMBER_LISTS],
}
_LISTS_BY_LETTER = [f"{name}{part}" for name in ("functions", "globals", "namespacemembers") for part in ("", "_func")]
_USING = re.compile(r"using\s+(?:::)?(\w+(?:::\w+)+)\s*;")
_SAME_ANCHOR = "location.hash"
_SAME_LINE = 'location.hash.replace(/^#l0*/,"#L")'
# Also well-formed XML, for pages that end in `.xhtml`.
_PAGE = (
    '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><head><meta charset="utf-8"/>'
    '<title>Moved</title><meta name="robots" content="noindex"/><link rel="canonical" href="{url}"/>{script}'
    '<meta http-equiv="refresh" content="0; url={url}"/></head><body><a href="{url}">This page has moved.</a></body>'
    "</html>\n"
)


class _Redirect(Struct, array_like=True):
    page: str
    """Doxygen's, without its extension."""
    url: str
    members: dict[str, str] = {}
    """The URL for the start of each old anchor."""
    anchor: str = ""
    """A JavaScript expression for the new anchor."""


class Redirects:
    """One for each build."""

    def __init__(self, context: Context, style: DoxygenPages) -> None:
        self._context, self._index, self._urls, self._style = context, context.index, context.urls, style

    def files(self) -> dict[str, bytes]:
        """By path in the site. Where two things have one old name, the first keeps it."""
        files: dict[str, bytes] = {}
        for redirect in self._all():
            if (path := redirect.page + self._style.extension) not in files and path != "index.html":
                files[path] = _html(redirect).encode()
        return files

    def _all(self) -> Iterator[_Redirect]:
        listings = self._context.listings
        yield _Redirect("index", self._urls.of(PageKey("home", "root")), anchor=_SAME_ANCHOR)
        for _, key in navigation(self._context)[1:]:
            yield from (_Redirect(name, self._urls.of(key)) for name in _INDEXES.get(key.name, [key.name]))
        for initial in listings.initials():
            url = self._urls.of(PageKey("index", f"symbols/{initial}"))
            yield from (_Redirect(f"{name}_{initial}", url) for name in _LISTS_BY_LETTER)
        for id in (id for ids in listings.subjects().values() for id in ids):
            yield from self._of_subject(id)
        for path, name in file_names(listings.paths(), self._style):
            yield from self._of_file(path, name)
        for path in filter(None, listings.directories()):
            yield from (_Redirect(directory_page_name(each), self._urls.directory(path)) for each in self._shown(path))
        yield from self._of_topics()

    @stored
    def _of_subject(self, id: str) -> list[_Redirect]:
        symbol = self._index.symbol(id)
        return [] if "local" in symbol.labels else list(self._symbol(symbol, symbol.qualified_name))

    @stored
    def _of_file(self, path: str, name: str) -> list[_Redirect]:
        """Also the classes that Doxygen gives a page and docgen may not, such as a private one that a unit defines."""
        page, symbols = page_name(name, self._style), self._index.symbols_in(path)
        others = [each for each in symbols if each.kind in RECORD_KINDS and not self._has_own_redirect(each)]
        return [
            _Redirect(page, self._urls.file(path), self._file_members(path, symbols)),
            _Redirect(f"{page}_source", self._urls.source(path), anchor=_SAME_LINE),
            *(redirect for symbol in others for redirect in self._symbol(symbol, symbol.qualified_name)),
            *self._imported_classes(path),
        ]

    def _has_own_redirect(self, symbol: Symbol) -> bool:
        return "local" not in symbol.labels and self._urls.symbol(symbol.id) is not None

    def _symbol(self, symbol: Symbol, name: str) -> Iterator[_Redirect]:
        if "(anonymous" in name or self._context.docs.hidden(symbol.id):
            return
        stem = compound_kind(symbol.kind) + doxygen_name(name, symbol.language)
        url = self._urls.symbol_or_source(symbol.id)
        yield _Redirect(page_name(stem, self._style), url, self._scope_members(symbol))
        if stem.startswith(("class", "struct", "union")):
            yield _Redirect(page_name(f"{stem}-members", self._style), url)

    def _scope_members(self, scope: Symbol) -> dict[str, str]:
        index = self._index
        children = index.children(scope.id)
        others = [index.symbol(id) for id in (*scope.friends, *self._context.docs.related(scope.id))]
        others += [each for each in children if each.kind is Kind.FUNCTION and scope.kind in RECORD_KINDS]
        imported = {
            anchor[:ANCHOR_DIGITS]: url
            for named in (index.symbol(id) for child in children for id in child.aliased)
            if scope.bases and (url := self._urls.symbol(named.id))
            for anchor in imported_anchors(named, scope, index)
        }
        return imported | self._members(others, at_file_scope=True) | self._members(others) | self._members(children)

    def _members(self, symbols: Iterable[Symbol], *, at_file_scope: bool = False) -> dict[str, str]:
        """Doxygen documents what a using-declaration names again, on the page of that declaration."""
        index = self._index
        symbols = list(symbols)
        symbols += [value for each in symbols if each.kind is Kind.ENUM for value in index.children(each.id)]
        return {
            anchor[:ANCHOR_DIGITS]: url
            for symbol in symbols
            for named in [*map(index.symbol, symbol.aliased)] or [symbol]
            if not has_page(named) and (url := self._urls.symbol(named.id) or self._urls.symbol(symbol.id))
            for anchor in anchors(named, index, at_file_scope=at_file_scope)
        }

    def _file_members(self, path: str, symbols: Sequence[Symbol]) -> dict[str, str]:
        def is_included_in_class(symbol: Symbol) -> bool:
            holder = self._index.symbol(symbol.parent or "")
            return holder.kind in RECORD_KINDS and symbol.locations[0].file == path != holder.locations[0].file

        included = (each for each in reversed(symbols) if each.parent and is_included_in_class(each))
        return self._members(included, at_file_scope=True) | self._members(each for each in symbols if not each.parent)

    def _imported_classes(self, path: str) -> Iterator[_Redirect]:
        """Doxygen documents a class again, with those inside it, after a `using ns::Class;`."""
        index = self._index
        names = (found[1] for line in index.lines(path) if line.startswith("using") and (found := _USING.match(line)))
        for symbol in (each for name in names for each in index.named(name) if each.kind in RECORD_KINDS):
            yield from self._symbol(symbol, symbol.name)
            for inner in (each for each in index.children(symbol.id) if each.kind in RECORD_KINDS):
                yield from self._symbol(inner, f"{symbol.name}::{inner.name}")

    @memoised
    def _of_topics(self) -> list[_Redirect]:
        docs = self._context.docs
        redirects = []
        for name, group in docs.groups().items():
            symbols = [self._index.symbol(id) for id in group.members]
            members = self._members(symbols, at_file_scope=True) | self._members(symbols)
            redirects.append(_Redirect(page_name(f"group_{name}", self._style), self._urls.group(name), members))
        for name, page in docs.pages().items():
            redirects += [_Redirect(old, self._urls.page(name), anchor=_SAME_ANCHOR) for old in self._page_names(page)]
        return redirects

    def _page_names(self, page: Page) -> Iterator[str]:
        style = self._style
        if page.name != MAIN_PAGE:
            yield page_name(page.name, style, keep_underscores=True)
        stem, extension = posixpath.splitext(page.file)
        if extension.lower() in (".md", ".markdown"):
            for shown in self._shown(stem):
                yield page_name(shown, style, prefix="md_")
                # Older releases, such as 1.9.4, wrote `_` for each sign in the path.
                yield page_name(re.sub(r"\W", "_", shown), style, prefix="md_", keep_underscores=True)
        if extension.lower() in (".md", ".markdown", ".dox"):
            yield page_name(posixpath.basename(page.file), style)

    def _shown(self, path: str) -> list[str]:
        return shown_paths(path, self._context.tree, self._context.settings)


def _html(redirect: _Redirect) -> str:
    """Every URL is of letters, digits and signs that need no quoting."""
    up = "../" * redirect.page.count("/")
    url = up + redirect.url or "./"
    script = ""
    if redirect.members:
        targets = {anchor: (up + target).removeprefix(url) for anchor, target in redirect.members.items()}
        table = json.dumps(targets, separators=(",", ":"))
        script = (
            # An enumerator's anchor is its enum's and then its own.
            f"var all={table},hash=location.hash.replace(/^#g*a/,''),"
            f"to=all[hash.substr(33,{ANCHOR_DIGITS})]||all[hash.substr(0,{ANCHOR_DIGITS})]||'';"
            f"location.replace(/^(#|$)/.test(to)?{json.dumps(url)}+to:to)"
        )
    elif redirect.anchor:
        script = f"location.replace({json.dumps(url)}+{redirect.anchor})"
    return _PAGE.format(url=url, script=script and f"<script>{script}</script>")
