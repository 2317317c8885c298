"""reST's tables, which are drawn with `=` or with `+`, `-` and `|`."""

import re
from collections.abc import Callable
from itertools import pairwise

from docgen.model.doc import Code, Element, Node, Nodes

BORDER = re.compile(r"=++(?: ++=++){1,30}|\+(?:-++\+){1,30}")
_RULE = re.compile(r"[-=+ ]+")


def table(text: str, read: Callable[[str], Nodes]) -> Node:
    """The table that `text` draws; the drawing itself where cells span columns."""
    top, *lines = text.split("\n")
    grid = top.startswith("+")
    edges = [found.start() for found in re.finditer(r"\+" if grid else "=+", top)]
    rows: list[list[str]] = []
    head_rows, after_rule = 0, True
    for position, line in enumerate(filter(None, lines), 1):
        if _RULE.fullmatch(line):
            after_rule = True
            head_rows = head_rows or len(rows) * ("=" in line and position < len(lines))
            continue
        if any(line[edge - (not grid) : edge + grid].strip() != "|" * grid for edge in edges[1:]):
            return Code(text)
        cells = [line[start + grid : end].strip() for start, end in pairwise([*edges, *[len(line)] * (not grid)])]
        if after_rule or (not grid and cells[0]):
            rows.append(cells)
        else:
            rows[-1] = [f"{above} {below}" for above, below in zip(rows[-1], cells, strict=True)]
        after_rule = False
    return Element(
        "table",
        tuple(
            Element("tr", tuple(Element("th" if number < head_rows else "td", read(cell)) for cell in row))
            for number, row in enumerate(rows)
        ),
    )
