"""Finds the text that documents a module, a definition or a variable."""

import ast
import re
import textwrap

from docgen.frontends.python.scan.builder import SummaryBuilder
from docgen.model.symbols import RawComment

_TRAILING = re.compile(r"\s*(?:#:|##?<)\s?(.*)")
_MARKER = re.compile(r"^\s*(?:#:|#+)")
_DOXYGEN_OPENING = re.compile(r"\s*##(?:$|\s(?!.*##\s*$)|[@\\])")
_MODULE_COMMAND = re.compile(r"[@\\](?:package|file|namespace)\b[ \t]*\S*")


def docstring(builder: SummaryBuilder, statement: ast.stmt | None) -> RawComment | None:
    """The text of a statement that is a string."""
    return string_comment(builder, statement.value) if isinstance(statement, ast.Expr) else None


def string_comment(builder: SummaryBuilder, node: ast.expr) -> RawComment | None:
    """The text of an expression that is a string."""
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        return None
    # An escape can spell half a surrogate pair, which no file can hold.
    return RawComment(node.value.encode(errors="replace").decode(), builder.summary.path, node.lineno, "docstring")


def comment_above(builder: SummaryBuilder, line: int) -> RawComment | None:
    """The `#:` lines of Sphinx, or the `##` block of Doxygen, that end just above `line`."""
    first = line - 1
    while first > 0 and builder.lines[first - 1].lstrip().startswith("#"):
        first -= 1
    for start in range(first, line - 1):
        if builder.lines[start].lstrip().startswith("#:") or _DOXYGEN_OPENING.match(builder.lines[start]):
            comment = _comment(builder, start, line - 1)
            return None if _MODULE_COMMAND.search(comment.text) or not comment.text.strip() else comment
    return None


def variable_comment(builder: SummaryBuilder, statement: ast.stmt, following: ast.stmt | None) -> RawComment | None:
    """The string after an assignment, else the comment behind or above it."""
    if found := docstring(builder, following):
        return found
    line, column = builder.end(statement)
    if trailing := _TRAILING.match(builder.lines[line - 1], column):
        return RawComment(trailing[1], builder.summary.path, line, "docstring")
    return comment_above(builder, statement.lineno)


def module_comment(builder: SummaryBuilder, body: list[ast.stmt]) -> RawComment | None:
    """The docstring, else a Doxygen block with `@package` or `@file` before the first statement."""
    found = docstring(builder, body[0] if body else None)
    head = builder.lines[: body[0].lineno - 1] if body else builder.lines
    for start, line in enumerate(head):
        if found is None and _DOXYGEN_OPENING.match(line):
            end = next((at for at in range(start, len(head)) if not head[at].startswith("#")), len(head))
            block = _comment(builder, start, end)
            found = block if _MODULE_COMMAND.search(block.text) else None
    if found is None:
        return None
    return RawComment(_MODULE_COMMAND.sub("", found.text, count=1), found.file, found.line, found.style)


def _comment(builder: SummaryBuilder, start: int, end: int) -> RawComment:
    first, *rest = (_MARKER.sub("", line) for line in builder.lines[start:end])
    text = "\n".join([first.strip(), textwrap.dedent("\n".join(rest))]).rstrip()
    return RawComment(text, builder.summary.path, start + 1, "docstring")
