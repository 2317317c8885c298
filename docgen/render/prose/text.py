"""A comment as plain text."""

from docgen.model.doc import Code, Element, Entries, Entry, Formula, Heading, Image, Node, Nodes, Ref, Section

_LINE_TAGS = frozenset(
    {"p", "br", "hr", "li", "tr", "dt", "dd", "pre", "div", "ul", "ol", "table", "caption", "summary", "blockquote"}
)


def to_text(nodes: Nodes) -> str:
    """The words, a block to a line."""
    if len(nodes) == 1 and isinstance(nodes[0], str):
        return " ".join(nodes[0].split())
    return "\n".join(filter(None, map(str.rstrip, _join(nodes).split("\n")))).strip()


def _join(nodes: Nodes) -> str:
    return "".join(map(_text, nodes))


def _text(node: Node) -> str:
    match node:
        case str():
            return node.replace("\n", " ")
        case Element(tag="td" | "th"):
            return _join(node.children).strip() + " "
        case Element() if node.tag not in _LINE_TAGS:
            return _join(node.children)
        case Element() | Heading():
            return f"\n{_join(node.children).strip()}\n"
        case Ref():
            return _join(node.children) or node.name
        case Code():
            return f"\n{node.text}\n"
        case Formula():
            return node.text
        case Image():
            return node.caption
        case Section() | Entries():
            return f"\n{node.title}{':' if node.title else ''}\n{_join(node.children)}\n"
        case Entry():
            names, type_ = ", ".join(node.names), _join(node.type)
            return f"\n{f'{names} ({type_})' if names and type_ else names or type_}: {_join(node.children).strip()}\n"
    return ""
