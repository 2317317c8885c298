"""Where boxes and lines go. Graphviz sees sizes and never text, so no font or name can change or break a layout."""

from functools import lru_cache
from typing import NamedTuple

Point = tuple[int, int]
Pair = tuple[int, int]

BOX_HEIGHT = 22
_ROW = 30
_RANK = 58
_ROW_GAP = 16
_COLUMN_GAP = 36
_PAGE_WIDTH = 700
_POINTS_PER_INCH = 72


class GraphLayout(NamedTuple):
    """In pixels from the top left."""

    width: int
    height: int
    centres: tuple[Point, ...]
    curves: tuple[tuple[Point, ...], ...]
    """For each pair, a start and then three points for each cubic Bézier segment."""


def goes_downward(widths: tuple[int, ...], pairs: tuple[Pair, ...], preferred: bool) -> bool:
    """Whether ranks should be rows: where these fit across a page, and are preferred or columns would not fit."""
    ranks = _ranks(len(widths), pairs)
    rows, columns = [0] * len(widths), [0] * len(widths)
    for rank, width in zip(ranks, widths, strict=True):
        rows[rank] += width + _ROW_GAP
        columns[rank] = max(columns[rank], width + _COLUMN_GAP)
    return max(rows) <= _PAGE_WIDTH and (preferred or sum(columns) > _PAGE_WIDTH)


def _ranks(count: int, pairs: tuple[Pair, ...]) -> list[int]:
    """The longest path to each node. Edges that close a cycle do not count."""
    before: list[list[int]] = [[] for _ in range(count)]
    for first, second in pairs:
        before[second].append(first)
    ranks: dict[int, int] = {}

    def rank(node: int) -> int:
        if node not in ranks:
            ranks[node] = -1
            ranks[node] = 1 + max(map(rank, before[node]), default=-1)
        return ranks[node]

    return [rank(node) for node in reversed(range(count))][::-1]


@lru_cache(maxsize=4096)
def lay_out(widths: tuple[int, ...], pairs: tuple[Pair, ...], downward: bool) -> GraphLayout:
    """Lays out boxes of the given widths in ranks, from the left or from the top."""
    root = _root_of_tree(len(widths), pairs)
    if root is None:
        return _ranked(widths, pairs, downward)
    children: list[list[int]] = [[] for _ in widths]
    for first, second in pairs:
        children[first].append(second)
    return (_hanging_tree if downward else _tree)(widths, pairs, children, root)


def _root_of_tree(count: int, pairs: tuple[Pair, ...]) -> int | None:
    """The node from which exactly one path leads to each other one, if there is such a node."""
    reached = list(set(range(count)) - {second for _, second in pairs})
    if len(pairs) != count - 1 or len(reached) != 1:
        return None
    for node in reached:
        reached += [second for first, second in pairs if first == node]
    return reached[0] if len(reached) == count else None


def _tree(widths: tuple[int, ...], pairs: tuple[Pair, ...], children: list[list[int]], root: int) -> GraphLayout:
    """A tree needs no search: each leaf has a row, and a parent stands midway between its children."""
    centres = [(0, 0)] * len(widths)
    rows = 0

    def place(node: int, left: int, right: int) -> None:
        nonlocal rows
        below = children[node]
        next_left = right + _COLUMN_GAP + min(2 * len(below), 24)
        next_right = next_left + max((widths[child] for child in below if children[child]), default=0)
        for child in below:
            place(child, next_left, next_right)
        y = (centres[below[0]][1] + centres[below[-1]][1]) // 2 if below else rows * _ROW + BOX_HEIGHT // 2
        rows += not below
        centres[node] = left + widths[node] // 2, y

    place(root, 0, widths[root])
    curves = []
    for first, second in pairs:
        (x1, y1), (x2, y2) = centres[first], centres[second]
        x1, x2 = x1 + widths[first] // 2, x2 - widths[second] // 2
        curves.append(((x1, y1), ((x1 + x2) // 2, y1), ((x1 + x2) // 2, y2), (x2, y2)))
    width = max(x + box // 2 for (x, _), box in zip(centres, widths, strict=True))
    return GraphLayout(width, (rows - 1) * _ROW + BOX_HEIGHT, tuple(centres), tuple(curves))


def _hanging_tree(
    widths: tuple[int, ...], pairs: tuple[Pair, ...], children: list[list[int]], root: int
) -> GraphLayout:
    """Each node is centred over the room that its descendants need."""
    centres = [(0, 0)] * len(widths)

    def room(node: int) -> int:
        return max(widths[node] + _ROW_GAP, sum(map(room, children[node])))

    def place(node: int, x: int, y: int) -> None:
        centres[node] = x, y
        left = x - sum(map(room, children[node])) // 2
        for child in children[node]:
            place(child, left + room(child) // 2, y + _RANK)
            left += room(child)

    width = room(root) - _ROW_GAP
    place(root, width // 2, BOX_HEIGHT // 2)
    curves = []
    for first, second in pairs:
        (x1, y1), (x2, y2) = centres[first], centres[second]
        y1, y2 = y1 + BOX_HEIGHT // 2, y2 - BOX_HEIGHT // 2
        curves.append(((x1, y1), (x1, y2), (x2, y1), (x2, y2)))
    return GraphLayout(width, max(y for _, y in centres) + BOX_HEIGHT // 2, tuple(centres), tuple(curves))


def _ranked(widths: tuple[int, ...], pairs: tuple[Pair, ...], downward: bool) -> GraphLayout:
    from pygraphviz import AGraph  # Slow to import, and trees do without it.

    spacing = "ranksep=.4;nodesep=.2" if downward else "rankdir=LR;ranksep=.55;nodesep=.11"
    source = (
        f'digraph{{{spacing};node[shape=box,fixedsize=true,label="",height={BOX_HEIGHT / _POINTS_PER_INCH}];'
        + "edge[dir=none];"
        + "".join(f"{node}[width={width / _POINTS_PER_INCH:.4f}];" for node, width in enumerate(widths))
        + "".join(f"{first}->{second};" for first, second in pairs)
        + "}"
    )
    graph = AGraph(string=source)
    try:
        return _read_plain(graph.draw(format="plain", prog="dot").decode(), pairs)
    finally:
        graph.close()


def _read_plain(text: str, pairs: tuple[Pair, ...]) -> GraphLayout:
    """Graphviz's `plain` format counts inches from the bottom left."""
    head, *lines = (line.split() for line in text.replace("\\\n", "").splitlines())
    width, height = float(head[2]), float(head[3])

    def point(x: str, y: str) -> Point:
        return round(float(x) * _POINTS_PER_INCH), round((height - float(y)) * _POINTS_PER_INCH)

    centres = {int(words[1]): point(*words[2:4]) for words in lines if words[0] == "node"}
    curves: dict[Pair, list[tuple[Point, ...]]] = {}
    for words in lines:
        if words[0] == "edge":
            numbers = words[4 : 4 + 2 * int(words[3])]
            curve = tuple(map(point, numbers[::2], numbers[1::2]))
            curves.setdefault((int(words[1]), int(words[2])), []).append(curve)
    return GraphLayout(
        round(width * _POINTS_PER_INCH),
        round(height * _POINTS_PER_INCH),
        tuple(centres[node] for node in range(len(centres))),
        tuple(curves[pair].pop() if curves.get(pair) else () for pair in pairs),
    )
