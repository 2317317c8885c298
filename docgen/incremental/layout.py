"""A page as the theme rendered it once, with slots in which any number of reference pages are set."""

import re
from collections.abc import Sequence
from html import escape
from typing import Protocol

from msgspec import Struct

TITLE = "DocgenTitleSlot"
CONTENT = "<h1>DocgenContentSlot</h1>"
BRANCH = "DocgenBranchSlot"
LEAF = "DocgenLeafSlot"
"""With `BRANCH`, the titles of the two entries in the layout's table of contents. In lower case, their anchors."""
SOURCE = "/".join(["docgen-shell"] * 9) + "/index.md"
"""The page that stands for all that `nav` does not list. It lies so deep that its way to the root is unmistakable."""

_UP = "../" * SOURCE.count("/")
_ROOT, _BASE, _URL, _OUTLINE = (f"Docgen{name}Slot" for name in ("Root", "Base", "Url", "Outline"))
_SLOT = re.compile(f"({CONTENT}|Docgen[A-Za-z]+?Slot|{BRANCH.lower()})")
_VERBATIM = re.compile(r"(<(?:pre|textarea|script)\b.*?</(?:pre|textarea|script)>)", re.DOTALL)


class Heading(Protocol):
    """An entry of a page's outline."""

    @property
    def title(self) -> str: ...
    @property
    def anchor(self) -> str: ...
    @property
    def children(self) -> Sequence["Heading"]: ...


class Layout(Struct, frozen=True):
    """In each list of parts, every second one is the name of a slot."""

    with_outline: list[str]
    without_outline: list[str]
    branch: str
    leaf: str

    def fill(self, url: str, title: str, content: str, outline: Sequence[Heading]) -> str:
        """The whole page at `url`. `title` and `outline` are plain text, and `content` is HTML."""
        root = "../" * url.count("/")
        values = {
            TITLE: escape(title),
            CONTENT: content,
            _ROOT: root or "./",
            _BASE: root[:-1] or ".",
            _URL: url,
            _OUTLINE: self._entries(outline),
            BRANCH.lower(): escape(outline[0].anchor) if outline else "",
        }
        parts = list(self.with_outline if outline else self.without_outline)
        parts[1::2] = [values.get(slot, "") for slot in parts[1::2]]
        return "".join(parts)

    def _entries(self, headings: Sequence[Heading]) -> str:
        return "".join(map(self._entry, headings))

    def _entry(self, heading: Heading) -> str:
        markup, slot = (self.branch, BRANCH) if heading.children else (self.leaf, LEAF)
        markup = markup.replace(slot.lower(), escape(heading.anchor)).replace(slot, escape(heading.title))
        return markup.replace(_OUTLINE, self._entries(heading.children)) if heading.children else markup


def cut_layout(html: str) -> Layout:
    """Find the slots in what the theme made of a placeholder page."""
    html = _without_indentation(html).replace(SOURCE.removesuffix("index.md") + "index.html", _URL)
    html = html.replace(SOURCE.removesuffix("index.md"), _URL).replace(_UP, _ROOT).replace(_UP[:-1], _BASE)
    html, leaf = _cut_item(html, LEAF)
    html, branch = _cut_item(html, BRANCH)
    bare = re.sub(r'<label class="md-nav__title" for="__toc">.*?</label>', "", html, flags=re.DOTALL)
    bare = bare.replace('data-md-type="toc"', 'data-md-type="toc" hidden')
    return Layout(_SLOT.split(html), _SLOT.split(bare), branch or leaf.replace(LEAF, BRANCH), leaf)


def _cut_item(html: str, title: str) -> tuple[str, str]:
    """Put the outline's slot in place of the list items that link to `title`, and give the first of them."""
    item = re.compile(rf"<li\b(?:(?!<li\b).)*?#{title.lower()}.*?</li>", re.DOTALL)
    found = item.search(html)
    return item.sub(_OUTLINE, html), found[0] if found else ""


def _without_indentation(html: str) -> str:
    """It is half of the theme's markup, and the site has a copy in each page."""
    parts = _VERBATIM.split(html)
    parts[::2] = [re.sub(r"\s*\n\s*", "\n", part) for part in parts[::2]]
    return "".join(parts).lstrip()
