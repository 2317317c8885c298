"""Finished nodes travel through Markdown as placeholders, which it reads as words."""

import re
from collections.abc import Iterable

from msgspec import Struct

from docgen.model.doc import Code, Element, Entries, Graph, Heading, Image, Insert, Node, Nodes, Section

# Unicode's noncharacters, which no text is meant to hold.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
CONTINUES_ABOVE, CONTINUES_LEFT = "\ufdd2", "\ufdd3"
PLACEHOLDER = re.compile(f"{OPEN}([0-9]{{1,9}}){CLOSE}")
_UNPRINTABLE = re.compile(f"[{OPEN}-{CONTINUES_LEFT}\x00-\x08\x0b-\x1f\ud800-\udfff]")

INLINE_INSERTS = frozenset({"cite", "fileinfo", "lineinfo", "doxyconfig"})
BLOCK_TAGS = frozenset({"p", "ul", "ol", "dl", "table", "pre", "div", "blockquote", "hr", "details", "center"})


def printable(text: str) -> str:
    """The text without characters that would pass for placeholders, or that no page may hold."""
    return _UNPRINTABLE.sub("", text)


class Tag(Struct, frozen=True):
    """An HTML tag as the author wrote it, not yet sanitised."""

    html: str


class Atoms:
    """The nodes behind the placeholders of one comment."""

    def __init__(self) -> None:
        self.items: list[Node | Tag] = []
        self.has_tags = False
        self.exceeded: list[str] = []
        """What to tell the author of each limit that the comment is past."""

    def add(self, item: Node | Tag) -> str:
        """The placeholder that stands for `item`."""
        self.items.append(item)
        self.has_tags |= type(item) is Tag
        return f"{OPEN}{len(self.items) - 1}{CLOSE}"

    def expand(self, text: str) -> list[Node]:
        """The text with a node in place of each placeholder."""
        if OPEN not in text:
            return [text]
        nodes: list[Node] = []
        for position, piece in enumerate(PLACEHOLDER.split(text)):
            item = self._item(piece) if position % 2 else piece
            if item and not isinstance(item, Tag):
                nodes.append(item)
        return nodes

    def with_tags(self, html: str) -> str:
        """The HTML with the author's tags put back."""
        return PLACEHOLDER.sub(
            lambda found: tag.html if isinstance(tag := self._item(found[1]), Tag) else found[0], html
        )

    def _item(self, number: str) -> Node | Tag:
        return self.items[int(number)] if int(number) < len(self.items) else ""


def is_block(node: Node) -> bool:
    """Whether the node cannot stand inside a paragraph."""
    if isinstance(node, Element):
        return node.tag in BLOCK_TAGS
    if isinstance(node, Image):
        return not node.inline
    if isinstance(node, Insert):
        return node.command not in INLINE_INSERTS
    return isinstance(node, Code | Heading | Section | Entries | Graph)


def paragraphs(nodes: Iterable[Node]) -> list[Node]:
    """Blocks only: each stretch of inline nodes becomes a paragraph."""
    blocks: list[Node] = []
    inline: list[Node] = []
    for node in (*nodes, None):
        if node is not None and (type(node) is str or not is_block(node)):
            inline.append(node)
            continue
        if children := trimmed(inline):
            blocks.append(Element("p", children))
        inline = []
        if node is not None:
            blocks.append(node)
    return blocks


def trimmed(nodes: list[Node]) -> Nodes:
    """Inline nodes without white space and line breaks at either end."""
    start, end = 0, len(nodes)
    while start < end and _is_space(nodes[start]):
        start += 1
    while start < end and _is_space(nodes[end - 1]):
        end -= 1
    kept = nodes[start:end]
    if kept and isinstance(kept[0], str):
        kept[0] = kept[0].lstrip()
    if kept and isinstance(kept[-1], str):
        kept[-1] = kept[-1].rstrip()
    return tuple(kept)


def _is_space(node: Node) -> bool:
    return not node.strip() if isinstance(node, str) else isinstance(node, Element) and node.tag == "br"


def inline_of(blocks: Iterable[Node]) -> Nodes:
    """The words of the paragraphs among `blocks`, run together."""
    nodes: list[Node] = []
    for block in blocks:
        if isinstance(block, Element) and block.tag == "p":
            nodes += (" ", *block.children) if nodes else block.children
    return tuple(nodes)
