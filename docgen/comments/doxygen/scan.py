"""The state of one pass over a comment."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from docgen.comments.aliases import line_count
from docgen.comments.atoms import Atoms, Tag
from docgen.comments.limits import MAX_OPEN_TAGS
from docgen.comments.tags import CLOSING_TAG
from docgen.model.doc import Node

_REST_OF_LINE = re.compile(r"[^\n]*")


@dataclass(slots=True)
class Run:
    """Markdown with placeholders, from one block command to the next or to a blank line."""

    kind: str = "text"
    """text, heading, par, or a kind of section or entry."""
    title: str = ""
    names: tuple[str, ...] = ()
    direction: str = ""
    level: int = 0
    line: int = 0
    pieces: list[str] = field(default_factory=list)


class CommentScan:
    """Lines count from 0 at the start of the text."""

    def __init__(self, text: str, enabled: Collection[str], *, markdown_file: bool) -> None:
        self.text = text
        self.enabled = enabled
        self.markdown_file = markdown_file
        self.position = 0
        self.runs = [Run()]
        self.atoms = Atoms()
        self.problems: list[tuple[int, str]] = []
        self.containers = 0
        """How many HTML tables, lists and the like are open."""
        self.open_tags = 0
        self.in_parblock = False
        self._absent: set[str] = set()
        self._line = self._counted = 0

    @property
    def line(self) -> int:
        """The line of `position`."""
        if self.position > self._counted:
            self._line += line_count(self.text, self._counted, self.position)
            self._counted = self.position
        return self._line

    @cached_property
    def closed_tags(self) -> frozenset[str]:
        """The HTML tags that are closed somewhere."""
        return frozenset(name.lower() for name in CLOSING_TAG.findall(self.text))

    def write(self, markdown: str) -> None:
        """Add text in which Markdown counts."""
        self.runs[-1].pieces.append(markdown)

    def put(self, item: Node | Tag) -> None:
        """Add something that Markdown must leave alone."""
        self.runs[-1].pieces.append(self.atoms.add(item))

    def start(self, run: Run) -> None:
        """End the current run."""
        self.runs.append(run)
        self.containers = 0

    def warn(self, message: str) -> None:
        """Note a fault at the current line."""
        self.problems.append((self.line, message))

    def may_open_tag(self) -> bool:
        """The sanitiser's time grows with the square of the nesting."""
        if self.open_tags >= MAX_OPEN_TAGS:
            self.atoms.exceeded.append(f"more than {MAX_OPEN_TAGS} HTML tags are open, so further ones stay text")
        return self.open_tags < MAX_OPEN_TAGS

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over `pattern` if it comes next."""
        found = pattern.match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def rest_of_line(self) -> str:
        """Step to the end of the line."""
        found = self.take(_REST_OF_LINE)
        return found[0].strip() if found else ""

    def until(self, closer: str) -> str | None:
        """Step over the next match of the pattern `closer`, and give the text before it."""
        # Looking again for what is absent would take quadratic time.
        found = None if closer in self._absent else re.compile(closer).search(self.text, self.position)
        if found is None:
            self._absent.add(closer)
            return None
        inside, self.position = self.text[self.position : found.start()], found.end()
        return inside

    def block(self, command: str, end: str) -> str:
        """The text up to the command `end`; without one, all the rest."""
        inside = self.until(rf"[@\\]{re.escape(end)}")
        if inside is None:
            self.warn(f"@{command} has no @{end}")
            inside, self.position = self.text[self.position :], len(self.text)
        return inside
