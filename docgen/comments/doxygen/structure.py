"""The commands that say what a comment is about and where it belongs, found without parsing it."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from docgen.comments.aliases import line_count
from docgen.comments.conditions import BRANCH_COMMANDS, chosen_branch

SYMBOL_SUBJECTS = frozenset({
    "class", "struct", "union", "enum", "interface", "concept", "namespace", "package", "fn", "var", "property",
    "typedef", "def", "module", "overload",
})  # fmt: skip
GROUP_SUBJECTS = frozenset({"defgroup", "addtogroup", "weakgroup"})
SUBJECTS = SYMBOL_SUBJECTS | GROUP_SUBJECTS | {"file", "dir", "name", "page", "mainpage", "example", "requirement"}
"""Each starts the documentation of something."""

_OTHERS = (
    "cond endcond ingroup relates related relatesalso relatedalso memberof subpage section subsection subsubsection "
    "paragraph subparagraph subsubparagraph anchor todo deprecated bug test xrefitem cite satisfies verifies extends "
    "implements headerfile qualifier static pure public protected private publicsection protectedsection privatesection"
)
_MARK = re.compile(
    rf"[@\\](?:[@\\]|([{{}}])|(?<![\w:].)((?i:{'|'.join([*sorted(SUBJECTS), *_OTHERS.split()])}))\b"
    r"(?![.\\]\w)(?:\{[^{}\n]{0,50}\})?((?:[^\n@\\]|(?<=\S)[@\\](?![{}]))*))"
    # Literal text is matched whole, so that no command is seen inside it.
    r"|[@\\](code|verbatim|dot|rst|mermaid|htmlonly)\b(?s:.*?)(?:[@\\]end\4|\Z)"
    r"|[@\\]f[$\[](?s:.*?)(?:[@\\]f[$\]]|\Z)|```(?s:.*?)(?:```|\Z)|~~~[^\n]{0,100}\n(?s:.*?)(?:~~~|\Z)"
    r"|`[^`\n]{1,200}`|<!--(?s:.*?)(?:-->|\Z)"
    rf"|[@\\](?<![\w:].)(?P<branch>{'|'.join(BRANCH_COMMANDS)})\b"
)
DECLARATION = re.compile(r"[^(]*[^\s(]\(")


class Mark(NamedTuple):
    """A command with the rest of its line."""

    command: str
    argument: str
    line: int
    """From 0 at the start of the comment."""


class Part(NamedTuple):
    """The stretch of a comment that is about one thing."""

    subject: Mark | None
    """None where the comment does not say."""
    marks: list[Mark]
    text: str
    line: int


def split_subjects(text: str, enabled: Collection[str]) -> Iterator[Part]:
    """The parts of a comment without its markers. Text before the first subject belongs to it."""
    subject: Mark | None = None
    marks: list[Mark] = []
    start = first_line = line = counted = 0
    for found in _commands(text, enabled):
        line, counted = line + line_count(text, counted, found.start()), found.start()
        mark = Mark((found[1] or found[2]).lower(), (found[3] or "").strip(), line)
        if mark.command not in SUBJECTS or (mark.command == "overload" and not DECLARATION.match(mark.argument)):
            marks.append(mark)
            continue
        if subject:
            yield Part(subject, marks, text[start : found.start()], first_line)
            marks, start, first_line = [], found.start(), line
        subject = mark
    yield Part(subject, marks, text[start:], first_line)


def _commands(text: str, enabled: Collection[str]) -> Iterator[re.Match[str]]:
    """Those outside literal text, and outside the branches of an `@if` that are not chosen."""
    position = 0
    while found := _MARK.search(text, position):
        position = found.end()
        if found["branch"]:
            position = chosen_branch(text, position, found["branch"], enabled) or len(text)
        elif found[1] or found[2]:
            yield found
