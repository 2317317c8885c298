"""Reads the structural commands of one file into `FileStructure`."""

import re
from pathlib import PurePosixPath

from msgspec.structs import replace

from docgen.comments.anchors import LABEL, anchor_for
from docgen.comments.doxygen.blocks import HEADING_LEVELS, XREFITEM, list_kind
from docgen.comments.doxygen.commands import INTERNAL
from docgen.comments.doxygen.inline import plain_title
from docgen.comments.doxygen.structure import GROUP_SUBJECTS, SYMBOL_SUBJECTS, Mark, split_subjects
from docgen.comments.parser import Parser, Text
from docgen.config import Settings
from docgen.documentation.file_structure import FileStructure, Label, Listed, Membership, Passage, Topic, Trace
from docgen.documentation.lookup import NameLookup
from docgen.documentation.prose_files import page_name
from docgen.documentation.regions import Regions, SymbolLines
from docgen.model.doc import MemberGroup, Target
from docgen.model.relations import grouped
from docgen.model.symbols import RawComment, Symbol

LIST_TITLES = {"todo": "Todo List", "deprecated": "Deprecated List", "bug": "Bug List", "test": "Test List"}

REQUIREMENTS = Target("page", "requirements")

_RELATES = frozenset({"relates", "related", "relatesalso", "relatedalso"})
_INTERNAL = re.compile(r"\s*[@\\]internal\b(?!(?s:.*)[@\\]endinternal)")
_DEPRECATED = re.compile(r"\.\. deprecated::|^[ \t/*]*+deprecated(?::|\n *---)", re.IGNORECASE | re.MULTILINE)
_TODO = re.compile(r"\.\. todo::|^[ \t/*]*+(?:todo|fixme)(?:\([^()]{0,40}\))?:", re.IGNORECASE | re.MULTILINE)
_FIRST_SENTENCE = re.compile(r"\.\s|\n\s*\n")
_HEADER = re.compile(r'<[\w./+-]*>|"[\w./+-]*"|[\w./+-]+')
_WORDS = re.compile(r"\w")


class StructureReader:
    """Takes the file's free comments in their order."""

    def __init__(
        self, lines: SymbolLines, lookup: NameLookup, parser: Parser, settings: Settings, is_prose: bool, main_page: str
    ) -> None:
        self.structure = FileStructure()
        self.regions = Regions(lines, self.structure, settings.enabled_sections)
        self._lines = lines
        self._path = lines.path
        self._lookup = lookup
        self._parser = parser
        self._enabled = settings.enabled_sections
        self._shares = settings.share_group_comments
        self._is_prose = is_prose
        self.main_page = main_page
        """The name of the page that a `@mainpage` in this file writes."""
        self._loose: tuple[Passage, list[Mark], tuple[int, int]] | None = None
        """The last comment that documents nothing."""
        self._member_groups: dict[int, tuple[int, int]] = {}
        """The first and last line of the comment, by the line of its `@name`."""

    def read_comment(self, comment: RawComment, scope: str | None) -> None:
        """A comment that belongs to no symbol."""
        if comment.role == "disabled":
            self.structure.owners.append((comment.line, None))
            return
        text, problems = self._parser.unwrap(comment)
        self.structure.problems += [(text.line + line, message) for line, message in problems]
        if comment.role == "overview":
            self._read_overview(text)
        else:
            self.read_text(text, scope, comment.line + comment.text.count("\n"))

    def _read_overview(self, text: Text) -> None:
        """It describes the file, and the class that the file is for if that has no comment."""
        file = Target("file", self._path)
        self.structure.owners.append((text.line, file))
        main = self._lines.main_class(_FIRST_SENTENCE.split(text.words.strip(), 1)[0])
        self.structure.passages.append((file, Passage(text, main.id if main else None, supplement=True)))
        if main and not main.comments:
            self.structure.passages.append((Target("symbol", main.id), Passage(text, main.id, fallback=True)))
        if text.style == "doxygen":
            self._annotate(file, Passage(text), self._marks(text))

    def read_text(self, text: Text, scope: str | None, last_line: int = 0) -> None:
        """Text whose parts are about what they say, or else about the next symbol."""
        for part in split_subjects(text.words, self._enabled):
            passage = Passage(text._replace(words=part.text, line=text.line + part.line), scope)
            if self.regions.hides(part.marks):
                self.structure.owners.append((text.line, None))
            elif part.subject:
                self._read_part(part.subject, part.marks, passage, (text.line, last_line))
            else:
                self._read_loose(part.marks, _after_closers(passage, part.marks), (text.line, last_line))
            for mark in part.marks:
                self.regions.read(mark, text.line + mark.line)

    def _read_part(self, subject: Mark, marks: list[Mark], passage: Passage, lines: tuple[int, int]) -> None:
        passage = replace(passage, supplement=subject.command in ("addtogroup", "weakgroup"))
        if subject.command == "name":
            line = lines[0] + subject.line
            self.regions.announce(MemberGroup(plain_title(subject.argument), self._path, line), line)
            self.structure.member_group_passages.append((line, passage))
            self._member_groups[line] = lines
        elif owner := self._subject(subject, lines[0], passage, lines[1]):
            if self._loose and self._loose[2][1] + 1 == lines[0]:  # A `//!` brief right above the comment.
                self.structure.unplaced.pop()
                self._document(owner, *self._loose[:2], self._loose[2][0])
                self._loose = None
            self._document(owner, passage, marks, lines[0])
            if subject.command in ("class", "struct", "union", "interface", "concept"):
                words = subject.argument.split()[1:]
                self._header(owner, words if words and re.search(r'[./<"]\w|""|<>', words[0]) else [])
            if subject.command == "example":
                self._include_example(owner, subject, passage)
        else:
            message = f"@{subject.command} {subject.argument}: nothing has this name"
            self.structure.unknown_subjects.append((lines[0], lines[0] + subject.line, message))

    def _read_loose(self, marks: list[Mark], passage: Passage, lines: tuple[int, int]) -> None:
        """A comment that does not say what it is about."""
        commands = [mark.command for mark in marks]
        if "{" in commands and "ingroup" in commands:
            name = marks[commands.index("ingroup")].argument.partition(" ")[0]
            self.regions.announce(Target("group", name), lines[0])
        if not _WORDS.search(passage.text.words):
            return
        if self._lines.is_attached(lines[0]):
            return
        if owner := self._lines.symbol_below(lines[1]) or self._holder_of_sections(marks):
            self._document(owner, passage, marks, lines[0])
        elif self._parser.parse(passage.text):
            self.structure.unplaced.append((*lines, passage.scope, ""))
            self._loose = (passage, marks, lines)
        elif _INTERNAL.match(passage.text.words):
            self.structure.owners.append((lines[0], None))

    def _document(self, owner: Target, passage: Passage, marks: list[Mark], line: int) -> None:
        self.structure.passages.append((owner, passage))
        self.structure.owners.append((line, owner))
        self._annotate(owner, passage, marks)

    def finish(self) -> FileStructure:
        """After the last comment."""
        self.regions.finish()
        for donor, *others in self.regions.member_runs if self._shares else ():
            texts = [self._parser.unwrap(comment)[0] for comment in donor.comments if comment.role == "own"]
            shared = [Passage(text, fallback=True) for text in texts]
            self.structure.passages += [(Target("symbol", other.id), each) for other in others for each in shared]
        members = grouped((group.line, Target("symbol", member)) for member, group in self.structure.member_groups)
        for line, passage in self.structure.member_group_passages:
            first, last = self._member_groups[line]
            self.structure.owners += [(first, member) for member in members.get(line, ())]
            if line not in members and self._parser.parse(passage.text):
                self.structure.unplaced.append((first, last, passage.scope, "its @name has no title or no members"))
        return self.structure

    def read_page(self, passage: Passage, page: Target) -> None:
        """A Markdown file that is one page, whatever commands its text may mention."""
        self.structure.passages.append((page, passage))
        self._annotate(page, passage, self._marks(passage.text))

    def read_own_comments(self, symbol: Symbol) -> None:
        """The commands in the comments that stand at a symbol."""
        if "deprecated" in symbol.labels:
            self._list("deprecated", Target("symbol", symbol.id))
        for comment in symbol.comments:
            if comment.file != self._path:
                continue
            if comment.style != "doxygen":
                self._list_labelled_lines(symbol, comment.text)
            if not self._parser.is_routine(comment):
                text, _ = self._parser.unwrap(comment)
                if text.style == "doxygen":
                    self._annotate(Target("symbol", symbol.id), Passage(text, symbol.id), self._marks(text))

    def _marks(self, text: Text) -> list[Mark]:
        return [mark for part in split_subjects(text.words, self._enabled) for mark in part.marks]

    def _holder_of_sections(self, marks: list[Mark]) -> Target | None:
        """A comment with a `@section` and no subject continues the page before it, or else is about its file."""
        if not any(mark.command in HEADING_LEVELS for mark in marks):
            return None
        if pages := [topic.target for topic in self.structure.topics if topic.target.kind == "page"]:
            return pages[-1]
        if self._is_prose:
            return self._topic(Target("page", page_name(self._path)), PurePosixPath(self._path).stem)
        return Target("file", self._path)

    def _subject(self, mark: Mark, first_line: int, passage: Passage, last_line: int) -> Target | None:
        line = first_line + mark.line
        name, _, title = mark.argument.partition(" ")
        if mark.command in SYMBOL_SUBJECTS:
            target = self._named_symbol(mark, passage.scope, last_line)
        elif mark.command == "file":
            target = Target("file", (name and self._lookup.file(name, self._path)) or self._path)
        elif mark.command == "dir":
            target = self._lookup.directory(name or ".", self._path)
        elif mark.command == "mainpage":
            target = self._topic(Target("page", self.main_page), mark.argument.removeprefix("notitle"))
        elif mark.command in GROUP_SUBJECTS:
            target = self._group(name, title, line, defines=mark.command == "defgroup") if name else None
        elif mark.command == "requirement":
            target = self._topic(REQUIREMENTS, "Requirements")
            self._label(name, REQUIREMENTS, name)
            self.structure.requirements.append(anchor_for(name))
        elif mark.command == "example":
            target = self._example(name)
        else:
            target = self._topic(Target("page", page_name(name)), title) if name else None
        return target

    def _named_symbol(self, mark: Mark, scope: str | None, last_line: int) -> Target | None:
        following = self._lines.symbol_below(last_line)
        found = self._lookup.declared(mark.command, mark.argument, scope, self._path)
        # Where the name is ambiguous or misspelt, the author means the symbol below the comment.
        if following and (not found or following.name in found):
            return following
        return Target("symbol", found[0]) if found else None

    def _topic(self, target: Target, title: str, *, defines: bool = True) -> Target:
        self.structure.topics.append(Topic(target, plain_title(title), self._path, defines))
        return target

    def _group(self, name: str, title: str, line: int, *, defines: bool) -> Target:
        group = self._topic(Target("group", name), title, defines=defines)
        self.regions.announce(group, line)
        return group

    def _example(self, name: str) -> Target:
        path = name or self._path
        page = self._topic(Target("page", page_name(f"example-{path}")), name or PurePosixPath(path).name)
        self.structure.labels.append(Label(path, page, path))
        self.structure.listed.append(Listed("examples", "Examples", page))
        return page

    def _include_example(self, page: Target, mark: Mark, passage: Passage) -> None:
        command = f'@include "{mark.argument.partition(" ")[0] or self._path}"'
        self.structure.passages.append((page, Passage(passage.text._replace(words=command))))

    def _annotate(self, owner: Target, passage: Passage, marks: list[Mark]) -> None:
        for mark in marks:
            name, _, title = mark.argument.partition(" ")
            if mark.command == "ingroup":
                groups = re.findall(r"[\w-]+", mark.argument)
                self.structure.memberships += [Membership(Target("group", group), owner) for group in groups]
            elif mark.command in _RELATES:
                for holder in self._lookup.declared("class", name, passage.scope, self._path)[:1]:
                    self.structure.memberships.append(Membership(Target("symbol", holder), owner))
            elif mark.command == "subpage":
                self.structure.memberships.append(Membership(owner, Target("page", page_name(name.rstrip(".,;:)")))))
            elif mark.command == "anchor" or mark.command in HEADING_LEVELS:
                self._label(name.partition("<")[0], owner, title.strip() if mark.command != "anchor" else "")
            elif mark.command in LIST_TITLES:
                self._list(mark.command, owner)
            elif mark.command == "xrefitem" and (item := XREFITEM.match(f" {mark.argument}")):
                self.structure.listed.append(Listed(list_kind(item[1]), item[3], owner))
            elif mark.command in ("satisfies", "verifies"):
                self.structure.traces.append(Trace(mark.command, anchor_for(name.rstrip(".,;:")), owner))
            elif mark.command == "cite":
                self.structure.citations.append(name.strip('"').rstrip('.,;:)]"').partition(",")[0])
            elif mark.command == "headerfile":
                self._header(owner, mark.argument.split())
        words = passage.text.words
        for label in LABEL.finditer(words) if "{#" in words else ():
            self._label(label[1], owner, words[words.rfind("\n", 0, label.start()) + 1 : label.start()].strip("# "))
        internal = INTERNAL not in self._enabled and _INTERNAL.match(words)
        if owner.kind == "symbol" and (internal or any(mark.command == "private" for mark in marks)):
            self.structure.hidden.append(owner.name)

    def _header(self, owner: Target, names: list[str]) -> None:
        """From a file and the name under which users include it. Empty brackets or quotes only choose the style."""
        if owner.kind != "symbol" or not names or len(names) > 2 or not all(map(_HEADER.fullmatch, names)):
            return
        name = next(filter(None, (each.strip('<>"') for each in reversed(names))), PurePosixPath(self._path).name)
        self.structure.headers.append((owner.name, f'"{name}"' if names[-1].startswith('"') else f"<{name}>"))

    def _label(self, name: str, owner: Target, title: str) -> None:
        self.structure.labels.append(
            Label(name, Target(owner.kind, owner.name, anchor_for(name)), plain_title(title) or name)
        )

    def _list(self, kind: str, owner: Target) -> None:
        self.structure.listed.append(Listed(kind, LIST_TITLES[kind], owner))

    def _list_labelled_lines(self, symbol: Symbol, text: str) -> None:
        lower = text.lower()
        if "deprecated" in lower and _DEPRECATED.search(text):
            self._list("deprecated", Target("symbol", symbol.id))
        if ("todo" in lower or "fixme" in lower) and _TODO.search(text):
            self._list("todo", Target("symbol", symbol.id))


def _after_closers(passage: Passage, marks: list[Mark]) -> Passage:
    """What stands on the line of a `@}` or before it is a remark on that; what follows is about the next symbol."""
    skipped = max((mark.line + 1 for mark in marks if mark.command in ("cond", "endcond", "}")), default=0)
    words = "\n".join(passage.text.words.split("\n")[skipped:])
    return Passage(passage.text._replace(words=words, line=passage.text.line + skipped), passage.scope)
