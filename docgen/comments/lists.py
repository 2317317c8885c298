"""Doxygen's lists, which nest by any indentation and number with `-#`, respelled as CommonMark's."""

import re

from docgen.comments.limits import MAX_LIST_DEPTH

_TASK = re.compile(r"^\[([ xX])\](?= )")
ITEM = re.compile(r"( *)(-#|[-+*]|\d{1,3}[.)]) +(?=\S)")


def _box(task: re.Match[str]) -> str:
    return "\u2610" if task[1] == " " else "\u2611"


def regular_lists(text: str, step: int, exceeded: list[str]) -> str:
    """Each level indented by four. An item nests when it stands `step` columns or more right of the one before."""
    columns: list[int] = []
    lines: list[str] = []
    for line in text.split("\n"):
        words = line.lstrip()
        column = len(line) - len(words)
        if item := ITEM.match(line):
            while columns and column < columns[-1]:
                columns.pop()
            if len(columns) == MAX_LIST_DEPTH and column >= columns[-1] + step:
                exceeded.append(f"a list has more than {MAX_LIST_DEPTH} levels, so the deeper ones are not indented")
            elif not columns or column >= columns[-1] + step:
                columns.append(column)
            marker = "1." if item[2] == "-#" else item[2]
            lines.append("    " * (len(columns) - 1) + f"{marker} ".ljust(4) + _TASK.sub(_box, line[item.end() :]))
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
