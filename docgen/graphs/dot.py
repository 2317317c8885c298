"""A graph that a comment writes in Graphviz's language, as SVG that can do nothing but show and link.

Graphviz never lays out the author's graph: a copy takes only those attributes that name no file.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from html import escape
from tempfile import TemporaryFile
from typing import IO, Any
from xml.etree import ElementTree

Linker = Callable[[str], str | None]

MAX_CHARACTERS = 50_000
MAX_NODES = 200
MAX_EDGES = 400
MAX_NESTING = 50

_WORDS = re.compile(r"[\w#%.,:;+() -]*")
_TEXTS = frozenset({"label", "xlabel", "headlabel", "taillabel", "tooltip", "URL", "href"})
_CHOICES = re.compile(
    "arrow(head|tail)|(bg|fill|font|)color|cluster|colorscheme|compound|constraint|dir|fixedsize|group|(head|tail)port|label(just|loc)"
    "|l(head|tail)|ordering|rank|rankdir|shape|splines|style"
)
_LARGEST = {"fontsize": 400, "weight": 100_000} | dict.fromkeys(
    ["arrowsize", "height", "minlen", "nodesep", "penwidth", "peripheries", "ranksep", "width"], 40
)
_SHAPES_FROM_FILES = ("custom", "epsf", "image")
_TAGS = frozenset({"g", "a", "path", "polygon", "polyline", "ellipse", "text"})
_ATTRIBUTES = re.compile("d|points|[cr]?[xy]|transform|fill|stroke(-width|-dasharray)?|text-anchor|font-(size|weight)")
_XLINK = "{http://www.w3.org/1999/xlink}"
_ANONYMOUS = "%"
_INVISIBLE = "\u2060"
_TOKEN = re.compile(
    r""""(?:\\.|[^"\\])*"|/\*.*?\*/|(?://|^#)[^\n]*|<(?:[^<>]|<[^<>]*>)*>|\{""", re.DOTALL | re.MULTILINE
)
_SYNTAX_ERROR = re.compile(r"syntax error in line \d+( near '.{1,40}')")


class DotError(Exception):
    """The text is no graph, or too large a one."""


def dot_to_svg(source: str, link: Linker | None = None) -> str:
    """A figure. `link` gives the address for the name in a `URL="\\ref Name"`."""
    with _vetted(source) as graph:
        svg = ElementTree.fromstring(graph.draw(format="svg", prog="dot"))
    _, _, width, height = (round(float(number)) for number in svg.attrib["viewBox"].split())
    shapes = "".join(_markup(child, link) for child in svg)
    return (
        f'<figure class="dg-graph dg-dot"><svg width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
        f"{shapes}</svg></figure>"
    )


def dot_fault(source: str) -> str | None:
    """Why the graph cannot be drawn, if it cannot."""
    try:
        with _vetted(source):
            return None
    except DotError as error:
        return str(error)


@contextmanager
def _vetted(source: str) -> Iterator[Any]:
    if len(source) > MAX_CHARACTERS:
        raise DotError(f"the graph is longer than {MAX_CHARACTERS} characters")
    from pygraphviz import AGraph  # Slow to import, and few projects need it here.

    with _stderr_captured() as messages:
        try:
            with closing(AGraph().from_string(_prepared(source))) as written:
                if written.number_of_nodes() > MAX_NODES or written.number_of_edges() > MAX_EDGES:
                    raise DotError(f"the graph has more than {MAX_NODES} nodes or {MAX_EDGES} edges")
                with closing(AGraph(name=_name(written), directed=written.is_directed(), strict=False)) as copy:
                    _copy(written, copy)
                    yield copy
        except (ValueError, ElementTree.ParseError) as error:
            messages.seek(0)
            near = _SYNTAX_ERROR.search(messages.read().decode(errors="replace"))
            raise DotError(f"Graphviz cannot read the graph{near[1] if near else ''}") from error


@contextmanager
def _stderr_captured() -> Iterator[IO[bytes]]:
    """Graphviz writes its complaints straight to the process's descriptor."""
    with TemporaryFile() as messages, os.fdopen(os.dup(2), "wb") as original:
        os.dup2(messages.fileno(), 2)
        try:
            yield messages
        finally:
            os.dup2(original.fileno(), 2)


def _prepared(source: str) -> str:
    """Says in the text what pygraphviz cannot tell afterwards: which labels are HTML, and which are left out."""
    is_inside = False

    def rewritten(token: re.Match[str]) -> str:
        nonlocal is_inside
        if token[0] == "{" and not is_inside:
            is_inside = True
            return r'{node [label="\N"];'
        if token[0].startswith(f'"{_ANONYMOUS}'):  # Graphviz would forget this name.
            return f'"{_INVISIBLE}{token[0][1:]}'
        return _plain_label(token[0][1:-1]) if token[0].startswith("<") else token[0]

    return _TOKEN.sub(rewritten, source.replace("\0", ""))


def _plain_label(label: str) -> str:
    """An HTML-like label can load an image, so it keeps only its words and rows."""
    rows = (re.sub(r"<[^<>]*>", " ", row).split() for row in re.split(r"(?i)</tr>|<br\b[^<>]*>", label))
    text = r"\n".join(" ".join(row).replace("\\", "\\\\").replace('"', r"\"") for row in rows if row)
    return f'"{text}"'


def _copy(written: Any, copy: Any) -> None:
    """Each node and edge gets its own values, since a default holds only for what follows it."""
    copy.graph_attr.update({"bgcolor": "transparent", "fontname": "Arial", **_safe(written.graph_attr.items())})
    copy.node_attr.update(fontname="Arial", label=r"\N")
    copy.edge_attr.update(fontname="Arial")
    for node in written.nodes():
        copy.add_node(node, **{"label": ""} | _safe((name, node.attr[name]) for name in written.node_attr))
    for edge in written.edges_iter():
        copy.add_edge(*edge, **_safe((name, edge.attr[name]) for name in written.edge_attr))
    _copy_subgraphs(written, copy, depth=0)


def _copy_subgraphs(written: Any, copy: Any, depth: int) -> None:
    if depth > MAX_NESTING:
        raise DotError(f"the graph has subgraphs more than {MAX_NESTING} deep")
    for number, subgraph in enumerate(written.subgraphs()):
        name = _name(subgraph) or f"part{depth}_{number}"
        part = copy.add_subgraph(name=name, **{"label": ""} | _safe(subgraph.graph_attr.items()))
        part.add_nodes_from(subgraph.nodes())
        _copy_subgraphs(subgraph, part, depth + 1)


def _name(graph: Any) -> str:
    return "" if not graph.name or graph.name.startswith(_ANONYMOUS) else str(graph.name)


def _safe(attributes: Iterable[tuple[str, str]]) -> dict[str, str]:
    # pygraphviz takes any text between angle brackets for HTML.
    return {
        name: value.replace("\\ref ", "ref:") + " " * value.startswith("<")
        for name, value in attributes
        if value and _is_safe(name, value)
    }


def _is_safe(name: str, value: str) -> bool:
    if _CHOICES.fullmatch(name):
        return bool(_WORDS.fullmatch(value)) and value not in _SHAPES_FROM_FILES
    if name in _LARGEST and re.fullmatch(r"[0-9]*\.?[0-9]+", value):
        if float(value) > _LARGEST[name]:
            raise DotError(f"the graph has a `{name}` over {_LARGEST[name]}")
        return True
    return name in _TEXTS


def _markup(element: ElementTree.Element, link: Linker | None) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag not in _TAGS:
        return ""
    inner = (
        escape((element.text or "").replace(_INVISIBLE, ""))
        if tag == "text"
        else "".join(_markup(child, link) for child in element)
    )
    attributes = "".join(
        f' {name}="{escape(value)}"'
        for name, value in element.attrib.items()
        if _ATTRIBUTES.fullmatch(name) and not value.startswith("url")
    )
    if tag == "a":
        href = _address(element.get(f"{_XLINK}href", ""), link)
        return f'<a href="{escape(href)}">{inner}</a>' if href else inner
    return f"<{tag}{attributes}>{inner}</{tag}>" if attributes else inner


def _address(url: str, link: Linker | None) -> str | None:
    if url.startswith("ref:"):
        return link(url.removeprefix("ref:").strip()) if link else None
    return url if url.startswith(("https://", "http://")) else None
