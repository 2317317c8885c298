"""A file's bytes in the views that the lexical steps need. Every view keeps Clang's offsets."""

import codecs
import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, repeat
from operator import sub

from docgen.project.encodings import encoding_of

IDENTIFIER = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*"
WORD = re.compile(rb"(?<![\w$\x80-\xff])" + IDENTIFIER)
DIRECTIVE = re.compile(rb"^[ \t]*(#[ \t]*(\w*))((?:[^\n\\]++|\\[ \t\r]*\n?)*+)", re.MULTILINE)

_COMMENT_OR_LITERAL = re.compile(
    rb"""//(?:[^\n\\]++|\\\r?\n?)*+
       | /\*.*?(?:\*/|\Z)
       | "(?<=R")([^\s()\\]{0,16})\(.*?(?:\)\1"|\Z)
       | "(?:[^"\\\n]++|\\\r?.)*+"
       | '(?<![0-9A-Fa-f]')(?:[^'\\\n]|\\.){1,12}'""",
    re.DOTALL | re.VERBOSE,
)
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_LONE_RETURN = re.compile(rb"\r(?!\n)")
_LINE_JOINT = re.compile(rb"[^\n]\n")
"""A directive goes on behind a comment of several lines, so each of them gets a backslash."""


def _is_in_directive(code: bytearray, offset: int) -> bool:
    start = code.rfind(b"\n", max(offset - 1000, 0), offset) + 1 or max(offset - 1000, 0)
    return code[start:offset].lstrip().startswith(b"#") or code.endswith((b"\\\n", b"\\\r\n"), 0, start)


def blank(text: bytes) -> bytes:
    """Spaces in place of all but the line ends."""
    return text.translate(_BLANK)


def decode(text: bytes) -> str:
    """Text for a reader; a byte that is not UTF-8 costs only itself."""
    return text.decode(errors="replace")


def fold(text: bytes) -> str:
    """The text on one line."""
    return decode(b" ".join(text.replace(b"\\\r\n", b" ").replace(b"\\\n", b" ").split()))


class SourceText:
    """`raw` is the file; `bare` has no comments; `code` has no comments and empty literals."""

    def __init__(self, data: bytes, encoding: str = "utf-8") -> None:
        self._encoding = encoding_of(data, encoding)
        self._mark = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
        self.raw = _LONE_RETURN.sub(b"\n", b" " * self._mark + data[self._mark :])
        self._ascii = data.isascii()
        self.comments: list[tuple[int, int]] = []
        bare, code = bytearray(self.raw), bytearray(self.raw)
        for match in _COMMENT_OR_LITERAL.finditer(self.raw):
            start, end = match.span()
            if self.raw[start] == ord("/"):
                self.comments.append((start, end))
                bare[start:end] = code[start:end] = blank(match[0])
                if b"\n" in match[0] and match[0].startswith(b"/*") and _is_in_directive(code, start):
                    for joint in _LINE_JOINT.finditer(self.raw, start, end):
                        bare[joint.start()] = code[joint.start()] = ord("\\")
            else:
                # A literal's own line ends go too, so that no line of it can pass for a directive.
                code[start + 1 : end - 1] = b" " * (end - start - 2)
        self.bare, self.code = bytes(bare), bytes(code)

    @cached_property
    def statements(self) -> bytes:
        """`code` without its directives."""
        return DIRECTIVE.sub(lambda match: blank(match[0]), self.code)

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line, and one past the end."""
        return [0, *accumulate(len(line) + 1 for line in self.raw.split(b"\n"))]

    def decode(self, text: bytes) -> str:
        """A part of the file, for a reader."""
        return text.decode(self._encoding, errors="replace")

    def line(self, offset: int) -> int:
        """The line of `offset`, from 1."""
        return bisect_right(self.line_starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """The line, and the column in characters."""
        line = bisect_right(self.line_starts, offset)
        start = self.line_starts[line - 1]
        if self._ascii:
            return line, offset - start
        return line, len(self.decode(self.raw[start or self._mark : offset]))

    def positions(self, offsets: list[int]) -> tuple[list[int], list[int]]:
        """The lines and the columns of many offsets at once."""
        lines = list(map(bisect_right, repeat(self.line_starts), offsets))
        if not self._ascii:
            return lines, [self.position(offset)[1] for offset in offsets]
        return lines, list(map(sub, offsets, map([0, *self.line_starts].__getitem__, lines)))
