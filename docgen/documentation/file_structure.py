"""What one file's comments say about the structure of the documentation."""

from msgspec import Struct

from docgen.comments.parser import Text
from docgen.model.doc import MemberGroup, Target


class Passage(Struct, frozen=True):
    """Text, and the scope in which its names are looked up."""

    text: Text
    scope: str | None = None
    """The id of a symbol; None for the global scope."""
    supplement: bool = False
    """An `@addtogroup`, which follows the group's own text wherever it stands."""
    fallback: bool = False
    """It counts only where nothing else is said."""
    detail: bool = False
    """It gives no brief, and leaves an inherited comment in place."""


class Topic(Struct, frozen=True):
    """One mention of a page or a group. Several with one name add up."""

    target: Target
    title: str
    file: str
    defines: bool = True
    """False for `@addtogroup`, whose title counts only where no `@defgroup` gives one."""


class Membership(Struct, frozen=True):
    """A symbol, file or group in a group; a page below a page; a function that relates to a class."""

    holder: Target
    member: Target


class Label(Struct, frozen=True):
    """A section or an anchor, which `@ref` can name from anywhere."""

    name: str
    target: Target
    title: str


class Listed(Struct, frozen=True):
    """An item of the todo list or one of its kin."""

    kind: str
    title: str
    """The list's title."""
    owner: Target


class Trace(Struct, frozen=True):
    """A `@satisfies` or a `@verifies`."""

    kind: str
    requirement: str
    """Its anchor."""
    owner: Target


class FileStructure(Struct):
    """Each list is in the file's order."""

    passages: list[tuple[Target, Passage]] = []
    """Documentation that does not stand at the symbol that it is about."""
    topics: list[Topic] = []
    memberships: list[Membership] = []
    member_groups: list[tuple[str, MemberGroup]] = []
    member_group_passages: list[tuple[int, Passage]] = []
    """By the line of the `@name`."""
    labels: list[Label] = []
    listed: list[Listed] = []
    requirements: list[str] = []
    """Their anchors."""
    traces: list[Trace] = []
    citations: list[str] = []
    headers: list[tuple[str, str]] = []
    """A class's id, and what `@headerfile` says to write after `#include`."""
    hidden: list[str] = []
    problems: list[tuple[int, str]] = []
    owners: list[tuple[int, Target | None]] = []
    """The line of each comment that no symbol holds, and what it documents; None where it is hidden on purpose."""
    unplaced: list[tuple[int, int, str | None, str]] = []
    """The first and last line and the scope of each comment that documents nothing, and the reason if it is known."""
    unknown_subjects: list[tuple[int, int, str]] = []
    """The line of each comment about something that does not exist, that of its command, and the warning."""
