"""Cells of a Markdown table that span rows (`^`) or columns (`||`)."""

import re

from msgspec.structs import replace

from docgen.comments.atoms import CONTINUES_ABOVE, CONTINUES_LEFT
from docgen.model.doc import Element, Node

_RULE = re.compile(r"(?=.*\|)[ |:-]*-[ |:-]*")
_CARET = re.compile(r"(?:^|(?<=\|)) *\^ *(?=\||$)")
_NO_CELL = re.compile(r"(?<=\|)(?=\|)")


def mark_spans(text: str) -> str:
    """A mark in each cell that continues another, since the parser cannot tell `||` from an empty cell."""
    if "^" not in text and "||" not in text:
        return text
    lines = text.split("\n")
    in_table = False
    for number, line in enumerate(lines):
        is_header = number + 1 < len(lines) and bool(_RULE.fullmatch(lines[number + 1]))
        in_table = (in_table or is_header) and "|" in line
        if in_table and not _RULE.fullmatch(line):
            margin = len(line) - len(line.lstrip(" |"))
            lines[number] = line[:margin] + _NO_CELL.sub(CONTINUES_LEFT, line[margin:])
            lines[number] = lines[number] if is_header else _CARET.sub(CONTINUES_ABOVE, lines[number])
    return "\n".join(lines)


def with_spans(rows: list[Node]) -> list[Node]:
    """The rows without the marked cells, which have become the `rowspan` and `colspan` of those that they continue."""
    grid = [[cell for cell in row.children if isinstance(cell, Element)] for row in rows if isinstance(row, Element)]
    if not any(cell.children in ((CONTINUES_ABOVE,), (CONTINUES_LEFT,)) for cells in grid for cell in cells):
        return rows
    origins: dict[tuple[int, int], tuple[int, int]] = {}
    ends: dict[tuple[int, int], tuple[int, int]] = {}
    for y, cells in enumerate(grid):
        for x, cell in enumerate(cells):
            neighbour = (y - (cell.children == (CONTINUES_ABOVE,)), x - (cell.children == (CONTINUES_LEFT,)))
            origins[y, x] = origins.get(neighbour, (y, x))
            ends[origins[y, x]] = (y, x)
    return [
        Element("tr", tuple(_spanning(cell, y, x, *ends[y, x]) for x, cell in enumerate(cells) if (y, x) in ends))
        for y, cells in enumerate(grid)
    ]


def _spanning(cell: Element, y: int, x: int, last_y: int, last_x: int) -> Element:
    spans = {"rowspan": last_y - y + 1, "colspan": last_x - x + 1}
    added = tuple((name, str(count)) for name, count in spans.items() if count > 1)
    return replace(cell, attributes=cell.attributes + added)
