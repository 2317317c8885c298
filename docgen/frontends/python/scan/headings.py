"""Signatures as the author wrote them, on one line."""

import ast
import re
from collections.abc import Sequence

from docgen.frontends.python.scan.builder import Position, SummaryBuilder
from docgen.frontends.python.summary import Heading

MAX_VALUE_LENGTH = 400

_STRING = r"""(?:\"\"\"(?:\\.|[^\\])*?\"\"\"|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')"""
_PIECE = re.compile(rf"(?P<gap>(?:\s|\\\n|\#[^\n]*)+)|{_STRING}|\w+|.", re.DOTALL)
_KEYWORD = re.compile(r"(?:async(?:\s|\\\n)+)?(?:def|class)(?:\s|\\\n)+")

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class HeadingWriter:
    """Joins stretches of source into a heading, and keeps track of the uses in them."""

    def __init__(self, builder: SummaryBuilder, first_use: int) -> None:
        self._builder = builder
        uses = enumerate(builder.summary.uses[first_use:], first_use)
        self._uses = {(use.line, use.column): index for index, use in uses if use.length}
        self.heading = Heading()

    def write(self, text: str) -> None:
        """Add text that is not in the source."""
        self.heading.text += text

    def copy(self, start: Position, end: Position, *, to_colon: bool = False, limit: int = 20_000) -> None:
        """Add source text without comments, line breaks or the comma that ends a broken list."""
        source = self._builder.between(start, end)
        text, depth = self.heading.text, 0
        line, line_start = start[0], -start[1]
        for found in _PIECE.finditer(source):
            piece = found[0]
            if to_colon and piece == ":" and depth == 0:
                break
            if len(text) > limit:
                text = text[:limit] + " …"
                break
            if found.lastgroup == "gap":
                text = _with_gap(text, piece, source[found.end() : found.end() + 1])
            else:
                depth += (piece in "([{") - (piece in ")]}")
                self._note_uses(line, found.start() - line_start, piece, len(text))
                text += " ".join(piece.split()) if "\n" in piece else piece
            if "\n" in piece:
                line, line_start = line + piece.count("\n"), found.start() + piece.rindex("\n") + 1
        self.heading.text = text.rstrip()

    def _note_uses(self, line: int, column: int, piece: str, offset: int) -> None:
        if self._uses and "\n" not in piece:
            for step in range(len(piece) if piece[0] in "'\"" else 1):
                if (index := self._uses.get((line, column + step))) is not None:
                    self.heading.uses.append((offset + step, index))


def _with_gap(text: str, gap: str, following: str) -> str:
    if "\n" in gap and following and following in ")]}":
        return text.removesuffix(",")
    return text if "\n" in gap and text.endswith(("(", "[", "{")) else text + " "


def folded(builder: SummaryBuilder, node: ast.expr | None) -> str:
    """An expression on one line, cut short if it is a long one."""
    if node is None:
        return ""
    start, end = builder.start(node), builder.end(node)
    if start[0] == end[0] and end[1] - start[1] <= MAX_VALUE_LENGTH:
        return builder.between(start, end)
    writer = HeadingWriter(builder, len(builder.summary.uses))
    writer.copy(start, min(end, (start[0] + MAX_VALUE_LENGTH, 0)), limit=MAX_VALUE_LENGTH)
    return writer.heading.text


def name_position(builder: SummaryBuilder, node: Definition) -> Position:
    """Where the name of a function or a class is."""
    line, column = builder.start(node)
    found = _KEYWORD.match("\n".join(builder.lines[line - 1 : line + 2]), column)
    if found is None:
        return line, column
    return line + found[0].count("\n"), found.end() - found.string.rfind("\n", 0, found.end()) - 1


def definition_heading(
    builder: SummaryBuilder, node: Definition, decorators: Sequence[ast.expr], first_use: int
) -> Heading:
    """From the decorators to the colon. `first_use` is the index of the first use that can be in it."""
    writer = HeadingWriter(builder, first_use)
    heading = writer.heading
    for decorator in decorators:
        writer.write("@")
        writer.copy(builder.start(decorator), builder.end(decorator), limit=len(heading.text) + MAX_VALUE_LENGTH)
        heading.decorators_end = len(heading.text)
        writer.write(" ")
    keyword_start = len(heading.text)
    writer.copy(builder.start(node), builder.start(node.body[0]), to_colon=True)
    keyword = _KEYWORD.match(heading.text, keyword_start)
    heading.name_offset = keyword.end() if keyword else -1
    return heading


def variable_heading(builder: SummaryBuilder, name: str, annotation: ast.expr | None, first_use: int) -> Heading:
    """The name, and the annotation if there is one."""
    if annotation is None:
        return Heading(name, 0)
    writer = HeadingWriter(builder, first_use)
    writer.heading.name_offset = 0
    writer.write(f"{name}: ")
    writer.copy(builder.start(annotation), builder.end(annotation))
    return writer.heading
