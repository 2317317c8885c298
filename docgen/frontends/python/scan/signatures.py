"""Signatures as the author wrote them, on one line."""

import ast
import re
from collections.abc import Sequence

from docgen.frontends.python.scan.builder import CDeclaration, SummaryBuilder
from docgen.frontends.python.scan.rewriting import Position
from docgen.frontends.python_signatures import STRING, Link, read_signature
from docgen.model.declarations import Declaration

MAX_VALUE_LENGTH = 400

MAX_SIGNATURE_LENGTH = 20_000

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_PIECE = re.compile(rf"(?P<gap>(?:\s|\\\n|\#[^\n]*)+)|{STRING}|\w+|.", re.DOTALL)
_KEYWORD = re.compile(r"(?:async(?:\s|\\\n)+)?(?:def|class)(?:\s|\\\n)+")

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class SignatureWriter:
    """Joins stretches of source into one line. The target of each link is the index of the use that it stands for."""

    def __init__(self, builder: SummaryBuilder, first_use: int, text: str = "") -> None:
        self._builder = builder
        uses = enumerate(builder.summary.uses[first_use:], first_use)
        self._uses = {(use.line, use.column): index for index, use in uses if use.length}
        self.text = text
        self.links: list[Link] = []

    def copy(
        self, start: Position, end: Position, limit: int = MAX_SIGNATURE_LENGTH, *, to_colon: bool = False
    ) -> None:
        """Add source text without comments, line breaks or the comma that ends a broken list."""
        source = self._builder.between(start, end)
        text, limit = self.text, limit + len(self.text)
        closers: list[str] = []
        line, line_start = start[0], -start[1]
        for found in _PIECE.finditer(source):
            piece = found[0]
            if to_colon and piece == ":" and not closers:
                break
            if found.lastgroup == "gap":
                text = _with_gap(text, piece, source[found.end() : found.end() + 1])
            elif len(text) + len(piece) > limit:
                text += "…" + "".join(reversed(closers)) if text else piece[:limit] + " …"
                break
            else:
                closers = closers[:-1] if [piece] == closers[-1:] else [*closers, *_CLOSERS.get(piece, ())]
                self._note_uses(line, found.start() - line_start, piece, len(text))
                text += " ".join(piece.split()) if "\n" in piece else piece
            if "\n" in piece:
                line, line_start = line + piece.count("\n"), found.start() + piece.rindex("\n") + 1
        self.text = text.rstrip()

    def _note_uses(self, line: int, column: int, piece: str, offset: int) -> None:
        if self._uses and "\n" not in piece:
            for step in range(len(piece) if piece[0] in "'\"" else 1):
                if (index := self._uses.get((line, column + step))) is not None:
                    length = self._builder.summary.uses[index].length
                    self.links.append((offset + step, offset + step + length, str(index)))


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
    writer = SignatureWriter(builder, len(builder.summary.uses))
    writer.copy(start, min(end, (start[0] + MAX_VALUE_LENGTH, 0)), MAX_VALUE_LENGTH)
    return writer.text


def name_position(builder: SummaryBuilder, node: Definition) -> Position:
    """Where the name of a function or a class is."""
    if declared := builder.c_declarations.get(node):
        return declared.name
    line, column = builder.start(node)
    found = _KEYWORD.match("\n".join(builder.lines[line - 1 : line + 2]), column)
    if found is None:
        return line, column
    return line + found[0].count("\n"), found.end() - found.string.rfind("\n", 0, found.end()) - 1


def of_definition(
    builder: SummaryBuilder, node: Definition, decorators: Sequence[ast.expr], first_use: int
) -> Declaration:
    """From the decorators to the colon. `first_use` is the index of the first use that can be in it."""
    if declared := builder.c_declarations.get(node):
        return of_cython(builder, declared, first_use)
    writer = SignatureWriter(builder, first_use)
    for decorator in decorators:
        writer.text += "@"
        writer.copy(builder.start(decorator), builder.end(decorator), MAX_VALUE_LENGTH)
        writer.text += " "
    writer.copy(builder.start(node), builder.start(node.body[0]), to_colon=True)
    return read_signature(writer.text, writer.links)


def of_cython(builder: SummaryBuilder, declared: CDeclaration, first_use: int) -> Declaration:
    """In Cython's own words."""
    writer, name_offset = SignatureWriter(builder, first_use), 0
    for start, end in declared.spans:
        writer.text += " " if writer.text else ""
        if start <= declared.name < end:
            before = SignatureWriter(builder, len(builder.summary.uses), writer.text)
            before.copy(start, (declared.name[0], declared.name[1] + 1))
            name_offset = len(before.text) - 1
        writer.copy(start, end)
    return read_signature(writer.text, writer.links, name_offset)


def of_variable(builder: SummaryBuilder, name: str, annotation: ast.expr, first_use: int) -> Declaration:
    """The name and the annotation."""
    writer = SignatureWriter(builder, first_use, f"{name}: ")
    writer.copy(builder.start(annotation), builder.end(annotation))
    return read_signature(writer.text, writer.links, 0)
