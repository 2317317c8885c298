"""The facts of one file while they are collected."""

from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from docgen.frontends.cpp.clang.library import Cursor
from docgen.frontends.cpp.facts import NONE, DeclarationFact, DeclarationKey, FileFacts, Mention, Use
from docgen.frontends.cpp.text.brackets import skip_space
from docgen.frontends.cpp.text.comments import Comments
from docgen.frontends.cpp.text.declarators import Known
from docgen.frontends.cpp.text.extents import ActiveText
from docgen.frontends.cpp.text.labels import labels_of
from docgen.frontends.cpp.text.line_ranges import LineRanges
from docgen.frontends.cpp.text.source import SourceText
from docgen.model.declarations import Declaration
from docgen.model.symbols import RECORD_KINDS, Kind

_HOLDERS = RECORD_KINDS | {Kind.NAMESPACE, Kind.ENUM}


class Includer(NamedTuple):
    """The class that includes a file of members."""

    name: str
    scope: str
    target: DeclarationKey


class Recorder:
    """Everything is kept by offset until `finish`."""

    def __init__(self, path: str, handle: int, source: SourceText, unread: list[tuple[int, int]] | None) -> None:
        self.unread = None if unread is None else LineRanges(unread)
        """The only lines whose facts are needed; None for all."""
        self.handle = handle
        self.source = source
        self.facts = FileFacts(path)
        self._indexes: dict[DeclarationKey, int] = {}
        self.mentions: list[Mention] = []
        self.uses: dict[tuple[int, int], tuple[int, int, int]] = {}
        """The owner, kind and length of each use, by its offset and target."""
        self.accounted: set[int] = set()
        """The offsets of the names that Clang understood."""
        self.overload_sets: dict[int, list[DeclarationKey | None]] = {}
        self.expansions: dict[int, Cursor] = {}
        self.error_offsets: list[int] = []
        self.owners: list[tuple[int, int, int]] = []
        """The start, the end and the target of each declaration."""
        self.understood: list[tuple[int, int]] = []
        """The spans that gave a declaration; of a class, only the head."""
        self.holders: list[tuple[int, int, DeclarationFact]] = []
        self.name_offsets: set[int] = set()
        self.skipped: list[tuple[int, int]] = []
        self.distrusted = False
        """The unit has errors, so Clang may have passed over any name."""
        self.open_types: list[DeclarationFact] = []
        self.includer: Includer | None = None
        self.previous_end = 0
        self.declarators = (NONE, NONE)
        """The start of the last declaration, and the offset of the first name that it declares."""

    @cached_property
    def comments(self) -> Comments:
        return Comments(self.source, self.facts.path)

    @cached_property
    def active(self) -> ActiveText:
        return ActiveText(self.source, self.skipped)

    @cached_property
    def expansion_offsets(self) -> list[int]:
        return sorted(self.expansions)

    def index(self, target: DeclarationKey | None) -> int:
        """The number by which this file's facts name `target`."""
        return NONE if target is None else self._indexes.setdefault(target, len(self._indexes))

    def add(self, declaration: DeclarationFact, name: int, span: tuple[int, int]) -> None:
        """Keep a declaration whose name is at the offset `name`."""
        self.facts.declarations.append(declaration)
        self.accounted.add(name)
        self.name_offsets.add(name)
        if declaration.kind is not Kind.NAMESPACE:
            self.owners.append((*span, declaration.target))
        if declaration.kind in _HOLDERS:
            self.holders.append((*span, declaration))

    def describe(self, declaration: DeclarationFact, written: Declaration, name: int, span: tuple[int, int]) -> None:
        """Keep a declaration with its text, its lines and its comments."""
        declaration.written, declaration.labels = written, declaration.labels + labels_of(written)
        declaration.first_line, declaration.last_line = (
            self.source.line(span[0]),
            self.source.line(max(span[1] - 1, name)),
        )
        is_announced = declaration.kind in _HOLDERS and not declaration.is_definition
        # In `struct node* first;`, the comment is not the struct's.
        if not is_announced or self.source.code.startswith(b";", skip_space(self.source.code, span[1])):
            declaration.comments = self.comments.around(*span)
        self.add(declaration, name, span)

    def needs(self, start: int, end: int) -> bool:
        """Whether any text between two offsets is still unread."""
        return self.unread is None or self.unread.touch(self.source.line(start), self.source.line(end))

    def holder_at(self, offset: int) -> DeclarationFact | None:
        """The innermost namespace, class or enum around `offset`."""
        around = [held for held in self.holders if held[0] < offset < held[1]]
        return max(around, key=lambda held: held[0])[2] if around else None

    def known_at(self, offset: int) -> Known:
        """What helps to read a declaration that Clang did not."""
        holder = self.holder_at(offset)
        record = self.includer if holder is None else holder if holder.kind in RECORD_KINDS else None
        class_name = record.name.partition("<")[0].encode() if record else None
        return Known(class_name=class_name, macros=self.expansions)

    def start_of(self, holder: DeclarationFact) -> int:
        return next(start for start, _, held in self.holders if held is holder)

    def has_error(self, start: int, end: int) -> bool:
        return bool(between(self.error_offsets, start, end + 1))

    def is_skipped(self, offset: int) -> bool:
        index = bisect_left(self.skipped, (offset, 0))
        return index > 0 and offset < self.skipped[index - 1][1]

    def finish(self) -> FileFacts:
        position = self.source.position
        self.facts.skipped = [(self.source.line(start), self.source.line(end - 1)) for start, end in self.skipped]
        self.facts.targets = list(self._indexes)
        uses = [
            Use(owner, target, kind, *position(offset), length)
            for (offset, target), (owner, kind, length) in sorted(self.uses.items())
        ]
        self.facts.pack(uses, self.mentions)
        return self.facts


def between(offsets: list[int], start: int, end: int) -> list[int]:
    """The part of a sorted list from `start` up to `end`."""
    return offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]
