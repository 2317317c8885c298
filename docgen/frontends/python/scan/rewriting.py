"""Turns syntax that `ast` refuses into syntax that it takes, and leaves each name and expression in its place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.frontends.python_signatures import STRING

Position = tuple[int, int]
"""A line, and a column in characters."""

_TOKEN = re.compile(
    rf"(?P<gap>[^\S\n]+|\\\n|\#[^\n]*)|(?P<newline>\n)|[rbufRBUFc]{{0,2}}{STRING}|\w+|\.\.\.|->|\*\*|<<|[<>=!]=|.",
    re.DOTALL,
)


class PythonToken(NamedTuple):
    """A bracket has the depth of what is around it."""

    text: str
    start: Position
    end: Position
    depth: int


def logical_lines(text: str) -> Iterator[list[PythonToken]]:
    """The tokens of each line that is no mere comment, with the lines that continue it."""
    tokens: list[PythonToken] = []
    line, line_start, depth = 1, 0, 0
    for found in _TOKEN.finditer(text):
        piece, start = found[0], (line, found.start() - line_start)
        if "\n" in piece:
            line, line_start = line + piece.count("\n"), found.start() + piece.rindex("\n") + 1
        if found.lastgroup == "newline" and tokens and not depth:
            yield tokens
            tokens = []
        elif found.lastgroup is None:
            depth = max(0, depth - (piece in ")]}"))
            tokens.append(PythonToken(piece, start, (line, found.end() - line_start), depth))
            depth += piece in "([{"
    if tokens:
        yield tokens


def closing(tokens: Sequence[PythonToken], opener: int) -> int:
    """The index of the bracket that closes one, or else of the last token."""
    return next(
        (at for at in range(opener + 1, len(tokens)) if tokens[at].depth <= tokens[opener].depth), len(tokens) - 1
    )


def comma_separated(tokens: Sequence[PythonToken]) -> list[list[PythonToken]]:
    """The parts between the outermost commas. Each but the last ends in its comma."""
    parts: list[list[PythonToken]] = [[]]
    for token in tokens:
        parts[-1].append(token)
        if token.text == "," and token.depth == tokens[0].depth:
            parts.append([])
    return [part for part in parts if part]


class Rewriter:
    """Overwrites characters of a text."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._edited: dict[int, list[str]] = {}

    def blank(self, tokens: Sequence[PythonToken]) -> None:
        """From the first token to the last. A line break between them gets a backslash, as its brackets may be gone."""
        for line in range(tokens[0].start[0], tokens[-1].end[0] + 1) if tokens else ():
            cells, is_last = self._cells(line), line == tokens[-1].end[0]
            first = tokens[0].start[1] if line == tokens[0].start[0] else 0
            for column in range(first, tokens[-1].end[1] if is_last else len(cells)):
                # The syntax tree counts bytes.
                cells[column] = " " * len(cells[column].encode(errors="replace"))
            cells += [] if is_last or cells[-1:] == ["\\"] else ["\\"]

    def put(self, position: Position, text: str, width: int | None = None) -> None:
        """Write over `width` characters, by default as many as `text` has. A longer one shifts the rest."""
        cells, width = self._cells(position[0]), len(text) if width is None else min(width, len(text))
        cells[position[1] : position[1] + width] = [*text[: width - 1], text[width - 1 :]]

    def append(self, token: PythonToken, text: str) -> None:
        """Add text behind the last token of a line."""
        self._cells(token.end[0])[token.end[1] - 1] += text

    def text(self) -> str:
        """With all edits."""
        return "\n".join("".join(self._edited.get(number, [line])) for number, line in enumerate(self._lines, 1))

    def _cells(self, line: int) -> list[str]:
        if line not in self._edited:
            self._edited[line] = list(self._lines[line - 1])
        return self._edited[line]
