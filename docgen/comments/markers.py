"""Takes the comment markers off a comment. Lines keep their numbers."""

import re
from functools import lru_cache
from textwrap import dedent

_LINE_MARKER = re.compile(r"^[ \t]*//(?:[/!]<?)?", re.MULTILINE)
_OPENER = re.compile(r"/\*(?:!|\*+(?!/))?<?")
_STAR = re.compile(r"^[ \t]*\*", re.MULTILINE)
_SINGLE_STAR = re.compile(r"^[ \t]*\*(?!\*)", re.MULTILINE)
_STARS = re.compile(r"^[ \t]*\*\*", re.MULTILINE)
_UNSTARRED = re.compile(r"^[ \t]*[^*\s]", re.MULTILINE)
_STAR_AND_SPACE = re.compile(r"^[ \t]*\*(?!\S)", re.MULTILINE)
_RULE = re.compile(r"^[ \t]*[*/]{4,}[ \t]*$", re.MULTILINE)
_RIGHT_BORDER = re.compile(r"(?<=  )\*+$|(?<=  )//+$", re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|//[^\n]*(?:\n[ \t]*//[^\n]*)*", re.DOTALL)


@lru_cache(maxsize=1024)  # A page asks for its briefs, and then for the whole comments.
def strip_markers(comment: str) -> str:
    """The text inside one comment, or inside several in a row."""
    comment = comment.expandtabs(4)
    parts, end = [], 0
    for found in _COMMENT.finditer(comment):
        parts.append("\n" * comment.count("\n", end, found.start()))
        parts.append(block_text(found[0]) if found[0][1] == "*" else _LINE_MARKER.sub("", found[0]))
        end = found.end()
    text = "".join(parts) if parts else comment
    if "****" in comment or "////" in comment:
        text = _RIGHT_BORDER.sub("", _RULE.sub("", text))
    return dedent(text).rstrip() if "\n" in text else text.strip()


def block_text(comment: str) -> str:
    """The text inside one `/* */` comment, without its margin of stars."""
    inside = _OPENER.sub("", comment, count=1)
    inside = inside[:-1].rstrip("*") if inside.endswith("*/") else inside
    first, newline, rest = inside.partition("\n")
    if not _UNSTARRED.search(rest):
        return first + newline + (_STAR if _SINGLE_STAR.search(rest) else _STARS).sub("", rest)
    if _STAR_AND_SPACE.match(rest.lstrip("\n")):
        return first + newline + _STAR_AND_SPACE.sub("", rest)
    # Without a margin of stars, a leading star is a bullet, and the first line's column is unknown.
    return first.lstrip() + newline + dedent(rest)
