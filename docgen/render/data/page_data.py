"""The data file beside a page: a hover card and a step of the call graph for each symbol that links there.

A script finds it from a link's address alone, so links carry no attribute, and an edit changes few of these files.
"""

from collections.abc import Iterable
from itertools import islice

from docgen.config import Settings
from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.symbols import RECORD_KINDS, Kind, Symbol
from docgen.render.data.calls import EdgeKind, Node, callees, callers
from docgen.render.data.script import InternTable, data_script
from docgen.render.markup import clip
from docgen.render.naming import scope_name, separator
from docgen.render.placement import main_variant
from docgen.render.prose import to_text
from docgen.render.urls import Urls

MAX_STEPS = 60
"""For each direction. A longer list gives its length, and the page's own lists have the rest."""

_MAX_SIGNATURE = 500
_MAX_BRIEF = 300
_NO_CALLS = frozenset({Kind.NAMESPACE, Kind.ENUMERATOR, Kind.TYPEDEF, Kind.CONCEPT, Kind.MACRO})


def page_data(
    index: CodeIndex, docs: Documentation, urls: Urls, settings: Settings, page_url: str, ids: Iterable[str]
) -> dict[str, bytes]:
    """The file for those of `ids` whose links lead to the page, by its URL."""
    writer = _PageDataWriter(index, docs, urls, settings)
    cards = []
    for symbol_id in dict.fromkeys(ids):
        page, _, anchor = urls.symbol_or_source(symbol_id).partition("#")
        if page == page_url and (anchor or urls.symbol(symbol_id)):
            cards.append(writer.card(index.symbol(symbol_id), anchor))
    data: dict[str, object] = {"cards": cards, "texts": writer.texts.values(), "nodes": writer.nodes}
    return {page_url.removesuffix("/").removesuffix(".html") + ".data.js": data_script(data)}


class _PageDataWriter:
    """Writes rows as `pagedata.js` reads them. A number in place of a string is a position in `texts`."""

    def __init__(self, index: CodeIndex, docs: Documentation, urls: Urls, settings: Settings) -> None:
        self._index = index
        self._docs = docs
        self._urls = urls
        self._graphs = settings.draws("call")
        self._node_numbers: dict[Node, int] = {}
        self.texts = InternTable()
        self.nodes: list[tuple[int, str, int, str]] = []

    def card(self, symbol: Symbol, anchor: str) -> list[object]:
        text = self.texts.number
        scope = scope_name(symbol)
        row: list[object] = [
            anchor,
            symbol.name,
            text(scope and scope + separator(symbol)),
            text(symbol.kind.value),
            clip(symbol.declaration.text, _MAX_SIGNATURE),
            clip(
                to_text(self._docs.brief(symbol.id) or self._docs.brief(main_variant(symbol, self._index).id)),
                _MAX_BRIEF,
            ),
            self._place(symbol),
        ]
        if self._graphs and symbol.kind not in _NO_CALLS:
            outward, inward = callees(self._index, symbol), callers(self._index, symbol)
            if outward or inward:
                row += [self._steps(outward), self._steps(inward)]
        return row

    def _place(self, symbol: Symbol) -> list[int]:
        if not symbol.locations or symbol.kind is Kind.NAMESPACE:
            return []
        place = next((each for each in symbol.locations if each.role == "definition"), symbol.locations[0])
        return [self.texts.number(place.file), self.texts.number(self._urls.source(place.file)), place.line]

    def _steps(self, steps: dict[Node, EdgeKind]) -> list[int]:
        """The count, and then a node's number and the kind of step in each further number."""
        return [
            len(steps),
            *(self._node(other) * len(EdgeKind) + step for other, step in islice(steps.items(), MAX_STEPS)),
        ]

    def _node(self, node: Node) -> int:
        if node not in self._node_numbers:
            self._node_numbers[node] = len(self.nodes)
            if isinstance(node, str):
                symbol = self._index.outlines.symbol(node)
                parent = self._index.outlines.symbol(symbol.parent) if symbol.parent else None
                owner = parent.name + separator(symbol) if parent and parent.kind in RECORD_KINDS else ""
                url, name = self._urls.symbol_or_source(node), symbol.name
            else:
                url, owner, name = self._urls.source(*node[:2]), "", node[2]
            page, _, anchor = url.partition("#")
            self.nodes.append((self.texts.number(page), anchor, self.texts.number(owner), name))
        return self._node_numbers[node]
