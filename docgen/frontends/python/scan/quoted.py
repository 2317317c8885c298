"""Annotations that are written as a string or as a `# type:` comment."""

import ast
import re

from docgen.frontends.python.scan.builder import SummaryBuilder
from docgen.frontends.python.scan.parsing import parse_quietly
from docgen.frontends.python.scan.rewriting import Position

_TYPE_COMMENT = re.compile(r"\s*#\s*type:\s*(?!\s|ignore\b)([^#]+)")


def quoted_expression(builder: SummaryBuilder, node: ast.Constant) -> ast.expr | None:
    """The code in a string, placed where the source spells it."""
    text = str(node.value).strip()
    offset = builder.lines[node.lineno - 1].encode().find(text.encode(errors="replace"), node.col_offset)
    return _placed(text, node.lineno, offset if offset >= 0 else None)


def type_comment(builder: SummaryBuilder, statement: ast.stmt) -> ast.expr | None:
    """The annotation in the comment behind an assignment."""
    line, column = builder.end(statement)
    found = _TYPE_COMMENT.match(builder.lines[line - 1], column)
    return _placed(found[1].strip(), line, len(found.string[: found.start(1)].encode())) if found else None


def placed_expression(builder: SummaryBuilder, start: Position, end: Position) -> ast.expr | None:
    """The code between two positions."""
    offset = len(builder.lines[start[0] - 1][: start[1]].encode(errors="replace"))
    return _placed(builder.between(start, end), start[0], offset if start[0] == end[0] else None)


def _placed(text: str, line: int, offset: int | None) -> ast.expr | None:
    try:
        tree = parse_quietly(f"({text})", "eval")
    except (SyntaxError, ValueError, MemoryError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.keyword | ast.arg):
            node.lineno = node.end_lineno = line
            # Code that the line does not spell as it is gets no width, and so no link in the source.
            node.col_offset = 0 if offset is None else max(0, node.col_offset + offset - 1)
            node.end_col_offset = 0 if offset is None else (node.end_col_offset or 1) + offset - 1
    return tree.body if isinstance(tree, ast.Expression) else None
