"""A page as the theme rendered it once, with slots in which any number of reference pages are set."""

import re

from msgspec import Struct

from docgen.incremental.compaction import compacted

TITLE = "DocgenTitleSlot"
CONTENT = "<h1>DocgenContentSlot</h1>"
BRANCH = "DocgenBranchSlot"
LEAF = "DocgenLeafSlot"
"""With `BRANCH`, the titles of the two entries in the layout's table of contents. In lower case, their anchors."""
SOURCE = "/".join(["docgen-shell"] * 9) + "/index.md"
"""The page that stands for all that `nav` does not list. It lies so deep that its way to the root is unmistakable."""

_UP = "../" * SOURCE.count("/")
_ROOT, _BASE, _URL, _OUTLINE = (f"Docgen{name}Slot" for name in ("Root", "Base", "Url", "Outline"))
_BRANCH_ANCHOR, _LEAF_ANCHOR = BRANCH.lower(), LEAF.lower()
_SLOT = re.compile(f"({CONTENT}|Docgen[A-Za-z]+?Slot|{_BRANCH_ANCHOR}|{_LEAF_ANCHOR})".encode())
_OWN_ENTRY = re.compile(r'href="(?:\./|index\.html)"(?= class="md-nav__link md-nav__link--active")')
_OUTLINE_BAR = re.compile(
    rf'<div class="md-sidebar md-sidebar--secondary"[^>]*>(?:<[^>]*>)*?{_OUTLINE}</ul></nav></div></div></div>'
)
_VERBATIM = re.compile(r"(<(?:pre|textarea|script)\b.*?</(?:pre|textarea|script)>)", re.DOTALL)


class OutlineEntry(Struct, array_like=True):
    """A heading of a page, as HTML."""

    title: bytes
    anchor: bytes
    children: list["OutlineEntry"]


class PageContent(Struct, array_like=True):
    """A page without the theme around it, as HTML."""

    url: str
    title: bytes
    body: bytes
    outline: list[OutlineEntry]


class Layout(Struct, frozen=True):
    """In each list of parts, every second one is the name of a slot."""

    with_outline: list[bytes]
    without_outline: list[bytes]
    branch: list[bytes]
    leaf: list[bytes]

    def fill(self, page: PageContent) -> bytes:
        """The whole page."""
        root = b"../" * page.url.count("/")
        values = {
            TITLE: page.title,
            CONTENT: page.body,
            _ROOT: root or b"./",
            _BASE: root[:-1] or b".",
            _URL: page.url.encode(),
            _OUTLINE: self._entries(page.outline),
            _BRANCH_ANCHOR: b"dg-page",  # Outside the outline, it is where "Skip to content" leads.
        }
        return _filled(self.with_outline if page.outline else self.without_outline, values)

    def _entries(self, entries: list[OutlineEntry]) -> bytes:
        return b"".join(map(self._entry, entries))

    def _entry(self, entry: OutlineEntry) -> bytes:
        if not entry.children:
            return _filled(self.leaf, {LEAF: entry.title, _LEAF_ANCHOR: entry.anchor})
        values = {BRANCH: entry.title, _BRANCH_ANCHOR: entry.anchor, _OUTLINE: self._entries(entry.children)}
        return _filled(self.branch, values)


def _filled(parts: list[bytes], values: dict[str, bytes]) -> bytes:
    filled = parts.copy()
    filled[1::2] = [values.get(slot.decode(), b"") for slot in parts[1::2]]
    return b"".join(filled)


def cut_layout(html: str) -> Layout:
    """Find the slots in what the theme made of a placeholder page."""
    html = _without_indentation(html).replace(SOURCE.removesuffix("index.md") + "index.html", _URL)
    html = html.replace(SOURCE.removesuffix("index.md"), _URL).replace(_UP, _ROOT).replace(_UP[:-1], _BASE)
    html = _OWN_ENTRY.sub('href=""', html) if TITLE in html else html
    html, leaf = _cut_item(html, LEAF)
    html, branch = _cut_item(html, BRANCH)
    bare = re.sub(r'<label class="md-nav__[^"]*" for="__toc">.*?</label>', "", html, flags=re.DOTALL)
    bare = _OUTLINE_BAR.sub("", bare).replace('data-md-type="toc"', 'data-md-type="toc" hidden')
    branch = branch or leaf.replace(LEAF, BRANCH).replace(_LEAF_ANCHOR, _BRANCH_ANCHOR)
    return Layout(*map(_parts, (html, bare, branch, leaf)))


def _parts(markup: str) -> list[bytes]:
    """An attribute that holds a slot keeps its quotes, since the marks around the slot need them."""
    return compacted(_SLOT.sub(b"\0\\1\0", markup.encode())).split(b"\0")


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
