"""Finds the text that documents a module, a definition or a variable."""

import ast
import re
import textwrap
from collections.abc import Iterable

from docgen.frontends.python.scan.builder import SummaryBuilder
from docgen.frontends.python.summary import Definition
from docgen.model.symbols import RawComment

_TRAILING = re.compile(r"\s*(?:#:|##?<)\s?(.*)")
_MARKER = re.compile(r"^\s*(?:#:|#+)")
_DOXYGEN_OPENING = re.compile(r"\s*##(?:$|\s(?!.*##\s*$)|[@\\])")
_MODULE_COMMAND = re.compile(r"[@\\](?:package|file|namespace)\b[ \t]*\S*")


def docstring(builder: SummaryBuilder, statement: ast.stmt | None) -> RawComment | None:
    """The text of a statement that is a string."""
    match statement:
        case ast.Expr(ast.Constant() as literal):
            return string_comment(builder, literal)
    return None


def string_comment(builder: SummaryBuilder, node: ast.expr) -> RawComment | None:
    """The text of a string, of a sum of strings, or of a template that is filled in."""
    # An escape can spell half a surrogate pair, which no file can hold.
    text = _text(node).encode(errors="replace").decode()
    return RawComment(text, builder.summary.path, node.lineno, "docstring") if text else None


def _text(node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.BinOp(left, ast.Add(), right):
            return _text(left) + _text(right)
        case ast.BinOp(template, ast.Mod(), _) | ast.Call(ast.Attribute(template, "format")):
            return _text(template)
    return ""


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


def variable_comments(
    builder: SummaryBuilder, statement: ast.stmt, following: ast.stmt | None
) -> list[RawComment | None]:
    """The string after an assignment, and the comments behind and above it."""
    line, column = builder.end(statement)
    trailing = _TRAILING.match(builder.lines[line - 1], column)
    behind = RawComment(trailing[1], builder.summary.path, line, "docstring") if trailing else None
    return [docstring(builder, following), behind, comment_above(builder, statement.lineno)]


def document(definition: Definition, comments: Iterable[RawComment | None]) -> None:
    """Give a definition those of the comments that it lacks."""
    definition.comments += [comment for comment in comments if comment and comment not in definition.comments]


def unplaced_comments(builder: SummaryBuilder, body: list[ast.stmt]) -> list[RawComment]:
    """The blocks of `#:` lines outside functions and strings that document nothing."""
    marked = {number for number, line in enumerate(builder.lines) if "#:" in line and line.lstrip().startswith("#:")}
    marked -= builder.comment_lines
    for node in (node for statement in body for node in ast.walk(statement)) if marked else ():
        if isinstance(node, ast.Constant | ast.FunctionDef | ast.AsyncFunctionDef):
            marked.difference_update(range(node.lineno, node.end_lineno or 0))
    starts, ends = (sorted(number for number in marked if number + step not in marked) for step in (-1, 1))
    return [_comment(builder, start, end + 1) for start, end in zip(starts, ends, strict=True)]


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
    builder.comment_lines.update(range(start, end))
    first, *rest = (_MARKER.sub("", line) for line in builder.lines[start:end])
    text = "\n".join([first.strip(), textwrap.dedent("\n".join(rest))]).rstrip()
    return RawComment(text, builder.summary.path, start + 1, "docstring")
