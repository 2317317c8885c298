"""One page while it is being made: its links, its prose and the files that go with it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from docgen.model.doc import Nodes, Target
from docgen.model.symbols import Symbol
from docgen.render.context import Context
from docgen.render.data.script import data_script
from docgen.render.exposure import exposure_of, mark
from docgen.render.markup import ROOT, make_relative
from docgen.render.naming import call_name, condition_label, display_name, namesake_notes
from docgen.render.prose import to_html
from docgen.render.views.model import NOTHING, Link, LinkList, More

_T = TypeVar("_T")

_LINKS_SHOWN = 24
_LINKS_IN_PAGE = 200
_ITEMS_PER_LOAD = 500
_BYTES_PER_FILE = 200_000


class Draft:
    """Also the `Linker` for the page's comments. Nothing in it outlives the page."""

    def __init__(self, context: Context, url: str) -> None:
        self.context = context
        self.index = context.index
        self.docs = context.docs
        self.urls = context.urls
        self.settings = context.settings
        self.url = url
        self.exposure = 0
        """That of the page's subject. Only what is less exposed is marked."""
        self.condition = ""
        """The `#if` condition that the page states once."""
        self.moved_anchors: dict[str, dict[str, str]] = {}
        """By id: the anchors that a symbol's row keeps, and where they lead."""
        self._assets: dict[str, bytes] = {}
        self._fragments: list[dict[str, str]] = []
        self._fragment_bytes = _BYTES_PER_FILE
        self._hrefs: dict[str, str] = {}

    def href(self, id: str) -> str:
        """A link to a symbol's documentation or, if it is not shown, to its source."""
        href = self._hrefs.get(id)
        if href is None:
            href = self._hrefs[id] = ROOT + self.urls.symbol_or_source(id)
        return href

    def anchor(self, id: str) -> str:
        """The anchor of a symbol that is shown; empty for the subject of a page."""
        return self.href(id).partition("#")[2]

    def shown(self, symbols: Sequence[Symbol]) -> list[Symbol]:
        """Those of the symbols that the site documents."""
        return [symbol for symbol in symbols if self.urls.symbol(symbol.id)]

    def documents(self, symbol: Symbol) -> bool:
        """Whether the symbol is a member that this page documents in full."""
        return (self.urls.symbol(symbol.id) or "").startswith(f"{self.url}#")

    def to_symbol(self, symbol: Symbol, note: str = "", exact: bool = True) -> Link:
        """A link that reads as the symbol's full name."""
        return Link(call_name(symbol), self.href(symbol.id), note, exact)

    def mark(self, symbol: Symbol) -> str:
        """Such as `internal` or `test`."""
        return mark(exposure_of(symbol, self.docs), self.exposure)

    def to_symbols(self, symbols: Iterable[Symbol], name: Callable[[Symbol], str] = display_name) -> list[Link]:
        """Public ones first, then by name. Namesakes show their files."""
        named = [symbol for symbol in symbols if self.urls.is_named(symbol.id)]
        notes = namesake_notes(named)
        named.sort(key=lambda one: (max(exposure_of(one, self.docs), self.exposure), name(one), one.id))
        return [Link(name(one), self.href(one.id), notes.get(one.id, ""), mark=self.mark(one)) for one in named]

    def condition_label(self, symbol: Symbol, condition: str | None) -> str:
        """What a condition adds to the page's."""
        return condition_label(symbol, condition, self.condition)

    def to_file(self, path: str) -> Link:
        """A link to a file's reference page."""
        return Link(self.shown_path(path), ROOT + self.urls.file(path))

    def shown_path(self, path: str) -> str:
        """The path without the longest prefix that the settings strip."""
        prefixes = (f"{prefix.removeprefix('./').rstrip('/')}/" for prefix in self.settings.strip_paths)
        return min((path.removeprefix(prefix) for prefix in prefixes), key=len, default=path)

    def repository(self, path: str, line: int = 1) -> str:
        """The file in the project's repository; empty without the setting."""
        pattern = self.settings.repository_link
        if not pattern:
            return ""
        if "{path}" not in pattern:
            pattern = pattern.rstrip("/") + "/{path}#L{line}"
        return pattern.replace("{line}", str(line)).replace("{path}", quote(path))

    @staticmethod
    def external_href(url: str) -> str:
        """A link to another project's page."""
        return url if url.startswith("/") or urlsplit(url).scheme else ROOT + url

    def prose(self, nodes: Nodes, top_heading: int = 4) -> Markup:
        """A comment, or a part of one."""
        return Markup(to_html(nodes, self, top_heading)) if nodes else NOTHING

    def link(self, target: Target) -> str | None:
        """Where a name in a comment leads."""
        urls = self.urls
        match target.kind:
            case "external":
                url = self.context.external.url(target.name) if self.context.external else None
                return url and self.external_href(url)
            case "symbol":
                url = urls.symbol(target.name)
            case kind:
                places = {"file": urls.file, "directory": urls.directory, "group": urls.group, "page": urls.page}
                url = places[kind](target.name)
        return None if url is None else ROOT + url

    def asset(self, name: str, content: bytes) -> str:
        """Publish a comment's picture."""
        self._assets[f"{self.urls.folder}/images/{name}"] = content
        return f"{ROOT}{self.urls.folder}/images/{name}"

    def partial(self, template: str) -> Any:
        """The macros of a template in `partials/`."""
        return self.context.templates.get_template(f"partials/{template}.html").module

    def link_list(self, title: str, links: Sequence[Link]) -> LinkList:
        """Folds a long list, and leaves the end of a very long one to load on demand."""
        if len(links) <= _LINKS_SHOWN + _LINKS_SHOWN // 2:
            return LinkList(title, links)
        more = self.on_demand(links[_LINKS_IN_PAGE:], lambda *rest: self.partial("links").further_links(*rest))
        return LinkList(title, links[:_LINKS_SHOWN], links[_LINKS_SHOWN:_LINKS_IN_PAGE], more)

    def on_demand(
        self, items: Sequence[_T], render: Callable[[Sequence[_T], More | None], str], per_load: int = _ITEMS_PER_LOAD
    ) -> More | None:
        """Put items in side files, in pieces of which each ends in the button for the next."""
        more = None
        for start in reversed(range(0, len(items), per_load)):
            html = make_relative(str(render(items[start : start + per_load], more)), self.url)
            if self._fragment_bytes + len(html) > _BYTES_PER_FILE:
                self._fragments.append({})
                self._fragment_bytes = 0
            self._fragment_bytes += len(html)
            key = str(len(self._fragments[-1]))
            self._fragments[-1][key] = html
            more = More(ROOT + self._fragments_url(len(self._fragments) - 1), key, len(items) - start)
        return more

    def side_files(self) -> dict[str, bytes]:
        """The pictures, and the lists that load on demand."""
        lists = {
            self._fragments_url(number): data_script([*pieces.items()]) for number, pieces in enumerate(self._fragments)
        }
        return self._assets | lists

    def _fragments_url(self, number: int) -> str:
        return f"{self.url}more-{number}.js" if self.url.endswith("/") else f"{self.url}.more-{number}.js"
