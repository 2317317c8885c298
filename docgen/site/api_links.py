"""What hand-written pages can say about the API: `[text][name]` links to a name, and `::: name` embeds its text."""

import re
from collections.abc import Callable
from contextlib import suppress
from html import escape, unescape
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from mkdocs.structure.files import File, Files

from docgen.model.symbols import Kind, Language, Symbol
from docgen.server.live import log

if TYPE_CHECKING:
    from docgen.render.context import Context
    from docgen.render.views.embeds import WrittenPage

_LINK = r"(?<![\w\]!])\[((?:[^\[\]]|\[[^\[\]]{0,200}\]){1,500})\]\[((?:[^\[\]\n]|\[\]){0,500})\]"
_NAME = re.compile(r"(?:::)?[^\W\d][\w:.#~/-]*(?:[(<].*|(?<=operator).+)?")
_WORD = re.compile(r"[\w+*/-]+(?: [+*/-] \w+)*")
_EMBED = re.compile(r"^::: +(\S.*?) *$", re.MULTILINE)
_PENDING_TAG = "docgen-link"
_CONTESTED = re.compile(r'<a data-docgen-name="([^"]*)" href="([^"]*)">')
_DATA_KINDS = frozenset({Kind.VARIABLE, Kind.FIELD, Kind.PROPERTY, Kind.ENUMERATOR, Kind.MACRO})


class ApiLinks(Extension):
    """`context` is called only for a page that names something. What autorefs or mkdocstrings know stays theirs."""

    def __init__(self, context: Callable[[], "Context"], write: Callable[[str, bytes], None]) -> None:
        super().__init__()
        self.file: File | None = None
        """The last page that MkDocs has read, for a plugin that converts parts of it on its own."""
        self._context = context
        self._write = write
        self._reported: set[str] = set()

    def extendMarkdown(self, md: Markdown) -> None:
        """Markdown's own reference links come first, and MkDocs must have checked its links before ours appear."""
        md.inlinePatterns.register(_Link(self, md), "docgen-link", 169)
        md.parser.blockprocessors.register(_Embed(self, md), "docgen-embed", 76)
        md.treeprocessors.register(_Finish(md), "docgen-finish", -10)

    def href(self, md: Markdown, name: str) -> str | None:
        """Where a name leads from the page."""
        return self._written(md).href(name)

    def embed(self, md: Markdown, name: str) -> str | None:
        """The HTML that documents a symbol."""
        page = self._written(md)
        html = page.embed(name)
        for path, content in page.side_files().items():
            self._write(path, content)
        return html

    def symbols(self, name: str) -> list[Symbol]:
        """All that bear a name."""
        context = self._context()
        return [context.index.symbol(id) for id in context.docs.overloads(name)]

    def report(self, md: Markdown, name: str, *spellings: str) -> None:
        """Warn of a dead name, at each line that spells it in one of these ways."""
        if (file := self._file(md)) is None:
            return
        lines = enumerate(file.content_string.split("\n"), 1)
        for number in [number for number, line in lines if any(spelling in line for spelling in spellings)] or [1]:
            message = f"{Path(file.src_dir or '').name}/{file.src_uri}:{number}: the reference has nothing named {name}"
            if message not in self._reported:
                self._reported.add(message)
                log.warning(message)

    def _written(self, md: Markdown) -> "WrittenPage":
        from docgen.render.views.embeds import WrittenPage

        file = self._file(md)
        return WrittenPage(self._context(), file.url.removeprefix("./") if file else "")

    def _file(self, md: Markdown) -> File | None:
        """That from which MkDocs's own links start. For a blog's excerpt it has the URL of the page that shows it."""
        return getattr(md.treeprocessors["relpath"], "file", None) if "relpath" in md.treeprocessors else self.file


def prefer_autorefs(files: Files, autorefs: Any) -> None:
    """When all pages are read: lead a link to the site's own heading or object of that name, if there is one."""
    for page in (file.page for file in files if file.page and file.page.content):

        def link(found: re.Match[str], url: str = page.url) -> str:
            with suppress(KeyError):
                return f'<a href="{escape(autorefs.get_item_url(unescape(found[1]), url)[0])}">'
            return f'<a href="{found[2]}">'

        page.content = _CONTESTED.sub(link, page.content or "")


class _Link(InlineProcessor):
    def __init__(self, links: ApiLinks, md: Markdown) -> None:
        super().__init__(_LINK, md)
        self._links = links

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | None, int | None, int | None]:  # type: ignore[override]
        name = self.unescape(m[2] or m[1]).strip().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        may_be_subscripts = m[1] != m[2] and bool(_WORD.fullmatch(m[1])) and m[2].isidentifier()
        if not _NAME.fullmatch(name) or (may_be_subscripts and self._are_dimensions(m[1], name)):
            return None, None, None
        has_autorefs = "mkdocs-autorefs" in self.md.inlinePatterns
        href = self._links.href(self.md, name)
        if href is None:
            if not (has_autorefs or may_be_subscripts or m[1] == m[2]):
                self._links.report(self.md, name, f"[{name}]", f"[`{name}`]")
            return None, None, None
        link = Element(_PENDING_TAG, {"data-docgen-name": name} if has_autorefs else {}, href=href)
        link.text = m[1]
        return link, m.start(), m.end()

    def _are_dimensions(self, first: str, second: str) -> bool:
        """As in `[ROWS][COLS]`, where both are variables or constants."""
        return first.isidentifier() and all(
            any(symbol.kind in _DATA_KINDS for symbol in self._links.symbols(name)) for name in (first, second)
        )


class _Embed(BlockProcessor):
    def __init__(self, links: ApiLinks, md: Markdown) -> None:
        super().__init__(md.parser)
        self._links = links

    def test(self, parent: Element, block: str) -> bool:
        return self._first_own(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        line = self._first_own(block := blocks.pop(0))
        assert line is not None
        before, after = block[: line.start()].strip("\n"), block[line.end() :].strip("\n")
        if before:
            self.parser.parseBlocks(parent, [before])
        html = self._links.embed(md := self.parser.md, name := line[1])
        if html is None:
            self._links.report(md, name, f"::: {name}")
        SubElement(parent, "p").text = line[0] if html is None else md.htmlStash.store(html)
        blocks[:0] = [after] if after else []

    def _first_own(self, block: str) -> re.Match[str] | None:
        beside_mkdocstrings = "mkdocstrings" in self.parser.blockprocessors
        for line in _EMBED.finditer(block):
            has_options = block.startswith(("\n ", "\n\t"), line.end())
            if not beside_mkdocstrings or (not has_options and self._is_native(line[1])):
                return line
        return None

    def _is_native(self, name: str) -> bool:
        symbols = self._links.symbols(name)
        return "::" in name or (bool(symbols) and all(symbol.language is not Language.PYTHON for symbol in symbols))


class _Finish(Treeprocessor):
    def run(self, root: Element) -> None:
        for link in root.iter(_PENDING_TAG):
            link.tag = "a"
