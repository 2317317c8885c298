"""The comments of symbols as the search for words takes them."""

from typing import NamedTuple

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.doc import Nodes
from docgen.render.exposure import exposure_of, mark
from docgen.render.naming import display_name
from docgen.render.prose import to_text
from docgen.render.urls import Urls
from docgen.runtime.tracking import stored


class SearchPassage(NamedTuple):
    """What one result of the search leads to."""

    title: str
    kind: str
    url: str
    text: str
    mark: str = ""
    keywords: str = ""
    """Words that weigh more than those of the text: a page's title and tags, a symbol's brief."""


def flat_text(nodes: Nodes) -> str:
    """On one line."""
    return " ".join(to_text(nodes).split())


class SymbolPassages:
    """A segment of the search has many comments, and an edit to one must not parse the others."""

    def __init__(self, index: CodeIndex, docs: Documentation, urls: Urls) -> None:
        self._index, self._docs, self._urls = index, docs, urls

    @stored
    def of(self, id: str) -> tuple[str, SearchPassage] | None:
        """With the symbol's qualified name. None if it is not shown, or has no text."""
        if not ((url := self._urls.symbol(id)) and (text := flat_text((doc := self._docs.of(id)).body))):
            return None
        symbol = self._index.outlines.symbol(id)
        word, brief = mark(exposure_of(symbol, self._docs)), to_text(doc.brief)
        return symbol.qualified_name, SearchPassage(display_name(symbol), symbol.kind.value, url, text, word, brief)
