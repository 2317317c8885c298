"""Bodies that a macro's use heads, as in `TEST(Suite, Name) { ... }`."""

import re

from docgen.frontends.cpp.text.brackets import group_end, skip_space
from docgen.frontends.cpp.text.source import SourceText, fold

_HEAD = re.compile(rb"^[ \t]*([A-Z][A-Z0-9_]++)\s*+\(", re.MULTILINE)


def macro_blocks(source: SourceText) -> list[tuple[int, int, str]]:
    """The first line, last line and head of each one that is in no other."""
    code, blocks, at = source.statements, [], 0
    while head := _HEAD.search(code, at):
        at = head_end = group_end(code, head.end() - 1)
        if code.startswith(b"{", opener := skip_space(code, head_end)):
            at = group_end(code, opener)
            blocks.append(
                (source.line(head.start(1)), source.line(at - 1), fold(source.bare[head.start(1) : head_end]))
            )
    return blocks
