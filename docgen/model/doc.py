"""A parsed comment: a tree of text and nodes, whichever language it was written in."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

MAIN_PAGE = "index"
"""The name of the page that `@mainpage` writes."""


class Target(Struct, frozen=True):
    """What a name in a comment stands for."""

    kind: Literal["symbol", "file", "directory", "group", "page", "external"]
    name: str
    """A symbol's id, a path, a group's or page's name, or the qualified name of another project's symbol."""
    anchor: str = ""
    """A section or an anchor inside the target's own comment."""


class Element(Struct, frozen=True, tag_field="node"):
    """Structure that HTML has a tag for: a paragraph, a list, a table, emphasis, a link to a URL."""

    tag: str
    children: "Nodes" = ()
    attributes: tuple[tuple[str, str], ...] = ()


class Heading(Struct, frozen=True, tag_field="node"):
    """The title of a part. Level 1 is a `@section`."""

    level: int
    anchor: str
    children: "Nodes"


class Ref(Struct, frozen=True, tag_field="node"):
    """A name that links to what it stands for."""

    name: str
    children: "Nodes" = ()
    """What the reader sees. Before look-up, none means the target's own title."""
    line: int = 0
    required: bool = False
    """The author asked for a link, so a miss deserves a warning."""
    target: Target | None = None
    """None before look-up, and where nothing has this name."""


class CodeLink(Struct, frozen=True):
    """The characters `start` to `end` of a block of code name the target."""

    start: int
    end: int
    target: Target


class Code(Struct, frozen=True, tag_field="node"):
    """A block of literal text."""

    text: str
    language: str = ""
    """A language's name or file extension; empty for text that is no code."""
    verbatim: bool = False
    """The author asked for the text as it is, so no name in it is a link."""
    links: tuple[CodeLink, ...] = ()


class Formula(Struct, frozen=True, tag_field="node"):
    """Mathematics in LaTeX."""

    text: str
    display: bool = False


class Image(Struct, frozen=True, tag_field="node"):
    """A picture."""

    source: str
    """As written: a file's name or a URL."""
    caption: str = ""
    line: int = 0
    inline: bool = True
    width: str = ""
    content: bytes | None = None
    """None before look-up, and where the file is absent or on another site."""


class Graph(Struct, frozen=True, tag_field="node"):
    """A diagram that is drawn from its source."""

    text: str
    caption: str = ""
    links: "tuple[Ref, ...]" = ()
    """What each `URL="\\ref name"` in it stands for."""
    line: int = 0
    language: str = "dot"
    """Or `mermaid`."""


class Section(Struct, frozen=True, tag_field="node"):
    """A labelled part, such as a note or what a function returns."""

    kind: str
    """Such as return, note, warning, see, deprecated, todo; `par` where only the title says what it is."""
    title: str
    children: "Nodes"


class Entry(Struct, frozen=True, tag_field="node"):
    """One row of `Entries`."""

    names: tuple[str, ...]
    children: "Nodes"
    direction: str = ""
    """in, out or in,out."""
    type: "Nodes" = ()
    line: int = 0


class Entries(Struct, frozen=True, tag_field="node"):
    """A labelled list of names and what each means."""

    kind: str
    """param, tparam, retval, throws, warns or attribute."""
    title: str
    children: "Nodes"
    """Each is an `Entry`."""


class Insert(Struct, frozen=True, tag_field="node"):
    """A command that stands for another comment's or file's text, or for a value. Look-up replaces it."""

    command: str
    name: str
    line: int
    argument: str = ""


Node = str | Element | Heading | Ref | Code | Formula | Image | Graph | Section | Entry | Entries | Insert
Nodes = tuple[Node, ...]
Parent = Element | Heading | Ref | Section | Entry | Entries


class Doc(Struct, frozen=True):
    """All that is said about one thing. It is false where nothing is."""

    brief: Nodes = ()
    """Inline nodes: `@brief`, or else the first sentence."""
    body: Nodes = ()
    """Blocks: the whole comment, the brief included."""
    details: Nodes = ()
    """Blocks: the comment without its brief."""
    inherited_from: str | None = None
    """The id of the overridden or bound symbol whose comment this is."""

    def __bool__(self) -> bool:
        return bool(self.body)

    @property
    def deprecated(self) -> bool:
        """Whether the comment says `@deprecated`."""
        return any(isinstance(node, Section) and node.kind == "deprecated" for node in self.body)


class DocumentedParameter(Struct, frozen=True):
    """A name after `@param` or `@tparam`, or in a docstring's list of parameters."""

    name: str
    kind: str
    """param or tparam."""
    file: str
    line: int


class Group(Struct):
    """A topic that `@defgroup` or `@addtogroup` names."""

    name: str
    title: str
    parent: str | None = None
    subgroups: list[str] = []
    members: list[str] = []
    """Symbol ids."""
    files: list[str] = []


class MemberGroup(Struct, frozen=True):
    """The members between a `@name` comment's `@{` and `@}`. Equal for all of them."""

    title: str
    file: str
    line: int


class Page(Struct):
    """A page of prose: `@page`, `@mainpage`, `@example`, a Markdown file, or a list such as the todo list."""

    name: str
    """Unique; letters, digits, `_` and `-` only."""
    title: str
    file: str = ""
    """Empty for a list that docgen makes."""
    parent: str | None = None
    subpages: list[str] = []
    section: str = ""
    """The heading that it stands under in a list of pages."""


def walk(nodes: Nodes) -> Iterator[Node]:
    """Each node and all below it, in reading order."""
    for node in nodes:
        yield node
        if isinstance(node, Entry):
            yield from walk(node.type)
        if isinstance(node, Parent):
            yield from walk(node.children)
