"""Which comment documents what. Clang attaches none to a macro and none that stands apart, so docgen does it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docgen.frontends.cpp.text.licences import licence_in
from docgen.frontends.cpp.text.source import SourceText, decode
from docgen.model.symbols import RawComment

_OPENER = re.compile(rb"(//[/!](?!/)|/\*!|/\*\*(?![*/])|/[/*](?=[@\\][{}]))?(?://|/\*)?(<(?!/?[A-Za-z]+>))?")
_COMMAND = re.compile(rb"(?<![\w\\])[@\\](?:brief|param|returns?|details|file|defgroup|addtogroup|mainpage|page)\b")
_STRUCTURAL = re.compile(
    rb"(?<![\w\\@:])[@\\](?:(?:file|dir|class|struct|union|enum|fn|var|typedef|def|namespace|concept|property|interface"
    rb"|defgroup|addtogroup|weakgroup|name|page|mainpage|example|cond|endcond|requirement|module)(?=[\s{]|\*/|\Z)"
    rb"|overload[ \t]+[^\n@\\(]{0,300}[^\s(]\()"
)
_GROUP_OR_SECTION = re.compile(rb"(?<![\w\\@])[@\\](?:[{}]|(?:sub){0,2}section\s)")
_ONLY_OPENS_GROUP = re.compile(rb"[\s/*!]*[@\\]\{[\s/*]*")
_LITERAL_BLOCK = re.compile(rb"[@\\](code|verbatim)\b.*?(?:[@\\]end\1|\Z)|`[^`\n]*`", re.DOTALL)
_SNIPPET_MARKER = re.compile(rb"(?:(?:\A|(?<=\n))[ \t/*!]*+\[[^\[\]\n]++\][ \t\r*/]*+(?:\n|\Z))++")
_TOOL_DIRECTIVE = re.compile(rb"-\*-|\b(?:vim?:|clang-format o|NOLINT|IWYU )")
_ABOUT_THE_FILE = re.compile(rb"[\s/*!]*(?:[@\\]brief\s+)?this (?:file|header|source file)\b", re.IGNORECASE)
_WARNING_SWITCH = (
    rb"(?:_Pragma|__pragma|[A-Z0-9_]*(?:DIAG|PRAGMA|WARNINGS?_(?:PUSH|DISABLE))[A-Z0-9_]*+)(?:[ \t]*\([^\n]*\))?"
)
_BEFORE_DECLARATION = re.compile(
    rb"(?:\s++|#[ \t]*(?:if|el|endif|undef|pragma(?![ \t]+once))[^\n]*+|" + _WARNING_SWITCH + rb"(?=\s*(?:\n|\Z)))*+"
)
_BEFORE_MACRO = re.compile(
    rb"(?:\s++|#[ \t]*(?:(?:if|el)[^\n]*+(?:\s*+#[ \t]*include[^\n]*+)*+|(?:endif|undef|pragma)[^\n]*+))*+"
)
_BRANCH_END = re.compile(rb"#[ \t]*e")
_BEFORE_NAME = re.compile(rb"[\w\s*&<>:]*")
_AFTER_DECLARATION = re.compile(rb"[ \t\r]*[;,]?\s*")
_NAMESPACE = re.compile(rb"(?:inline\s+)?namespace\b")
_MODULE = re.compile(rb"(?:export\s+)?module\b[\w.: \t]*;")
_UNNAMED_TYPE = re.compile(rb"\s*+(?:typedef\s+)?(?:struct|union|enum)\s*\{")
_PROTOTYPE_TO_COMMENT = re.compile(rb"\)[ \t]*;[ \t\r]*\n[ \t]*/\*")
_ENDS_PARAGRAPH = re.compile(rb"[ \t\r]*(?:\n[ \t\r]*){2}|\s*\Z")
_BEFORE_FIRST_INCLUDE = re.compile(rb"(?:\s++|#[ \t]*(?:ifndef|if !|define \w+[ \t\r1]*$|pragma once)[^\n]*+)*+", re.M)
_LETTER = re.compile(rb"[A-Za-z\x80-\xff]")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2,}")
_BLANK_LINE = re.compile(rb"\n[ \t\r]*\n")
_MACRO_LINE = re.compile(rb"[ \t\r]*\n[ \t]*([A-Z][A-Z0-9_]+(?:\([^\n]*\))?)[ \t\r]*\n[ \t]*(?=/)")
_UNFINISHED_LINES = re.compile(rb"(?:[^;{}(=\\\n]*[^;{}(=,\\\s][ \t]*\\\r?\n)+")
_MACRO_HEAD = re.compile(rb"^\s*#\s*define\s+\w+(?:\([^()]*\))?")
_BRACE = re.compile(rb"[{}]")
_NEARBY = 2000


class ScannedComment(Struct, array_like=True, gc=False):
    """A documentation comment, with what it takes to place it if no declaration stands right at it."""

    comment: RawComment
    structural: bool = False
    """It says for itself what it documents, opens or closes a group, or holds a section."""
    points_back: bool = False
    beside: str = ""
    """In a list or a macro, the code that it describes."""
    statement: tuple[int, int] = (0, 0)
    """The line and column of the `;` or `{` before that code."""
    members_until: int = 0
    """The last line of the unnamed union or struct that follows."""
    next_comment: int = 0
    """The line of the comment that follows after one line with only a macro, which is then `beside`."""


@dataclass(slots=True)
class _CommentBlock:
    """One comment, or a run of line comments of one style."""

    start: int
    end: int
    documents: bool
    points_back: bool
    after_code: bool
    in_directive: bool


class Comments:
    """The comments of one file."""

    def __init__(self, source: SourceText, path: str) -> None:
        self._source, self._path = source, path
        self._blocks: list[_CommentBlock] = []
        for start, end in source.comments:
            self._add(start, end)
        self._starts = [block.start for block in self._blocks]

    def _add(self, start: int, end: int) -> None:
        raw, code = self._source.raw, self._source.code
        opener = _OPENER.match(raw, start)
        assert opener is not None
        documents = bool(opener[1]) or (raw.startswith(b"/***", start) and bool(_COMMAND.search(raw, start, end)))
        line_start = self._source.line_starts[self._source.line(start) - 1]
        before = code[max(line_start, start - 200) : start].strip()
        in_directive = before.startswith(b"#") or code.endswith((b"\\\n", b"\\\r\n"), 0, line_start)
        block = _CommentBlock(start, end, documents, documents and bool(opener[2]), bool(before), in_directive)
        if self._blocks and self._continues(self._blocks[-1], block):
            self._blocks[-1].end = end
        else:
            self._blocks.append(block)

    def _continues(self, last: _CommentBlock, block: _CommentBlock) -> bool:
        raw, position = self._source.raw, self._source.position
        if block.after_code or last.documents != block.documents or raw.count(b"\n", last.end, block.start) != 1:
            return False
        if not (raw.startswith(b"//", last.start) and raw.startswith(b"//", block.start)):
            return False
        if last.points_back == block.points_back and (last.points_back or not last.after_code):
            return True
        return last.after_code and position(last.start)[1] == position(block.start)[1]

    def documenting(self) -> list[ScannedComment]:
        """All documentation comments, and an overview that is an ordinary one."""
        found = []
        for block in self._blocks:
            if block.documents and (self._has(_STRUCTURAL, block) or self._has(_GROUP_OR_SECTION, block)):
                found.append(ScannedComment(self._raw(block), structural=True))
            elif block.start in self._overview:
                found.append(ScannedComment(replace(self._raw(block), role="overview")))
            elif block.documents and self._has_text(block):
                found.append(self._in_context(block))
        return found

    def _in_context(self, block: _CommentBlock) -> ScannedComment:
        code = self._source.code
        scanned = ScannedComment(self._raw(block), points_back=block.points_back)
        floor = max(block.start - _NEARBY, 0)
        before = code[floor : block.start].rstrip(b" \t\r\n\\")
        if block.points_back or block.in_directive or before.endswith((b"(", b",", b"<")):
            following = code[block.end : block.end + _NEARBY].lstrip(b" \t\r\n\\")
            beside = before.rpartition(b"\n")[2] if block.points_back else _first_statement(following)
            scanned.beside = decode(b" ".join(_MACRO_HEAD.sub(b"", beside).split()))
            before = (before.rstrip(b";{") if block.points_back else before).replace(b"{}", b"  ")
            scanned.statement = self._source.position(floor + max(before.rfind(b";"), before.rfind(b"{"), 0))
        elif (line := _MACRO_LINE.match(self._source.raw, block.end)) and line.end() in self._documenting_starts:
            scanned.beside, scanned.next_comment = decode(line[1]), self._source.line(line.end())
        elif unnamed := _UNNAMED_TYPE.match(code, block.end):
            depth = 1
            for brace in _BRACE.finditer(code, unnamed.end(), unnamed.end() + 10 * _NEARBY):
                if not (depth := depth + (1 if brace[0] == b"{" else -1)):
                    scanned.members_until = self._source.line(brace.start())
                    break
        return scanned

    @cached_property
    def _documenting_starts(self) -> set[int]:
        return {block.start for block in self._blocks if block.documents}

    @cached_property
    def _overview(self) -> set[int]:
        """The starts of the comments that open the file and are about all of it."""
        raw, code = self._source.raw, self._source.statements
        first_code = len(code) - len(code.lstrip())
        head = _BEFORE_FIRST_INCLUDE.match(self._source.code)
        leading = [*filter(self._can_attach, self._blocks[: bisect_left(self._starts, first_code)])]
        found = set()
        for block, after in zip(leading, [*leading[1:], None], strict=False):
            if block.after_code or block.points_back:
                continue
            in_head = head is not None and block.start < head.end()
            apart = bool(_ENDS_PARAGRAPH.match(raw, block.end))
            says_so = bool(_ABOUT_THE_FILE.match(raw, block.start) or licence_in(raw[block.start : block.end]))
            reaches_code = bool(_BEFORE_DECLARATION.fullmatch(self._source.code, block.end, first_code))
            if not block.documents:
                is_prose = len(_WORD.findall(self._text(block))) > 3 and not self._has(_TOOL_DIRECTIVE, block)
                on_its_own = says_so or apart or raw[block.end : block.end + 12].lstrip().startswith((b"#i", b"#pr"))
                is_overview = in_head and is_prose and on_its_own
            elif not reaches_code:
                is_overview = says_so or (in_head and (apart or self._precedes_include(block)))
            elif after is None and _MODULE.match(code, first_code):
                is_overview = True
            elif _NAMESPACE.match(code, first_code) and after is None:
                is_overview = says_so or (apart and b"namespace" not in raw[block.start : block.end].lower())
            else:
                is_overview = says_so or (in_head and apart and after is not None and not self._is_brief(block))
            if is_overview:
                found.add(block.start)
        return found

    def _precedes_include(self, block: _CommentBlock) -> bool:
        gap = _BEFORE_FIRST_INCLUDE.match(self._source.code, block.end)
        return gap is not None and self._source.code.startswith(b"#include", gap.end())

    def around(self, start: int, end: int) -> list[RawComment]:
        """The comments of the declaration from `start` to `end`: ordinary ones only if it has no others."""
        before = self._before(self._statement_start(start))
        after = [block for block in self._after(end) if self._can_attach(block)]
        if after and after[0].in_directive and self._points_back_between(start, end):
            after = []  # Each entry of a list macro has a comment behind it, and this is the last one's.
        # The comment behind `union {...} name` is the name's; the one before is also the type's.
        blocks = [*after, *before] if after and _UNNAMED_TYPE.match(self._source.code, start) else [*before, *after]
        chosen = [block for block in blocks if block.documents] or blocks[:1] or self._below(end)
        comments = [self._raw(block) for block in chosen]
        for at in range(len(before) - 1 if len(chosen) > 1 else 0):
            # What stands apart above the declaration's own comment is a heading or a remark, unless it is a brief.
            if (
                before[at] in chosen
                and self._apart(before[at], before[at + 1].start)
                and not self._is_brief(before[at])
            ):
                position = chosen.index(before[at])
                comments[position] = replace(comments[position], role="detail")
        return comments

    def _points_back_between(self, start: int, end: int) -> bool:
        inside = self._blocks[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return any(block.points_back for block in inside)

    def _statement_start(self, start: int) -> int:
        """Where a macro makes the name, the declaration's type stands before the place that Clang gives."""
        line_start = self._source.line_starts[self._source.line(start) - 1]
        index = bisect_left(self._starts, start)
        floor = max(line_start, self._blocks[index - 1].end if index else 0)
        return floor if start - floor < 200 and _BEFORE_NAME.fullmatch(self._source.code, floor, start) else start

    def _before(self, start: int) -> list[_CommentBlock]:
        found: list[_CommentBlock] = []
        code, raw = self._source.code, self._source.raw
        between = _BEFORE_MACRO if code[start : start + 80].lstrip().startswith(b"#") else _BEFORE_DECLARATION
        for index in range(bisect_left(self._starts, start) - 1, -1, -1):
            block = self._blocks[index]
            if block.points_back or not between.fullmatch(code, block.end, start):
                break
            gap, start = (block.end, start), block.start
            if not block.documents and (block.in_directive or self._follows_switch(block)):
                continue
            if block.after_code and not (block.documents and (b"\n" not in raw[slice(*gap)] or self._opens(block))):
                break
            if block.start in self._overview or (block.in_directive and b"\n" in raw[slice(*gap)]):
                break
            apart = self._apart(block, gap[1])
            if not block.documents:
                if found and (apart or found[0].documents) and self._apart(block, found[0].start):
                    break  # What lies above belongs to something else, such as code that is commented out.
                if not (apart or found or _BRANCH_END.search(code, *gap)) and self._can_attach(block):
                    found.insert(0, block)
            elif self._can_attach(block):
                found.insert(0, block)
            elif not _ONLY_OPENS_GROUP.fullmatch(raw, block.start, block.end) and self._is_marker(block):
                break
        return found

    def _follows_switch(self, block: _CommentBlock) -> bool:
        line_start = self._source.line_starts[self._source.line(block.start) - 1]
        return block.after_code and bool(_BEFORE_DECLARATION.fullmatch(self._source.code, line_start, block.start))

    def _opens(self, block: _CommentBlock) -> bool:
        """Whether a comment at the end of a line follows nothing that it could describe."""
        return self._source.code[max(block.start - 200, 0) : block.start].rstrip().endswith((b"public:", b"protected:"))

    def _is_marker(self, block: _CommentBlock) -> bool:
        return self._has(_STRUCTURAL, block) or self._has(_GROUP_OR_SECTION, block)

    def _apart(self, block: _CommentBlock, offset: int) -> bool:
        return bool(_BLANK_LINE.search(self._source.raw, block.end, offset))

    def _is_brief(self, block: _CommentBlock) -> bool:
        """Doxygen takes one line comment, a blank line and a further comment for a brief and the details."""
        text = self._source.raw[block.start : block.end]
        is_line = text.startswith(b"//") and b"\n" not in text and not re.search(rb"[-=*#~]{3}", text)
        return is_line and (len(text.split()) > 4 or text.rstrip().endswith(b"."))

    def _after(self, end: int) -> list[_CommentBlock]:
        index = bisect_right(self._starts, end - 1)
        if index == len(self._blocks):
            return []
        block, code = self._blocks[index], self._source.code
        if not _AFTER_DECLARATION.fullmatch(code, end, block.start):
            return []
        if block.points_back:
            last = index + 1
            while last < len(self._blocks) and self._blocks[last].points_back:
                if code[self._blocks[last - 1].end : self._blocks[last].start].strip():
                    break
                last += 1
            return self._blocks[index:last]
        same_line = b"\n" not in self._source.raw[end : block.start]
        ends_line = not code[block.end : block.end + 200].partition(b"\n")[0].strip()
        return [block] if same_line and ends_line and code[end - 1 : end] != b"}" else []

    def _below(self, end: int) -> list[_CommentBlock]:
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

    def _can_attach(self, block: _CommentBlock) -> bool:
        return self._has_text(block) and not (block.documents and self._has(_STRUCTURAL, block))

    def _has_text(self, block: _CommentBlock) -> bool:
        return bool(_LETTER.search(self._text(block)))

    def _has(self, command: re.Pattern[bytes], block: _CommentBlock) -> bool:
        raw = self._source.raw
        if not command.search(raw, block.start, block.end):
            return False
        return bool(command.search(_LITERAL_BLOCK.sub(b"", raw[block.start : block.end])))

    def _text(self, block: _CommentBlock) -> bytes:
        """Without a licence notice and a snippet's markers. The lines keep their numbers."""
        text = self._source.raw[block.start : block.end]
        if block.in_directive:
            text = re.sub(rb"\\\r?\n", b"\n", text)
        if b"[" in text[:12] and (marker := _SNIPPET_MARKER.match(text)):
            return _without(text, 0, marker.end())
        licence = licence_in(text)
        if licence is None or (block.documents and self._has(_STRUCTURAL, block)):
            return text
        # Above a notice, an ordinary comment only names the file or the project.
        return _without(text, licence[0] if block.documents else 0, licence[1])

    def _raw(self, block: _CommentBlock) -> RawComment:
        text = self._source.decode(self._text(block).replace(b"\r", b""))
        return RawComment(text, self._path, self._source.line(block.start), "doxygen" if block.documents else "plain")


def _first_statement(code: bytes) -> bytes:
    """The first line, with those that a macro's backslashes add until it declares something."""
    continued = _UNFINISHED_LINES.match(code)
    end = continued.end() if continued else 0
    return code[:end].replace(b"\\", b"") + code[end:].partition(b"\n")[0]


def _without(comment: bytes, start: int, end: int) -> bytes:
    """The comment with empty lines in place of those between two offsets."""
    is_block = comment.startswith(b"/*")
    opener = comment[:3] if comment[2:3] in b"/*!" else comment[:2]
    lines = (b" *\n" if is_block else opener + b"\n") * comment.count(b"\n", start, end)
    return comment[:start] + (opener + lines[2:] if is_block and not start else lines) + comment[end:]
