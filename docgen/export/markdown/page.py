"""One Markdown file in the making, with its links."""

import posixpath
from functools import lru_cache

from docgen.model.doc import Code, Element, Nodes, Target
from docgen.model.symbols import Symbol
from docgen.render.context import Context
from docgen.render.naming import display_name
from docgen.render.prose import to_markdown

HOME = "README.md"


def markdown_path(url: str) -> str:
    """The export has the layout of a site that opens from disk, less its `api/` folder."""
    page, hash, anchor = url.partition("#")
    stem = page.removeprefix("api/").removesuffix(".html")
    return (HOME if stem == "index" else f"{stem}.md") + hash + anchor


class MarkdownFile:
    """Collects blocks of Markdown. It is also the `PageLinks` of the comments on it."""

    def __init__(self, context: Context, url: str) -> None:
        self.context = context
        self.url = url
        self.path = markdown_path(url)
        self.assets: dict[str, bytes] = {}
        self._blocks: list[str] = []

    def add(self, *blocks: str) -> None:
        """Empty blocks are left out."""
        self._blocks += filter(None, blocks)

    def add_list(self, title: str, items: list[str]) -> None:
        """A heading and a list; nothing if there are no items."""
        if items:
            self.add(f"## {title}", "\n".join(f"- {item}" for item in items))

    def content(self) -> bytes:
        """The whole file."""
        return ("\n\n".join(self._blocks) + "\n").encode(errors="replace")

    def prose(self, nodes: Nodes, top_heading: int = 2) -> str:
        """A comment or a part of one."""
        return to_markdown(nodes, self, top_heading) if nodes else ""

    def text(self, text: str) -> str:
        """Text that stays text."""
        return self.prose((text,))

    def code(self, text: str) -> str:
        """A name or a path."""
        return f"`{text}`" if "`" not in text and "\n" not in text else self.prose((Element("code", (text,)),))

    def fenced(self, text: str, language: str) -> str:
        """A block of code."""
        return self.prose((Code(text, language),))

    def to(self, label: str, url: str | None) -> str:
        """A link to a URL of the site, or the label alone."""
        return f"[{label}]({self._relative(markdown_path(url))})" if url else label

    def to_symbol(self, symbol: Symbol, name: str = "") -> str:
        """A symbol's name, linked if it is shown."""
        return self.to(self.code(name or display_name(symbol)), self.context.urls.symbol(symbol.id))

    def to_file(self, path: str) -> str:
        """A file's path, linked."""
        return self.to(self.code(path), self.context.urls.file(path) if self.context.index.find_file(path) else None)

    def row(self, link: str, brief: Nodes) -> str:
        """A list item."""
        return f"{link}: {' '.join(self.prose(brief).split())}" if brief else link

    def link(self, target: Target) -> str | None:
        """See `PageLinks`. There are no pages for directories."""
        urls, external = self.context.urls, self.context.external
        if target.kind == "external":
            address = external.url(target.name) if external else None
            return address if address and "://" in address else None
        finders = {"symbol": urls.symbol, "file": urls.file, "group": urls.group, "page": urls.page}
        if target.kind not in finders or (target.kind == "file" and not self.context.index.find_file(target.name)):
            return None
        url = finders[target.kind](target.name)
        return url and self._relative(markdown_path(url))

    def asset(self, name: str, content: bytes) -> str:
        """See `PageLinks`."""
        self.assets[f"images/{name}"] = content
        return self._relative(f"images/{name}")

    def _relative(self, target: str) -> str:
        path, hash, anchor = target.partition("#")
        start = "" if path == self.path and anchor else _relative_path(path, posixpath.dirname(self.path))
        return start + hash + anchor


@lru_cache(maxsize=1 << 14)
def _relative_path(path: str, folder: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{folder}")
