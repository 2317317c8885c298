"""Doxygen's lists, which nest by any indentation and number with `-#`, respelled as CommonMark's."""

import re

ITEM = re.compile(r"( *)(-#|[-+*]|\d{1,3}[.)]) +(?=\S)")
_MAX_DEPTH = 8


def regular_lists(text: str, step: int) -> str:
    """Each level indented by four. An item nests when it stands `step` columns or more right of the one before."""
    columns: list[int] = []
    lines: list[str] = []
    for line in text.split("\n"):
        words = line.lstrip()
        column = len(line) - len(words)
        if item := ITEM.match(line):
            while columns and column < columns[-1]:
                columns.pop()
            if not columns or (column >= columns[-1] + step and len(columns) < _MAX_DEPTH):
                columns.append(column)
            marker = "1." if item[2] == "-#" else item[2]
            lines.append("    " * (len(columns) - 1) + f"{marker} ".ljust(4) + line[item.end() :])
            continue
        if words and columns:
            ends_list = words.rstrip() == "."
            depth = len(columns)
            while columns and column < columns[-1] + (ends_list or not lines[-1]):
                columns.pop()
            if len(columns) < depth:
                lines.append("")
                words = "" if ends_list else words
        lines.append("    " * len(columns) + words if words else "")
    return "\n".join(lines)
