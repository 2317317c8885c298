"""Finds the blocks of a docstring that Markdown does not know, and leaves it the rest."""

import re
from functools import lru_cache, partial

from docgen.comments.anchors import slug
from docgen.comments.atoms import Atoms, inline_of
from docgen.comments.docstrings import tables
from docgen.comments.docstrings.directives import directive
from docgen.comments.docstrings.inline import protect, with_targets_inline
from docgen.comments.docstrings.lines import Line, block_end, hanging, joined, outdented, paragraph_end, split_lines
from docgen.comments.docstrings.sections import KINDS, field_sections, titled_section
from docgen.comments.lists import ITEM
from docgen.comments.literals import FENCE, text_column
from docgen.comments.markdown import parse_markdown
from docgen.comments.sections import gathered
from docgen.model.doc import Code, Element, Heading, Node, Nodes

_UNDERLINE = re.compile(r"([-=~^*\"])\1{2,}")
_FIELD = re.compile(r":([A-Za-z]\w*+)(?: ++((?:[^:]|:(?=\S)){1,300}?))? ?:(?: +(.*)|$)")
_DIRECTIVE = re.compile(r"\.\.(?: |$)|!!! ")
_MAX_DEPTH = 7


@lru_cache(maxsize=16)  # Each attribute reads the docstring of its class.
def parse_docstring(docstring: str) -> Nodes:
    """The blocks of a docstring. Lines count from 0 at its opening quotes."""
    return _read(split_lines(with_targets_inline(docstring)), depth=0)


def _read(lines: list[Line], depth: int) -> Nodes:
    if depth > _MAX_DEPTH:
        return (Code(joined(lines)),)
    return _DocstringReader(lines, depth).blocks() if lines else ()


class _DocstringReader:
    """Each method for a kind of block gives the line after the block, or 0 if none starts at `start`."""

    def __init__(self, lines: list[Line], depth: int) -> None:
        self._lines = lines
        self._depth = depth
        self._read = partial(_read, depth=depth + 1)
        self._atoms = Atoms()
        self._markdown: list[str] = []
        self._column = 0
        """Where the words of the last line of text start."""

    def blocks(self) -> Nodes:
        position = 0
        while position < len(self._lines):
            position = (self._lines[position].text and self._block(position)) or self._text(position)
        return tuple(gathered(parse_markdown(protect("\n".join(self._markdown), self._atoms), self._atoms, 2)))

    def _block(self, start: int) -> int:
        text = self._lines[start].text
        if text.startswith(">>>"):
            return self._code(start, paragraph_end(self._lines, start), "pycon")
        if _DIRECTIVE.match(text):
            end = block_end(self._lines, start + 1, self._lines[start].indent)
            return self._put(start, end, *directive(self._lines[start], self._lines[start + 1 : end], self._read))
        if fence := FENCE.match(text + "\n"):
            return self._fence(start, fence)
        if tables.BORDER.fullmatch(text):
            return self._table(start)
        return self._fields(start) or self._underlined(start) or self._google(start) or self._indented(start)

    def _text(self, position: int) -> int:
        _, indent, text = self._lines[position]
        line = " " * indent + text
        if text:
            self._column = text_column(line)
        end = block_end(self._lines, position + 1, indent) if text.endswith("::") else position + 1
        if end == position + 1:
            self._markdown.append(line.removesuffix(":") if text.endswith("::") else line)
            return end
        self._markdown.append(line[:-2] if text == "::" or text.endswith(" ::") else line[:-1])
        self._put(position, end, Code(joined(self._lines[position + 1 : end]), "python"), column=self._column)
        return end

    def _put(self, start: int, end: int, *nodes: Node, column: int | None = None) -> int:
        margin = " " * (self._lines[start].indent if column is None else column)
        self._markdown += [f"\n{margin}{self._atoms.add(node)}\n" for node in nodes]
        return end

    def _code(self, start: int, end: int, language: str) -> int:
        return self._put(start, end, Code(joined(self._lines[start:end]), language))

    def _fence(self, start: int, fence: re.Match[str]) -> int:
        lines = self._lines
        end = next((at for at in range(start + 1, len(lines)) if lines[at].text.startswith(fence[1])), len(lines))
        return self._put(start, end + 1, Code(joined(lines[start + 1 : end]), fence[2]))

    def _table(self, start: int) -> int:
        end = paragraph_end(self._lines, start)
        drawing = joined(self._lines[start:end])
        return self._put(start, end, tables.table(drawing, lambda cell: inline_of(self._read([Line(0, 0, cell)]))))

    def _fields(self, start: int) -> int:
        fields, numbers, position, lines = [], [], start, self._lines
        while position < len(lines) and (not lines[position].text or (found := _FIELD.match(lines[position].text))):
            end = position + 1
            if lines[position].text and found:
                end = block_end(lines, end, lines[position].indent)
                text = hanging(lines[position], found[3] or "", lines[position + 1 : end])
                fields.append((found[1].lower(), found[2] or "", text))
                numbers.append(lines[position].number)
            position = end
        return self._put(start, position, *field_sections(fields, numbers, self._read), column=0) if fields else 0

    def _is_title(self, position: int) -> bool:
        title, *below = self._lines[position : position + 2]
        return bool(title.text and below and below[0].indent == title.indent and _UNDERLINE.fullmatch(below[0].text))

    def _underlined(self, start: int) -> int:
        if not self._is_title(start):
            return 0
        title = self._lines[start].text.removesuffix(":")
        if title.lower() not in KINDS:
            words = inline_of(self._read([Line(0, 0, title)])) or (title,)
            return self._put(start, start + 2, Heading(2, slug(title), words), column=0)
        end = next((at for at in range(start + 2, len(self._lines)) if self._is_title(at)), len(self._lines))
        return self._put(
            start, end, *titled_section(title, self._lines[start + 2 : end], self._read, numpy=True), column=0
        )

    def _google(self, start: int) -> int:
        line = self._lines[start]
        title, colon, text = line.text.partition(":")
        if not colon or title.lower() not in KINDS or not title[0].isupper() or line.indent or text.startswith(":"):
            return 0
        if self._depth and KINDS[title.lower()] not in ("note", "warning"):
            return 0
        if text.strip() and KINDS[title.lower()] in ("param", "attribute", "par"):
            return 0
        end = block_end(self._lines, start + 1, 0)
        if end == start + 1 and not (start and self._lines[start - 1].text):
            # The author did not indent the section's text.
            ends = (at for at in range(end, len(self._lines)) if _ends_section(self._lines[at].text))
            end = next(ends, len(self._lines))
        body = hanging(line, text.strip(), self._lines[start + 1 : end])
        return self._put(start, end, *titled_section(title, body, self._read, numpy=False)) if body else 0

    def _indented(self, start: int) -> int:
        """A term with its definition below it, or a block that is set off from the text."""
        lines, line = self._lines, self._lines[start]
        if (start and lines[start - 1].text) or ITEM.match(line.text) or line.text.endswith("::"):
            return 0
        if start and line.indent >= self._column + 2:
            end = block_end(lines, start, self._column)
            if any("`" in inner.text or "$" in inner.text for inner in lines[start:end]):
                return self._put(start, end, Element("blockquote", self._read(outdented(lines[start:end]))))
            return self._put(start, end, Code(joined(lines[start:end])), column=self._column)
        below = lines[start + 1] if start + 1 < len(lines) else line
        if not below.text or below.indent <= line.indent or ITEM.match(below.text) or below.text.startswith(">>>"):
            return 0
        end = block_end(lines, start + 1, line.indent)
        term = Element("dt", inline_of(self._read([line._replace(indent=0)])) or (line.text,))
        return self._put(
            start, end, Element("dl", (term, Element("dd", self._read(outdented(lines[start + 1 : end])))))
        )


def _ends_section(text: str) -> bool:
    return not text or text.partition(":")[0].lower() in KINDS or bool(_FIELD.match(text))
