"""Markdown with placeholders, to blocks. Text without markup, which is most, never meets the parser."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from docgen.comments.atoms import OPEN, Atoms, paragraphs
from docgen.comments.limits import MAX_MARKERS, MAX_PARAGRAPH
from docgen.comments.lists import regular_lists
from docgen.comments.tables import mark_spans
from docgen.model.doc import Element, Node

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore

_BLOCK_MARKUP = re.compile(r"^ *(?:[-+*>|=#:]|___|\d+[.)] )", re.MULTILINE)
_INLINE_MARKUP = re.compile(r"\*[^\s*][^*]*+\*|\][(\[:]|~~|_(?!\w)")
_BLANK_LINES = re.compile(r"\n\s*\n")
# The parser drops what is nested past its limit, so a line with that many markers is text.
_TOO_DEEP = re.compile(rf"^ *+(?:> *+|(?:[-+*]|\d{{1,9}}[.)]) ++){{{MAX_MARKERS}}}", re.MULTILINE)
# `handlers[i](x)`, `operator[](int)` and `[&](x)` are code, and no links.
_CALL = re.compile(rf"(?:(?<=[\w)\]])|(?=\[[&=]?\]))(?<!!)\[([^\[\]]{{0,80}})\](?=\([^{OPEN}#])")
_TABLE_END = re.compile(r"^( *\|.*\n)(?= *[^|\s][^|\n]*$)", re.MULTILINE)


Definitions = dict[str, Any]
"""What lines such as `[name]: url` define, in the parser's own form."""


def definitions_in(texts: Iterable[str]) -> Definitions:
    """Commands cut a comment into several texts, and a link in one may be defined in another."""
    environment: dict[str, Any] = {"references": {}}
    for text in texts:
        if "]:" in text:
            _parser().block.parse(text, _parser(), environment, [])
    return dict(environment["references"])


def parse_markdown(text: str, atoms: Atoms, list_step: int = 1, definitions: Definitions | None = None) -> list[Node]:
    """The blocks of `text`. Code is among `atoms` already, so indentation means nothing but the nesting of lists."""
    if "](" in text:
        text = _CALL.sub(lambda call: atoms.add("[") + call[1] + atoms.add("]"), text)
    special = (atoms.has_tags and OPEN in text) or (definitions and "]" in text)
    if special or _BLOCK_MARKUP.search(text) or _INLINE_MARKUP.search(text):
        from docgen.comments.html_tree import parse_html

        text, too_deep = _TOO_DEEP.subn(
            lambda marks: atoms.add(marks[0]), regular_lists(text, list_step, atoms.exceeded)
        )
        if too_deep:
            atoms.exceeded.append(f"a line starts with {MAX_MARKERS} markers of lists or quotations, so they stay text")
        environment = {"references": definitions or {}, "exceeded": atoms.exceeded}
        return parse_html(_parser().render(mark_spans(_TABLE_END.sub("\\1\n", text)), environment), atoms)
    blocks: list[Node] = []
    for paragraph in _BLANK_LINES.split(text) if "\n" in text else (text,):
        words = " ".join(paragraph.split())
        if OPEN in words:
            blocks += paragraphs(atoms.expand(words))
        elif words:
            blocks.append(Element("p", (words,)))
    return blocks


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 60})
    parser.enable(["table", "strikethrough"])
    parser.disable(["code", "fence", "html_block", "html_inline", "autolink", "backticks", "entity", "escape"])
    parser.core.ruler.at("inline", _parse_inline)
    # A destination may hold a placeholder, which must come through as it is.
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _parse_inline(state: "StateCore") -> None:
    from markdown_it.token import Token

    for token in state.tokens:
        if token.type != "inline":
            continue
        text = token.content
        token.children = [Token("text", "", 0, content=text)]
        if not ("]" in text or "  \n" in text or _INLINE_MARKUP.search(text)):
            continue
        if len(text) <= MAX_PARAGRAPH:
            token.children = state.md.inline.parse(text, state.md, state.env, [])
        else:
            state.env["exceeded"].append(
                f"a paragraph has more than {MAX_PARAGRAPH:,} characters, so its markup stays text"
            )
