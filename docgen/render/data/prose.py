"""The search for words: an inverted index in segments, each of which is built, and changes, on its own."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.model.doc import Doc, Heading, Node
from docgen.render.data.script import data_file
from docgen.render.markup import clip
from docgen.render.naming import display_name
from docgen.render.prose import to_text
from docgen.render.urls import Urls

# `prose.js` has the same three.
_BUCKETS = 16
_CHUNK = 32
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]{2,}")

_MAX_WORD = 40
_MAX_TEXT = 2000
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_INLINE = frozenset({"a", "b", "i", "em", "strong", "code", "span", "sub", "sup", "kbd", "mark"})


class Passage(NamedTuple):
    """What one result of the search leads to."""

    title: str
    kind: str
    url: str
    text: str


def segment(name: str, passages: Iterable[Passage]) -> dict[str, bytes]:
    """Words in buckets by their first two letters, so that a prefix needs one bucket; and the passages in chunks."""
    listed = list(passages)
    postings: dict[str, list[int]] = {}
    for number, passage in enumerate(listed):
        titled = set(_WORD.findall(passage.title.lower())) if passage.kind == "page" else set()
        for word in titled.union(_WORD.findall(passage.text.lower())):
            postings.setdefault(word, []).append(2 * number + (word in titled))
    buckets: list[list[tuple[str, list[int]]]] = [[] for _ in range(_BUCKETS)]
    for word in sorted(word for word in postings if len(word) <= _MAX_WORD):
        buckets[sum(map(ord, word[:2])) % _BUCKETS].append((word, postings[word]))
    files: dict[str, bytes] = {}
    for number, bucket in enumerate(buckets):
        files |= data_file(f"words/{name}/{number}", bucket)
    for start in range(0, len(listed), _CHUNK):
        chunk = [(*each[:3], clip(each.text, _MAX_TEXT)) for each in listed[start : start + _CHUNK]]
        files |= data_file(f"passages/{name}/{start // _CHUNK}", chunk)
    return files


def briefs(index: CodeIndex, docs: Documentation, urls: Urls, ids: Iterable[str]) -> Iterator[Passage]:
    """The brief of each shown symbol. Overloads that say the same count once."""
    seen = set()
    for symbol_id in ids:
        if (url := urls.symbol(symbol_id)) and (text := to_text(docs.brief(symbol_id))):
            symbol = index.symbol(symbol_id)
            if (symbol.qualified_name, text) not in seen:
                seen.add((symbol.qualified_name, text))
                yield Passage(display_name(symbol), symbol.kind.value, url, text)


def comment_pages(docs: Documentation, urls: Urls) -> Iterator[Passage]:
    """The sections of each `@page`, Markdown file and group."""
    for page in docs.pages().values():
        if page.file:
            yield from _sections(page.title, urls.page(page.name), docs.of_page(page.name))
    for group in docs.groups().values():
        yield from _sections(group.title, urls.group(group.name), docs.of_group(group.name))


def _sections(title: str, url: str, doc: Doc) -> Iterator[Passage]:
    parts: list[tuple[str, str, list[Node]]] = [(title, url, [])]
    for node in doc.body:
        if isinstance(node, Heading):
            parts.append((f"{title} › {to_text(node.children)}", f"{url}#{node.anchor}", []))  # noqa: RUF001
        else:
            parts[-1][2].append(node)
    return (Passage(name, "page", place, " ".join(to_text(tuple(nodes)).split())) for name, place, nodes in parts)


def written_pages(pages: Iterable[tuple[str, str, str]]) -> dict[str, bytes]:
    """The segment for MkDocs's own pages, from the URL, title and HTML of each."""
    passages = []
    for url, title, html in sorted(pages):
        reader = _SectionReader()
        reader.feed(html)
        reader.close()
        for anchor, heading, text in reader.sections:
            name = f"{title} › {_squeezed(heading)}" if anchor else title  # noqa: RUF001
            passages.append(Passage(name, "page", f"{url}#{anchor}" if anchor else url, _squeezed(text)))
    return segment("written", passages)


def _squeezed(parts: list[str]) -> str:
    return " ".join("".join(parts).split())


class _SectionReader(HTMLParser):
    """Cuts a page's text at each heading below its title."""

    def __init__(self) -> None:
        super().__init__()
        self.sections: list[tuple[str, list[str], list[str]]] = [("", [], [])]
        self._sink = self.sections[0][2]
        self._skipping: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if self._skipping:
            return
        if tag in ("script", "style", "svg", "math") or attributes.get("class") == "headerlink":
            self._skipping = tag
        elif tag in _HEADINGS[1:] and (anchor := attributes.get("id")):
            self.sections.append((anchor, [], []))
            self._sink = self.sections[-1][1]
        elif tag not in _INLINE:
            self._sink.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._skipping:
            self._skipping = None
        elif tag in _HEADINGS:
            self._sink = self.sections[-1][2]

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._sink.append(data)
