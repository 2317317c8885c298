"""The comments of a `.dox` file, and the page of a Markdown file."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from docgen.comments.anchors import LABEL
from docgen.model.doc import MAIN_PAGE
from docgen.model.symbols import RawComment

_DOX = re.compile(
    r"(?P<comment>/\*[*!](?!/)(?s:.*?)(?:\*/|\Z)|//[/!].*(?:\n[ \t]*//[/!].*)*)|/\*(?s:.*?)(?:\*/|\Z)|//.*"
    r"|\bnamespace\s+(?P<namespace>[\w:]+)\s*\{|[{}]"
)
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
_TITLE = re.compile(r"(?:\s++|<!--(?s:.*?)-->)*+(#{1,6} +(\S.*)|(\S.*)\n {0,3}(?:={3,}|-{3,}) *$)", re.MULTILINE)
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
    line, counted = 1, 0
    for found in _DOX.finditer(text):
        if found["comment"]:
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            yield RawComment(found[0], path, line), "::".join(filter(None, scopes[:20]))
        elif found[0] == "}":
            del scopes[-1:]
        elif found["namespace"] or found[0] == "{":
            scopes.append(found["namespace"] or "")


def page_name(words: str) -> str:
    """A name that is safe in a URL."""
    return re.sub(r"[^\w-]", "_", words)


def markdown_page(path: str, text: str) -> MarkdownPage:
    """Its first heading is the title. Its name is that heading's `{#label}`, or else the one that Doxygen makes."""
    name, title = page_name(f"md_{PurePosixPath(path).with_suffix('')}"), ""
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    if heading := _TITLE.match(text):
        title = heading[2] or heading[3]
        text = text[: heading.start(1)] + "\n" * heading[1].count("\n") + text[heading.end(1) :]
        if label := LABEL.search(title):
            name, title = MAIN_PAGE if label[1] == "mainpage" else label[1], title[: label.start()]
    return MarkdownPage(name, _TITLE_MARKUP.sub("", title[:500]).strip() or path, text)
