"""A comment as HTML. All text is escaped here; tags and URLs were vetted when the tree was made."""

from html import escape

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
from docgen.render.prose.figures import code_html, formula_html, graph_html, image_url
from docgen.render.prose.page_links import PageLinks, url_of
from docgen.render.prose.text import to_text

_VOID_TAGS = frozenset({"br", "hr"})
_ADMONITIONS = {
    "note": "note",
    "remark": "info",
    "tip": "tip",
    "important": "warning",
    "attention": "warning",
    "warning": "warning",
    "deprecated": "failure",
    "bug": "bug",
    "missing": "question",
    "todo": "abstract",
}


def to_html(nodes: Nodes, links: PageLinks, top_heading: int = 2) -> str:
    """Safe HTML, in which a `@section` is an `<h{top_heading}>`."""
    if len(nodes) == 1 and isinstance(nodes[0], str):
        return escape(nodes[0], quote=False)
    return _HtmlWriter(links, top_heading).join(nodes)


def outline(nodes: Nodes) -> list[tuple[int, str, str]]:
    """The level (from 1), anchor and title of each heading."""
    return [(node.level, node.anchor, to_text(node.children)) for node in walk(nodes) if isinstance(node, Heading)]


class _HtmlWriter:
    def __init__(self, links: PageLinks, top_heading: int) -> None:
        self._links = links
        self._top_heading = top_heading
        self._in_link = False

    def join(self, nodes: Nodes) -> str:
        return "".join([escape(node, quote=False) if type(node) is str else self._node(node) for node in nodes])

    def _node(self, node: Node) -> str:
        match node:
            case Element():
                return self._element(node)
            case Ref():
                return self._ref(node)
            case Entry():
                return self._entry(node)
            case Entries():
                return _labelled(node, f'<table class="doc-entries">{self.join(node.children)}</table>')
            case Section():
                return self._section(node)
            case Heading():
                tag = f"h{min(6, self._top_heading + node.level - 1)}"
                return f'<{tag} id="{escape(node.anchor)}">{self.join(node.children)}</{tag}>'
            case Code():
                return code_html(node, self._links)
            case Formula():
                return formula_html(node)
            case Image():
                return self._image(node)
            case Graph():
                return _figure(graph_html(node, self._links), node.caption)
        return ""

    def _element(self, node: Element) -> str:
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes)
        if node.tag in _VOID_TAGS:
            return f"<{node.tag}>"
        if node.tag == "a":
            return self._anchor(attributes, node.children)
        return f"<{node.tag}{attributes}>{self.join(node.children)}</{node.tag}>"

    def _anchor(self, attributes: str, children: Nodes) -> str:
        if self._in_link:
            return self.join(children)
        self._in_link = True
        inner = self.join(children)
        self._in_link = False
        return f"<a{attributes}>{inner}</a>"

    def _ref(self, node: Ref) -> str:
        children = node.children or (node.name,)
        url = url_of(node, self._links)
        return self.join(children) if url is None else self._anchor(f' href="{escape(url)}"', children)

    def _tight(self, blocks: Nodes) -> str:
        """A lone paragraph needs no tag inside a cell."""
        match blocks:
            case (Element(tag="p", children=children),):
                return self.join(children)
        return self.join(blocks)

    def _entry(self, node: Entry) -> str:
        head = ", ".join(f"<code>{escape(name)}</code>" for name in node.names)
        if node.direction:
            head += f' <span class="doc-direction">[{escape(node.direction)}]</span>'
        if node.type:
            head += f' <span class="doc-type">{self.join(node.type)}</span>'
        return f"<tr><th>{head}</th><td>{self._tight(node.children)}</td></tr>"

    def _section(self, node: Section) -> str:
        if style := _ADMONITIONS.get(node.kind):
            title = f'<p class="admonition-title">{escape(node.title)}</p>'
            return f'<div class="admonition {style}">{title}{self.join(node.children)}</div>'
        return _labelled(node, self._tight(node.children))

    def _image(self, node: Image) -> str:
        url = image_url(node, self._links, embed_svg=True)
        if url is None:
            # A picture on another site is a link: no request may leave this one.
            label = (node.caption or node.source,)
            remote = node.source.startswith(("https://", "http://"))
            return self._anchor(f' href="{escape(node.source)}"', label) if remote else self.join(label)
        width = f' width="{escape(node.width)}"' if node.width else ""
        picture = f'<img src="{escape(url)}" alt="{escape(node.caption)}"{width} loading="lazy">'
        return picture if node.inline else _figure(picture, node.caption)


def _labelled(node: Section | Entries, content: str) -> str:
    return f'<dl class="doc-section"><dt>{escape(node.title)}</dt><dd>{content}</dd></dl>'


def _figure(content: str, caption: str) -> str:
    label = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
    return f'<figure class="doc-figure">{content}{label}</figure>'
