"""A diagram as inline SVG. It holds shapes, text and links alone: the style sheet gives every colour."""

from collections.abc import Callable
from functools import lru_cache
from html import escape
from math import hypot

from docgen.graphs.diagram import Diagram, Edge, Node
from docgen.graphs.layout import BOX_HEIGHT, Point, goes_downward, lay_out

Linker = Callable[[Node], str | None]

_MARGIN = 6
_MAX_LABEL = 44
_MAX_LISTED = 500
_ARROW_LENGTH = 7
_INHERITS = ("public", "protected", "private")
_NODE_CLASSES = {"external": "ext", "more": "more", "field": "via"}
_ADVANCES = {
    **dict.fromkeys("ijl'|.,:;!/ftI()[] ", 3.4),
    **dict.fromkeys("r-*", 4.2),
    **dict.fromkeys("abcdeghknopqsuvxyz0123456789_JL<>+=", 6.7),
    **dict.fromkeys("ABCDEFGHKNOPQRSTUVXYZw&", 8.6),
}
"""About what Arial gives at 12 pixels. Any other character counts as a full square."""


def figure(diagram: Diagram, link: Linker) -> str:
    """The drawing, and under it the list that a "+N more" box stands for."""
    boxes = [_fit(node.label, node.hidden, node.kind == "field") for node in diagram.nodes]
    pairs = tuple((edge.first, edge.second) for edge in diagram.edges)
    widths = tuple(width for _, width in boxes)
    layout = lay_out(widths, pairs, goes_downward(widths, pairs, preferred=diagram.subject == "inheritance"))
    width, height = layout.width + 2 * _MARGIN, layout.height + 2 * _MARGIN
    drawn = zip(diagram.nodes, boxes, layout.centres, strict=True)
    return (
        f'<figure class="dg-graph" data-of="{diagram.subject}">'
        f'<svg width="{width}" height="{height}" viewBox="-{_MARGIN} -{_MARGIN} {width} {height}"'
        f' aria-label="{escape(diagram.title)}">'
        + _lines(diagram.edges, layout.curves)
        + "".join(_box(node, label, size, centre, link) for node, (label, size), centre in drawn)
        + f"</svg>{_rest(diagram.rest, link)}</figure>"
    )


@lru_cache(maxsize=16384)
def _fit(label: str, hidden: int, bare: bool) -> tuple[str, int]:
    """The label as markup, and its box's width, rounded up so that more graphs share a layout."""
    if len(label) > _MAX_LABEL:
        label = f"{label[: _MAX_LABEL - 15]}…{label[-14:]}"
    badge = f" +{hidden}" if hidden else ""
    width = sum(_ADVANCES.get(character, 12) for character in label + badge) + (4 if bare else 14)
    return escape(label) + (f"<tspan>{badge}</tspan>" if badge else ""), -int(-width // 8) * 8


def _box(node: Node, label: str, width: int, centre: Point, link: Linker) -> str:
    x, y = centre
    href = None if node.own else link(node)
    style = "own" if node.own else _NODE_CLASSES.get(node.kind, "" if href else "ext")
    title = node.title or (node.label if len(node.label) > _MAX_LABEL else "")
    # A hover card gives a class's full name, and reads a file's path from its address.
    has_card = href and (node.kind == "symbol" or (node.kind == "file" and f"/{node.key}" in href))
    tag = "a" if href else "g"
    return (
        f"<{tag}"
        + (f' href="{escape(href)}"' if href else "")
        + (f' class="{style}">' if style else ">")
        + (f"<title>{escape(title)}</title>" if title and not has_card else "")
        + f'<rect x="{x - width // 2}" y="{y - BOX_HEIGHT // 2}" width="{width}" height="{BOX_HEIGHT}"/>'
        + f'<text x="{x}" y="{y + 4}">{label}</text></{tag}>'
    )


def _lines(edges: list[Edge], curves: tuple[tuple[Point, ...], ...]) -> str:
    """One path for each edge, so that a script can light it up, and one for all arrowheads of a kind."""
    paths: list[str] = []
    heads: dict[str, dict[str, None]] = {}
    for edge, curve in zip(edges, curves, strict=True):
        if not curve:
            continue
        start = f'<path class="{edge.kind}"' if edge.kind != "plain" else "<path"
        shape = f'{start} d="M{curve[0][0]} {curve[0][1]}C{" ".join(f"{x} {y}" for x, y in curve[1:])}"'
        paths.append(f"{shape}><title>{escape(edge.title)}</title></path>" if edge.title else f"{shape}/>")
        of_kind = heads.setdefault(edge.kind, {})
        if edge.arrow in ("first", "both"):
            of_kind[_arrowhead(curve, edge.kind in _INHERITS)] = None
        if edge.arrow in ("second", "both"):
            of_kind[_arrowhead(curve[::-1], edge.kind in _INHERITS)] = None
    paths += [f'<path class="tip {kind}" d="{"".join(shapes)}"/>' for kind, shapes in heads.items() if shapes]
    return "".join(paths)


def _arrowhead(curve: tuple[Point, ...], large: bool) -> str:
    """A triangle with its tip at the curve's start."""
    x, y = curve[0]
    dx, dy = next(((px - x, py - y) for px, py in curve if abs(px - x) + abs(py - y) > 4), (1, 0))
    scale = (_ARROW_LENGTH + 2 * large) / hypot(dx, dy)
    dx, dy, spread = round(dx * scale), round(dy * scale), 0.5 if large else 0.4
    sx, sy = round(dy * spread), round(dx * spread)
    return f"M{x} {y}l{dx - sx} {dy + sy} {2 * sx} {-2 * sy}z"


def _rest(nodes: list[Node], link: Linker) -> str:
    if not nodes:
        return ""
    items = [
        f'<li><a href="{escape(href)}">{escape(node.label)}</a>'
        if (href := link(node))
        else f"<li>{escape(node.label)}"
        for node in nodes[:_MAX_LISTED]
    ]
    if len(nodes) > _MAX_LISTED:
        items.append(f"<li>and {len(nodes) - _MAX_LISTED} others")
    return f'<details class="dg-graph-rest"><summary>+{len(nodes)} more</summary><ul>{"".join(items)}</ul></details>'
