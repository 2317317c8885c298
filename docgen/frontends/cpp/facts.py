"""What a parse found in one file. Symbols are named by where they are declared until all files are linked."""

import re
from enum import IntFlag
from typing import NamedTuple

from msgspec import Raw, Struct, msgpack

from docgen.model.declarations import Declaration
from docgen.model.symbols import Access, Kind, RawComment

NONE = -1
"""In place of an index."""
UNKNOWN_NAME = re.compile(
    r"undeclared|unknown type name|no (?:member|type|template) named|expected (?:class|namespace) name"
)
"""Clang's errors for a name that nothing declares."""


class DeclarationKey(Struct, frozen=True, array_like=True, gc=False):
    """A declaration, by its name's offset in the `CodeLines`. Where a macro declares many, the USR tells them apart.

    A class always has its USR, because the definition that a use names may lie in a file that is not documented.
    """

    file: str
    offset: int
    name: str
    usr: str = ""


class BaseFact(Struct, array_like=True, gc=False):
    text: str
    target: int
    access: Access
    virtual: bool


class DeclarationFact(Struct, array_like=True, gc=False):
    """One declaration or definition. Each `int` that names another is an index into the file's targets."""

    target: int
    """Itself."""
    kind: Kind
    name: str
    scope: str
    """The qualified name of what holds it."""
    usr: str
    line: int
    column: int
    first_line: int = 0
    last_line: int = 0
    is_definition: bool = True
    invalid: bool = False
    """Clang did not understand all of it, so its USR cannot be trusted."""
    owner: int = NONE
    """The class or enum that it is a member of."""
    first: int = NONE
    """An earlier declaration of the same thing."""
    written: Declaration = Declaration()
    """The target of each link is such an index, as text."""
    access: Access = "public"
    labels: list[str] = []
    bases: list[BaseFact] = []
    overrides: list[int] = []
    aliased: list[int] = []
    friends: list[int] = []
    primary: int = NONE
    declared_by: int = NONE
    comments: list[RawComment] = []


class Use(Struct, array_like=True, gc=False):
    """A name that Clang resolved."""

    owner: int
    target: int
    kind: int
    """`CALL`, `USE` or `MACRO`."""
    line: int
    column: int
    length: int


CALL, USE, MACRO = range(3)


class MentionFlags(IntFlag):
    """What is known of the place of a mention."""

    DROPPED = 1
    """In a macro argument that the compiler never sees."""
    DEPENDENT = 2
    """In a template, with arguments that could bring in further overloads."""
    MEMBER = 4
    ARROW = 8
    INDEXED = 16
    """The receiver is followed by a subscript."""
    FOREIGN = 32
    """Some candidates lie outside the documented files."""
    EXPANDED = 64
    """A macro wrote the name, and the place is that of the macro's use."""


class Mention(Struct, array_like=True, gc=False):
    """A name that Clang left open, to be looked up by scope."""

    owner: int
    name: str
    line: int
    column: int
    context: int = 0
    qualifier: str = ""
    """As written before the name, with its `::`."""
    arguments: list[str] | None = None
    """The key of the type of each argument as far as the text shows it; None if the name is not called."""
    receiver_type: str = ""
    receiver_at: tuple[int, int] | None = None
    """The line and column of the name whose type is the receiver's."""
    candidates: list[int] = []


_USES, _MENTIONS, _EMPTY = msgpack.Decoder(list[Use]), msgpack.Decoder(list[Mention]), Raw(msgpack.encode([]))


class FileFacts(Struct, array_like=True, gc=False):
    """All that one parse saw of a file's active branches."""

    path: str
    skipped: list[tuple[int, int]] = []
    targets: list[DeclarationKey] = []
    declarations: list[DeclarationFact] = []
    packed_uses: Raw = _EMPTY
    packed_mentions: Raw = _EMPTY
    """Uses and mentions are many, so they stay encoded but for the moment in which their file is linked."""
    aliases: list[tuple[int, int]] = []
    """A place that stands for another target: a namespace alias, an explicit instantiation."""
    imports: list[int] = []
    """What `using` makes visible: a whole namespace, or one name."""
    errors: list[tuple[int, str]] = []
    """Each with its line."""

    def uses(self) -> list[Use]:
        return _USES.decode(self.packed_uses)

    def mentions(self) -> list[Mention]:
        return _MENTIONS.decode(self.packed_mentions)

    def pack(self, uses: list[Use], mentions: list[Mention]) -> None:
        self.packed_uses, self.packed_mentions = Raw(msgpack.encode(uses)), Raw(msgpack.encode(mentions))


class HeaderName(NamedTuple):
    """A header that the preprocessor looked for."""

    includer: str
    name: str
    angled: bool


class ParseResult(Struct, array_like=True, gc=False):
    """The outcome of one job."""

    files: list[FileFacts] = []
    """Those of the job's files that the parse reached."""
    error_count: int = 0
    counter: int = 0
    """The value of `__COUNTER__` at the end of a precompiled header."""
    faulty: list[str] = []
    """The files of the tree that have errors."""
    outside_error: str = ""
    """The first error in a header outside the tree, or in the flags."""
    read: dict[str, str] = {}
    """The digests of the files as they were read. Once stored, only of those whose comments matter."""
    header_names: list[HeaderName] = []
    dependencies: list[str] = []
    """Once stored, these take the place of the header names and the other files."""
