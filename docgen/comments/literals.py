"""Stretches in which no command or markup counts: code spans, fences, indented code and URLs."""

import re
from textwrap import dedent

from docgen.comments.lists import ITEM
from docgen.model.doc import Code, Element

URL = re.compile(r"""(?:https?|ftp)://(?:[^\s<>()\[\]"`]|\([^\s<>()]{0,200}\)){1,2000}(?<![.,;:!?'*])""")
FENCE = re.compile(r"(`{3,}+|~{3,}+) *+\{?\.?([\w+#-]*+)[^`\n]{0,200}\n")
_CODE_SPAN = re.compile(r"(`++)((?:[^`\n]|\n(?! *\n)|(?!\1(?!`))`++){1,1000}+)\1(?!`)")
_LINE = re.compile(r"( *)(.*)\n?")


def url_link(url: str) -> Element:
    """A link that shows its own address."""
    return Element("a", (url,), (("href", url),))


def code_span(text: str, position: int) -> tuple[str, int] | None:
    """The text between the backticks that open at `position`, and where they end."""
    found = _CODE_SPAN.match(text, position)
    return (" ".join(found[2].split()), found.end()) if found else None


def fenced_code(text: str, position: int) -> tuple[Code, int] | None:
    """The block that a fence at `position` opens, and where it ends: without a closing fence, at the text's end."""
    opening = FENCE.match(text, position)
    if not opening:
        return None
    closing = re.compile(f"{opening[1][:100]}+ *$", re.MULTILINE).search(text, opening.end())
    stop, end = closing.span() if closing else (len(text), len(text))
    return code_block(text[opening.end() : stop], opening[2]), end


def code_block(text: str, language: str = "") -> Code:
    """The lines without their common margin."""
    return Code(dedent(text).rstrip().lstrip("\n"), language)


def text_column(line: str) -> int:
    """Where a line's words start, after any list marker."""
    item = ITEM.match(line)
    return item.end() if item else indentation(line)


def indentation(line: str) -> int:
    """How many spaces a line starts with."""
    return len(line) - len(line.lstrip(" "))


def indented_end(text: str, position: int, column: int) -> int:
    """The end of the last of the lines from `position` that are indented to `column` or further."""
    end = position
    for line in _LINE.finditer(text, position):
        if line[2].strip():
            if len(line[1]) < column:
                break
            end = line.end(2)
    return end
