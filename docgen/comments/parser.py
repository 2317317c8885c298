"""Picks the reader for a comment's style."""

import re
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from docgen.comments.aliases import Aliases
from docgen.comments.atoms import Tag, printable
from docgen.comments.docstrings.lines import joined, split_lines
from docgen.comments.docstrings.reader import parse_docstring
from docgen.comments.doxygen.assemble import assemble
from docgen.comments.doxygen.scan import CommentScan
from docgen.comments.doxygen.scanner import scan_comment
from docgen.comments.languages import in_language
from docgen.comments.limits import exceeded_in, may_exceed
from docgen.comments.markers import strip_markers
from docgen.comments.plain import parse_plain
from docgen.comments.sections import ENTRIES_TITLES
from docgen.comments.tags import commands_for_xml
from docgen.model.doc import Element, Entries, Entry, Node, Nodes
from docgen.model.symbols import RawComment

_DOXYGEN_DOCSTRING = re.compile(
    r"\A!(?!!)|^[ \t]*[@\\](?:brief|param|returns?|retval|details|note|throws?|package|file|copydoc|see)[ \[]+\S",
    re.MULTILINE,
)
_WORDS = re.compile(r"[A-Za-z](?:[A-Za-z0-9 ,.;'\"()/=+-]|_(?=\w))*")
_DIRECTION_AFTER_PARBLOCK = re.compile(r"( @parblock )(\[[inout, ]{2,8}\])")
_ROUTINE = frozenset({"p", "param", "tparam", "return", "returns", "retval", "note", "brief", "warning", *"abcen"})


class Text(NamedTuple):
    """A comment, or a part of one, without markers and aliases."""

    words: str
    style: Literal["doxygen", "plain", "docstring", "markdown"]
    file: str
    line: int
    """The lines of the nodes that are parsed from it count from 0 here."""


class Parser:
    """Takes any text in linear time, and never raises."""

    def __init__(
        self, aliases: Mapping[str, str], enabled_sections: Collection[str], language: str = "english"
    ) -> None:
        self._language = language
        self._aliases = Aliases(aliases)
        self._enabled = frozenset(enabled_sections)
        routine = "|".join(sorted(_ROUTINE - {key.partition("{")[0].strip() for key in aliases}))
        self._notable = re.compile(rf"[@\\](?!(?:{routine})\b)[A-Za-z]")

    def is_routine(self, comment: RawComment) -> bool:
        """Whether a comment is sure to hold no command that places it, names something or can be at fault."""
        return comment.style == "plain" or not (
            self._notable.search(comment.text) or "<img" in comment.text or "```mermaid" in comment.text
        )

    def unwrap(self, comment: RawComment) -> tuple[Text, list[tuple[int, str]]]:
        """The comment's text, and the faults of the aliases in it with their lines."""
        style, words = comment.style, printable(comment.text)
        problems: list[tuple[int, str]] = []
        if style == "docstring":
            if _DOXYGEN_DOCSTRING.search(words):
                lines = split_lines(words.removeprefix("!"))
                style, words = "doxygen", "\n" * next((line.number for line in lines if line.text), 0) + joined(lines)
        else:
            words = words.expandtabs(4) if style == "markdown" else strip_markers(words)
        if style in ("doxygen", "markdown"):
            words, problems = self._aliases.expand(commands_for_xml(words) if style == "doxygen" else words)
            words = in_language(words, self._language)
        if comment.parameter:
            words = f"@{comment.role} {comment.parameter} @parblock {words.lstrip(' ')} @endparblock"
            words = _DIRECTION_AFTER_PARBLOCK.sub(r" \2 \1", words, count=1)
        return Text(words, style, comment.file, comment.line), problems

    def parse(self, text: Text) -> Nodes:
        """The blocks of the text."""
        if text.style != "plain" and _WORDS.fullmatch(text.words) and "__" not in text.words:
            return (Element("p", (" ".join(text.words.split()),)),)
        if text.style == "plain":
            return parse_plain(text.words)
        return parse_docstring(text.words) if text.style == "docstring" else assemble(self._scan(text))

    def inspect(self, text: Text) -> tuple[list[Node], list[tuple[int, str]]]:
        """The nodes that the text's commands make, and its faults. Far cheaper than `parse`."""
        if text.style in ("plain", "docstring"):
            return [], []
        scan = self._scan(text)
        return [item for item in scan.atoms.items if not isinstance(item, Tag)], scan.problems

    def exceeded(self, text: Text) -> list[str]:
        """What to tell the author of each limit that the text is past."""
        if not may_exceed(text.words):
            return []
        if text.style in ("plain", "docstring"):
            return list(exceeded_in(self.parse(text)))
        scan = self._scan(text)
        return [*exceeded_in(assemble(scan)), *scan.atoms.exceeded]

    def entries(self, text: Text) -> list[tuple[str, tuple[str, ...], int]]:
        """The kind, names and line of each `@param` and the like."""
        if text.style == "doxygen":
            runs = self._scan(text).runs if "param" in text.words.lower() else []
            return [(run.kind, run.names, run.line) for run in runs if run.kind in ENTRIES_TITLES]
        lists = [block for block in self.parse(text) if isinstance(block, Entries)] if text.style == "docstring" else []
        return [
            (block.kind, row.names, row.line) for block in lists for row in block.children if isinstance(row, Entry)
        ]

    def _scan(self, text: Text) -> CommentScan:
        return scan_comment(text.words, self._enabled, markdown_file=text.style == "markdown")
