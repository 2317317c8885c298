"""A graph that is pruned and ready to lay out."""

from typing import Literal, NamedTuple

Subject = Literal["includes", "imports", "inheritance", "collaboration", "directory"]
NodeKind = Literal["file", "directory", "symbol", "field", "external", "more"]
Arrow = Literal["first", "second", "both", "none"]
EdgeKind = Literal["plain", "cycle", "public", "protected", "private", "field", "mutual"]


class Node(NamedTuple):
    """A box. `key` is a path or a symbol's id, as `kind` says."""

    kind: NodeKind
    key: str
    label: str
    title: str = ""
    """The full name, where the label is a part of it."""
    hidden: int = 0
    """How many of its edges are not drawn."""
    own: bool = False
    """Whether it is what the page is about."""


class Edge(NamedTuple):
    """A line between two positions in the list of nodes. `first` is laid out before `second`."""

    first: int
    second: int
    kind: EdgeKind = "plain"
    arrow: Arrow = "second"
    title: str = ""


class Diagram(NamedTuple):
    """`rest` holds the nodes that a "+N more" box stands for."""

    subject: Subject
    title: str
    nodes: list[Node]
    edges: list[Edge]
    rest: list[Node]


def more_node(count: int) -> Node:
    """The box that stands for pruned neighbours of the root."""
    return Node("more", "", f"+{count} more")
