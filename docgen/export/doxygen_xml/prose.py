"""A comment in Doxygen's elements."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeGuard

from docgen.comments.sections import SECTION_TITLES
from docgen.export.doxygen_xml.contents import XmlContents, anchor_id
from docgen.interop.xml import Xml, element, joined, lines
from docgen.model.doc import (
    Code,
    Doc,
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
    Target,
)
from docgen.render.prose import to_text
from docgen.render.prose.figures import image_name

_MARKUP = {
    **dict.fromkeys(("b", "strong", "summary"), "bold"),
    **dict.fromkeys(("i", "em", "var", "cite", "dfn"), "emphasis"),
    **dict.fromkeys(("code", "tt", "kbd"), "computeroutput"),
    **{"u": "underline", "sub": "subscript", "sup": "superscript", "s": "s", "strike": "strike"},
    **{"del": "del", "ins": "ins", "small": "small"},
}
_GROUPING = frozenset({"div", "center", "details"})
_BLOCKS = _GROUPING | {"p", "ul", "ol", "dl", "table", "blockquote", "pre", "hr"}
_SIMPLE_SECTIONS = frozenset({
    "see", "return", "author", "version", "since", "date", "note", "warning", "pre", "post", "copyright", "invariant",
    "remark", "attention", "important",
})  # fmt: skip
_PARAMETER_LISTS = {"param": "param", "tparam": "templateparam", "retval": "retval", "throws": "exception"}
_DEEPEST_SECTION = 3  # Breathe reads no deeper one.


class Prose:
    """Writes the comments of one compound or member. It adds their pictures to `images`."""

    def __init__(self, contents: XmlContents, owner: str, images: dict[str, bytes]) -> None:
        self._contents, self._owner, self._images = contents, owner, images

    def descriptions(self, doc: Doc) -> list[Xml]:
        """The brief and the details."""
        brief = element("para", self._inline(doc.brief)) if doc.brief else None
        return [element("briefdescription", brief), self.description("detaileddescription", doc.details)]

    def description(self, tag: str, blocks: Nodes) -> Xml:
        """Each heading starts a section, which holds all up to the next heading of its level."""
        return element(tag, lines(self._sections(blocks, 1)) if blocks else None)

    def _sections(self, blocks: Nodes, depth: int) -> Iterator[Xml]:
        starts: list[tuple[int, Heading]] = []
        for at, block in enumerate(blocks if depth <= _DEEPEST_SECTION else ()):
            if isinstance(block, Heading) and (not starts or block.level <= starts[-1][1].level):
                starts.append((at, block))
        ends = [*(at for at, _ in starts), len(blocks)]
        yield from self._paragraphs(blocks[: ends[0]])
        for (at, heading), end in zip(starts, ends[1:], strict=True):
            inner = [element("title", self._title(heading.children)), *self._sections(blocks[at + 1 : end], depth + 1)]
            yield element(f"sect{depth}", lines(inner), id=anchor_id(self._owner, heading.anchor))

    def _paragraphs(self, nodes: Nodes) -> list[Xml]:
        """As in Doxygen, a run of sections and listings is one, of whose sections Breathe makes one list."""
        paragraphs: list[list[Node]] = []
        for block in _blocks(nodes):
            if paragraphs and (_is_listing(block) or (_runs_on(block) and _runs_on(paragraphs[-1][-1]))):
                paragraphs[-1].append(block)
            else:
                paragraphs.append([block])
        return [element("para", text) for each in paragraphs if (text := self._inline(tuple(each))).strip()]

    def _inline(self, nodes: Nodes) -> Xml:
        return joined([self._node(node) for node in nodes])

    def _title(self, nodes: Nodes) -> Xml:
        """Where the schema allows no block."""
        return joined([to_text((node,)) if _is_block(node) else self._node(node) for node in nodes])

    def _node(self, node: Node) -> str | None:
        match node:
            case str():
                return node
            case Element():
                id = dict(node.attributes).get("id")
                return joined([self._anchor(id) if id else None, self._element(node)])
            case Ref():
                text = self._title(node.children) or node.name
                attributes = node.target and self._contents.reference(node.target)
                return element("ref", text, **attributes) if attributes else text
            case Section():
                return self._section(node)
            case Entries():
                return self._entries(node)
            case Heading():
                title = element("heading", self._title(node.children), level=min(node.level, 6))
                return joined([self._anchor(node.anchor), title])
            case Code(text, language):
                return _code(text, language)
            case Formula(text, display):
                return element("formula", f"\\[{text}\\]" if display else f"${text}$", id=0)
            case Image():
                return self._image(node)
            case Graph(text, caption):
                return element("dot", text, caption=caption or None)
        return None

    def _anchor(self, name: str) -> Xml:
        return element("anchor", id=anchor_id(self._owner, name))

    def _element(self, node: Element) -> str | None:
        attributes = dict(node.attributes)
        match node.tag:
            case "br" | "hr":
                return element("linebreak" if node.tag == "br" else "hruler")
            case "a":
                return element("ulink", self._title(node.children), url=attributes.get("href", ""))
            case "pre":
                return element("verbatim", to_text(node.children))
            case "blockquote":
                return element("blockquote", *self._paragraphs(node.children))
            case "ul" | "ol":
                items = [self._item(each.children if _is(each, "li") else (each,)) for each in node.children]
                return element("itemizedlist" if node.tag == "ul" else "orderedlist", *items) if items else None
            case "dl":
                return self._definitions(node.children)
            case "table":
                return self._table(node)
        inner = self._inline(node.children)
        return element(_MARKUP[node.tag], inner) if node.tag in _MARKUP else inner

    def _item(self, nodes: Nodes) -> Xml:
        return element("listitem", *self._paragraphs(nodes))

    def _definitions(self, children: Nodes) -> Xml | None:
        rows: list[tuple[Nodes, list[Node]]] = []
        for child in children:
            if isinstance(child, Element) and child.tag == "dt":
                rows.append((child.children, []))
            else:
                rows = rows or [((), [])]
                rows[-1][1].append(Element("div", child.children) if isinstance(child, Element) else child)
        parts = [
            part
            for term, text in rows
            for part in (element("varlistentry", element("term", self._title(term))), self._item(tuple(text)))
        ]
        return element("variablelist", *parts) if parts else None

    def _table(self, table: Element) -> Xml:
        parts = [each for each in table.children if isinstance(each, Element)]
        rows = [row for part in parts for row in ([part] if part.tag == "tr" else part.children) if _is(row, "tr")]
        cells = [[cell for cell in row.children if isinstance(cell, Element)] for row in rows]
        width = max((sum(_span(cell, "colspan") or 1 for cell in row) for row in cells), default=0)
        captions = [element("caption", self._title(each.children), id="") for each in parts if each.tag == "caption"]
        written = (element("row", *map(self._cell, row)) for row in cells)
        return element("table", *captions[:1], lines(written), rows=len(rows), cols=width)

    def _cell(self, cell: Element) -> Xml:
        spans = {name: _span(cell, name) for name in ("colspan", "rowspan")}
        return element("entry", *self._paragraphs((*_mark(cell), *cell.children)), thead=cell.tag == "th", **spans)

    def _section(self, section: Section) -> Xml:
        text = self._paragraphs(section.children) or [element("para")]
        if section.kind in _SIMPLE_SECTIONS and section.title == SECTION_TITLES.get(section.kind):
            return element("simplesect", *text, kind=section.kind)
        if listing := self._contents.ids.get(Target("page", section.kind)):
            return element(
                "xrefsect", element("xreftitle", section.title), element("xrefdescription", *text), id=listing
            )
        return element("simplesect", element("title", section.title), *text, kind="par")

    def _entries(self, entries: Entries) -> Xml:
        rows = [each for each in entries.children if isinstance(each, Entry)]
        if kind := _PARAMETER_LISTS.get(entries.kind):
            return element("parameterlist", lines(map(self._parameter, rows)), kind=kind)
        terms = (Element("dt", (", ".join(row.names) or to_text(row.type),)) for row in rows)
        pairs = tuple(
            each for term, row in zip(terms, rows, strict=True) for each in (term, Element("dd", _typed(row)))
        )
        return self._section(Section("par", entries.title, (Element("dl", pairs),)))

    def _parameter(self, entry: Entry) -> Xml:
        direction = {"in": "in", "out": "out", "in,out": "inout"}.get(entry.direction)
        names = [element("parametername", name, direction=direction) for name in entry.names or [to_text(entry.type)]]
        paragraphs = self._paragraphs(nodes := _typed(entry))
        if len(paragraphs) > 1 or any(isinstance(node, Code) for node in nodes):
            # Breathe stops with an error at anything but one paragraph, and makes none of code alone.
            paragraphs = [element("para", " ", element("parblock", *paragraphs))]
        text = element("parameterdescription", *paragraphs)
        return element("parameteritem", element("parameternamelist", *names), text)

    def _image(self, image: Image) -> str:
        name = image.source
        if image.content is not None:
            self._images[name := image_name(image)] = image.content
        elif not name.startswith(("https://", "http://")):
            return image.caption or name
        return element("image", image.caption, type="html", name=name, width=image.width or None, inline=image.inline)


def listing(text: Sequence[str], filename: str | None = None, *, numbered: bool = False) -> Xml:
    """Sphinx colours the code itself."""
    rows = (
        element(
            "codeline",
            element("highlight", Xml(joined([line]).replace(" ", "<sp/>")), **{"class": "normal"}),
            lineno=number if numbered else None,
        )
        for number, line in enumerate(text, 1)
    )
    return element("programlisting", lines(rows), filename=filename)


def _code(text: str, language: str) -> Xml:
    if language.startswith("embed:rst"):
        return element("verbatim", language, " " if language.endswith("inline") else "\n", text)
    return listing(text.split("\n"), f".{language}") if language else element("verbatim", text)


def _typed(entry: Entry) -> Nodes:
    """Breathe shows no type that a docstring gives a parameter, unless it is part of the text."""
    if not (entry.type and entry.names):
        return entry.children
    match entry.children:
        case (Element("p", first), *rest):
            return Element("p", ("(", *entry.type, ") ", *first)), *rest
    return "(", *entry.type, ") ", *entry.children


def _is(node: Node, tag: str) -> TypeGuard[Element]:
    return isinstance(node, Element) and node.tag == tag


def _blocks(nodes: Nodes) -> Iterator[Node]:
    """With loose text as a paragraph, and without the elements that only group."""
    for is_block, run in groupby(nodes, _is_block):
        for block in run if is_block else [Element("p", tuple(run))]:
            if isinstance(block, Element) and block.tag in _GROUPING:
                yield from _blocks((*_mark(block), *block.children))
            else:
                yield block


def _is_listing(node: Node) -> bool:
    return isinstance(node, Code) and bool(node.language) and not node.language.startswith("embed:rst")


def _runs_on(node: Node) -> bool:
    return isinstance(node, Section | Entries) or _is_listing(node)


def _is_block(node: Node) -> bool:
    match node:
        case Element(tag):
            return tag in _BLOCKS
        case Code(_, language):
            return language != "embed:rst:inline"
    return isinstance(node, Heading | Section | Entries | Graph)


def _mark(node: Element) -> Nodes:
    """What keeps the `id` of an element that is written as its children alone."""
    return (Element("span", (), node.attributes),) if "id" in dict(node.attributes) else ()


def _span(cell: Element, name: str) -> int | None:
    value = dict(cell.attributes).get(name, "")
    return int(value[:3]) if value.isdecimal() else None
