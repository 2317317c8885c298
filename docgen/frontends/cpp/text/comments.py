"""Which comment documents what. Clang attaches none to a macro and none that stands apart, so docgen does it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from docgen.frontends.cpp.text.source import SourceText, decode
from docgen.model.symbols import RawComment

_OPENER = re.compile(rb"(//[/!](?!/)|/\*!|/\*\*(?![*/]))?(?://|/\*)?(<)?")
_COMMAND = re.compile(rb"(?<![\w\\])[@\\](?:brief|param|returns?|details|file|defgroup|addtogroup|mainpage|page)\b")
_STRUCTURAL = re.compile(
    rb"(?<![\w\\@:])[@\\](?:file|dir|class|struct|union|enum|fn|var|typedef|def|namespace|concept|property|interface"
    rb"|defgroup|addtogroup|weakgroup|name|page|mainpage|example|cond|endcond)(?=\s|\*/|\Z)"
)
_GROUP_OR_SECTION = re.compile(rb"(?<![\w\\@])[@\\](?:[{}]|(?:sub){0,2}section\s)")
_LITERAL_BLOCK = re.compile(rb"[@\\](code|verbatim)\b.*?(?:[@\\]end\1|\Z)|`[^`\n]*`", re.DOTALL)
_LICENCE = re.compile(
    rb"^[\s/*!#]*(?:copyright\b.{0,40}(?:\d{4}|\(c\)|\xc2\xa9|authors)|\(c\) *\d{4}|spdx-|licensed (?:under|to)\b"
    rb"|permission is hereby granted|this (?:program|library|file) is free software|all rights reserved)",
    re.IGNORECASE | re.MULTILINE,
)
_BEFORE_DECLARATION = re.compile(rb"(?:\s++|#[ \t]*(?:if|pragma(?![ \t]+once))[^\n]*+)*+")
_AFTER_DECLARATION = re.compile(rb"[ \t\r]*[;,]?\s*")
_PROTOTYPE_TO_COMMENT = re.compile(rb"\)[ \t]*;[ \t\r]*\n[ \t]*/\*")
_ENDS_PARAGRAPH = re.compile(rb"[ \t\r]*(?:\n[ \t\r]*){2}|\s*\Z")
_LETTER = re.compile(rb"[A-Za-z\x80-\xff]")
_BLANK_LINE = re.compile(rb"\n[ \t\r]*\n")


@dataclass(slots=True)
class _Block:
    """One comment, or a run of line comments of one style."""

    start: int
    end: int
    documents: bool
    points_back: bool
    after_code: bool


class Comments:
    """The comments of one file."""

    def __init__(self, source: SourceText, path: str) -> None:
        self._source, self._path = source, path
        self._blocks: list[_Block] = []
        for start, end in source.comments:
            self._add(start, end)
        self._starts = [block.start for block in self._blocks]

    def _add(self, start: int, end: int) -> None:
        raw = self._source.raw
        opener = _OPENER.match(raw, start)
        assert opener is not None
        documents = bool(opener[1]) or (raw.startswith(b"/***", start) and bool(_COMMAND.search(raw, start, end)))
        line_start = self._source.line_starts[self._source.line(start) - 1]
        after_code = bool(self._source.code[max(line_start, start - 200) : start].strip())
        block = _Block(start, end, documents, documents and bool(opener[2]), after_code)
        if self._blocks and self._continues(self._blocks[-1], block):
            self._blocks[-1].end = end
        else:
            self._blocks.append(block)

    def _continues(self, last: _Block, block: _Block) -> bool:
        raw, position = self._source.raw, self._source.position
        if block.after_code or last.documents != block.documents or raw.count(b"\n", last.end, block.start) != 1:
            return False
        if not (raw.startswith(b"//", last.start) and raw.startswith(b"//", block.start)):
            return False
        if last.points_back == block.points_back and (last.points_back or not last.after_code):
            return True
        return last.after_code and position(last.start)[1] == position(block.start)[1]

    def structural(self) -> list[RawComment]:
        """The comments that say for themselves what they document, open or close a group, or hold a section."""
        return [
            self._raw(block)
            for block in self._blocks
            if block.documents and (self._has(_STRUCTURAL, block) or self._has(_GROUP_OR_SECTION, block))
        ]

    def around(self, start: int, end: int) -> list[RawComment]:
        """The comments of the declaration from `start` to `end`: ordinary ones only if it has no others."""
        blocks = [block for block in (*self._before(start), *self._after(end)) if self._can_attach(block)]
        chosen = [block for block in blocks if block.documents] or blocks[:1] or self._below(end)
        return [self._raw(block) for block in chosen]

    def _before(self, start: int) -> list[_Block]:
        found: list[_Block] = []
        code, raw = self._source.code, self._source.raw
        for index in range(bisect_left(self._starts, start) - 1, -1, -1):
            block = self._blocks[index]
            if block.points_back or not _BEFORE_DECLARATION.fullmatch(code, block.end, start):
                break
            if block.after_code and (not block.documents or b"\n" in raw[block.end : start]):
                break
            apart = bool(_BLANK_LINE.search(raw, block.end, start))
            if apart and any(held.documents for held in found):
                break
            if block.documents or not (apart or found):
                found.insert(0, block)
            if block.documents and not self._can_attach(block):
                break
            start = block.start
        return found

    def _after(self, end: int) -> list[_Block]:
        index = bisect_right(self._starts, end - 1)
        if index == len(self._blocks):
            return []
        block = self._blocks[index]
        if not _AFTER_DECLARATION.fullmatch(self._source.code, end, block.start):
            return []
        same_line = b"\n" not in self._source.raw[end : block.start]
        ends_line = not self._source.code[block.end : block.end + 200].partition(b"\n")[0].strip()
        closes_body = self._source.code[end - 1 : end] == b"}"
        return [block] if block.points_back or (same_line and ends_line and not closes_body) else []

    def _below(self, end: int) -> list[_Block]:
        """An ordinary block comment that hangs under a prototype and stands apart from what follows."""
        raw, index = self._source.raw, bisect_right(self._starts, end - 1)
        return [
            block
            for block in self._blocks[index : index + 1]
            if not block.documents
            and _PROTOTYPE_TO_COMMENT.fullmatch(raw, end - 1, block.start + 2)
            and _ENDS_PARAGRAPH.match(raw, block.end)
            and self._can_attach(block)
        ]

    def _can_attach(self, block: _Block) -> bool:
        raw = self._source.raw
        if not _LETTER.search(raw, block.start, block.end) or (block.documents and self._has(_STRUCTURAL, block)):
            return False
        return not _LICENCE.search(raw, block.start, min(block.end, block.start + 400))

    def _has(self, command: re.Pattern[bytes], block: _Block) -> bool:
        raw = self._source.raw
        if not command.search(raw, block.start, block.end):
            return False
        return bool(command.search(_LITERAL_BLOCK.sub(b"", raw[block.start : block.end])))

    def _raw(self, block: _Block) -> RawComment:
        text = decode(self._source.raw[block.start : block.end].replace(b"\r", b""))
        return RawComment(text, self._path, self._source.line(block.start), "doxygen" if block.documents else "plain")
