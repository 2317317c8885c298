"""HTML to a tree. What an author wrote passes through the sanitiser, which also closes the tags left open."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

import nh3
from msgspec.structs import replace

from docgen.comments.anchors import LABEL, anchor_for, slug
from docgen.comments.atoms import Atoms, paragraphs, trimmed
from docgen.comments.limits import MAX_ELEMENT_DEPTH
from docgen.comments.sections import SECTION_TITLES
from docgen.comments.tables import with_spans
from docgen.comments.tags import TAGS
from docgen.model.doc import Element, Heading, Image, Node, Nodes, Ref, Section, walk

_ATTRIBUTES = {
    "*": {"id"},
    "a": {"href", "name"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan", "style"},
    "th": {"colspan", "rowspan", "style"},
}
_SCHEMES = ("http", "https", "ftp", "mailto")
_CLEANER = nh3.Cleaner(
    tags=set(TAGS),
    clean_content_tags={"script", "style", "title"},
    attributes=_ATTRIBUTES,
    url_schemes=set(_SCHEMES),
    filter_style_properties={"text-align"},
    link_rel=None,
)
_OUTSIDE = re.compile(f"(?:{'|'.join(_SCHEMES)}):", re.IGNORECASE)
_LINE_END = re.compile(r"\n *")
_VOID = frozenset({"br", "hr", "img"})
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_WITHOUT_TEXT = frozenset({"ul", "ol", "dl", "table", "thead", "tbody", "tfoot", "tr"})
_TRIMMED = frozenset({"li", "td", "th", "dt", "dd", "caption"})
_ALERT = re.compile(r"\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*", re.IGNORECASE)


def parse_html(html: str, atoms: Atoms) -> list[Node]:
    """The blocks of what Markdown made."""
    builder = _Builder(atoms)
    builder.feed(_CLEANER.clean(atoms.with_tags(html)) if atoms.has_tags else html)
    builder.close()
    return paragraphs(builder.children)


class _Builder(HTMLParser):
    """Reads well-formed HTML. Tags past the depth limit are dropped and their text is kept."""

    def __init__(self, atoms: Atoms) -> None:
        super().__init__()
        self.children: list[Node] = []
        self._atoms = atoms
        self._open: list[tuple[dict[str, str], list[Node]]] = []
        self._dropped = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in _VOID:
            self.children.append(self._image(attributes) if tag == "img" else Element(tag))
        elif len(self._open) == MAX_ELEMENT_DEPTH:
            self._atoms.exceeded.append(
                f"elements nest deeper than {MAX_ELEMENT_DEPTH}, so the inner ones are left out"
            )
            self._dropped += 1
        else:
            self._open.append((attributes, self.children))
            self.children = []

    def handle_endtag(self, tag: str) -> None:
        if tag in _VOID or not self._open:
            return
        if self._dropped:
            self._dropped -= 1
            return
        attributes, siblings = self._open.pop()
        siblings += self._finished(tag, attributes, self.children)
        self.children = siblings

    def handle_data(self, data: str) -> None:
        self.children += self._atoms.expand(_LINE_END.sub(" ", data) if "\n" in data else data)

    def _finished(self, tag: str, attributes: dict[str, str], children: list[Node]) -> list[Node]:
        if tag == "p":
            return paragraphs(children)
        anchor = anchor_for(attributes.pop("id", "") or attributes.pop("name", ""))
        if tag in _HEADINGS:
            return [_heading(_HEADINGS[tag], anchor, trimmed(children))]
        if tag == "a":
            mark = [Element("span", (), (("id", anchor),))] if anchor else []
            return [*mark, *self._link(attributes.get("href", ""), tuple(children))]
        if tag in _WITHOUT_TEXT:
            children = [child for child in children if not (isinstance(child, str) and child.isspace())]
        if tag in ("thead", "tbody"):
            children = with_spans(children)
        elif tag == "blockquote" and (alert := _alert(paragraphs(children))):
            return [alert]
        kept = [(name, value) for name, value in attributes.items() if value] + [("id", anchor)] * bool(anchor)
        return [Element(tag, trimmed(children) if tag in _TRIMMED else tuple(children), tuple(kept))]

    def _link(self, destination: str, children: Nodes) -> Nodes:
        match self._atoms.expand(destination):
            case [Ref() as ref]:
                return (replace(ref, children=children),)
        url = self._url(destination)
        if _OUTSIDE.match(url):
            return (Element("a", children, (("href", url),)),)
        return (Ref(unquote(url), children),) if url and children else children

    def _image(self, attributes: dict[str, str]) -> Image:
        width = attributes.get("width", "").removesuffix("px")
        source, caption = self._url(attributes.get("src", "")), self._url(attributes.get("alt", ""))
        return Image(source, caption, width=width if re.fullmatch(r"\d+%?", width) else "")

    def _url(self, attribute: str) -> str:
        return _words(tuple(self._atoms.expand(attribute))).strip()


def _alert(blocks: list[Node]) -> Section | None:
    """GitHub's `> [!NOTE]`."""
    match blocks:
        case [Element(tag="p", children=[str() as start, *rest]), *others] if found := _ALERT.match(start):
            kind = found[1].lower().replace("caution", "attention")
            return Section(kind, SECTION_TITLES[kind], (*paragraphs([start[found.end() :], *rest]), *others))
    return None


def _words(nodes: Nodes) -> str:
    return "".join(node for node in walk(nodes) if isinstance(node, str))


def _heading(level: int, anchor: str, children: Nodes) -> Heading:
    if children and isinstance(last := children[-1], str) and (label := LABEL.search(last)):
        anchor, children = anchor_for(label[1]), trimmed([*children[:-1], last[: label.start()]])
    return Heading(level, anchor or slug(_words(children)), children)
