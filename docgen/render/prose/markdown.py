"""A comment as GitHub's Markdown."""

import re
from html import escape
from urllib.parse import quote

from docgen.model.doc import (
    Code,
    Element,
    Entries,
    Entry,
    Formula,
    Graph,
    Heading,
    Image,
    Node,
    Nodes,
    Ref,
    Section,
    walk,
)
from docgen.render.prose.figures import image_url
from docgen.render.prose.html import to_html
from docgen.render.prose.page_links import PageLinks, url_of
from docgen.render.prose.text import to_text

_SPECIAL = re.compile(r"[\\`*\[\]{]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(?:[-+#]|\d+(?=[.)] ))")
_BLANK_LINES = re.compile(r"(?<! ) *+\n(?: *+\n)+")
_KEPT_LINE = "\ufdd0"
"""Marks a blank line of code until the end. No comment's text holds it."""
_MARKS = {"em": "*", "i": "*", "strong": "**", "b": "**"}
_BLOCK_TAGS = frozenset({"p", "div", "dl", "dt", "dd", "details", "summary", "center"})


def to_markdown(nodes: Nodes, links: PageLinks, top_heading: int = 2) -> str:
    """Markdown in which all text is escaped, and a `@section` has `top_heading` hashes."""
    return _MarkdownWriter(links, top_heading).blocks(nodes).replace(_KEPT_LINE, "")


def _escaped(text: str) -> str:
    marked = _SPECIAL.sub(r"\\\g<0>", text.replace("\n", " "))
    return escape(marked, quote=False).replace("|", "&#124;").replace("$", "&#36;")


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, *(len(run) + 1 for run in re.findall("`+|$", text)))


def _code_span(text: str) -> str:
    ticks, pad = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{pad}{' '.join(text.split())}{pad}{ticks}" if text.strip() else ""


def _fenced(text: str, language: str) -> str:
    fence, text = _ticks(text, 3), re.sub(r"(?m)^(?= *$)", _KEPT_LINE, text)
    return _block(f"{fence}{language if re.fullmatch(r'[a-z+]+', language) else ''}\n{text}\n{fence}")


def _block(text: str) -> str:
    return f"\n\n{text}\n\n"


def _item(marker: str, text: str) -> str:
    return marker.ljust(4) + re.sub(r"\n(?=.)", "\n    ", text)


def _link(label: str, url: str) -> str:
    return f"[{label}]({quote(url, safe='/:#?=&%+@,;~')})"


class _MarkdownWriter:
    def __init__(self, links: PageLinks, top_heading: int) -> None:
        self._links = links
        self._top_heading = top_heading

    def blocks(self, nodes: Nodes) -> str:
        return _BLANK_LINES.sub("\n\n", self._join(nodes)).strip()

    def _join(self, nodes: Nodes) -> str:
        return "".join(map(self._node, nodes))

    def _node(self, node: Node) -> str:
        match node:
            case str():
                return _escaped(node)
            case Element():
                return self._element(node)
            case Ref():
                return self._ref(node)
            case Heading():
                hashes = "#" * min(6, self._top_heading + node.level - 1)
                return _block(f'{hashes} <a id="{escape(node.anchor)}"></a>{self.blocks(node.children)}')
            case Section():
                return _block(f"**{_escaped(node.title)}**" * bool(node.title) + _block(self.blocks(node.children)))
            case Entries():
                rows = [self._entry(entry) for entry in node.children if isinstance(entry, Entry)]
                return _block(f"**{_escaped(node.title)}**" + _block("\n".join(rows)))
            case Code():
                return _fenced(node.text, node.language)
            case Graph():
                return _fenced(node.text, node.language)
            case Formula():
                return _fenced(node.text, "math") if node.display else f"${_code_span(node.text)}$"
            case Image():
                url = image_url(node, self._links, embed_svg=False)
                return "!" + _link(_escaped(node.caption), url) if url else _escaped(node.caption or node.source)
        return ""

    def _element(self, node: Element) -> str:
        attributes = dict(node.attributes)
        match node.tag:
            case "code" | "tt" | "kbd":
                return _code_span(to_text(node.children))
            case "pre":
                return _fenced("".join(part for part in walk(node.children) if isinstance(part, str)), "")
            case "a" if "href" in attributes:
                return _link(self._join(node.children), attributes["href"])
            case "ul" | "ol":
                marker = "-" if node.tag == "ul" else "1."
                items = [self.blocks(item.children) for item in node.children if isinstance(item, Element)]
                return _block("\n".join(_item(marker, item) for item in items))
            case "table":
                return _block(self._table(node))
            case "blockquote":
                return _block("> " + self.blocks(node.children).replace("\n", "\n> "))
            case "br" | "hr":
                return f"<{node.tag}>"
        return self._wrapped(node, attributes.get("id"))

    def _wrapped(self, node: Element, anchor: str | None) -> str:
        inner = self._join(node.children)
        if node.tag in _BLOCK_TAGS:
            inner = _block(_BLOCK_START.sub(_unmarked, inner.strip()))
        elif (mark := _MARKS.get(node.tag)) and inner.strip():
            inner = f"{mark}{inner.strip()}{mark}"
        elif node.tag in ("sub", "sup", "del", "s"):
            inner = f"<{node.tag}>{inner}</{node.tag}>"
        return f'<a id="{escape(anchor)}"></a>{inner}' if anchor else inner

    def _ref(self, node: Ref) -> str:
        label = self._join(node.children or (node.name,))
        url = url_of(node, self._links)
        return label if url is None else _link(label, url)

    def _entry(self, entry: Entry) -> str:
        head = ", ".join(map(_code_span, entry.names))
        remarks = ", ".join(filter(None, (entry.direction, self.blocks(entry.type))))
        if remarks:
            head = f"{head} ({remarks})" if head else remarks
        return _item("-", f"{head}: {self.blocks(entry.children)}")

    def _table(self, table: Element) -> str:
        inside = [node for node in walk(table.children) if isinstance(node, Element)]
        rows = [[cell for cell in row.children if isinstance(cell, Element)] for row in inside if row.tag == "tr"]
        spans = any(name.endswith("span") for node in inside for name, _ in node.attributes)
        if rows and not spans and not any(node.tag in ("table", "caption") for node in inside):
            texts = [[self.blocks(cell.children) for cell in row] for row in rows]
            if not any("\n" in text or "|" in text for row in texts for text in row):
                lines = [f"| {' | '.join(row)} |" for row in texts]
                return "\n".join([lines[0], "|" + " --- |" * len(texts[0]), *lines[1:]])
        # Markdown's tables hold one line to a cell. A blank line would end the HTML block.
        return to_html((table,), self._links).replace("\n", "&#10;")


def _unmarked(start: re.Match[str]) -> str:
    """Keeps a paragraph from reading as a list or a heading."""
    return start[0] + "\\" if start[0].isdigit() else "\\" + start[0]
