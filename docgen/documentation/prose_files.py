"""The comments of a `.dox` file, and the page of a Markdown file."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from docgen.comments.anchors import LABEL
from docgen.comments.markers import block_text
from docgen.model.doc import MAIN_PAGE
from docgen.model.symbols import RawComment

_DOX = re.compile(
    r"(?P<block>/\*[*!](?!/))|(?P<lines>//[/!].*(?:\n[ \t]*//[/!].*)*)|/\*(?s:.*?)(?:\*/|\Z)|//.*"
    r"|\bnamespace\s++(?P<namespace>[\w:]++)\s*+\{|[{}]"
)
# `src/*.h` opens nothing, and `src/*/a.h` closes nothing.
_NESTING = re.compile(r"/\*/|(?P<opener>(?<![\w./*])/\*)|(?P<closer>\*/)")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
_TITLE = re.compile(r"(?:\s++|<!--(?s:.*?)-->)*+(#{1,6} +(\S.*)|(\S.*)\n {0,3}(?:={3,}|-{3,}) *$)", re.MULTILINE)
_FENCE = re.compile(r"^(```|~~~).*?(?:^\1|\Z)", re.MULTILINE | re.DOTALL)
_TITLE_MARKUP = re.compile(r"\[?!\[[^\[\]]*\]\([^()]*\)(?:\]\([^()]*\))?|\]\([^()]*\)|</?[a-z][^<>]*>|[\[`*]|#+$")


class MarkdownPage(NamedTuple):
    """The text keeps its line numbers, though the title is gone from it."""

    name: str
    title: str
    text: str


def is_markdown(path: str) -> bool:
    """Whether a prose file is Markdown, and no `.dox` file of comments."""
    return path.lower().endswith((".md", ".markdown"))


def dox_comments(path: str, text: str) -> Iterator[tuple[RawComment, str]]:
    """Each documentation comment, with the name of the namespace that it stands in."""
    scopes: list[str] = []
    line, counted, position = 1, 0, 0
    while found := _DOX.search(text, position):
        position = _block_end(text, found.end()) if found["block"] else found.end()
        if found["block"] or found["lines"]:
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            # As line comments, the inner markers of a block are plain text.
            words = found["lines"] or re.sub("(?m)^", "/// ", block_text(text[found.start() : position].expandtabs(4)))
            yield RawComment(words, path, line), "::".join(filter(None, scopes))
        elif found[0] == "}":
            del scopes[-1:]
        elif found["namespace"] or found[0] == "{":
            scopes.append(found["namespace"] or "")


def _block_end(text: str, start: int) -> int:
    """No compiler reads these files, so a comment may hold code with comments of its own."""
    depth = 1
    for mark in _NESTING.finditer(text, start):
        depth += bool(mark["opener"]) - bool(mark["closer"])
        if not depth:
            return mark.end()
    return text.rfind("*/", start) + 2 if "*/" in text[start:] else len(text)


def page_name(words: str) -> str:
    """A name that is safe in a URL."""
    return re.sub(r"[^\w-]", "_", words)


def newer_page_name(path: str) -> str:
    """What Doxygen calls a Markdown file's page since 1.9.7."""
    return "md_" + str(PurePosixPath(path).with_suffix("")).replace("_", "__").replace("/", "_2").replace(".", "_8")


def _is_title(heading: re.Match[str], path: str) -> bool:
    """A subheading that others of its rank follow is only the first section's, unless it names the file."""
    words = heading[2] or heading[3]
    level = 1 + heading[1].rstrip().endswith("-") if heading[3] else heading[1].index(" ")
    if level == 1 or LABEL.search(words) or page_name(words).lower() == page_name(PurePosixPath(path).stem).lower():
        return True
    peer = re.compile(rf"^#{{1,{level}}} +\S|^\S.*\n {{0,3}}(={{3,}}|-{{3,}}) *$", re.MULTILINE)
    return not peer.search(_FENCE.sub("", heading.string[heading.end() :]))


def markdown_page(path: str, text: str) -> MarkdownPage:
    """Its first heading is the title. Its name is that heading's `{#label}`, or else the one that Doxygen makes."""
    name, title = page_name(f"md_{PurePosixPath(path).with_suffix('')}"), ""
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    if (heading := _TITLE.match(text)) and _is_title(heading, path):
        title = heading[2] or heading[3]
        text = text[: heading.start(1)] + "\n" * heading[1].count("\n") + text[heading.end(1) :]
        if label := LABEL.search(title):
            name, title = MAIN_PAGE if label[1] == "mainpage" else label[1], title[: label.start()]
    return MarkdownPage(name, _TITLE_MARKUP.sub("", title).strip() or path, text)
