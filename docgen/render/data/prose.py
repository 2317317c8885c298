"""The search for words: an inverted index in segments, each of which is built, and changes, on its own."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from docgen.model.doc import Doc, Heading, Node
from docgen.render.context import Context
from docgen.render.data.script import data_file
from docgen.render.exposure import mark
from docgen.render.passages import SearchPassage, flat_text
from docgen.render.prose import to_text

# `prose.js` has the same four.
_BUCKETS = 16
_CHUNK = 32
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)+|[\u3040-\u9fff]|[^\W_\u3040-\u9fff]{2,}")
_VERSION_SIGN = re.compile(r"\bv(?=[0-9]+\.[0-9])")

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_INLINE = frozenset({"a", "b", "i", "em", "strong", "code", "span", "sub", "sup", "kbd", "mark"})


def segment(name: str, passages: Iterable[SearchPassage]) -> dict[str, bytes]:
    """Words in buckets by their first two letters, so that a prefix needs one bucket; and the passages in chunks."""
    listed = list(passages)
    postings: dict[str, list[int]] = {}
    for number, passage in enumerate(listed):
        keywords = _words(passage.keywords)
        for word in keywords | _words(passage.text):
            postings.setdefault(word, []).append(4 * number + 2 * bool(passage.mark) + (word in keywords))
    buckets: list[list[tuple[str, list[int]]]] = [[] for _ in range(_BUCKETS)]
    for word in sorted(postings):
        buckets[sum(map(ord, word[:2])) % _BUCKETS].append((word, postings[word]))
    files: dict[str, bytes] = {}
    for number, bucket in enumerate(buckets):
        files |= data_file(f"words/{name}/{number}", bucket)
    for start in range(0, len(listed), _CHUNK):
        chunk = [each[:5] for each in listed[start : start + _CHUNK]]
        files |= data_file(f"passages/{name}/{start // _CHUNK}", chunk)
    return files


def _words(text: str) -> set[str]:
    return set(_WORD.findall(_VERSION_SIGN.sub("", text.lower())))


def symbol_comments(context: Context, ids: Iterable[str]) -> Iterator[SearchPassage]:
    """The whole comment of each shown symbol. Overloads that say the same count once."""
    seen = set()
    for name, passage in filter(None, map(context.passages.of, ids)):
        if (name, passage.text) not in seen:
            seen.add((name, passage.text))
            yield passage


def comment_pages(context: Context) -> Iterator[SearchPassage]:
    """The sections of each `@page`, Markdown file and group, and the comments of files."""
    docs, urls = context.docs, context.urls
    for page in docs.pages().values():
        if page.file:
            yield from _sections(page.title or context.title, urls.page(page.name), docs.of_page(page.name))
    for group in docs.groups().values():
        yield from _sections(group.title, urls.group(group.name), docs.of_group(group.name))
    for path in context.listings.paths():
        if doc := docs.of_file(path):
            yield SearchPassage(
                path, "file", urls.file(path), flat_text(doc.body), mark(context.listings.path_exposure(path))
            )


def _sections(title: str, url: str, doc: Doc) -> Iterator[SearchPassage]:
    parts: list[tuple[str, str, list[Node]]] = [(title, url, [])]
    for node in doc.body:
        if isinstance(node, Heading):
            parts.append((f"{title} › {to_text(node.children)}", f"{url}#{node.anchor}", []))  # noqa: RUF001
        else:
            parts[-1][2].append(node)
    return (SearchPassage(name, "page", place, flat_text(tuple(nodes)), keywords=name) for name, place, nodes in parts)


def written_pages(pages: Iterable[tuple[str, str, str, str]]) -> dict[str, bytes]:
    """The segment for MkDocs's own pages, from the URL, title, tags and HTML of each."""
    passages = []
    for url, title, tags, html in sorted(pages):
        reader = _SectionReader()
        reader.feed(html)
        reader.close()
        for anchor, heading, text in reader.sections:
            name = f"{title} › {_squeezed(heading)}" if anchor else title  # noqa: RUF001
            place, keywords = (f"{url}#{anchor}", name) if anchor else (url, f"{name} {tags}")
            passages.append(SearchPassage(name, "page", place, _squeezed(text), keywords=keywords))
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
