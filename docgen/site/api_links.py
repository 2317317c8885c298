"""What hand-written pages can say about the API: `[text][name]` links to a name, and `::: name` embeds its text."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from mkdocs.structure.pages import Page

if TYPE_CHECKING:
    from docgen.render.context import Context
    from docgen.render.views.embeds import WrittenPage

log = logging.getLogger("mkdocs.plugins.docgen")

_LINK = r"(?<![\w\]!])\[((?:[^\[\]]|\[[^\[\]]{0,200}\]){1,500})\]\[((?:[^\[\]\n]|\[\]){0,500})\]"
_NAME = re.compile(r"(?:::)?[^\W\d][\w:.#~/-]*(?:[(<].*|(?<=operator).+)?")
_EMBED = re.compile(r"^::: +(\S.*?) *$", re.MULTILINE)
_PENDING_TAG = "docgen-link"


class ApiLinks(Extension):
    """Set `page` before each page is converted. `context` is called only for a page that names something."""

    def __init__(self, context: Callable[[], "Context"], write: Callable[[str, bytes], None]) -> None:
        super().__init__()
        self.page: Page | None = None
        self._context = context
        self._write = write
        self._reported: set[str] = set()

    def extendMarkdown(self, md: Markdown) -> None:
        """Markdown's own reference links come first, and MkDocs must have checked its links before ours appear."""
        md.inlinePatterns.register(_Link(self, md), "docgen-link", 169)
        md.parser.blockprocessors.register(_Embed(self, md), "docgen-embed", 74)
        md.treeprocessors.register(_Finish(md), "docgen-finish", -10)

    def href(self, name: str) -> str | None:
        """Where a name leads from the page."""
        url = self._written().href(name)
        if url is None:
            self._report(name, f"[{name}]", f"[`{name}`]")
        return url

    def embed(self, name: str) -> str | None:
        """The HTML that documents a symbol."""
        page = self._written()
        html = page.embed(name)
        if html is None:
            self._report(name, f"::: {name}")
        for path, content in page.side_files().items():
            self._write(path, content)
        return html

    def _written(self) -> "WrittenPage":
        from docgen.render.views.embeds import WrittenPage

        return WrittenPage(self._context(), self.page.url if self.page else "")

    def _report(self, name: str, *spellings: str) -> None:
        if self.page is None:
            return
        file = self.page.file
        lines = enumerate(file.content_string.split("\n"), 1)
        for number in [number for number, line in lines if any(spelling in line for spelling in spellings)] or [1]:
            message = f"{Path(file.src_dir or '').name}/{file.src_uri}:{number}: the reference has nothing named {name}"
            if message not in self._reported:
                self._reported.add(message)
                log.warning(message)


class _Link(InlineProcessor):
    def __init__(self, links: ApiLinks, md: Markdown) -> None:
        super().__init__(_LINK, md)
        self._links = links

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | None, int | None, int | None]:  # type: ignore[override]
        name = self.unescape(m[2] or m[1]).strip().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        href = self._links.href(name) if _NAME.fullmatch(name) else None
        if href is None:
            return None, None, None
        link = Element(_PENDING_TAG, href=href)
        link.text = m[1]
        return link, m.start(), m.end()


class _Embed(BlockProcessor):
    def __init__(self, links: ApiLinks, md: Markdown) -> None:
        super().__init__(md.parser)
        self._links = links

    def test(self, parent: Element, block: str) -> bool:
        return bool(_EMBED.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        for position, piece in enumerate(_EMBED.split(blocks.pop(0))):
            if position % 2:
                html = self._links.embed(piece)
                SubElement(parent, "p").text = f"::: {piece}" if html is None else self.parser.md.htmlStash.store(html)
            elif piece.strip():
                self.parser.parseBlocks(parent, [piece.strip("\n")])


class _Finish(Treeprocessor):
    def run(self, root: Element) -> None:
        for link in root.iter(_PENDING_TAG):
            link.tag = "a"
